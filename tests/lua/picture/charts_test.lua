local engine = require "dgca.internal.picture"
local pictures = require "picture.support"
local support = require "support"
local test, equal, raises, quote = support.test, support.equal, support.raises, support.quote
local texts, awkward = pictures.texts, pictures.awkward

test("a missing gnuplot is named, and an earlier chart stays whole", function()
  local folder = support.directory()
  local path = support.write(folder .. "/a.svg", "earlier")
  local script = ("dgca.plot.lines(%q, { 1, 2 })"):format(path)
  local output, status =
    support.shell(("DGCA_PROGRAMS= PATH=%s %s -e %s"):format(folder, support.dgca, quote(script)))
  assert(status == 1 and output:find "charts need gnuplot", output)
  equal(support.read(path), "earlier")
end)

test("a missing program costs an experiment only its pictures", function()
  local folder = support.directory()
  support.write(
    folder .. "/s.lua",
    [[
    local ex = dgca.experiment()
    dgca.plot.lines(ex:path "a.svg", { 1, 2 })
    dgca.plot.panels(ex:path "b.svg", { function() dgca.plot.lines(nil, { 1, 2 }) end })
    dgca.graph.ring(3):draw(ex:path "c.png")
    dgca.zoo.gun:run():animate(ex:path "d.gif")
    ex:table("t", { { x = 7 } })
  ]]
  )
  local output, status =
    support.shell(("cd %s; DGCA_PROGRAMS= PATH=. %s s.lua --out out"):format(folder, support.dgca))
  assert(status == 0 and pictures.count(output, "left out[^\n]*needs no root") == 4, output)
  equal({ support.read(folder .. "/out/t.csv"), (io.open(folder .. "/out/a.svg")) }, { "x\n7\n" })
end)

test("work that left out a picture is done again once its program is there", function()
  local folder = support.directory()
  support.write(
    folder .. "/s.lua",
    [[
    local ex = dgca.experiment()
    dgca.map(2, function(i) dgca.plot.lines(ex:path(i .. ".svg"), { 1, 2 }) end)
  ]]
  )
  local command = "cd %s; DGCA_PROGRAMS= PATH=. %s s.lua --out a -j 2 && %s s.lua --out b --reuse a"
  local output, status = support.shell(command:format(folder, support.dgca, support.dgca))
  assert(status == 0 and pictures.count(output, "left out") == 2, output)
  assert(support.read(folder .. "/b/2.svg"):find "<svg")
end)

test("a program that could do more than draw is refused", function()
  for _, program in ipairs {
    'system "true"',
    "!true",
    'load "\\141"',
    'plot "\\141"',
    'plot NaN title "\\141" , "\\141"',
    'plot NaN title "`true`"',
    "plot NaN ; print 1",
    "plot @a",
    'set output "\\141"',
    'set out title "\\141"',
    "set terminal lua",
    "set title \\",
    "$d1 << END\nEND \nprint 1\nEND\n",
    "$d1 << END\n1 2\nEND\nprint 1",
  } do
    raises("does more than draw", engine.gnuplot, program)
  end
end)

if not pictures.has "gnuplot" then os.exit(77) end

local function drawn(kind, data, options, extension)
  return pictures.drawn(function(path) dgca.plot[kind](path, data, options) end, extension)
end

