-- Pictures: drawings of graphs and runs, and charts through gnuplot.

---@class dgca
local dgca = require "dgca"
local host = require "dgca.internal.host"
local metatables = require "dgca.internal.types"

---Each part is loaded when first used.
---@param name string
---@return any
local function part(name) return (require("dgca.picture." .. name)) end

---@class dgca.Graph
local Graph = metatables["dgca.Graph"].methods

---A number is shown as it prints.
---@alias dgca.Text string|number

---What every drawing and chart takes. Its path ends in .svg, .png or .pdf. With no path it appears
---in the notebook.
---@class dgca.PictureOptions
---@field title? dgca.Text
---@field caption? dgca.Text Says what the picture shows. An SVG keeps it unseen, and `dgca.report` puts it underneath.
---@field legend? boolean
---@field width? number Of the whole picture, in pixels, of which a PDF has 96 to the inch.
---@field height? number
---@field font_size? number In pixels: by default 12, and 13 in a chart. Lines keep pace with it.
---@field scale? number Multiplies the pixels of a PNG or an animation. Default 1, but 2 for a PNG of no given size.

---Each node's `{ x, y }`, with edges about 1 long and y running down; or the name of a way to find them.
---A graph file's `values.nodes` will do, if it has lists `x` and `y`.
---@alias dgca.Layout number[][]|{ x: number[], y: number[] }|"springs"|"circle"|"grid"

---@class dgca.NodeOptions: dgca.PictureOptions
---@field state_names? dgca.Text[] For the legend.
---@field value_label? dgca.Text Names `values` in the legend.
---@field value_range? number[] `{ low, high }`: the ends of the scale of colours.
---@field edges? boolean False leaves them out.

---@class dgca.DrawOptions: dgca.NodeOptions
---@field values? (number|string|boolean)[] Colours each node by this, not by its state.
---@field sizes? number[] Each node's area, against the largest.
---@field weights? number[] Each edge's width, in the order of `edges()`. Negative ones are red.
---@field labels? boolean|dgca.Text[] True: names or numbers. Default: names, up to 60 nodes.
---@field layout? dgca.Layout

---Draws the graph, with its components packed. The same graph gives the same picture.
---```lua
---local graph = dgca.graph.price(60, 2, { states = 3 })
---graph:draw "states.svg"
---graph:draw("degrees.svg", { values = graph:degrees "in", value_label = "in-degree" })
---```
---@param path? string
---@param options? dgca.DrawOptions
function Graph:draw(path, options) part("graph").draw(self, path, options) end

---The places that `draw` gives the nodes, to change, to keep, or to give as the option `layout`.
---```lua
---local graph = dgca.graph.price(40, 1)
---local layout = graph:layout()
---graph:add_edges({ { 1, 40 } }):draw("one_more_edge.svg", { layout = layout })
---```
---@param way? "springs"|"circle"|"grid" "grid" is for a lattice numbered row by row.
---@return number[][] layout Each node's `{ x, y }`.
function Graph:layout(way) return part("layout").read_out(self, way) end

---@class dgca.TerminalOptions
---@field colour? boolean Default: on a terminal, unless NO_COLOR is set. Otherwise states are digits.
---@field width? integer The most columns. Default 80.
---@field height? integer The most lines. Default 24 for a graph, and 150 for a run.

---@class dgca.ShowGraphOptions: dgca.TerminalOptions
---@field layout? dgca.Layout
---@field edges? boolean Default: unless they would make a blot.

---Prints a small graph. Up to 40 nodes show their names or numbers, with arrows, and ↺ for a loop.
---```lua
---dgca.graph.ring(6, { states = 2 }):show()
---```
---@param options? dgca.ShowGraphOptions
function Graph:show(options) part "terminal.graph"(self, options) end

---@class dgca.Run
local Run = metatables["dgca.Run"].methods

---@class dgca.Span
---@field from? integer The first step to show. Default 0.
---@field to? integer The last. Default: the latest.

---@class dgca.SpaceTimeOptions: dgca.PictureOptions, dgca.Span
---@field components? boolean False leaves the nodes in their own order, with no dividing lines.
---@field final? boolean Draws the run's final graph beside the diagram.

