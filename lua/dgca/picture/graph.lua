-- Pictures of graphs: chooses each node's size and label, and fits the whole into its room.
local check = require "dgca.internal.check"
local colouring_of = require "dgca.picture.colouring"
local layouts = require "dgca.picture.layout"
local legends = require "dgca.picture.legend"
local lists = require "dgca.support.lists"
local network = require "dgca.picture.network"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local drawing = {}

local MOST_MARKS = 2000000 -- nodes and edges together
local MOST_NAMES_SHOWN = 60
local USUAL_STEPS = 8 -- of a run drawn side by side
local LONGEST_EDGE = 52 -- pixels, unless the page's size is asked for
local RADIUS = 0.2 -- of an edge
local EMPTY =
  { width = 20, height = 20, body = svg.text(10, 10, "∅", { size = 18, colour = palette.muted }) }

-- The options that every picture of nodes takes.
drawing.OPTIONS = { "values", "value_label", "value_range", "state_names", "layout", "edges" }

---@param graph dgca.Graph
function drawing.check_size(graph)
  local marks = #graph + graph:edge_count()
  if marks > MOST_MARKS then
    check.fail("a drawing holds at most %d nodes and edges, got %d", MOST_MARKS, marks)
  end
end

---A node's area follows its size, down to a dot that can still be seen.
---@param sizes any[]
---@param radius number
---@return number[]
local function radii_by_area(sizes, radius)
  local largest = lists.max(0, lists.checked(sizes, "sizes", check.number, 0))
  return lists.map(sizes, function(size)
    if largest == 0 then return radius end
    return radius * math.max(0.4, 1.7 * math.sqrt(size / largest))
  end)
end

