-- What holds for every type, whether C or Lua defines it.
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local metatables = require "dgca.internal.types"
local support = require "support"
local test, raises = support.test, support.raises

-- One object of each type: those in the kept files, and those that cannot be saved.
local samples = {}
local function collect(value)
  if type(value) == "userdata" then samples[getmetatable(value).__name] = value end
  for _, item in pairs(type(value) == "table" and value or {}) do
    collect(item)
  end
end
for path in support.shell("ls tests/data/saved/*.json"):gmatch "[^\n]+" do
  collect(dgca.load(path))
end

test(
  "every type is strict, prints, says how it changes, and is saved or refused by name",
  function()
    collect {
      dgca.zoo.cube,
      dgca.runner(),
      dgca.experiment { arguments = { "--out", support.directory() .. "/out" } },
    }
    for name, meta in pairs(metatables) do
      local object = assert(samples[name], "no sample of a " .. name)
      raises(("a %s has no 'no_such'"):format(name), function() return object.no_such end)
      for field in pairs(meta.fields) do
        raises("read-only", function() object[field] = object[field] end)
      end
      raises("read-only", function() object.no_such = 1 end)
      assert(meta.__tostring and not tostring(object):find "0x%x", name .. " does not print")
      assert(
        (meta.immutable == true) ~= (meta.__state ~= nil),
        name .. " needs 'immutable' or __state"
      )
      assert(meta.immutable or meta.__state(object) ~= nil)
      if meta.__save then
        support.equal(tostring(support.reloaded(object)), tostring(object))
      else
        raises(name, codec.encode, object)
      end
    end
  end
)

test(
  "every analyzer is made again by its options, takes a stream and refuses what it does not know",
  function()
    local count = 0
    for name, meta in pairs(metatables) do
      if name:find "Analyzer$" or name:find "Scorer$" then
        local options = samples[name]:options()
        support.equal(codec.encode(meta.__load(options)), codec.encode(samples[name]))
        options.rng = dgca.rng(1)
        assert(meta.immutable and rawequal(meta.__load(options):options().rng, options.rng), name)
        raises("unknown option 'rgn'", samples[name], dgca.graph.ring(3), { rgn = 1 })
        count = count + 1
      end
    end
    assert(count >= 5)
  end
)

test("a user's analyzer is like the others", function()
  local noisy = dgca.analyzer.define {
    name = "noisy",
    defaults = { scale = { 1 } },
    check = function(options) assert(#options.scale == 1, "one scale") end,
    measure = function(graph, options, rng) return #graph * options.scale[1] + rng:uniform() end,
  }
  local scale, ring = { 10 }, dgca.graph.ring(3)
  local analyzer, expected = noisy { scale = scale }, 30 + dgca.rng(4):uniform()
  scale[1], analyzer:options().scale[1] = 0, 0
  support.equal(analyzer(ring, { rng = dgca.rng(4) }), expected)
  support.equal(support.reloaded(noisy { scale = { 10 }, rng = dgca.rng(4) })(ring), expected)
  support.equal(noisy():options(), { scale = { 1 } })
  raises("did you mean 'scale'", noisy, { scal = 1 })
  raises("one scale", noisy, { scale = {} })
  raises("must define first", codec.decode, (codec.encode(analyzer):gsub("noisy", "other")))
end)

test("an error that speaks of interruption is not Ctrl-C", function()
  local ok, problem = pcall(dgca.map, 2, function() error "growth was interrupted" end)
  assert(not ok and not check.is_interrupt(problem) and problem:find "in item 1", problem)
end)
