-- Draws nodes and arrows at given places: the one renderer under every picture of a graph.
local check = require "dgca.internal.check"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local network = {}

local sqrt = math.sqrt

-- Lines within one path do not darken each other, so a dense graph needs many paths to show depth.
local EDGES_IN_A_PATH = 24
local HEADS_IN_A_PATH = 1000 -- XML parsers limit an attribute's length
local FEW_EDGES = 4
local LINE = "M%.1f %.1fl%.1f %.1f"
local LINE_STYLE = 'fill="none" stroke="%s" stroke-width="%.2f" stroke-opacity="%s"'
local STUB = 0.6 -- of an edge that goes round the back, seen at each end
local CIRCLE = '<circle cx="%.1f" cy="%.1f" r="%.3g" fill="%s"%s'
local FINE_GRID = 30 -- pixels from one place to the next
local WIDTHS = 12 -- that weights are rounded to
local NEGATIVE = "#c0392b"
local LOOP_REACH = 1.1 -- beyond the node, in loop sizes

---@class dgca.Scene
---@field graph dgca.Graph
---@field xs number[] In pixels.
---@field ys number[]
---@field radius number A usual node's, which sets the weight of lines.
---@field radii? number[]
---@field colours string[]
---@field labels? string[]
---@field edges? boolean False leaves them out.
---@field weights? number[] By edge.
---@field wrap? dgca.Wrap