---Draws the space-time diagram: a row for each step, a cell for each node, and a line between
---components.
---```lua
---dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):draw("spacetime.svg", { to = 50 })
---```
---@param path? string
---@param options? dgca.SpaceTimeOptions
function Run:draw(path, options) part("spacetime").draw(self, path, options) end

---@class dgca.ShowOptions: dgca.TerminalOptions, dgca.Span
---@field components? boolean

---Prints the space-time diagram.
---```lua
---dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):show { to = 20 }
---```
---@param options? dgca.ShowOptions
function Run:show(options) part "terminal.run"(self, options) end

---@class dgca.ViewOptions: dgca.Span
---@field title? dgca.Text Default: the file's name.
---@field layout? dgca.Layout Holds the nodes still, as in `animate`. Default: springs move them.
---@field state_names? dgca.Text[]
---@field edges? boolean False leaves them out.

---Writes a page that plays the run in a browser, offline: children appear at their parents, and a
---node under the pointer tells its state and parent.
---```lua
---dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):view("growth.html", { title = "Growth" })
---```
---@param path? string
---@param options? dgca.ViewOptions
function Run:view(path, options)
  if path == nil and host.display then -- a still picture, for wherever the page cannot play
    local span = type(options) == "table" and options or {}
    self:draw(nil, { from = span.from, to = span.to, final = not span.to, height = 240 })
  end
  part "viewer"(self, path, options)
end

---@class dgca.AnimateOptions: dgca.NodeOptions, dgca.Span
---@field every? integer Shows one step in this many, and the last. Default 1.
---@field rate? number Steps shown in a second, up to 50. Default 4, and up to 20 for a long run.
---@field layout? dgca.Layout A list is for the last step that has as many nodes, such as the seed's or `final`'s.
---@field values? fun(graph: dgca.Graph, step: integer): (number|string|boolean)[] Colours the nodes by these, on one scale.

---Writes the run as a .gif, or with ffmpeg as an .mp4 or .webm. The view stays still, and each node
---keeps one place for life.
---```lua
---dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):animate("growth.gif", { to = 1, width = 200 })
---```
---@param path? string
---@param options? dgca.AnimateOptions
function Run:animate(path, options) part "animation"(self, path, options) end

---@class dgca.SizesOptions: dgca.ChartOptions, dgca.Span
---@field components? boolean Adds a line for each of the seven largest components.

---Charts the number of nodes at each step.
---```lua
---dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):plot("sizes.svg", { components = true })
---```
---@param path? string As for `dgca.plot`.
---@param options? dgca.SizesOptions
function Run:plot(path, options) part("results").sizes(self, path, options) end

---@class dgca.Transitions
local Transitions = metatables["dgca.Transitions"].methods

---@class dgca.TransitionsDrawOptions: dgca.PictureOptions
---@field highlight? integer[] Graph-states to ring.
---@field graphs? boolean Draws each graph inside its circle. Default: up to 40 graph-states.

---Draws the transition diagram. A circle holds its graph, or else grows with that graph's size.
---Arrows on cycles are dark, and if the cycles are few they bear the letters of `draw_cycles`.
---```lua
---dgca.runner { max_states = 12 }:explore(dgca.rule(), dgca.graph.single()):draw "transitions.svg"
---```
---@param path? string
---@param options? dgca.TransitionsDrawOptions
function Transitions:draw(path, options) part("transitions").draw(self, path, options) end

---Draws the linked cycle graph: a circle for each cycle, coloured by its group.
---```lua
---dgca.transitions("a -> ab, b -> bc, c -> ca"):draw_cycles "cycles.svg"
---```
---@param path? string
---@param options? dgca.PictureOptions
function Transitions:draw_cycles(path, options) part("transitions").draw_cycles(self, path, options) end

---@class dgca.Grammar
local Grammar = metatables["dgca.Grammar"].methods

---Draws the cells, each as a circuit. A white box is one of the cell's own processors, a grey
---one a terminal, and a coloured one another cell. A dashed wire gives an output until the cell is
---replaced.
---```lua
---dgca.grammar.random({ inputs = 3 }):draw "cells.svg"
---```
---@param path? string
---@param options? dgca.PictureOptions
function Grammar:draw(path, options) part "cells"(self, path, options) end

