-- Writes whole programs by chance. Each has a few effects, which several maps and searches have now and
-- then. An effect is its setting up, a body that may return a number for the item's result, and what the
-- program prints of it. K, the module, the data file and the variable are what an edit may change.
local programs = {}

-- stylua: ignore start
local EFFECTS = {
  none = { "", "return n" },
  constant = { "", "return n * K" },
  parameter = { "", "return n * ex.params.scale" },
  reads_table = { "local weights = { { K }, { 2 } } nudge.weights = function() weights[2][1] = weights[2][1] + 1 end", "return weights[n % 2 + 1][1]" },
  reads_module = { "", "return require('helper').weigh(n)" },
  reads_data = { "", "return io.open('data.txt'):read 'n'" },
  reads_variable = { "", "return tonumber(os.getenv 'BONUS')" },
  reads_changing = { "dgca.save(ex:path 'level.json', K) nudge.level = function(n) dgca.save(ex:path 'level.json', n) end", "return dgca.load(ex:path 'level.json')" },
  reads_listing = { "nudge.zoo = function(n) dgca.zoo['kept' .. n % 3] = dgca.zoo.gun end", "local count = 0 for _ in pairs(require('dgca.internal.disk').list_folder 'zoo') do count = count + 1 end return count" },
  reads_profile = { "nudge.profile = function(n) dgca.profiles.ecoli[1] = n end", "return dgca.profiles.ecoli[1] + dgca.motifs.target('ecoli')[1]" },
  reads_seed = { "", "return dgca.seed() % 7" },
  string_metatable = { "local factor = K getmetatable('').__call = function(_, n) return n * factor end nudge.factor = function(n) factor = n end", "return ('')(n)" },
  patch = { "local calls, mean = 0, dgca.stats.mean function dgca.stats.mean(...) calls = calls + 1 return mean(...) end", "return dgca.stats.mean { n }", "calls" },
  command = { "", "return io.popen('sh score.sh'):read 'n'" },
  declared_command = { "local function ask(line) return io.popen(line):read 'n' end local score = dgca.pure(function() return ask 'sh score.sh' end, { files = { 'score.sh' } })", "return score()" },
  c_module = { "local foreign = require 'foreign'", "return foreign.tick()", "foreign.tick()" },
  declared_object = { "local scaler = require('foreign').scaler(K) local scale = dgca.pure(function(n) return scaler(n) end)", "return scale(n)" },
  setting = { "", "dgca.memory_limit(1000 + n)", "dgca.memory_limit()" },
  definition = { "", "dgca.optimiser.define { name = 'own', ask = print, tell = print }" },
  upvalue_by_debug = { "local hidden = 0 local function peek() return hidden end", "debug.setupvalue(peek, 1, n)", "peek()" },
  undone = { "local genes = {} for i = 1, 300 do genes[i] = { on = true } end", "genes[200].on = not genes[200].on", "genes[200].on" },
  scratch = { "local scratch = {}", "scratch[1] = n local got = scratch[1] scratch[1] = nil return got" },
  spelling = { "", "dgca.save(ex:path 'spelt/x.json', n * K) return dgca.load(ex.folder .. '/./spelt//x.json')" },
  outside = { "", "dgca.save('outside.json', n * K)" },
  temporary = { "", "local path = os.tmpname() dgca.save(path, n) local got = dgca.load(path) os.remove(path) return got" },
  own_output = { "local found = io.open(ex:path 'late.json') ~= nil", "dgca.save(ex:path 'late.json', n)", "found" },
  remembered = { "", "return ex:remember(n * K)" },
  folder = { "", "ex:path('made' .. n % 2 .. '/x')", "io.open(ex.folder .. '/made0') ~= nil" },
  print = { "", "print('found', n, n / 2) io.write(n, ' ', n / 2, '\\n')" },
  counter = { "local count = 0", "count = count + 1 return count", "count" },
  global = { "", "total = (total or 0) + n", "total" },
  global_by_name = { "", "_G['g' .. n % 2] = n", "g0, g1" },
  finds = { "local finds = {}", "finds[#finds + 1] = { n = n } ", "#finds, finds[1] and finds[#finds].n" },
  toggle = { "local flag = false", "flag = not flag return flag and 1 or 0", "flag" },
  far_row = { "local rows = {} for i = 1, 500 do rows[i] = { hits = 0 } end", "rows[400].hits = rows[400].hits + 1 return rows[400].hits", "rows[400].hits" },
  far_toggle = { "local rows = {} for i = 1, 500 do rows[i] = { on = false } end", "rows[400].on = not rows[400].on return rows[400].on and 1 or 0", "rows[400].on" },
  library = { "", "math.latest = n", "math.latest" },
  method = { "local sum = 0 function string.add(_, n) sum = sum + n end", "(''):add(n)", "sum" },
  proxy = { "local sum = 0 local proxy = setmetatable({}, { __newindex = function(_, _, n) sum = sum + n end })", "proxy.x = n", "sum" },
  module = { "package.preload.tally = function() return { n = 0 } end", "require('tally').n = require('tally').n + 1", "require('tally').n" },
  lazy_cache = { "local cache", "cache = cache or { n } return cache[1]", "cache and cache[1]" },
  stream = { "local rng = dgca.rng(5)", "return rng:integer(100)", "rng:integer(100)" },
  held_stream = { "local motifs = dgca.analyzer.motifs { shuffles = 2, rng = dgca.rng(5) } local g = dgca.graph.random(8, 0.3)", "return motifs(g).mean[2]" },
  processor = { "local calls = 0 dgca.grammar.processor { name = 'tick', inputs = { 'bit' }, outputs = { 'bit' }, step = function(x) calls = calls + 1 return x end } local g = dgca.grammar.random { inputs = 1, outputs = 1, parts = 2, processors = { 'tick' } }", "dgca.grammar.task { inputs = 1, outputs = 1, patterns = { true }, labels = { true } }(g)", "calls" },
  reseed = { "", "dgca.seed(dgca.seed() + n) return math.random(100)", "dgca.seed()" },
  run = { "local run = dgca.runner():start(dgca.rule { decide = function() end }, dgca.graph.single())", "run:step()", "run.steps" },
  world = { "local world = dgca.world { rule = dgca.zoo.ancestor.rule, capacity = 5 }", "world:step()", "world.steps" },
  words = { "local word = ('1 2 3 '):rep(400):gmatch '%d'", "return tonumber(word())", "word()" },
  keys = { "local key = pairs(dgca.map(999, math.sqrt))", "return (key())", "key()" },
  coroutine = { "local draw = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)", "return draw()", "draw()" },
  item = { "", "item[1] = -n" },
  open_log = { "local log = io.open(ex:path 'log.txt', 'w')", "log:write(n, ',') log:write('done\\n')", "log:close()" },
  appended_log = { "local added = io.open(ex:path 'added.txt', 'a')", "added:write(n, '\\n'):flush()", "added:close(), #io.open(ex:path 'added.txt'):read 'a'" },
  default_output = { "io.output(ex:path 'out.txt')", "io.write(n, '\\n')", "io.close()" },
  append = { "", "io.open(ex:path 'all.txt', 'a'):write(n, '\\n'):close()" },
  overwrite = { "", "dgca.save(ex:path 'deep/latest.json', n)", "io.open(ex:path 'deep/latest.json') and dgca.load(ex:path 'deep/latest.json')" },
  own_table = { "", "ex:table('t' .. n % 3, { { n = n } })" },
  read_back = { "", "dgca.save(ex:path 'own.json', n) return dgca.load(ex:path 'own.json')" },
  pass_on = { "dgca.save(ex:path 'baton.json', 0)", "local had = dgca.load(ex:path 'baton.json') dgca.save(ex:path 'baton.json', n) return had" },
  rename = { "", "io.open(ex:path 'a.txt', 'w'):write(n):close() os.rename(ex:path 'a.txt', ex:path 'b.txt')" },
  open_input = { "io.open(ex:path 'in.txt', 'w'):write(('1\\n2\\n3\\n'):rep(400)):close() local input = io.open(ex:path 'in.txt')", "return input:read 'n'", "input:read 'n'" },
  lines = { "io.open(ex:path 'in.txt', 'w'):write(('1\\n2\\n3\\n'):rep(400)):close() local line = io.lines(ex:path 'in.txt')", "return tonumber(line())", "line()" },
  compare = { "", "ex:compare { { what = 'n', ours = n } }" },
  exit = { "", "print(n) if n > 9 then os.exit(0) end" },
  error = { "", "print(n) if n > 9 then error('no luck', 0) end" },
}

