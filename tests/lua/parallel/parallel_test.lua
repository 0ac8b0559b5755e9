local support = require "support"
local equal, raises = support.equal, support.raises

local function test(name, body)
  support.test(name, body)
  dgca.workers(1)
end

-- Makes an item long enough to be worth a worker.
local function linger(seconds)
  local deadline = dgca.clock() + seconds
  repeat
  until dgca.clock() > deadline
end

local function process_id() return tonumber(support.read("/proc/self/stat"):match "%d+") end

local function distinct(list)
  local seen, count = {}, 0
  for _, value in pairs(list) do
    count, seen[value] = count + (seen[value] and 0 or 1), true
  end
  return count
end

local function for_any_workers(body)
  local first
  for _, workers in ipairs { 1, 2, 5 } do
    dgca.workers(workers)
    dgca.seed(3)
    local outcome = { body(), math.random(), dgca.seed() }
    first = first or outcome
    equal(outcome, first)
  end
  return first[1]
end

test("a map gives its results in order, with false for nil", function()
  equal(dgca.map({ "a", "b" }, function(item, index) return item .. index end), { "a1", "b2" })
  equal(dgca.map(3, function(i) return i ~= 2 and i or nil end), { 1, false, 3 })
  equal(dgca.map(0, error), {})
  raises("'items' must be a count or a list", dgca.map, "3", print)
  raises("'items' must be a whole number from 0", dgca.map, 1e12, print)
  raises("'work' must be a function", dgca.map, 3)
  raises('a whole number or "auto"', dgca.workers, "many")
  assert(dgca.workers "auto" >= 1)
end)

test("results are the same for any number of workers", function()
  local results = for_any_workers(function()
    return dgca.map(300, function(i)
      linger(0.0003)
      if i == 7 then dgca.seed(i) end
      local inner = dgca.map(2, function() return math.random() end)
      return { rule = dgca.rule(), graph = dgca.graph.random(9, 0.3), inner = inner }
    end)
  end)
  equal(distinct(dgca.map(results, function(result) return result.inner[2] end)), 300)
end)

test("a graph that a worker edited keeps its nodes' identities", function()
  local runner, rule = dgca.runner(), dgca.rule()
  local named = dgca.graph { states = { 1, 1, 1 }, edges = { { 1, 2 } }, names = { "a", "b", "c" } }
  for _, seed in ipairs { dgca.graph.ring(3), named, named:remove_edges { { 1, 2 } } } do
    local origins = for_any_workers(function()
      local lesions = dgca.map(3, function(node)
        linger(0.03)
        return seed:remove_nodes({ node }):add_nodes { 1 }
      end)
      for i, lesion in ipairs(lesions) do
        lesions[i] = runner:start(rule, seed):replace(lesion):events()[1].origins
      end
      return lesions
    end)
    equal(origins, { { 2, 3, 0 }, { 1, 3, 0 }, { 1, 2, 0 } })
  end
end)

test("long items are shared from the start, and tiny ones stay here", function()
  dgca.workers(2)
  local here = process_id()
  local ids = dgca.map(2, function() return linger(0.2) or process_id() end)
  assert(ids[1] ~= ids[2] and ids[1] ~= here)
  equal(dgca.map(100, function(i) return i == 100 and process_id() end)[100], here)
end)