---The unit vector into the widest gap between a node's edges.
---@param graph dgca.Graph
---@param xs number[]
---@param ys number[]
---@param node integer
---@return number dx, number dy
function network.open_side(graph, xs, ys, node)
  local angles = {}
  for _, other in ipairs(graph:neighbours(node)) do
    if other ~= node then
      angles[#angles + 1] = math.atan(ys[other] - ys[node], xs[other] - xs[node])
    end
  end
  table.sort(angles)
  local widest, middle = 0, -math.pi / 2
  for i, angle in ipairs(angles) do
    local gap = (angles[i + 1] or angles[1] + 2 * math.pi) - angle
    if gap > widest then
      widest, middle = gap, angle + gap / 2
    end
  end
  return math.cos(middle), math.sin(middle)
end

---A loop on the side (dx, dy) of a node: the paths of its line and of its head.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param radius number The node's.
---@param size number The loop's.
---@param head number The arrowhead's length.
---@return string line, string head
function network.loop(x, y, dx, dy, radius, size, head)
  local function at(out, across) return x + dx * out - dy * across, y + dy * out + dx * across end
  local half = math.min(0.45 * size, 0.6 * radius)
  local rim = sqrt(radius * radius - half * half)
  local start_x, start_y = at(rim, -half)
  local end_x, end_y = at(rim, half)
  local out_x, out_y = at(rim + 1.7 * size, -1.3 * size)
  local back_x, back_y = at(rim + 1.7 * size, 1.3 * size)
  local line = "M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f"
  return line:format(start_x, start_y, out_x, out_y, back_x, back_y, end_x, end_y),
    svg.arrowhead(end_x, end_y, -0.98 * dx + 0.2 * dy, -0.98 * dy - 0.2 * dx, head)
end

---@alias dgca.Strokes { lines: string[], heads: string[] }

---A pair joined both ways gets one line with two heads, or on a fine grid with none. With weights, each
---of the two has the half of it that ends in its head.
---@param scene dgca.Scene
---@param strokes dgca.Strokes
---@param from integer
---@param to integer
---@param head number
local function add_edge(scene, strokes, from, to, head)
  local xs, ys, lines, heads = scene.xs, scene.ys, strokes.lines, strokes.heads
  local x, y, radius = xs[from], ys[from], scene.radii and scene.radii[to] or scene.radius
  local dx, dy = xs[to] - x, ys[to] - y
  local wrap = scene.wrap
  local wraps = wrap and (math.abs(dx) > wrap.across or math.abs(dy) > wrap.down)
  if wrap and math.abs(dx) > wrap.across then dx = dx > 0 and -wrap.pitch or wrap.pitch end
  if wrap and math.abs(dy) > wrap.down then dy = dy > 0 and -wrap.pitch or wrap.pitch end
  local length = sqrt(dx * dx + dy * dy)
  if to == from then
    dx, dy = network.open_side(scene.graph, xs, ys, from)
    lines[#lines + 1], heads[#heads + 1] =
      network.loop(x, y, dx, dy, radius, scene.radius, 0.75 * head)
  elseif length > 0 then
    local is_mutual = scene.graph:has_edge(to, from)
    local is_drawn = from < to or not is_mutual
    if is_mutual and scene.weights and not wraps then
      lines[#lines + 1] = LINE:format(x + dx / 2, y + dy / 2, dx / 2, dy / 2)
    elseif is_drawn and wraps then
      lines[#lines + 1] = LINE:format(x, y, STUB * dx, STUB * dy)
        .. LINE:format(xs[to], ys[to], -STUB * dx, -STUB * dy)
    elseif is_drawn then
      lines[#lines + 1] = LINE:format(x, y, dx, dy)
    end
    dx, dy = dx / length, dy / length
    if head > 2 and not (is_mutual and wrap and wrap.pitch < FINE_GRID) then
      heads[#heads + 1] = svg.arrowhead(xs[to] - dx * radius, ys[to] - dy * radius, dx, dy, head)
    end
  end
end

---@param parts string[]
---@param attributes string
---@param pieces string[]
---@param batch integer How many go in each path.
local function add_paths(parts, attributes, pieces, batch)
  if #pieces == 0 then return end
  parts[#parts + 1] = ("<g %s>"):format(attributes)
  for first = 1, #pieces, batch do
    local last = math.min(first + batch - 1, #pieces)
    parts[#parts + 1] = ('<path d="%s"/>'):format(table.concat(pieces, "", first, last))
  end
  parts[#parts + 1] = "</g>"
end

---Edges fade as the graph gets denser, but for those of nodes that have few.
---@param scene dgca.Scene
---@param parts string[]
local function add_edges(scene, parts)
  local graph, degrees = scene.graph, scene.graph:degrees()
  local crowding = math.max(1, graph:edge_count() / math.max(#graph, 12) / 2.5)
  local head = math.min(8, 0.85 * scene.radius + 0.8) / crowding ^ 0.15
  local crowded, lone = { lines = {}, heads = {} }, { lines = {}, heads = {} }
  for from = 1, #graph do
    for _, to in ipairs(graph:neighbours(from, "out")) do
      local is_lone = degrees[from] <= FEW_EDGES or degrees[to] <= FEW_EDGES
      add_edge(scene, is_lone and lone or crowded, from, to, head)
    end
  end
  local colour, width =
    palette.mix(palette.muted, "#ffffff", 0.1), math.min(1.3, 0.3 + 0.1 * scene.radius)
  for _, strokes in ipairs { crowded, lone } do
    local fading = strokes == lone and 1 or crowding
    local opacity = ("%.2f"):format(math.max(0.03, 0.85 / fading ^ 0.9))
    local heads = ('fill="%s" fill-opacity="%.2f"'):format(colour, fading ^ -0.4)
    add_paths(parts, LINE_STYLE:format(colour, width, opacity), strokes.lines, EDGES_IN_A_PATH)
    add_paths(parts, heads, strokes.heads, HEADS_IN_A_PATH)
  end
end

---An edge's width follows the size of its weight, and a negative one is red. The heavy lie on top.
---@param scene dgca.Scene
---@param parts string[]
local function add_weighted_edges(scene, parts)
  local largest = lists.max(0, lists.checked(scene.weights, "weights", check.number), math.abs)
  local groups = {}
  local function width_of(level) return scene.radius * (0.03 + 0.3 * level / WIDTHS) end
  for i, edge in ipairs(scene.graph:edges()) do
    local weight = scene.weights[i]
    local level = largest > 0 and math.ceil(WIDTHS * (math.abs(weight) / largest)) or 0
    local group = 2 * level + (weight < 0 and 1 or 0)
    groups[group] = groups[group] or { lines = {}, heads = {} }
    add_edge(scene, groups[group], edge[1], edge[2], 0.45 * scene.radius + 1.8 * width_of(level))
  end
  for group = 0, 2 * WIDTHS + 1 do
    local strokes, colour = groups[group], group % 2 == 1 and NEGATIVE or palette.muted
    if strokes then
      local line = LINE_STYLE:format(colour, width_of(group // 2), "0.8")
      add_paths(parts, line, strokes.lines, EDGES_IN_A_PATH)
      add_paths(parts, ('fill="%s"'):format(colour), strokes.heads, HEADS_IN_A_PATH)
    end
  end
end

---@param scene dgca.Scene
---@param parts string[]
local function add_nodes(scene, parts)
  local names, radii = scene.graph:names(), scene.radii or {}
  parts[#parts + 1] = ('<g stroke="#fff" stroke-width="%.2f">'):format(scene.radius / 9)
  for node, x in ipairs(scene.xs) do
    local name = names and text.escape(text.line(names[node], "name"))
    local ending = name and ("><title>%s</title></circle>"):format(name) or "/>"
    local radius = radii[node] or scene.radius
    parts[#parts + 1] = CIRCLE:format(x, scene.ys[node], radius, scene.colours[node], ending)
  end
  parts[#parts + 1] = "</g>"
end

---A label goes inside its node if they all fit, and otherwise below it.
---@param scene dgca.Scene
---@param parts string[]
---@return number overhang How far the labels reach past the nodes' centres.
local function add_labels(scene, parts)
  local radii, size = scene.radii or {}, math.max(6, math.min(11, 1.05 * scene.radius))
  local widest = text.widest(scene.labels, size)
  local inside = widest <= 1.8 * scene.radius and not scene.radii
  for node, label in ipairs(scene.labels) do
    local drop = inside and 0 or (radii[node] or scene.radius) + 0.65 * size
    local style = { size = size, colour = inside and palette.ink_on(scene.colours[node]) or nil }
    parts[#parts + 1] = svg.text(scene.xs[node], scene.ys[node] + drop, label, style)
  end
  return inside and 0 or widest / 2
end

---The edges and nodes, just where the scene has them.
---@param scene dgca.Scene
---@return string
function network.marks(scene)
  local parts = {}
  local add = scene.weights and add_weighted_edges or add_edges
  if scene.edges ~= false then add(scene, parts) end
  add_nodes(scene, parts)
  return table.concat(parts, "\n")
end

---@param scene dgca.Scene
---@return dgca.Figure
function network.figure(scene)
  local loops = lists.max(scene.radius, scene.radii or {}) + LOOP_REACH * scene.radius
  local margin = math.max(loops, scene.wrap and STUB * scene.wrap.pitch or 0) + 1
  local parts = { network.marks(scene) }
  local side = math.max(margin, scene.labels and add_labels(scene, parts) or 0)
  return svg.around(table.concat(parts, "\n"), layouts.extent(scene.xs, scene.ys), side, margin)
end

return network
