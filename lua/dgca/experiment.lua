-- Results: what an experiment is given, and what it keeps.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local lists = require "dgca.support.lists"
local scope = require "dgca.internal.scope"
local types = require "dgca.support.types"

---@class dgca.ExperimentOptions
---@field about? string Heads `--help`.
---@field params? table<string, any> Each a default, or a `dgca.Parameter`. They become flags.
---@field seed? integer Used unless `--seed` is given. Default: a fresh one.
---@field checkpoints? boolean Default true.
---@field copy? boolean Whether the folder gets copies of the script's modules and data. Default true.
---@field arguments? string[] In place of the command line's.

---One run of a script, with its parameters and its results folder.
---@class dgca.Experiment
---@field name string The script's.
---@field params table<string, any>
---@field seed integer
---@field folder string
local Experiment = {}

-- Kept out of its contents, so that work which can reach an experiment is still valid in another folder.
local folders = setmetatable({}, { __mode = "k" }) ---@type table<table, string>

local new_experiment, contents_of
new_experiment, contents_of = types.define("dgca.Experiment", {
  methods = Experiment,
  shown = { "name", "params", "seed" },
  fields = {
    folder = function(self)
      local path = folders[contents_of(self)]
      require("dgca.parallel.log").note_folder(path, true)
      return path
    end,
  },
  read_by_field = true,
  __state = function(self) return #contents_of(self).comparisons end,
  __tostring = function(self)
    return ("experiment %s: seed %d, results in %s"):format(self.name, self.seed, self.folder)
  end,
})

---The path for a file in the results folder. Any folders in `name` are made.
---```lua
---local ex = dgca.experiment()
---dgca.save(ex:path "rules/first.json", dgca.rule())
---```
---@param name string
---@return string
function Experiment:path(name)
  contents_of(self)
  check.type(name, "name", "string")
  if name == "" or name:find "^/" or ("/" .. name .. "/"):find("/../", 1, true) then
    check.fail("'name' must stay inside the results folder, got %s", check.describe(name))
  end
  if require("dgca.experiment.folder").OWN_FILES[name:match "^[^/]*"] then
    check.fail("the experiment keeps its own '%s': choose another name", name)
  end
  require("dgca.parallel.log").note_folder(folders[contents_of(self)])
  local path = folders[contents_of(self)] .. "/" .. name
  if name:find "/" then disk.make_folder(path:match "^(.*)/") end
  return path
end

---@param keys any
---@param rows table[]
---@return string[]
local function checked_keys(keys, rows)
  for _, key in ipairs(check.strings(keys, "keys")) do
    for number, row in ipairs(rows) do
      if check.type(row, "a row", "table")[key] == nil then
        check.fail("row %d has no value for the key '%s'", number, key)
      end
    end
  end
  return keys
end

---@class dgca.TableOptions
---@field columns? string[] Default: every column, by name.
---@field keys? string[] The columns that tell the rows apart, by which a report matches those of
---  several seeds. Default: a sweep's own.
---@field print? boolean Default true.

---Writes rows to NAME.csv in the results folder, and prints them aligned. Returns the file's path.
---```lua
---local ex = dgca.experiment()
---ex:table("sizes", { { states = 2, mean = 14.5 }, { states = 3, mean = 31.25 } }, {
---  columns = { "states", "mean" },
---})
---```
---@param name string
---@param rows table[]
---@param options? dgca.TableOptions
---@return string
function Experiment:table(name, rows, options)
  options = check.options(options, { "columns", "keys", "print" })
  local path =
    Experiment.path(self, check.type(name, "name", "string"):gsub("%.csv$", "") .. ".csv")
  local quiet = options.print ~= nil and not check.type(options.print, "print", "boolean")
  local keys = require("dgca.support.rows").keys[check.list(rows, "rows")[1]]
  if options.keys ~= nil then keys = checked_keys(options.keys, rows) end
  dgca.csv.write(path, rows, { columns = options.columns })
  if keys then dgca.save(path .. require("dgca.experiment.folder").KEYS, keys) end
  if quiet then return path end
  local text = require "dgca.experiment.text_table"(rows, options.columns, keys)
  io.stdout:write("\n", name, "\n", text)
  return path
end

---Prints our figures beside the thesis's, and adds them to comparison.json for `dgca thesis`.
---```lua
---local ex = dgca.experiment()
---ex:compare { { what = "voxels at 8 states", thesis = 57, ours = 61.5 } }
---```
---@param rows { what: string, thesis: number|string|nil, ours: number|string|nil, note: string? }[]
function Experiment:compare(rows)
  local path, columns = Experiment.path(self, "comparison.json"), { "what", "thesis", "ours" }
  for _, row in ipairs(check.list(rows, "rows")) do
    check.type(check.options(row, { "what", "thesis", "ours", "note" }).what, "what", "string")
    for _, key in ipairs { "thesis", "ours", "note" } do
      if row[key] ~= nil and (key == "note" or not math.type(row[key])) then
        check.type(row[key], key, "string")
      end
    end
    if row.note then columns[4] = "note" end
  end
  require("dgca.parallel.effects").refuse "calls ex:compare"
  local held = contents_of(self)
  local all = lists.append({}, held.comparisons, rows)
  dgca.save(path, all)
  held.comparisons = all
  io.stdout:write("\n", require "dgca.experiment.text_table"(rows, columns))
end

---Returns `value`; in a resumed run or a replay, the value that it had the first time. Pass it whatever
---hangs on the clock or the machine and steers the script or goes into its results.
---```lua
---local ex = dgca.experiment()
---local start = dgca.clock()
---dgca.map(100, function() return #dgca.graph.random(50, 0.1):components() end)
---print(ex:remember(dgca.clock() - start))
---```
---@generic T
---@param value T Anything that `dgca.save` takes.
---@return T
function Experiment:remember(value)
  contents_of(self)
  value =
    require "dgca.parallel.remember"(value, { place = scope.next_place(), number = 0, series = 0 })
  require("dgca.parallel.checkpoints").flush()
  return value
end

---A misspelt parameter raises: nil would hide it.
---@param values table<string, any>
---@param name any
local function unknown_parameter(values, name)
  local hint = check.suggest(tostring(name), lists.keys(values))
  check.fail("there is no parameter '%s'%s", name, hint)
end

---Begins an experiment: reads the command line, seeds the random stream, makes a results folder and
---turns on checkpoints. Call it first in the script.
---```lua
---local ex = dgca.experiment {
---  about = "Count the classes of random rules",
---  params = { rules = 100, states = { default = 3, min = 2, about = "states in each rule" } },
---}
---print(ex.params.rules, ex:path "classes.csv")
---```
---@param declaration? dgca.ExperimentOptions
---@return dgca.Experiment
function dgca.experiment(declaration)
  local path, opened = require "dgca.experiment.launch"(declaration)
  local experiment = new_experiment {
    name = opened.name,
    seed = opened.seed,
    params = setmetatable(opened.params, { __index = unknown_parameter }),
    comparisons = {},
  }
  folders[contents_of(experiment)] = path
  return experiment
end