-- The rows of numbers that a chart hands to gnuplot.
local function plotted(kind, data, options)
  local run, rows = engine.gnuplot, {}
  engine.gnuplot = function(program)
    for row in program:gmatch "\n ([^\n]*)" do
      rows[#rows + 1] = row
    end
    return run(program)
  end
  drawn(kind, data, options)
  engine.gnuplot = run
  return rows
end

test("rows and the names of their columns give the chart of their series", function()
  local rows = {}
  for _, row in ipairs { { 2, "a", 5 }, { 1, "b", 7 }, { 1, "a", 3 }, { 2, "b", 4 } } do
    table.insert(rows, { n = row[1], kind = row[2], cost = row[3], twice = 2 * row[3] })
  end
  local function same(kind, options, series, labels)
    local given = {
      x_label = options.x,
      y_label = type(options.y) == "string" and options.y or nil,
      labels = labels,
    }
    equal(drawn(kind, rows, options), drawn(kind, series, given))
  end
  local named = { x = "n", y = "cost", by = "kind" }
  same("lines", named, { { name = "a", y = { 3, 5 } }, { name = "b", y = { 7, 4 } } })
  same(
    "scatter",
    named,
    { { name = "a", x = { 2, 1 }, y = { 5, 3 } }, { name = "b", y = { 7, 4 } } }
  )
  same("bars", named, { { name = "a", y = { 5, 3 } }, { name = "b", y = { 4, 7 } } }, { 2, 1 })
  same("boxes", { x = "kind", y = "cost" }, { y = { { 5, 3 }, { 7, 4 } } }, { "a", "b" })
  same(
    "boxes",
    { y = "cost", by = "n" },
    { { name = "n = 2", y = { 5, 4 } }, { name = "n = 1", y = { 7, 3 } } }
  )
  same(
    "lines",
    { y = { "cost", "twice" } },
    { { name = "cost", y = { 5, 7, 3, 4 } }, { name = "twice", y = { 10, 14, 6, 8 } } }
  )
  equal(plotted("lines", rows, { x = "n", y = "cost" }), { "1 4 6", "2 4.25 4.75", "1 5", "2 4.5" })
  raises("no 'cots'", drawn, "lines", rows, { y = "cots" })
  raises("'y' must too", drawn, "lines", rows, { x = "n" })
  raises("'kind' must be a number", drawn, "lines", rows, { x = "kind", y = "cost" })
  raises(
    "one row for each",
    drawn,
    "bars",
    rows,
    { x = "n", y = "cost", low = "n", high = "twice" }
  )
end)

test("a long history keeps its extremes, and a wild mean leaves the best its axis", function()
  local rows = {}
  for i = 1, 50000 do
    rows[i] = { evaluations = i, best = i == 31234 and -7 or 1 / i, mean = i == 777 and 1e9 or 2 }
  end
  for _, log_x in ipairs { false, true } do
    local points = plotted("history", rows, { log_x = log_x })
    local all = "|" .. table.concat(points, "|") .. "|"
    assert(
      #points < 8100 and all:find "|1 1|" and all:find "|31234 %-7|" and all:find "|777 1000000000|"
    )
  end
  local picture = drawn("history", rows)
  assert(picture:find "cut off" and picture:find ">%-6<" and not picture:find "e8")
  assert(drawn("history", rows, { fields = { "best", "mean" } }):find "e8")
end)

test("each format is written", function()
  local data = { { name = "a", y = { 1, 3, 2 }, low = { 0, 2, 1 }, high = { 2, 4, 3 } } }
  for extension, start in pairs {
    svg = "^<%?xml",
    png = "^\137PNG",
    pdf = "^%%PDF",
    txt = "[*#][*#]",
  } do
    for _, kind in ipairs { "lines", "bars" } do
      assert(drawn(kind, data, { title = "t" }, extension):find(start), extension)
    end
  end
  assert(support.shell(support.dgca .. " -e 'dgca.plot.lines(nil, { 1, 2 })'"):find "[*#][*#]")
end)

test("users' text stays text wherever it goes", function()
  local function has(...) assert(texts(drawn(...))[awkward]) end
  for _, key in ipairs { "title", "x_label", "y_label" } do
    has("lines", { 1, 2 }, { [key] = awkward })
  end
  has("lines", { name = awkward, y = { 1, 2 } })
  has("lines", { 1, 2 }, { guides = { { y = 3, name = awkward } } })
  local labels = texts(drawn("bars", { 1, 2 }, { labels = { awkward:sub(1, 48), ("é"):rep(40) } }))
  assert(labels[awkward:sub(1, 48)] and labels[("é"):rep(22) .. "…"])
  has("heatmap", { { 1 } }, { value_label = awkward })
end)

test("gaps, and what a log axis cannot show, are left out", function()
  equal(plotted("lines", { 5, 6, false, 0 / 0, math.huge, 1, -1 }), { "1 5", "2 6", "6 1", "7 -1" })
  equal(
    plotted("lines", { y = { 5, 0, -1, 2 }, style = "both" }, { log_y = true }),
    { "1 5", "4 2" }
  )
  equal(plotted("scatter", { { 1, 2 }, { 3, 4 } }), { "1 2", "3 4" })
  assert(texts(drawn("lines", { 1e-9, 1e-3 }, { log_y = true }))["10⁻⁶"])
end)

test("a point between gaps gets a mark", function()
  local rows = plotted("lines", { 5, false, 6, 7, false, 8 })
  equal({ table.unpack(rows, 5) }, { "1 5", "6 8" })
end)

test("tics are short, and tell close values apart", function()
  assert(texts(drawn("lines", { 1e9 + 1, 1e9 + 3 }))["1.000000002e9"])
  assert(texts(drawn("heatmap", { { 1e-7, 1e-6 } }))["5e-7"])
  assert(texts(drawn("lines", { 1000, 1020 }, { log_y = true }))["1010"])
end)

test("the name of a scale of colours is on the page", function()
  local svg = drawn("heatmap", { { 1e-7, 3e-5 } }, { value_label = "mse" })
  assert(tonumber(svg:match "translate%(([%d.]+),[%d.]+%) rotate%(270") < 630)
end)

test("a chart of nothing says so, and makes up no scale", function()
  local shown = texts(drawn("lines", { 0 / 0, false }))
  assert(shown["no data"] and not shown["10"])
  assert(texts(drawn("boxes", {}, { x = "n", y = "cost" }))["no data"])
end)

test(
  "a PDF holds no date, so that it replays",
  function() assert(not drawn("lines", { 1, 2 }, nil, "pdf"):find "CreationDate") end
)

test("a stacked bar carries its error bar up with it", function()
  local upper = { y = { 2 }, low = { 1 }, high = { 3 } }
  equal(plotted("bars", { { 10 }, upper }, { stacked = true })[3], "1 12 11 13")
end)

test("bars stack up and down from zero", function()
  local rows = plotted("bars", { { 1 }, { -2 }, { 3 } }, { stacked = true })
  equal(rows, { "1 1 0.62 1.38 0 1", "1 -2 0.62 1.38 0 -2", "1 4 0.62 1.38 1 4" })
end)

test("a box spans the quartiles, and its whisker stops short of an outlier", function()
  local rows = plotted("boxes", { 1, 2, 3, 4, 100 })
  equal({ table.unpack(rows, 1, 5) }, { "1 4 0.73 1.27 2 4", "1 1", "1 2", "1 4", "1 4" })
  equal(rows[#rows], "1.27 3")
end)

test("values that the axis cannot show still count in a box's quartiles", function()
  local function box_and_median(...)
    local rows = plotted("boxes", ...)
    return { rows[1], rows[#rows] }
  end
  equal(box_and_median({ 0, 1, 2, 3, 4 }, { log_y = true }), { "1 3 0.73 1.27 1 3", "1.27 2" })
  equal(box_and_median({ 0, 0, 100 }, { log_y = true })[1], "1 50 0.73 1.27 1e-300 50")
  local endless = { 1, 2, 3, 4, 5, math.huge, math.huge }
  equal(box_and_median(endless), { "1 1e+300 0.73 1.27 2.5 1e+300", "1.27 4" })
  raises("name a column in the option 'y'", drawn, "boxes", { { score = 1 } })
  assert(texts(drawn("boxes", { 0, 0, 0, 0, 1 }, { log_y = true })))
end)

test("boxes are grouped by label, each with its interval", function()
  local data = {
    { name = "a", y = { {}, { 5 } }, intervals = { false, { 4, 7 } } },
    { name = "b", y = { { 1 }, { 2 } } },
  }
  local rows = plotted("boxes", data)
  equal({ rows[1]:match "%S+ %S+", rows[11], rows[12] }, { "1.79 5", "1.967072 4", "1.967072 7" })
  equal(rows[#rows], "2.3528 2")
  local shown = texts(drawn("boxes", data, { labels = { "first", "second" } }))
  assert(shown.a and shown.b and shown.second and shown.interval)
  raises("'series[2].y' must have 2 items", drawn, "boxes", { data[1], { 1, 2 } })
  raises("'series.intervals' must have 1 item", drawn, "boxes", { y = { 1 }, intervals = { 0, 2 } })
end)

test("a large heat map is small, and blanks are explained", function()
  local rows = {}
  for y = 1, 200 do
    rows[y] = {}
    for x = 1, 200 do
      rows[y][x] = x ~= y and x * y
    end
  end
  local svg = drawn("heatmap", rows, { blank_label = "itself", log_values = true })
  assert(#svg < 200000 and svg:find "<image" and texts(svg).itself and texts(svg)["100"])
  assert(texts(drawn("heatmap", { { 1, false } }))["no value"])
  assert(not texts(drawn("heatmap", { { 1, 2 } }))["no value"])
end)

test("a MAP-Elites grid shows each cell's best, in the behaviours' own units", function()
  local axes = { { low = 10, high = 30, cells = 2 }, { low = 0, high = 1, cells = 2 } }
  local search =
    dgca.optimiser.map_elites { genome = { size = 1 }, axes = axes, population = 2, goal = "min" }
  search:ask()
  search:tell { { score = 3, behaviour = { 25, 0.1 } }, { score = 7, behaviour = { 25, 0.9 } } }
  equal(
    { table.unpack(plotted("elites", search), 2) },
    { "25 0.5 20 30 0 0.5 3", "25 1 20 30 0.5 1 7" }
  )
  equal(
    { table.unpack(plotted("elites", search, { axes = { 1 } }), 2) },
    { "25 1.5 20 30 0.5 1.5 3" }
  )
  assert(texts(drawn("elites", search))["none found"])
  raises("must be MAP-Elites", drawn, "elites", dgca.optimiser.random { genome = { size = 1 } })
  raises("'axes[2]'", drawn, "elites", search, { axes = { 1, 3 } })
end)

test("empty, constant and extreme data still make a chart", function()
  local cases = {
    {},
    { 0 },
    { 7, 7 },
    { false },
    { 1e299, -1e299 },
    { 1e-320, 2e-320 },
    { 1e15, 1e15 + 1 },
    { math.mininteger, math.maxinteger },
  }
  for _, numbers in ipairs(cases) do
    for _, log in ipairs { false, true } do
      for _, kind in ipairs { "lines", "bars", "boxes" } do
        assert(texts(drawn(kind, numbers, { log_y = log })))
      end
      assert(texts(drawn("heatmap", { numbers }, { log_values = log })))
    end
  end
end)

test("a search's history and front take one call each", function()
  local search =
    dgca.optimiser.nsga2 { genome = { size = 1 }, population = 6, goal = { "min", "max" } }
  search:run(function(x) return { x[1], x[1] ^ 3 } end, { generations = 3 })
  equal(#plotted("history", search), 2 * #search:history())
  assert(texts(drawn("history", search:history())).best2)
  assert(texts(drawn("history", { search, search }, { names = { "a", "b" } })).b)
  equal(#plotted("front", search), #search:front())
  equal(#plotted("front", { search:front(), search }), 2 * #search:front())
  equal(plotted("front", { { scores = { 1, 2, 3 } } }, { objectives = { 3, 1 } }), { "3 1" })
end)

test("a search with nothing viable, or with no scores, still has a history", function()
  local search = dgca.optimiser.random { genome = { size = 1 } }
  search:run(function() end, { generations = 2 })
  assert(texts(drawn("history", search))["no data"])
  search = dgca.optimiser.novelty { genome = { size = 1 } }
  search:run(function(x) return x end, { generations = 1 })
  assert(texts(drawn("history", search))["no data"])
end)

test("so do a run's sizes, a profile and a prediction", function()
  local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(3):union(dgca.graph.ring(4)))
  assert(
    texts(pictures.drawn(function(path) run:plot(path, { components = true }) end))["component 2"]
  )
  assert(texts(drawn("profile", { profile = dgca.profiles.ecoli }))["13"])
  assert(drawn("profile", dgca.profiles.ecoli, nil, "txt"):find "13")
  local result = { target = { { 1, 2 }, { 3, 4 } }, prediction = { { 5, 6 }, { 7, 8 } } }
  equal(plotted("prediction", result, { output = 2 }), { "1 2", "2 4", "1 6", "2 8" })
  equal(plotted("prediction", result, { from = 2 })[1], "2 3")
end)

test("mistakes are named", function()
  local plot = dgca.plot
  raises(".svg or .png or .pdf or .txt", plot.lines, "a.jpg", { 1 })
  raises("did you mean 'x_label'", plot.lines, nil, { 1 }, { xlabel = "" })
  raises("'series[2]' must be a number", plot.lines, nil, { 1, "2" })
  raises("'series.x' must have 2 items, got 1", plot.lines, nil, { x = { 1 }, y = { 1, 2 } })
  raises("both 'low' and 'high'", plot.lines, nil, { y = { 1 }, low = { 1 } })
  raises("low below high", plot.lines, nil, { 1 }, { y_range = { 2, 1 } })
  raises("'rows[2]' must have 2 items", plot.heatmap, nil, { { 1, 2 }, { 1 } })
  raises("axis of kinds", plot.bars, nil, { 1 }, { log_x = true })
  raises("a profile has 13 numbers", plot.profile, nil, { 1, 2 })
  raises("have no 'time'", plot.history, nil, { { best = 1 } }, { x = "time" })
  raises("'target'", plot.prediction, nil, {})
  raises("no prediction: acyclic", plot.prediction, nil, { reason = "acyclic" })
  raises("give { x = , y = }", plot.scatter, nil, { { 1, 2, 3 }, { 4, 5, 6 } })
  local history = { { evaluations = 1, best = 1 } }
  raises("did you mean 'best'", plot.history, nil, history, { fields = { "bst" } })
  raises("no objective 2, only 1", plot.front, nil, { { scores = { 1 } } })
  raises("'x_range' does not suit", plot.bars, nil, { 1 }, { x_range = { 0, 1 } })
  raises("not both", plot.lines, nil, { 1 }, { guides = { { x = 1, y = 1 } } })
  raises("gnuplot failed", engine.gnuplot, "plot $d1")
end)

test("each allocation may fail", function()
  support.fail_each_allocation(function() engine.gnuplot "set terminal dumb\nplot 1" end)
end)

test(
  "in a panel, a grid has numbers only if they fit, and a comparison names its columns",
  function()
    local function in_panel(draw)
      return pictures.drawn(function(path) dgca.plot.panels(path, { draw }) end, "svg")
    end
    local function grid(across)
      local row = dgca.map(across, function(column) return column == 1 and 0.0123 or 1 end)
      return function() dgca.plot.heatmap(nil, { row, row }) end
    end
    assert(in_panel(grid(4)):find "0%.0123" and not in_panel(grid(10)):find "0%.0123")
    local rows = dgca.sweep({ states = { 2, 3 }, nodes = { 4 } }, function() return 1 end)
    local options = { value = "result", by = "states", within = "nodes", picture = true }
    local panel = in_panel(function() dgca.stats.compare(rows, options) end)
    assert(panel:find "states = 3" and panel:find ">nodes<" and panel:find ">result<")
  end
)

test("long commands and long lines of data reach gnuplot whole", function()
  for count = 100, 600, 61 do
    local title = ("x"):rep(count)
    local many = dgca.map(count // 10, function(i) return { name = "n" .. i, y = { 1, i } } end)
    local found = texts(drawn("lines", many, { x_label = title }))
    assert(found[title] and found["n" .. count // 10])
  end
  local row = dgca.map(3000, function(i) return i end)
  assert(drawn("heatmap", { row, row }):find "<image")
end)

test("a chart is the same in a locale that is not installed", function()
  local script = quote 'dgca.plot.lines(nil, { 1, 2 }, { title = "é" })'
  local function in_locale(name)
    return support.shell(("LC_ALL=%s %s -e %s"):format(name, support.dgca, script))
  end
  equal({ in_locale "xx_XX.UTF-8" }, { in_locale "C.UTF-8", 0 })
end)

test("times in milliseconds since 1970 fill the axis", function()
  local found = texts(drawn("lines", { x = { 1700000000010, 1700000000200 }, y = { 1, 2 } }))
  assert(found["1.7000000001e12"] and not found["2e12"])
end)

test("a cell that is no number is named by its row", function()
  local rows =
    { { x = 1, y = 1, k = "a" }, { x = 2, y = 2, k = "b" }, { x = 3, y = "NA", k = "b" } }
  for _, kind in ipairs { "lines", "scatter", "bars" } do
    raises("'y[3]' must be a number", drawn, kind, rows, { x = "x", y = "y", by = "k" })
  end
end)