test("a search's workers last, unless a callback changes what they read", function()
  local function evolve(is_moving)
    local aim, ids = { 0.5 }, {}
    local search =
      dgca.optimiser.generational { genome = { size = 2 }, population = 8, goal = "min" }
    search:run(function(x) return linger(0.002) or math.abs(x[1] - aim[1]), process_id() end, {
      generations = 10,
      each = function(row, _, _, data)
        table.move(data, 1, 8, #ids + 1, ids)
        aim[1] = is_moving and row.generation / 10 or aim[1]
      end,
    })
    return search:history(), distinct(ids)
  end
  for_any_workers(function() return (evolve(true)) end)
  dgca.workers(2)
  local _, processes = evolve(false)
  assert(processes == 2 or processes == 3, processes)
end)

test("a fitness function may read its own search", function()
  for_any_workers(function()
    local search = dgca.optimiser.microbial { genome = dgca.rule(), population = 12 }
    search:run(
      function(rule) return linger(0.002) or rule:weights()[1] + search.evaluations end,
      { evaluations = 60 }
    )
    return search:history()
  end)
end)

test("a sweep gives a row for each point and replicate", function()
  local rows = for_any_workers(function()
    return dgca.sweep({ b = { "x", "y" }, a = { 1, 2, 3 } }, function(point)
      point.draw = math.random()
      return point
    end, { replicates = 2 })
  end)
  equal(#rows, 12)
  equal(rows[7], { a = 2, b = "y", replicate = 1, draw = rows[7].draw })
  equal(
    dgca.sweep({ a = { 4 } }, function(point) return point.a + 1 end),
    { { a = 4, replicate = 1, result = 5 } }
  )
  equal(
    dgca.sweep({}, function() return { { t = 1 }, { t = 2 } } end),
    { { replicate = 1, t = 1 }, { replicate = 1, t = 2 } }
  )
  raises(
    "returned 'a', which is a name in its grid",
    dgca.sweep,
    { a = { 1 } },
    function() return { a = 2 } end
  )
  raises("'a' must be a list", dgca.sweep, { a = 1 }, print)
end)

test("a function that changes something outside itself does as it would in a loop", function()
  for_any_workers(function()
    local count, flag, nested, rng, items = 0, false, { deep = { {} } }, dgca.rng(), { {}, {}, {} }
    local words = ("a b c"):gmatch "%a"
    local counter = coroutine.wrap(function()
      for i = 1, 3 do
        coroutine.yield(i)
      end
    end)
    local outcomes = {}
    for name, work in pairs {
      count = function() count = count + 1 end,
      flag = function()
        flag = not flag
        return flag
      end,
      nested = function(_, i) nested.deep[1][i] = true end,
      rng = function() return rng:uniform() end,
      item = function(item) item.done = true end,
      words = function() return words() end,
      counter = function() return counter() end,
    } do
      outcomes[name] = dgca.map(items, function(...) return linger(0.004) or work(...) end)
    end
    return { outcomes, count, nested, items }
  end)
end)

test("a result shares with the script whatever it would in a loop", function()
  dgca.workers(2)
  local Point, settings, items = { __index = { size = 2 } }, {}, { {}, {} }
  local results = dgca.map(items, function(item)
    local twice = setmetatable({}, Point)
    return linger(0.05) or { item, settings, twice, twice, process_id, process_id() }
  end)
  local result = results[2]
  assert(result[1] == items[2] and result[2] == settings and result[5] == process_id)
  assert(result[3] == result[4] and result[3].size == 2 and result[6] ~= process_id())
end)

test("reading, scratch that is put back, and the product's caches are no writes", function()
  dgca.workers(2)
  local scratch, graph, runner = {}, dgca.graph.ring(9), dgca.runner()
  local ids = dgca.map(3, function(i)
    scratch[i] = runner:run(dgca.rule(), graph).steps + #graph:components() + #tostring(dgca.rule())
    scratch[i] = nil
    return process_id() + #scratch
  end)
  assert(ids[1] ~= process_id())
end)

test(
  "everything that dgca and Lua offer can be inspected",
  function() equal(require("dgca.internal.parallel").reach({ _G }, 1, 1, "globals"):unknown(), nil) end
)

test("an error arrives with its traceback and its item", function()
  local function faulty(item) return linger(0.01) or item.size > 1 and item.missing.field end
  for workers = 1, 2 do
    dgca.workers(workers)
    local _, problem = pcall(
      dgca.map,
      { { size = 1 }, { size = 2.5 } },
      function(item) return (faulty(item)) end
    )
    assert(
      problem:find "field 'missing'.*traceback.*'faulty'.*\nin item 2: { size = 2.5 }$",
      problem
    )
    local _, object = pcall(dgca.map, 2, function() error { code = 7 } end)
    equal(object, { code = 7 })
  end
end)

test("a dead worker is reported with its item", function()
  dgca.workers(2)
  local here = process_id()
  raises(
    "a worker died of signal 9",
    dgca.map,
    2,
    dgca.pure(function() return process_id() ~= here and os.execute("kill -9 " .. process_id()) end)
  )
  equal(support.read(("/proc/self/task/%d/children"):format(here)), "")
end)

test("results that cannot pass between processes are computed in the first", function()
  local script = "print(dgca.map(4, function(i) return function() return i end end)[3]())"
  local output = support.shell(("%s -j 2 -e %s"):format(support.dgca, support.quote(script)))
  equal(output, "3\n")
end)

test("idle workers are reported once, with what to change", function()
  local script = [[
    for _ = 1, 2 do
      require("dgca.parallel.advice").note_batch({ workers = 8, when_idle = "of 'islands'" }, dgca.clock() - 10, 12)
    end]]
  local output = support.shell(("%s -e %s"):format(support.dgca, support.quote(script)))
  assert(output:find "^dgca: only 1.2 of 8 workers are busy[^\n]*'islands'[^\n]*\n$", output)
end)

test("the progress bar gives the share, the rate, the time left and the best", function()
  local progress = require("dgca.parallel.progress").new "search"
  progress:begin(1000, 0.1)
  local text = progress:text(progress.base.time + 100.1, 4003, 0.4, 0.123456)
  assert(text:find "^search  .*40%%  4003 at 30/s  3m21s left  best 0.12346$", text)
end)

test("what was printed appears once", function()
  local script = "io.write 'a' dgca.map(4, function() io.write 'b' end) io.write 'c'"
  equal(support.shell(("%s -j 3 -e %s"):format(support.dgca, support.quote(script))), "abbbbc")
end)

test("each refused allocation is an error, and leaks nothing", function()
  local engine = require "dgca.internal.parallel"
  support.fail_each_allocation(function()
    local _ <close> = engine.start_workers(2, function() end)
  end)
end)
