-- Puts a hook on every function that reaches outside the script, but for a few that are known to be
-- harmless. It is done before a script can take its own copy of one. effects.lua answers them.
local engine = require "dgca.internal.parallel"
local set_of = require("dgca.support.lists").set_of

-- The clock is left to the script: see `ex:remember`.
local HARMLESS =
  set_of "os.clock os.date os.difftime os.time io.type io.tmpfile debug.getinfo debug.traceback"

-- The experiment must know of these. The rest are heard only within watched items, and under MPI.
local ALWAYS_HEARD = set_of [[io.open io.lines io.input io.output loadfile dofile list_folder
  io.read io.popen os.execute os.getenv os.tmpname os.exit os.rename os.remove]]

---@param library table
---@param prefix string
---@param keys? table<string, true> Default: all of them.
local function hook(library, prefix, keys)
  for key in next, keys or library do
    local name = prefix .. key
    if type(library[key]) == "function" and not HARMLESS[name] then
      library[key] = engine.hook(library[key], name, ALWAYS_HEARD[name])
    end
  end
end

local function hear(...) return require("dgca.parallel.effects").hear(...) end

engine.listen(hear)
for _, name in ipairs { "io", "os", "debug", "package" } do
  hook(package.loaded[name], name .. ".")
end
hook(getmetatable(io.stdout).__index, "file:")
hook(package.loaded._G, "", set_of "print warn loadfile dofile")
hook(require "dgca.internal.disk", "", set_of "list_folder make_folder")
hook(require "dgca", "dgca.", set_of "memory_limit")
table.insert(package.searchers, 2, function(name) return hear("require", name) end)
