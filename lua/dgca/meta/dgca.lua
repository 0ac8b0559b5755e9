---@meta dgca
-- Basics: saving, limits and order.

---Developmental Graph Cellular Automata. A global in the interpreter; elsewhere, `require "dgca"`.
---```lua
---print(dgca.runner():run(dgca.rule(), dgca.graph.single()))
---```
---@class dgca
---@field version string This release, such as "1.0.0".
dgca = {}

---Writes a value as versioned JSON, atomically and with exact numbers. The value may hold tables,
---numbers, strings, booleans and dgca's objects, but no function.
---```lua
---dgca.save("find.json", { rule = dgca.rule(), note = "grows twins" })
---```
---@param path string
---@param value any
function dgca.save(path, value) end

---Reads what `dgca.save` wrote. Nothing in the file is executed.
---```lua
---dgca.save("ring.json", dgca.graph.ring(5))
---print(dgca.load "ring.json")
---```
---@param path string
---@return any
function dgca.load(path) end

---`pairs` in a fixed order, so that a script repeats exactly. It is the interpreter's `pairs`.
---```lua
---for key, value in dgca.pairs { b = 2, a = 1 } do print(key, value) end
---```
---@generic K, V
---@param table table<K, V>
---@return fun(): K, V
function dgca.pairs(table) end

---Wall-clock seconds since some fixed moment. `os.clock` would miss the workers' time.
---```lua
---local start = dgca.clock()
---dgca.graph.ring(100000)
---print(dgca.clock() - start)
---```
---@return number
function dgca.clock() end

---Sets or reads the engine's memory limit for each process. Work past it is refused with an error.
---```lua
---print(dgca.memory_limit(8192))
---```
---@param megabytes? integer The default is 4096, or three quarters of the job's if that is less.
---@return integer
function dgca.memory_limit(megabytes) end

---The megabytes that the engine holds now.
---```lua
---print(dgca.memory_used())
---```
---@return number
function dgca.memory_used() end

---Analyzers: each is made once from its options, then called on any number of subjects.
---```lua
---for name in pairs(dgca.analyzer) do print(name) end
---```
---@class dgca.analyzer
dgca.analyzer = {}

---What every analyzer is. Call it with what it measures, and with `{ rng = }` if you wish. It never
---changes, and it can be saved.
---@class dgca.Analyzer
---@overload fun(subject: any, options?: { rng: dgca.Rng? }): any
local Analyzer = {}

---The table that makes the analyzer again, with the defaults filled in.
---```lua
---print(dgca.analyzer.motifs():options().shuffles)
---```
---@return table
function Analyzer:options() end

return dgca