---Charts, drawn by gnuplot. A path ends in .svg, .png, .pdf or .txt; "-" draws on the terminal,
---as nil does outside a notebook. In any list of numbers, false and NaN leave a gap.
---```lua
---dgca.plot.lines("-", { 1, 4, 9, 16 })
---```
---@class dgca.plot
dgca.plot = {}

---@class dgca.ChartOptions: dgca.PictureOptions
---@field x_label? dgca.Text
---@field y_label? dgca.Text
---@field log_x? boolean
---@field log_y? boolean
---@field x_range? number[] `{ low, high }`.
---@field y_range? number[]
---@field guides? { x?: number, y?: number, name?: dgca.Text }[] Dashed lines across the chart.
---@field width? integer Pixels, by default about 640; on the terminal, columns.
---@field height? integer Default 400; on the terminal, lines.

---@class dgca.ColourOptions: dgca.ChartOptions
---@field value_label? dgca.Text Names the scale of colours.
---@field value_range? number[]
---@field log_values? boolean

---@class dgca.Series
---@field y (number|false)[]
---@field x? (number|false)[] Default 1, 2, 3, ...
---@field name? dgca.Text
---@field low? (number|false)[] With `high`: a band round a line, or error bars on points and bars.
---@field high? (number|false)[]
---@field values? (number|false)[] Draws points, coloured by these.
---@field style? "line"|"dashed"|"steps"|"points"|"both"
---@field colour? integer|"grey" A place in the palette. Default: the series' own place.

---@alias dgca.ChartData number[]|dgca.Series|(number[]|dgca.Series)[]

---With `y`, a chart's data is rows, such as a sweep's, and these name their columns.
---@class dgca.ChartColumns
---@field x? string Along the axis.
---@field y? string|string[] Each column is a series.
---@field by? string|string[] Makes a series for each value of these columns.

---@class dgca.BoundedColumns: dgca.ChartColumns
---@field low? string With `high`: the ends of a band, or of error bars.
---@field high? string

---@class dgca.LinesOptions: dgca.ColourOptions, dgca.BoundedColumns

---@class dgca.ScatterOptions: dgca.ColourOptions, dgca.BoundedColumns
---@field values? string The column that colours the points.

---A line for each series. Rows with one `x` give their median, in a band between their quartiles.
---```lua
---dgca.plot.lines("growth.svg", {
---  { name = "doubling", y = { 1, 2, 4, 8 } },
---  { name = "squares", x = { 1, 2, 4 }, y = { 1, 4, 16 }, style = "both" },
---}, { x_label = "step", log_y = true })
---dgca.plot.lines("rows.svg", { { n = 1, cost = 3 }, { n = 2, cost = 5 } }, { x = "n", y = "cost" })
---```
---@param path? string
---@param series dgca.ChartData|table[]
---@param options? dgca.LinesOptions
function dgca.plot.lines(path, series, options) part("charts").lines(path, series, options) end

---Points. A list of lists is read as `{ x, y }` pairs.
---```lua
---local graph = dgca.graph.random(80, 0.1)
---dgca.plot.scatter("degrees.svg", { x = graph:degrees "in", y = graph:degrees "out" })
---```
---@param path? string
---@param series dgca.ChartData|table[]
---@param options? dgca.ScatterOptions
function dgca.plot.scatter(path, series, options) part("charts").scatter(path, series, options) end

---@class dgca.BarsOptions: dgca.ChartOptions, dgca.BoundedColumns
---@field labels? dgca.Text[] Along the axis.
---@field stacked? boolean Puts the series on top of each other, not side by side.

---A bar for each number of each series. Rows with one `x` give their median and quartiles.
---```lua
---dgca.plot.bars("classes.svg", {
---  { name = "2 states", y = { 40, 35, 25 } },
---  { name = "3 states", y = { 30, 30, 40 } },
---}, { labels = { "death", "halting", "runaway" }, y_label = "%" })
---```
---@param path? string
---@param series dgca.ChartData|table[]
---@param options? dgca.BarsOptions
function dgca.plot.bars(path, series, options) part("charts").bars(path, series, options) end

---@class dgca.BoxSeries
---@field y (number|false)[]|(number|false)[][] A sample; or one for each label, which groups the boxes.
---@field name? dgca.Text
---@field intervals? (number[]|false)[] For each box a `{ low, high }`, drawn as a bar beside it.
---@field colour? integer|"grey"

