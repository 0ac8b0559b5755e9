-- Analyzers of the user's own.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local types = require "dgca.support.types"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local scope = require "dgca.internal.scope"
local metatables = require "dgca.internal.types"
local read_options = require "dgca.support.options"

---@class dgca.analyzer
local analyzer = dgca.analyzer

---No reach leads from a name to the analyzer that has it.
---@param name string
local function note_use_by_name(name)
  if not scope.in_item() then return end
  require("dgca.parallel.effects").refuse(("defines or loads the analyzer '%s'"):format(name))
end

---@class dgca.AnalyzerOptions
---@field name string A saved analyzer holds only this and its options, so define it before loading.
---@field measure fun(subject: any, options: table, rng: dgca.Rng): any
---@field defaults? table<string, any> Every option, with its default. Any other is refused.
---@field check? fun(options: table) Raises an error for options that will not do.

---@param key any
---@return string
local function option_name(key)
  if key == "rng" then check.fail "every analyzer takes 'rng', so it has no default" end
  return check.type(key, "an option's name", "string")
end

---Defines a kind of analyzer, and returns its maker. What that makes is like the built-in ones: it is
---strict about its options, takes `rng`, never changes and can be saved.
---```lua
---local reciprocity = dgca.analyzer.define {
---  name = "reciprocity",
---  defaults = { samples = 100 },
---  measure = function(graph, options, rng)
---    local edges, mutual = graph:edges(), 0
---    for _ = 1, options.samples do
---      local edge = rng:choice(edges)
---      if graph:has_edge(edge[2], edge[1]) then mutual = mutual + 1 end
---    end
---    return mutual / options.samples
---  end,
---}
---print(reciprocity { samples = 500 }(dgca.graph.random(30, 0.4)))
---```
---@param options dgca.AnalyzerOptions
---@return fun(options?: table): dgca.Analyzer
function analyzer.define(options)
  options = read_options(options, {
    { "name", check.type, "string", needed = true },
    { "measure", check.type, "function", needed = true },
    { "defaults", check.type, "table", default = {} },
    { "check", check.type, "function" },
  })
  local name, measure, verify = options.name, options.measure, options.check
  if not name:find "^[%a_][%w_]*$" then check.fail "'name' must be letters, digits and '_'" end
  local defaults = types.copy(options.defaults)
  note_use_by_name(name)
  local make = define {
    type = "analyzer." .. name,
    keys = lists.map(lists.keys(defaults), option_name),
    settle = function(given)
      types.fill(given, defaults)
      if verify then verify(types.copy(given)) end
      return given, { options = given, measure = measure }
    end,
    measure = function(subject, own, call)
      return own.measure(subject, types.copy(own.options), call.rng or dgca.rng())
    end,
    describe = function() return name .. " analyzer" end,
  }
  metatables["analyzer." .. name].__load = function(saved)
    note_use_by_name(name)
    return make(saved)
  end
  return make
end
