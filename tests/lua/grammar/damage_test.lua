-- Saved objects with one value changed either load and work, or are refused in plain words.
local grammars = require "grammar.support"
local codec = require "dgca.internal.codec"
local support = require "support"

local JUNK = {
  -1,
  0,
  1,
  2,
  3,
  70000,
  0.5,
  0 / 0,
  math.huge,
  math.maxinteger,
  "c1",
  "p9",
  "real",
  "",
  true,
  false,
  {},
  { {} },
}

-- Every table and key inside a value.
local function places(value, found)
  for key, item in dgca.pairs(value) do
    found[#found + 1] = { value, key }
    if type(item) == "table" then places(item, found) end
  end
  return found
end

local function damage(object, use)
  local type, loaded = getmetatable(object), 0
  for _ = 1, 600 do
    local saved = support.reloaded(type.__save(object))
    local all = places(saved, {})
    local holder, key = table.unpack(all[math.random(#all)])
    holder[key] = JUNK[math.random(#JUNK + 1)]
    local ok, result = pcall(type.__load, saved)
    if ok then
      ok, result = pcall(use, result)
      loaded = loaded + 1
    end
    assert(
      ok or not (result:find "attempt to" or result:find "bad argument" or result:find "index is"),
      result
    )
  end
  assert(loaded > 0 and loaded < 600)
end

local mixed = { inputs = { "bit", "real[2]" }, outputs = { "real", "bit" }, feed_forward = false }
local grammar = table.remove(grammars.drifted(mixed, 6))
local task = dgca.grammar.task {
  patterns = { { 1, { 2, 3 } }, { 0, { 1, 1 } } },
  labels = { { 0.5, 1 }, { 2, 0 } },
  epochs = 2,
}

support.test("a grammar", function()
  damage(grammar, function(loaded) return loaded:pruned():express():graph(), task(loaded) end)
end)

support.test("a network", function()
  damage(grammar:express(), function(loaded) return loaded:train(task):test(task) end)
end)

support.test("a network that develops", function()
  local cells = grammar:cells()
  cells[1].develop = { watch = 2, above = 1 }
  local grown = dgca.grammar(cells):express():train(task)
  assert(grown:sites()[1].replaced)
  damage(grown, function(loaded) return loaded:train(task):sites() end)
  damage(grown.grammar, task)
end)

support.test("a task", function()
  damage(task, function(loaded) return tostring(loaded), loaded:options() end)
end)

support.test("an evolution", function()
  local evolution =
    dgca.grammar.evolution { inputs = 2, population = 2, offspring = 2, max_parts = 2 }
  local xor = dgca.grammar.parity(2)
  evolution:run(xor, { evaluations = 9, progress = false })
  damage(evolution, function(loaded)
    loaded:run(xor, { evaluations = 9, progress = false })
    return loaded:pool(), codec.encode(loaded)
  end)
end)