-- Each leaves `results`, and calls `work(n, item)` about 12 times. SEARCH is a search with some options.
local PLACES = {
  map = "local items = {} for i = 1, 12 do items[i] = { i } end results = dgca.map(items, function(item, i) return work(i, item) end) for _, item in ipairs(items) do results[#results + 1] = item[1] end",
  shared_items = "local one = { 1 } results = dgca.map({ one, one, { 2 }, one, one }, function(item, i) return item[1] + work(i, item) end)",
  count = "results = dgca.map(ex.params.count, function(i) return work(i, {}) + math.random(9) end)",
  sweep = "for i, row in ipairs(dgca.sweep({ a = { 0, 6 } }, function(p) return work(p.a + p.replicate, {}) end, { replicates = 6 })) do results[i] = row.result end",
  search = "local s = SEARCH for _ = 1, 2 do s:run(function(x, i) return work(i, x) + x[2] end, { evaluations = ex.params.count }) end results = found(s)",
  callback = "local s = SEARCH s:run(function(x, i) return work(i, x) + x[2] end, { evaluations = 24, each = function(row, genomes) results[#results + 1] = row.mean + genomes[2][1] disturb(row.generation) end }) results[#results + 1] = table.concat(found(s), ' ')",
  data = "local cases = { { 1 }, { 2 } } local s = SEARCH s:run(function(x, i) return work(i, x) + x[2] * cases[1][1], cases[x[2] > 0.5 and 1 or 2] end, { evaluations = 24, each = function(_, _, _, data) data[1][1] = data[1][1] + 0.5 end }) results = found(s) results[#results + 1] = tostring(select(3, s:best()) == cases[1])",
  stop = "results = dgca.map(3, function(outer) local s = SEARCH s:run(function(x, i) return work(i, x) + x[2] end, { evaluations = 20, stop = function(row) return row.evaluations > outer + 3 * K + section end }) return s.evaluations end)",
  nested = "results = dgca.map(3, function(outer) local total = 0 for _, v in ipairs(dgca.map(4, function(i) return work(4 * outer - 4 + i, {}) end)) do total = total + v end return total end)",
  nested_search = "results = dgca.map(2, function() local s = SEARCH s:run(function(x, i) return work(i, x) + x[2] end, { evaluations = 10 }) return found(s)[1] end)",
}