---@class dgca.BoxesOptions: dgca.ChartOptions, dgca.ChartColumns
---@field labels? dgca.Text[] Along the axis.
---@field interval_label? dgca.Text What the legend calls the intervals, such as "95% interval".

---A box for each sample: its median and quartiles, with whiskers to the last values within 1.5 boxes.
---Dots are the values beyond those, or all of them if there are at most 60, or 1,000 beside an interval.
---```lua
---dgca.plot.boxes("degrees.svg", {
---  { name = "random", y = dgca.graph.random(100, 0.02):degrees() },
---  { name = "scale-free", y = dgca.graph.price(100, 2):degrees() },
---})
---dgca.plot.boxes("grouped.svg", {
---  { name = "evolved", y = { { 1, 2, 4 }, { 2, 3, 3 } } },
---  { name = "random", y = { { 4, 5, 7 }, { 3, 6, 8 } } },
---}, { labels = { "easy task", "hard task" } })
---```
---@param path? string
---@param series number[]|dgca.BoxSeries|(number[]|dgca.BoxSeries)[]|table[]
---@param options? dgca.BoxesOptions
function dgca.plot.boxes(path, series, options) part "boxes"(path, series, options) end

---@class dgca.HeatmapOptions: dgca.ColourOptions
---@field x_labels? dgca.Text[] One for each column.
---@field y_labels? dgca.Text[] One for each row.
---@field numbers? boolean Writes each cell's value on it. Default: if there are few.
---@field blank_label? dgca.Text What the legend calls a cell with no number. Default "no value".

---A coloured cell for each number, with the first row at the top.
---```lua
---dgca.plot.heatmap("adjacency.svg", dgca.graph.kautz(2, 2):adjacency(), { numbers = false })
---```
---@param path? string
---@param rows (number|false)[][]
---@param options? dgca.HeatmapOptions
function dgca.plot.heatmap(path, rows, options) part("heatmap").of_rows(path, rows, options) end

---@class dgca.ElitesOptions: dgca.ColourOptions
---@field axes? integer[] Which go across and up. Default: the first two.
---@field numbers? boolean Writes each cell's score on it. Default: if there are few.
---@field blank_label? dgca.Text What the legend calls an empty cell. Default "none found".

---The grid of a MAP-Elites search, coloured by score. A cell shows the best over any further axes.
---```lua
---local axis = { low = 0, high = 1, cells = 8 }
---local search = dgca.optimiser.map_elites { genome = { size = 2, low = 0, high = 1 }, axes = { axis, axis } }
---search:run(function(x) return { score = x[1] * x[2], behaviour = x } end, { generations = 1 })
---dgca.plot.elites("grid.svg", search, { x_label = "width", y_label = "height", value_label = "area" })
---```
---@param path? string
---@param search dgca.Search
---@param options? dgca.ElitesOptions
function dgca.plot.elites(path, search, options) part("heatmap").of_elites(path, search, options) end

---@class dgca.HistoryOptions: dgca.ChartOptions
---@field x? string The field along the axis. Default "evaluations".
---@field fields? string[] Default: the best of each objective, and a lone search's "mean".
---@field names? dgca.Text[] One for each search.

---How a search's scores went. The axis spans the best scores, and cuts off a mean that is far from them.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 4 }, goal = "min" }
---search:run(function(x) return x[1] ^ 2 + x[2] ^ 2 end, { generations = 20 })
---dgca.plot.history("history.svg", search, { log_y = true })
---```
---@param path? string
---@param search any A search or its `history()`, or a list of either.
---@param options? dgca.HistoryOptions
function dgca.plot.history(path, search, options) part("results").history(path, search, options) end

---@class dgca.FrontOptions: dgca.ChartOptions
---@field objectives? integer[] Which go across, up and, if there is a third, into colours.
---@field names? dgca.Text[] One for each front.
---@field value_label? dgca.Text

---A Pareto front.
---```lua
---local search = dgca.optimiser.nsga2 { genome = { size = 1 }, goal = { "min", "max" } }
---search:run(function(x) return { x[1], x[1] ^ 3 } end, { generations = 5 })
---dgca.plot.front("front.svg", search)
---```
---@param path? string
---@param search any A search or its `front()`, or a list of either.
---@param options? dgca.FrontOptions
function dgca.plot.front(path, search, options) part("results").front(path, search, options) end

---@class dgca.LineageOptions: dgca.ChartOptions
---@field grow? fun(genome: any): dgca.Graph|dgca.Run Draws what up to 12 ancestors grow into. The other options are then those of `graphs`.
---@field tree? boolean Draws how a search's whole population descends, as `world:plot` does.

---A line of descent: each ancestor's score, or what it grows into. Or the tree of all the lines.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 9 }, ancestry = true }
---search:run(function(x) return x[1] - x[2] end, { generations = 5 })
---dgca.plot.lineage("line.svg", search)
---```
---@param path? string
---@param search dgca.Search|dgca.Member[] Or, unless for a tree, what its `lineage` gave.
---@param options? dgca.LineageOptions
function dgca.plot.lineage(path, search, options) part "lineage"(path, search, options) end

