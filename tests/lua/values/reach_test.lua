local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.parallel"
local support = require "support"
local test, equal = support.test, support.equal

local function reach(value) return engine.reach({ value }, 1, 1, "root") end
local function digest(value) return (reach(value):summary()) end

---Tables of random shape that share some of their parts, with their keys set in a random order.
local function tangle(shape, order)
  local tables = {}
  for i = 1, 12 do
    tables[i] = {}
  end
  for i, held in ipairs(tables) do
    local fields = { { "next", tables[i + 1] } }
    for place, key in ipairs { 1, 2, 3, 0, 7, 0.5, "a", "b", true } do
      local value = shape:chance(0.5) and tables[shape:integer(12)] or shape:integer(3)
      fields[place + 1] = { key, shape:chance(0.8) and value or nil }
    end
    for _, field in ipairs(order:sample(fields)) do
      held[field[1]] = field[2]
    end
  end
  return tables[1], tables
end

test("a digest follows contents and links, not addresses or history", function()
  local seen = {}
  for seed = 1, 100 do
    local root, tables = tangle(dgca.rng(seed), dgca.rng(seed, 1))
    local before, watched = digest(root), reach(root)
    equal(digest((tangle(dgca.rng(seed), dgca.rng(seed, 2)))), before)
    equal(digest(codec.unpack(codec.pack(root))), before)
    equal({ seen[before], watched:changed() }, {})
    seen[before], dgca.random.choice(tables)[dgca.random.choice { 1, 7, "a", "c" }] = true, 4
    equal((watched:changed()), "root")
    assert(digest(root) ~= before)
  end
  local shared = {}
  assert(digest { shared, shared } ~= digest { {}, {} } and digest(1) ~= digest(1.0))
end)

test(
  "a function depends on its code without line numbers, and on the fields that it names",
  function()
    local function made(code, settings) return digest(load("local s = ... " .. code)(settings)) end
    local reads_a = "return function() return s.inner.a + math.sin(1) end"
    local one = made(reads_a, { inner = { a = 1, b = 1 } })
    equal(made("\n\n" .. reads_a, { inner = { a = 1, b = 2 }, c = 3 }), one)
    equal(made("local other, s = 1, s " .. reads_a, { inner = { a = 1 } }), one)
    assert(made(reads_a, { inner = { a = 2 } }) ~= one)
    assert(made(reads_a:gsub("sin", "cos"), { inner = { a = 1 } }) ~= one)
    for _, code in ipairs {
      "return function(key) return s.inner[key] end",
      "return function() local t = s.inner return t.a, t.b end",
      "return function() return function() return s.inner:get() end end",
    } do
      assert(
        made(code, { inner = { a = 1, b = 1 } }) ~= made(code, { inner = { a = 1, b = 2 } }),
        code
      )
    end
    assert(
      made("return function() return s(1) end", math.sin)
        ~= made("return function() return s(1) end", math.cos)
    )
  end
)

test("objects are known by their contents", function()
  local makers = {
    function(n) return dgca.rule { rng = dgca.rng(n) } end,
    function(n) return dgca.graph.ring(n) end,
    function(n) return dgca.graph { states = { 1 }, names = { "a" .. n } } end,
    function(n) return dgca.grammar.random { inputs = 2, outputs = 1, rng = dgca.rng(n) } end,
    function(n) return dgca.runner { max_steps = n } end,
    function(n) return dgca.analyzer.motifs { shuffles = n } end,
    function(n)
      return dgca.analyzer.reservoir {
        leak = 1 / n,
        task = dgca.task.mackey_glass { train = 50, test = 9 },
      }
    end,
    function(n) return dgca.optimiser.microbial { genome = { size = 2 }, rng = dgca.rng(n) } end,
    function(n) return dgca.world { rule = dgca.zoo.ancestor.rule, rng = dgca.rng(n) } end,
  }
  for i, make in ipairs(makers) do
    equal({ i, digest(make(3)), digest(make(3)) == digest(make(4)) }, { i, digest(make(3)), false })
  end
end)

test(
  "every kind of saved value can be inspected, and has the same digest when loaded again",
  function()
    for path in support.shell("ls tests/data/saved/*.json"):gmatch "[^\n]+" do
      local loaded = reach(dgca.load(path))
      local first, addresses = loaded:summary()
      equal({ path, addresses, first, (loaded:unknown()) }, { path, 0, digest(dgca.load(path)) })
    end
  end
)

test("a grammar's digest follows when its cells develop, and its resamplers' rows", function()
  local function developing(develop)
    return digest(dgca.grammar { { graph = { { "not", 1 } }, develop = develop } })
  end
  equal(developing { above = 1 }, developing { above = 1 })
  for _, other in ipairs { { above = 2 }, { above = 1, below = 0 }, { above = 1, watch = 1 } } do
    assert(developing(other) ~= developing { above = 1 })
  end
  local function resampling(rows)
    local inputs, outputs = { "real[16]" }, { "real[4]" }
    local resampler = { kind = "resample", inputs = inputs, outputs = outputs, rows = rows }
    local cell = { inputs = inputs, outputs = outputs, processors = { { resampler, 1 } } }
    return digest(dgca.grammar { cell })
  end
  assert(resampling { 4, 2 } ~= resampling { 1, 1 })
end)
