-- Places for a graph's nodes, in units of about one edge. The y axis runs down the page.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local lists = require "dgca.support.lists"

local layouts = {}

local WAYS = { "springs", "circle", "grid" }
local NODES_TRIED = 200
local SMALLEST_WRAP = 3 -- places, from one side of a grid to the other

---Places in other units, such as pixels, are scaled to ours.
---@param positions any
---@param count integer
---@return number[] xs, number[] ys
local function given(positions, count)
  local xs, ys, by_axis = {}, {}, positions.x and check.list(positions.y, "layout.y", count)
  for node, item in ipairs(check.list(positions.x or positions, "layout", count)) do
    local position = by_axis and { item, by_axis[node] } or item
    local name = ("layout[%d]"):format(node)
    xs[node] = check.number(check.list(position, name)[1], name .. "[1]", -1e9, 1e9)
    ys[node] = check.number(position[2], name .. "[2]", -1e9, 1e9)
  end
  local extent = layouts.extent(xs, ys)
  local span = math.max(extent.width, extent.height)
  if span > 1e-100 and (span < 0.4 * math.sqrt(count) or span > 2 * count) then
    local scale = 1.5 * math.sqrt(count) / span
    for node = 1, count do
      xs[node], ys[node] = (xs[node] - extent.left) * scale, (ys[node] - extent.top) * scale
    end
  end
  return xs, ys
end

---How well the first nodes' edges would fit a torus with rows of this length. Straight ones fit best.
---@param graph dgca.Graph
---@param columns integer
---@return integer
local function fit(graph, columns)
  local function apart(a, b, length) return math.min((a - b) % length, (b - a) % length) end
  local score = 0
  for node = 0, math.min(#graph, NODES_TRIED) - 1 do
    for _, other in ipairs(graph:neighbours(node + 1)) do
      local across = apart(node, other - 1, columns)
      local down = apart(node // columns, (other - 1) // columns, #graph // columns)
      if math.max(across, down) == 1 then score = score + 3 - across - down end
    end
  end
  return score
end

---The length of a row, for a lattice that is numbered row by row. Failing that, a square's.
---@param graph dgca.Graph
---@return integer
local function row_length(graph)
  local best, most = math.ceil(math.sqrt(#graph)), 4 * math.min(#graph, NODES_TRIED) -- a ring scores that
  for columns = 2, #graph // 2 do
    local score = #graph % columns == 0 and fit(graph, columns) or 0
    if score > most then
      best, most = columns, score
    end
  end
  return best
end

---@param graph dgca.Graph
---@param layout any A dgca.Layout, or nil.
---@param aspect number The width to aim at, over the height.
---@return number[] xs, number[] ys
function layouts.places(graph, layout, aspect)
  if type(layout) == "table" then return given(layout, #graph) end
  if layout == nil or check.choice(layout, "layout", WAYS) == "springs" then
    return engine.layout(graph, aspect)
  end
  local xs, ys, radius = {}, {}, math.max(0.8, #graph / (2 * math.pi))
  local columns = layout == "grid" and row_length(graph)
  for node = 1, #graph do
    local angle = 2 * math.pi * (node - 1) / #graph
    if columns then
      xs[node], ys[node] = (node - 1) % columns + 1, (node - 1) // columns + 1
    else
      xs[node], ys[node] = radius * math.sin(angle), -radius * math.cos(angle)
    end
  end
  return xs, ys
end

---@param graph dgca.Graph
---@param layout any
---@return number[][]
function layouts.read_out(graph, layout)
  if layout ~= nil then check.choice(layout, "way", WAYS) end
  local xs, ys = layouts.places(check.type(graph, "graph", "dgca.Graph"), layout, 1.25)
  return lists.map(xs, function(x, node) return { x, ys[node] } end)
end

---The box round some points.
---@class dgca.Extent
---@field left number
---@field top number
---@field width number
---@field height number
---@field is_grid boolean They stand at whole numbers, and fill most of those in the box.

---@param xs table<integer, number>
---@param ys table<integer, number>
---@return dgca.Extent
function layouts.extent(xs, ys)
  local any = next(xs)
  local left, top = xs[any] or 0, ys[any] or 0
  local right, bottom, whole, count = left, top, true, 0
  for i, x in next, xs do
    local y = ys[i]
    left, right = math.min(left, x), math.max(right, x)
    top, bottom = math.min(top, y), math.max(bottom, y)
    whole, count = whole and x % 1 == 0 and y % 1 == 0, count + 1
  end
  local width, height = right - left, bottom - top
  local is_grid = whole
    and math.max(width, height) >= SMALLEST_WRAP
    and 2 * count > (width + 1) * (height + 1)
  return { left = left, top = top, width = width, height = height, is_grid = is_grid }
end

---On a grid, an edge from one side to the other goes round the back, as on a torus.
---@class dgca.Wrap
---@field across number An edge at least this long goes round.
---@field down number
---@field pitch number From one place to the next.

---@param extent dgca.Extent
---@param scale number
---@return dgca.Wrap?
function layouts.wrap(extent, scale)
  local function reach(span) return (math.max(span, SMALLEST_WRAP) - 0.5) * scale end
  if not extent.is_grid then return nil end
  return { across = reach(extent.width), down = reach(extent.height), pitch = scale }
end

return layouts
