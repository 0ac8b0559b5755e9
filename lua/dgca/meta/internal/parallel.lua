---@meta dgca.internal.parallel

---Reaches, hooks, journals and workers.
---@class dgca.internal.parallel
---@field describe_code function For the reach: see lua/dgca/parallel/code.lua.
local parallel = {}

---See src/bind/values/reach.h.
---@class dgca.internal.Reach
---@field summary fun(self): integer, integer, integer, boolean Its digest, addresses, size and whether it is unordered.
---@field changed fun(self): string|dgca.Path|nil, function? These three give a name, and a path's function.
---@field unknown fun(self): string|dgca.Path|nil, function?
---@field bulk fun(self): string|dgca.Path|nil, function?
---@field has fun(self, value: any): boolean
---@field vouches_for fun(self, value: any): boolean

---@param list any[]
---@param first integer
---@param last integer
---@param name string What messages call these values.
---@param base? dgca.internal.Reach
---@param apart? any
---@return dgca.internal.Reach
function parallel.reach(list, first, last, name, base, apart) end

---See src/bind/parallel/hooks.c.
---@param listener fun(name: string, ...): boolean?, ...
function parallel.listen(listener) end

---The function with a hook on it.
---@param original function
---@param name string
---@param is_always_heard? boolean
---@return function
function parallel.hook(original, name, is_always_heard) end

---@param closely any
function parallel.listen_closely(closely) end

---@return integer
function parallel.cores() end

---@class dgca.internal.Journal
---@field next fun(self): string?, integer An entry and its place.
---@field read fun(self, place: integer): string?
---@field append fun(self, entry: string)
---@field flush fun(self)

---@param path string
---@param writing boolean
---@return dgca.internal.Journal
function parallel.open_journal(path, writing) end

---See src/parallel/workers.h. Closing it kills the workers.
---@class dgca.internal.Workers
---@field offer fun(self, count: integer, first: integer, last: integer, bytes: string, helps: boolean): boolean False if too large.
---@field receive fun(self): string?, string?, integer?, integer? A message; or nil, how a worker died, and its items.
---@field await fun(self): string
---@field number fun(self): integer For tests.
---@field claim fun(self, least: integer, most: integer): integer?, integer?
---@field send fun(self, message: string)

---@param count integer
---@param serve fun(workers: dgca.internal.Workers) Runs in each worker, which then ends.
---@return dgca.internal.Workers
function parallel.start_workers(count, serve) end

---See src/parallel/coprocess.h. Closing it ends the program.
---@class dgca.internal.Coprocess
---@field is_ready fun(self): boolean
---@field ask fun(self, name: string, line: string): string?, string, string The answer, its last words, and any problem.

---@param words string[]
---@param is_copy boolean Whether the program is a replay's copy, which must be made executable.
---@return dgca.internal.Coprocess
function parallel.start_program(words, is_copy) end

return parallel
