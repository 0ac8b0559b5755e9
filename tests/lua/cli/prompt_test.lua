local complete = require "dgca.cli.complete"
local describe = require "dgca.cli.describe"
local evaluate = require "dgca.cli.evaluate"
local support = require "support"
local test, equal = support.test, support.equal

---Enters each text in turn, and gives the last one's values.
local function enter(...)
  local values
  for _, text in ipairs { ... } do
    values = table.pack(select(2, pcall(assert(evaluate.compile(text, "=cell")))))
  end
  return table.unpack(values, 1, values.n)
end

test("one name is one variable, for functions entered before it too", function()
  equal(enter("local function f() return rate end", "local rate = 1", "local rate = 2", "f()"), 2)
  equal(enter "local rate = 3; local was = f(); local rate = 4; was * 10 + f()", 34)
  equal(enter("local rate", "f()"), nil)
  equal(enter("local function g() return h() end", "local function h() return 5 end", "g()"), 5)
  equal(enter("local a, -- local b\n c <const> = 1, 2", "a + c"), 3)
  equal(enter("local a = 1", "do local a = 2 end repeat local a = 3 until a", "a"), 1)
  equal(enter("::top:: a = a + 1 local b = a if b < 5 then goto top end", "a"), 5)
end)

test("a function does not see a local that comes later in its own cell", function()
  equal(enter "local function f() return late end local late = 1 f()", nil)
  equal(enter "local function g() late = 5 return late end local late = 2 g() * 10 + late", 52)
  equal(enter "local again = function() return again end again()", nil)
  equal(enter "local function f() return h() end local function h() end f()", 5)
end)

test("a local that comes too late for a function is pointed out", function()
  local function said(text)
    local path = support.directory() .. "/typed"
    support.write(path, text .. "\n")
    return (support.shell(support.dgca .. " -i <" .. path))
  end
  assert(said "local function f() return w end local w = 2":find "before 'local w' ends")
  assert(said "local g = function() return g() end":find "before 'local g' ends")
  for _, fine in ipairs {
    "w = 1 local function f(w) return w end local w = w + 1",
    "local w = 1 local function f() return w end local w = 2",
    "local function f() if f then return end end print(w) local w",
  } do
    assert(not said(fine):find "before 'local", fine)
  end
end)

test("an error loses nothing, however the lines are laid out", function()
  for i, gap in ipairs { " ", "; ", "\n", "\n    ", "\r\n", " --[[ local ]] " } do
    equal(enter(("local s = %d%serror()%slocal s = 0"):format(i, gap, gap), "s"), i)
  end
end)

test("a local named after one of Lua's globals hides it only from what is typed", function()
  equal(
    enter("local error, type = 0.5, function(x) return type(x) .. '!' end", "type(error)"),
    "number!"
  )
  equal(type(error), "function")
  equal(enter("error, type = nil", "type(error)"), "function")
end)

test(
  "what is to be closed is closed",
  function()
    equal(
      enter(
        "local f <close> = setmetatable({}, { __close = function() closed = 1 end }) local f = 2",
        "closed"
      ),
      1
    )
  end
)

test("within a cell, any program does what it does as a script", function()
  local rng = dgca.rng(27)
  local forms = {
    "local A = (B or 0) + N",
    "local A, B = B, N",
    "local A",
    "A = N",
    "fs[#fs + 1] = function() return A end",
    "fs[#fs + 1] = function() A = (A or 0) + 1 return B end",
    "fs[#fs + 1] = function(A) return A or B end",
    "do local A = N; fs[#fs + 1] = function() return A end end",
    "local step = function() return step() + (A or 1) end",
    "local function step() return B or N end",
    "log[#log + 1] = ({ A = A }).A or 'local A' -- local B",
    "log[#log + 1] = step()",
    "for _, f in ipairs(fs) do log[#log + 1] = f() or '-' end",
  }
  local names, gaps = { "p", "q", "select" }, { "\n", "\n  ", ";\n" }
  for _ = 1, 200 do
    local text = "local fs, log, select = {}, {}, 3 p, q = 1, 2 local function step() return 0 end "
    for n = 1, 15 do
      local first = rng:integer(1, 3)
      local words = { A = names[first], B = names[first % 3 + 1], N = n }
      text = text .. forms[rng:integer(1, #forms)]:gsub("%u", words) .. gaps[rng:integer(1, 3)]
    end
    text = text .. forms[#forms] .. " return table.concat(log, ' ')"
    assert(enter(text) == assert(load(text))(), text)
  end
end)

test("Tab offers the options of the call, and fields after an index", function()
  enter "local runs = { first = dgca.zoo.cube:run(), { size = 1 } } local i = 1"
  for text, expected in pairs {
    ["dgca.runner { max_steps = f(1, ')'), max_no"] = "max_nodes",
    ["dgca.runner({ -- a { comment\n max_no"] = "max_nodes",
    ["dgca.rule { hid"] = "hidden",
    ["dgca.optimiser.cmaes { genome = { si"] = "size",
    ["unmade:run(function(x) local a, b end, { eval"] = "evaluations",
    ["runs.first:draw(nil, { fr"] = "from",
    ["dgca.plot.lines(nil, rows, { guides = { { na"] = "name",
    ["dgca.runner { max_steps = ipai"] = "ipairs",
    ["x = runs[i].si"] = "runs[i].size",
    ["runs['first'].final:edge_c"] = "runs['first'].final:edge_count",
    ["runs[os.exit(1)].si"] = "",
    ["runs[os.exit 'x'].si"] = "",
    ["dgca.load 'docs/tou"] = "docs/tour.ipynb",
    ['dgca.load("doc'] = "docs/",
    ["-- ipai"] = "",
  } do
    equal(table.concat(complete(text), " "), expected)
  end
end)

test("Shift-Tab explains an option of this call, a variable and any function", function()
  enter "local function fitness(rule, ...) end local word = 'abc'"
  for text, expected in pairs {
    ["dgca.plot.lines(nil, rows, { width"] = "^width[^\n]*Pixels[^\n]*$",
    ["runs[1]"] = "^runs%[1%]: table\n{ size = 1 }$",
    ["runs.first"] = "^runs.first: dgca.Run\nrun: ",
    ["runs.first.period"] = "integer\n1\n.*attractor",
    ["fitness"] = "^function%(rule, %.%.%.%), from cell:1",
    ["word:rep("] = "^string.rep%(",
    ["pcall"] = "^pcall%(f",
    ["dgca.runner { max_steps = 1, "] = "^dgca.runner%(",
  } do
    assert(describe(text, ""):find(expected), describe(text, ""))
  end
end)

test("a local called arg leaves the command line alone", function()
  equal(enter("local arg = 3", "arg"), 3)
  equal(type(rawget(_G, "arg")), "table")
end)