local SEARCHES = {
  "dgca.optimiser.generational { genome = { size = 2 }, population = 4 }",
  "dgca.optimiser.microbial { genome = { size = 2 }, population = 6, ancestry = true }",
  "dgca.optimiser.generational { genome = { size = 2 }, population = 2, islands = 3, migration = 2, migrants = 1 }",
  "dgca.optimiser.microbial { genome = { size = 2 }, population = 2, islands = 2, migration = 1, ancestry = true }",
  "dgca.optimiser.generational { genome = { size = 2 }, population = 3, islands = 2, migration = 1, mutation = function(x) return { math.random(), x[2] / (1 + math.abs(work(3, {}))) } end }",
}

local RARITIES = { "true", "true", "math.random() < 0.3", "n == 7", "n % 4 == 1 or n % 4 == 2" }
local BETWEEN = { "", "", "dgca.seed(1)", "disturb(section)", "dgca.seed(1) disturb(section)" }
-- stylua: ignore end

local START = [[
local ex = dgca.experiment { params = { scale = 1, count = 9 }, checkpoints = not PLAIN }
local K, nudge = 1, {}
local function found(s)
  local course = { select(2, s:best()) or "none", s.evaluations }
  for _, row in ipairs(s:history()) do course[#course + 1] = row.mean end
  return course
end
]]

local SECTION = [[
do
  local section, results = %d, {}
  local function work(n, item) return 0 %s end
  %s
  local ok, problem = pcall(function() %s end)
  print(ok or problem:match "^[^\n]*", table.concat(results, " "), math.random(1000))
end
]]

local function names(set)
  local list = {}
  for name in dgca.pairs(set) do
    list[#list + 1] = name
  end
  return list
end

programs.FILES = {
  ["helper.lua"] = "return { weigh = function(n) return n * 1 end }",
  ["data.txt"] = "1",
  ["score.sh"] = "echo 1",
}

---The text of a program. Numbers in a row go through all the effects.
function programs.write(number)
  local rng, effects = dgca.rng(number), names(EFFECTS)
  local chosen, lines, shown = { effects[number % #effects + 1] }, { START }, {}
  for _, name in ipairs(rng:sample(effects, rng:integer(3) - 1)) do
    if name ~= chosen[1] then chosen[#chosen + 1] = name end
  end
  for i, name in ipairs(chosen) do
    local setup, body, show = table.unpack(EFFECTS[name])
    lines[#lines + 1] = ("%s\nlocal function effect%d(n, item) %s end -- %s\n"):format(
      setup,
      i,
      body,
      name
    )
    shown[#shown + 1] = show and ("print(%s)"):format(show)
  end
  lines[#lines + 1] =
    "local function disturb(n) for _, f in pairs(nudge) do f(n) end effect1(n, {}) end\n"
  for section = 1, rng:integer(3) do
    local terms = {}
    for _, i in ipairs(rng:sample(#chosen, rng:integer(#chosen))) do
      terms[#terms + 1] = ("+ ((%s) and effect%d(n, item) or 0)"):format(rng:choice(RARITIES), i)
    end
    local place = PLACES[rng:choice(names(PLACES))]:gsub("SEARCH", rng:choice(SEARCHES))
    lines[#lines + 1] =
      SECTION:format(section, table.concat(terms, " "), rng:choice(BETWEEN), place)
  end
  return table.concat(lines) .. table.concat(shown, " ") .. "\n"
end

---Each is a file, a text in it and what replaces that; or what goes before or after the command.
programs.EDITS = {
  { "s.lua", "K, nudge = 1", "K, nudge = 2" },
  { "s.lua", "^", "\n" },
  { "helper.lua", "1", "3", if_it_has = "helper" },
  { "data.txt", "1", "4", if_it_has = "data.txt" },
  { "score.sh", "1", "5", if_it_has = "score.sh" },
  { before = "BONUS=6", if_it_has = "BONUS" },
  { after = "--scale 7" },
  { after = "--count 6" },
  { after = "--count 14" },
}

return programs