---@param graph dgca.Graph
---@param labels any
---@return string[]?
local function node_labels(graph, labels)
  local names = graph:names()
  if labels == nil then labels = names ~= nil and #graph <= MOST_NAMES_SHOWN end
  if labels == false then return nil end
  if labels ~= true then return text.lines(labels, "labels", #graph) end
  return text.lines(names or lists.counting(#graph), "names")
end

---Turns a scene's places into pixels within a room, and gives it a radius and a wrap to suit.
---@param scene table
---@param width number
---@param height number
---@param fills? boolean The room was asked for, so a small graph is drawn larger.
function drawing.fit(scene, width, height, fills)
  local xs, ys, longest = scene.xs, scene.ys, LONGEST_EDGE * (fills and 2 or 1)
  local extent = layouts.extent(xs, ys)
  local scale = math.min(width / (extent.width + 0.9), height / (extent.height + 0.9), longest)
  for node, x in next, xs do
    xs[node], ys[node] = x * scale, ys[node] * scale
  end
  -- In a large graph the nodes take more than their share, so that their colours still show.
  local plump = math.min(0.33 * scale, extent.is_grid and 9 or 4)
  scene.radius = math.max(RADIUS * scale, plump, math.min(width / 400, 1.5))
  if extent.is_grid and scene.edges == false then scene.radius = 0.48 * scale end
  scene.wrap = layouts.wrap(extent, scale)
end

---The graph by state, to go inside a larger picture.
---@param graph dgca.Graph
---@param width number
---@param height number
---@return dgca.Figure
function drawing.inset(graph, width, height)
  if #graph == 0 then return EMPTY end
  drawing.check_size(graph)
  local scene = { graph = graph, colours = lists.map(graph:states(), palette.kind) }
  scene.xs, scene.ys = layouts.places(graph, nil, width / height)
  drawing.fit(scene, width, height)
  return network.figure(scene)
end

---@param graphs dgca.Graph[]
---@return table<integer, true>
function drawing.states_in(graphs)
  return lists.union(graphs, function(graph) return graph:states() end)
end

---@param graph dgca.Graph
---@param path? string
---@param given? dgca.DrawOptions
function drawing.draw(graph, path, given)
  drawing.check_size(check.type(graph, "graph", "dgca.Graph"))
  local keys = lists.append({ "sizes", "labels", "weights" }, drawing.OPTIONS)
  local page = new_page(path, given, keys)
  local options = page.options
  local values = options.values and check.list(options.values, "values", #graph) or graph:states()
  local colour_of, legend = colouring_of({ values }, options)
  local width, height = page:room(legend)
  local across = width or (height and 1.25 * height or 720 / page.zoom)
  local down = height or (0.8 * across)
  local scene = {
    graph = graph,
    colours = lists.map(values, colour_of),
    labels = node_labels(graph, options.labels),
    edges = options.edges,
    weights = options.weights and check.list(options.weights, "weights", graph:edge_count()),
  }
  scene.xs, scene.ys = layouts.places(graph, options.layout, across / down)
  drawing.fit(scene, across, down, (width or height) ~= nil)
  scene.radii = options.sizes
    and radii_by_area(check.list(options.sizes, "sizes", #graph), scene.radius)
  local figure = network.figure(scene)
  figure.keeps_size = true
  page:finish(figure, legend)
end

---Figures in rows, each over its caption.
---@param figures dgca.Figure[]
---@param captions? string[]
---@param columns integer
---@return dgca.Figure
local function grid(figures, captions, columns)
  local least, parts, top = text.widest(captions or {}, 12), {}, 0
  local width = lists.max(least, figures, function(figure) return figure.width end) + 16
  for first = 1, #figures, columns do
    local last, height = math.min(first + columns - 1, #figures), 0
    for i = first, last do
      height = math.max(height, figures[i].height)
    end
    for i = first, last do
      local figure, middle = figures[i], (i - first + 0.5) * width
      parts[#parts + 1] =
        svg.placed(figure, middle - figure.width / 2, top + (height - figure.height) / 2)
      if captions then parts[#parts + 1] = svg.text(middle, top + height + 10, captions[i]) end
    end
    top = top + height + (captions and 20 or 0) + (last < #figures and 16 or 0)
  end
  return {
    body = table.concat(parts, "\n"),
    width = math.min(columns, #figures) * width,
    height = top,
    keeps_size = true,
  }
end

---A run stands for its final graph. Alone, it stands for some of its steps.
---@param given any
---@param steps any
---@return dgca.Graph[] graphs, string[]? captions
local function graphs_of(given, steps)
  local function graph_of(one, name)
    return types.is(one, "dgca.Run") and one.final or check.type(one, name, "dgca.Graph")
  end
  if not types.is(given, "dgca.Run") then
    if steps then check.fail "'steps' needs one run in place of the list" end
    return lists.checked(given, "graphs", graph_of)
  end
  local gaps = math.min(USUAL_STEPS - 1, given.steps)
  local function usual(nth) return nth * given.steps // math.max(1, gaps) end
  steps = steps or lists.map(lists.counting(gaps + 1, 0), usual)
  steps = lists.checked(steps, "steps", check.integer, 0, given.steps)
  return lists.map(steps, function(step) return given:graph(step) end),
    lists.map(steps, function(step) return "step " .. step end)
end

---@param path? string
---@param subject any
---@param given? dgca.GraphsOptions
function drawing.graphs(path, subject, given)
  local page = new_page(path, given, { "labels", "columns", "size", "steps", "state_names" })
  local options = page.options
  local graphs, captions = graphs_of(subject, options.steps)
  if options.labels ~= nil then captions = text.lines(options.labels, "labels", #graphs) end
  local columns =
    check.integer(options.columns or math.max(4, math.ceil((#graphs) ^ 0.5)), "columns", 1)
  local width = page:room()
  local size = 220 / page.zoom
  if options.size then
    size = check.number(options.size, "size", 20, 20000) / page.zoom
  elseif width then
    size = math.max(20, width / math.max(1, math.min(columns, #graphs)) - 16)
  end
  local figures = lists.map(graphs, function(one) return drawing.inset(one, size, size) end)
  local legend = legends.of_states(drawing.states_in(graphs), options.state_names)
  page:finish(grid(figures, captions, columns), legend)
end

return drawing
