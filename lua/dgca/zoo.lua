-- dgca.zoo: the bundled specimens, each in lua/dgca/zoo/NAME.lua, and the user's favourites.

---@class dgca
local dgca = require "dgca"
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local types = require "dgca.support.types"

---A rule with a story.
---@class dgca.Specimen
---@field name string
---@field about string What it does.
---@field command? string The command that found it. Nil for a favourite.
---@field file? string Where a favourite is kept. Nil for a bundled specimen.
---@field rule dgca.Rule
---@field seed dgca.Graph
---@field runner dgca.Runner The limits it was found under.
---@field analyzer? dgca.Analyzer For a specimen found for a task: the analyzer that scores it.
local Specimen = {}

local new_specimen, contents_of = types.define("dgca.Specimen", {
  immutable = true,
  methods = Specimen,
  shown = { "name", "about", "command", "file", "rule", "seed", "runner", "analyzer" },
  __tostring = function(self) return ("specimen %s: %s"):format(self.name, self.about) end,
})

---The specimen's run from its seed.
---```lua
---for name, specimen in pairs(dgca.zoo) do print(name, specimen:run()) end
---```
---@return dgca.Run
function Specimen:run()
  local held = contents_of(self)
  if held.saved then return codec.decode(held.saved).run end -- with any edits and chance
  return held.runner:run(held.rule, held.seed)
end

---The specimen's graph, grown from its rule and seed.
---```lua
---for name, specimen in pairs(dgca.zoo) do print(name, specimen:grow()) end
---```
---@return dgca.Graph
function Specimen:grow() return Specimen.run(self).final end

local function favourites() return (require "dgca.support.favourites") end

---@param name any
---@return boolean
local function is_bundled(name) return build.bundled(("lua/dgca/zoo/%s.lua"):format(name)) ~= nil end

---@return string[]
local function names()
  local found = {}
  for _, path in ipairs(build.bundled()) do
    found[#found + 1] = path:match "^lua/dgca/zoo/([%w_]+)%.lua$"
  end
  for _, name in ipairs(favourites().names()) do
    found[#found + 1] = not is_bundled(name) and name or nil
  end
  return found
end

---@type table<string, dgca.Specimen>
local made = {}

---@param name string
---@return dgca.Specimen
local function specimen(_, name)
  if is_bundled(name) then
    local found = require("dgca.zoo." .. name)
    found.name = name
    made[name] = made[name] or new_specimen(found)
    return made[name]
  end
  local favourite = favourites().read(name)
  if favourite then return new_specimen(favourite) end
  local hint = check.suggest(tostring(name), names())
  return check.fail("the zoo has no '%s'%s", name, hint) --[[@as dgca.Specimen]]
end

---@param name string
---@param value any
local function keep(_, name, value)
  if is_bundled(name) then check.fail("'%s' is a bundled specimen: choose another name", name) end
  if types.is(value, "dgca.Specimen") then value = { value:run(), about = value.about } end
  favourites().write(name, value)
end

---The specimens, by name; `pairs` lists them. To keep a favourite between visits, assign a run, or
---`{ run, about = "what it does" }`, to a new name. Assigning nil takes it out.
---```lua
---for name, specimen in pairs(dgca.zoo) do print(name, specimen.about) end
---```
---@type table<string, dgca.Specimen>
dgca.zoo = setmetatable({}, {
  __index = specimen,
  __newindex = keep,
  __pairs = function(zoo)
    local list, index = names(), 0
    return function()
      index = index + 1
      return list[index], list[index] and zoo[list[index]]
    end
  end,
})
