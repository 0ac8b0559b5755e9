-- Reports: running several experiments, and showing their results on one page.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local orders = require "dgca.experiment.orders"

---Runs a script or a bundled example in this process, as `dgca NAME ARGUMENTS...` would.
---```lua
---assert(io.open("ring.lua", "w")):write("dgca.graph.ring(tonumber(arg[1])):draw 'ring.svg'"):close()
---dgca.run_script("ring.lua", { 12 })
---```
---@param name string
---@param arguments? (string|number)[]
---@param on_failure? fun(problem: any) Is given the script's error, which is then not raised. Ctrl-C still is.
function dgca.run_script(name, arguments, on_failure)
  if on_failure ~= nil then check.type(on_failure, "on_failure", "function") end
  local files = require "dgca.parallel.files"
  local outer_place = files.script_folder
  local chunk, problem = require("dgca.experiment.script").load(check.type(name, "name", "string"))
  if not chunk then return check.fail(tostring(problem)) end
  local words = { [-1] = "dgca", [0] = name }
  for i, word in ipairs(check.list(arguments or {}, "arguments")) do
    words[i] = math.type(word) and tostring(word)
      or check.type(word, ("arguments[%d]"):format(i), "string")
  end
  local outer_words, outer_folder = rawget(_G, "arg"), orders.results_folder
  local _ <close> = setmetatable({}, {
    __close = function()
      _G.arg, orders.results_folder, files.script_folder = outer_words, outer_folder, outer_place
    end,
  })
  _G.arg, orders.results_folder = words, nil
  if not on_failure then
    chunk(table.unpack(words))
    return
  end
  local is_done, failure = pcall(chunk, table.unpack(words))
  if is_done then return end
  if check.is_interrupt(failure) then error(failure, 0) end
  on_failure(failure)
end

---@class dgca.ReportSection
---@field folder string An experiment's results folder, or one that holds several. Runs that differ
---  only in their seed are shown as one.
---@field title? dgca.Text Default: the experiment's name.
---@field text? dgca.Text Default: what the experiment says it is about.
---@field problem? dgca.Text Shown as a warning.

---@class dgca.ReportOptions
---@field title? dgca.Text
---@field text? dgca.Text Goes under the title.

---Gathers results folders into one page that needs no other file. Each section has its experiment's
---comparisons, SVG figures with their captions, the start of each table, and the command that repeats it.
---```lua
---local ex = dgca.experiment { about = "A ring of eight" }
---dgca.graph.ring(8):draw(ex:path "ring.svg")
---dgca.report("report.html", { { folder = ex.folder } }, { title = "Rings" })
---```
---@param path? string
---@param sections dgca.ReportSection[]
---@param options? dgca.ReportOptions
function dgca.report(path, sections, options) require "dgca.report.page"(path, sections, options) end