---Triad significance profiles, with the 13 triads drawn along the axis.
---```lua
---dgca.plot.profile("profiles.svg", {
---  { name = "C. elegans", y = dgca.profiles.celegans },
---  { name = "Kautz", y = dgca.analyzer.motifs()(dgca.graph.kautz(2, 3)).profile },
---})
---```
---@param path? string
---@param profiles dgca.ChartData|{ profile: number[] } Or a motif analyzer's result.
---@param options? dgca.ChartOptions
function dgca.plot.profile(path, profiles, options) part "profile"(path, profiles, options) end

---Distributions, as the share of each sample that is at least x. The shares' axis is logarithmic unless
---`log_y = false`, so the tail shows; with `log_x` too, a power law is straight.
---```lua
---dgca.plot.distributions("degrees.svg", {
---  { name = "Price", y = dgca.graph.price(300, 3):degrees() },
---  { name = "random", y = dgca.graph.random(300, 0.01):degrees() },
---}, { x_label = "degree", log_x = true })
---```
---@param path? string
---@param samples dgca.ChartData
---@param options? dgca.ChartOptions
function dgca.plot.distributions(path, samples, options)
  part("charts").distributions(path, samples, options)
end

---@class dgca.PredictionOptions: dgca.ChartOptions
---@field from? integer The first sample to show.
---@field to? integer
---@field output? integer Which, if the task has several. Default 1.

---A prediction over its target.
---```lua
---dgca.plot.prediction("test.svg", { target = { 0, 1, 0, -1 }, prediction = { 0.1, 0.9, 0, -0.8 } })
---```
---@param path? string
---@param result { target?: any[], prediction?: any[] } Such as a reservoir analyzer's.
---@param options? dgca.PredictionOptions
function dgca.plot.prediction(path, result, options)
  part("results").prediction(path, result, options)
end

---@class dgca.GraphsOptions: dgca.PictureOptions
---@field labels? dgca.Text[] One under each graph.
---@field state_names? dgca.Text[] For the legend.
---@field columns? integer
---@field size? number The most pixels for each graph. Default 220.
---@field steps? integer[] Of a lone run. Default: eight, from its first to its last.

---Several graphs side by side. It needs no gnuplot.
---```lua
---local run = dgca.runner():run(dgca.rule(), dgca.graph.ring(8))
---dgca.plot.graphs("ends.svg", { run.seed, run }, { labels = { "seed", "final" } })
---dgca.plot.graphs("growth.svg", run)
---```
---@param path? string
---@param graphs (dgca.Graph|dgca.Run)[]|dgca.Run A run in the list gives its final graph, and a lone run its steps.
---@param options? dgca.GraphsOptions
function dgca.plot.graphs(path, graphs, options) part("graph").graphs(path, graphs, options) end

---@class dgca.PanelsOptions: dgca.PictureOptions
---@field columns? integer
---@field labels? boolean|dgca.Text[] In each panel's corner. Default: (a), (b), ...

---Several pictures as one figure. Each function draws one with no path, which takes an equal share of
---the figure and its size of font.
---```lua
---local run = dgca.runner():run(dgca.rule(), dgca.graph.ring(8))
---dgca.plot.panels("figure.svg", {
---  function() run.seed:draw(nil, { title = "Seed" }) end,
---  function() run:draw() end,
---}, { width = 680, font_size = 10 })
---```
---@param path? string
---@param panels (fun())[]
---@param options? dgca.PanelsOptions
function dgca.plot.panels(path, panels, options) part "panels"(path, panels, options) end
