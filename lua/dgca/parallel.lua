-- Experiments: parameters, results, and work spread over processes.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local disk = require "dgca.internal.disk"
local engine = require "dgca.internal.parallel"
local read_options = require "dgca.support.options"
local scope = require "dgca.internal.scope"

local MAX_ITEMS = 100000000

local workers = 1

require "dgca.parallel.hooks"

function engine.describe_code(...) return require("dgca.parallel.code").describe(...) end

---Sets or reads the number of worker processes, as `-j` does. It never changes a result.
---```lua
---print(dgca.workers "auto")
---dgca.workers(1)
---```
---@param count? integer|"auto" "auto" is one for each core that this process may use.
---@return integer
function dgca.workers(count)
  if count == "auto" then count = engine.cores() end
  if type(count) == "string" then
    check.fail("'workers' must be a whole number or \"auto\", got %s", check.describe(count))
  end
  if count == nil then return workers end
  count = check.integer(count, "workers", 1, limits.MAX_WORKERS)
  if scope.in_item() then require("dgca.parallel.effects").refuse "calls dgca.workers" end
  workers = count
  return workers
end

---@param count integer
---@param items? any[]
---@param job table
---@return any[]
local function map(count, items, job)
  job.key = dgca.random.integer(math.mininteger, math.maxinteger)
  job.expected = count
  job.when_idle = count < 2 * workers and "the map has too few items: split its work further"
    or "the items are too quick, or too uneven: give each a like share of more work"
  job.standing = function(done) return done, done / count end
  local running <close> = require("dgca.parallel.job").start(job)
  return (running:evaluate(count, items, 0))
end

---Calls `work(item, index)` for each item of a list, or `work(index)` for 1 to a count, and returns
---the results in order, with false for nil. Each item has its own random stream. Under `-j` the items
---are shared among workers, unless `work` changes something outside itself: let it return what it finds.
---```lua
---local classes = dgca.map(100, function()
---  return dgca.runner():run(dgca.rule(), dgca.graph.ring(8)).class
---end)
---print(classes[1], classes[100])
---```
---@generic R
---@param items integer|any[]
---@param work fun(item: any, index: integer): R
---@param options? { progress?: string|false } A label for the progress bar, or false for none.
---@return R[]
function dgca.map(items, work, options)
  local list = type(items) == "table" and check.list(items, "items") or nil
  if not list and type(items) ~= "number" then
    check.fail("'items' must be a count or a list, got %s", check.describe(items))
  end
  local count = check.integer(list and #list or items, "items", 0, MAX_ITEMS)
  check.type(work, "work", "function")
  local label ---@type string|false|nil
  if options ~= nil then label = check.options(options, { "progress" }).progress end
  if label == nil then label = "map" end
  return (map(count, list, { work = work, noun = "item", label = label }))
end

---Calls `work(point)` for every combination of the values in `grid`, `replicates` times each, and
---returns rows ready for `ex:table`. A row holds the point's values, its `replicate`, and the fields of
---the table that `work` returned; any other result goes under `result`, and a list of tables makes
---a row of each. Names vary in alphabetical order, the last fastest. It is parallel as `dgca.map` is.
---```lua
---local rows = dgca.sweep({ states = { 2, 3 }, nodes = { 4, 8 } }, function(point)
---  local run = dgca.runner():run(dgca.rule { states = point.states }, dgca.graph.ring(point.nodes))
---  return { class = run.class, steps = run.steps }
---end, { replicates = 5 })
---dgca.csv.write("sweep.csv", rows)
---```
---@param grid table<string, any[]>
---@param work fun(point: table): any
---@param options? { replicates?: integer, progress?: string|false }
---@return table[]
function dgca.sweep(grid, work, options)
  local sweep = require "dgca.parallel.sweep"
  options = read_options(options, { { "replicates", check.integer, 1, MAX_ITEMS }, "progress" })
  local points, keys = sweep.points(check.type(grid, "grid", "table"), options.replicates or 1)
  check.type(work, "work", "function")
  local label = options.progress == nil and "sweep" or options.progress
  local job = { work = sweep.on_copy(work), written_as = work, noun = "point", label = label }
  return sweep.rows(points, map(#points, points, job), keys)
end

---@param value any
---@return boolean
local function is_module(value)
  for _, module in next, package.loaded do
    if rawequal(module, value) then return true end
  end
  return false
end

---Vouches that a function's results, or those of a module's functions, depend only on the arguments, on
---what they can reach and on the files named, and that they have no other effect. Then a C module or a
---command no longer keeps a map or a search from the workers and the checkpoints. Returns `value`.
---```lua
---assert(io.open("score.sh", "w")):write("echo $(($1 * 2))"):close()
---local score = dgca.pure(function(i)
---  local pipe <close> = assert(io.popen("sh score.sh " .. i))
---  return pipe:read "n"
---end, { files = { "score.sh" } })
---print(dgca.map(3, score)[3])
---```
---@generic T: function|table|userdata
---@param value T
---@param options? { files?: string[] } Those that it reads unseen, such as a command's script and data.
---@return T
function dgca.pure(value, options)
  if type(value) ~= "function" and type(value) ~= "table" and type(value) ~= "userdata" then
    check.fail("'value' must be a function or a module, got %s", check.describe(value))
  end
  if type(options) == "string" and is_module(value) then options = nil end -- `require` gives its path too
  local paths = read_options(options, { { "files", check.strings, default = {} } }).files
  for _, path in ipairs(paths) do
    if not disk.file_size(path) then
      check.fail("'files' must name files that can be read, got %s", check.describe(path))
    end
  end
  require("dgca.parallel.pure").declare(value, paths)
  return value
end

---Another program as a function. It is started at the first call, with no shell, and kept running. Each
---call writes the argument to it as a line of JSON, and returns the line of JSON that comes back. The
---files among its words are inputs. Declared with `dgca.pure`, it gets workers and checkpoints.
---```lua
---local echo = dgca.pure(dgca.program { "cat" })
---print(echo({ rates = { 0.1, 0.2 } }).rates[2])
---```
---@param command string[] The program and its arguments.
---@return fun(value: any): any
function dgca.program(command) return require "dgca.parallel.program"(command) end
