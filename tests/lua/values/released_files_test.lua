-- What users have stored must open in every later release. Add to tests/data/saved; never rewrite it.
local codec = require "dgca.internal.codec"
local metatables = require "dgca.internal.types"
local support = require "support"
require "dgca.manual.names" -- loads every type

support.test("every kept file opens, and every kind that can be saved has one", function()
  local kept = ""
  for path in support.shell("ls tests/data/saved/*.json"):gmatch "[^\n]+" do
    local afresh = ("%s -e %s"):format(support.dgca, support.quote(("dgca.load %q"):format(path)))
    support.equal(support.shell(afresh), "")
    local saved_again = codec.encode(dgca.load(path))
    support.equal(codec.encode(codec.decode(saved_again)), saved_again)
    kept = kept .. saved_again
  end
  for name, meta in pairs(metatables) do
    assert(
      not meta.__load or kept:find('"' .. name .. '"', 1, true),
      "no kept file holds a " .. name
    )
  end
end)

support.test("the core's values come back as they were saved", function()
  local core = dgca.load "tests/data/saved/core.json"
  support.equal(core.plain, { 1, 0.1, math.huge, "é", "\255", [true] = { a = false } })
  support.equal(core.graph:names(), { "a", "b" })
  support.equal(core.graph, dgca.graph.ring(2, { states = { 1, 2 } }))
  support.equal(core.run:sizes(), core.sizes)
  support.equal(core.run:lineage(), core.lineage)
  support.equal(core.rng:uniform(), core.next_draw)
  support.equal(core.v1:step(core.graph), core.stepped)
end)

support.test("a kept results folder replays, from its record and its checkpoints", function()
  for _, name in ipairs { "experiment", "experiment_nested", "experiment_searches" } do
    local command = "cp -r tests/data/saved/%s %s && cd %s && %s --replay %s"
    local folder = support.directory()
    local output, status = support.shell(command:format(name, folder, folder, support.dgca, name))
    assert(status == 0, output)
  end
end)
