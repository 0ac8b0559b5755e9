-- Space-time diagrams (§4.4.4): a row for each step and a cell for each node, with the components
-- side by side and a line between them.
local check = require "dgca.internal.check"
local drawing = require "dgca.picture.graph"
local legends = require "dgca.picture.legend"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local spacetime = {}

local DIVIDER = 0 -- among the states in a row
spacetime.DIVIDER = DIVIDER

local MOST_CELLS = 1500 -- across and down; a larger diagram is sampled
local LARGEST_CELL = 12 -- pixels, unless the page's size is asked for
local AXIS, NOTE_ROW, GAP = 46, 16, 28
local BRACKET = '<path d="M%.1f %.1fh4V%.1fh-4" fill="none" stroke="%s"/>'
local SMALL_TEXT = { anchor = "start", size = 11, colour = palette.muted }

---The steps that `from` and `to` ask for.
---@param run dgca.Run
---@param options table
---@return integer from, integer to
function spacetime.steps(run, options)
  check.type(run, "run", "dgca.Run")
  local from = check.integer(options.from or 0, "from", 0, run.steps)
  return from, math.min(check.integer(options.to or run.steps, "to", from), run.steps)
end

---A row, with its components in the order in which they or their parents stood above, so that none jumps.
---@param states integer[]
---@param components integer[][]
---@param lineage dgca.Lineage
---@param above table<integer, integer> The place of each identity's component.
---@return integer[] row, table<integer, integer> places
local function divided(states, components, lineage, above)
  local ids, keys, row, places = lineage.ids, {}, {}, {}
  for _, nodes in ipairs(components) do
    local first = nodes[1]
    keys[nodes] = (above[ids[first]] or above[lineage.parents[first]] or 1 << 30) << 32 | first
  end
  table.sort(components, function(a, b) return keys[a] < keys[b] end)
  for place, nodes in ipairs(components) do
    if place > 1 then row[#row + 1] = DIVIDER end
    for _, node in ipairs(nodes) do
      row[#row + 1], places[ids[node]] = states[node], place
    end
  end
  return row, places
end

---One cell in every `stride`.
---@param row integer[]
---@param stride integer
---@return integer[]
local function sampled(row, stride)
  if stride == 1 then return row end
  local cells = {}
  for i = 1, #row, stride do
    cells[#cells + 1] = row[i]
  end
  return cells
end

---@class dgca.Diagram
---@field rows integer[][]
---@field from integer The first row's step.
---@field step_stride integer
---@field note? string If it leaves some nodes or steps out.
---@field columns integer The longest row's length.

---A run's rows, sampled to fit.
---@param run dgca.Run
---@param options table With `from`, `to` and `components`.
---@param most_columns integer
---@param most_rows integer
---@return dgca.Diagram
function spacetime.diagram(run, options, most_columns, most_rows)
  local from, to = spacetime.steps(run, options)
  local divide = options.components ~= false
  local step_stride, longest = (to - from) // most_rows + 1, 1
  for step = from, to, step_stride do
    local graph = run:graph(step)
    longest = math.max(longest, #graph + (divide and #graph:component_nodes() - 1 or 0))
  end
  local node_stride, rows, places = (longest - 1) // most_columns + 1, {}, {}
  for step = from, to, step_stride do
    local graph = run:graph(step)
    local row, components = graph:states(), divide and graph:component_nodes() or {}
    if #components > 1 then
      row, places = divided(row, components, run:lineage(step), places)
    else
      places = {}
    end
    rows[#rows + 1] = sampled(row, node_stride)
  end
  local kept = { node_stride > 1 and "1 node in " .. node_stride or nil }
  kept[#kept + 1] = step_stride > 1 and "1 step in " .. step_stride or nil
  return {
    rows = rows,
    from = from,
    step_stride = step_stride,
    note = kept[1] and "showing " .. table.concat(kept, " and "),
    columns = (longest - 1) // node_stride + 1,
  }
end

---For each state, a line through each unbroken row of its cells, in units of one cell.
---@param rows integer[][]
---@return table<integer, string[]> paths One for each row that has the state.
local function lines_by_state(rows)
  local paths = {}
  for y, row in ipairs(rows) do
    local pieces, ends, start = {}, {}, 1
    for x, state in ipairs(row) do
      if row[x + 1] ~= state then
        local own = pieces[state] or {}
        own[#own + 1] = ends[state] and ("m%d 0h%d"):format(start - ends[state], x + 1 - start)
          or ("M%d %d.5h%d"):format(start - 1, y - 1, x + 1 - start)
        pieces[state], ends[state], start = own, x + 1, x + 1
      end
    end
    for state, own in pairs(pieces) do
      paths[state] = paths[state] or {}
      table.insert(paths[state], table.concat(own))
    end
  end
  return paths
end

---Rows overlap a little, so that rounding leaves no gap between them.
---@param paths table<integer, string[]>
---@param cell_width number
---@param cell_height number
---@return string
local function cells(paths, cell_width, cell_height)
  local group =
    '<g transform="translate(%d 0) scale(%.4g %.4g)" fill="none" stroke-width="1.02" shape-rendering="crispEdges">'
  local parts = { group:format(AXIS, cell_width, cell_height) }
  for state, rows in require("dgca").pairs(paths) do
    local colour, path = palette.kind(state), table.concat(rows)
    if state == DIVIDER then -- a thin line in a white cell, where there is room for that
      local line = math.min(0.34, 1.4 / cell_width)
      local thin = ("m%.3g 0h%.3gm%.3g 0"):format((1 - line) / 2, line, (1 - line) / 2)
      colour, path = palette.ink, path:gsub("h1%f[%D]", thin)
    end
    parts[#parts + 1] = ('<path stroke="%s" d="%s"/>'):format(colour, path)
  end
  return table.concat(parts, "\n") .. "\n</g>"
end

---@param diagram dgca.Diagram
---@param height_of fun(step: number): number
---@return string
local function step_axis(diagram, height_of)
  local from = diagram.from
  local to = from + (#diagram.rows - 1) * diagram.step_stride
  local interval = math.ceil(text.round_interval(30 / (height_of(1) - height_of(0))))
  local style = { anchor = "end", size = 11, colour = palette.muted }
  local parts = {
    ('<g transform="rotate(-90)">%s</g>'):format(
      svg.text(-height_of((from + to) / 2), 4, "step", { colour = palette.muted })
    ),
  }
  for step = from + -from % interval, to, interval do
    parts[#parts + 1] = svg.text(AXIS - 6, height_of(step), tostring(step), style)
  end
  return table.concat(parts, "\n")
end

---The diagram with its axis and its notes, within a room.
---@param run dgca.Run
---@param diagram dgca.Diagram
---@param paths table<integer, string[]>
---@param room { width: number, height: number, cell: number }
---@return dgca.Figure
local function figure_of(run, diagram, paths, room)
  local first, period, note = run.transient, run.period, diagram.note
  local beyond = diagram.from + #diagram.rows * diagram.step_stride
  local has_turn = period
    and run.class ~= "death"
    and first >= diagram.from
    and first + period <= beyond
  local label = has_turn and "period " .. period -- beside a bracket round one turn of the attractor
  local beside, below = label and 13 + text.width(label, 11) or 0, note and NOTE_ROW or 0
  local cell_width = math.min(math.max(20, room.width - AXIS - beside) / diagram.columns, room.cell)
  local cell_height = math.min(math.max(20, room.height - below) / #diagram.rows, room.cell)
  local function height_of(step)
    return ((step - diagram.from) / diagram.step_stride + 0.5) * cell_height
  end
  local right, bottom = AXIS + cell_width * diagram.columns, cell_height * #diagram.rows
  local parts = { cells(paths, cell_width, cell_height), step_axis(diagram, height_of) }
  if label then
    local top, foot =
      height_of(first) - cell_height / 2, height_of(first + period) - cell_height / 2
    parts[3] = BRACKET:format(right + 4, top, foot, palette.muted)
      .. svg.text(right + 13, (top + foot) / 2, label, SMALL_TEXT)
  end
  parts[#parts + 1] = note and svg.text(AXIS, bottom + 10, note, SMALL_TEXT)
  return {
    body = table.concat(parts),
    width = math.max(right + beside, AXIS + text.width(note or "", 11)),
    height = bottom + below,
  }
end

---@param run dgca.Run
---@param path? string
---@param options? dgca.SpaceTimeOptions
function spacetime.draw(run, path, options)
  local page = new_page(path, options, { "from", "to", "components", "final" })
  local diagram = spacetime.diagram(run, page.options, MOST_CELLS, MOST_CELLS)
  local paths, final = lines_by_state(diagram.rows), page.options.final and run.final
  local present = types.fill(drawing.states_in { final or nil }, paths)
  present[DIVIDER] = nil
  local legend, zoom = legends.of_states(present), page.zoom
  local width, height = page:room(legend)
  local down = height or (520 / zoom)
  local figure = figure_of(run, diagram, paths, {
    width = width and width * (final and 0.55 or 1) or 780 / zoom,
    height = down,
    cell = LARGEST_CELL * ((width or height) and 3 or 1),
  })
  if final then
    local across = width and math.max(20, width - figure.width - GAP) or 1.2 * down
    local inset, start = drawing.inset(final, across, down), figure.width + GAP
    local tallest = math.max(figure.height, inset.height)
    local body = svg.placed(figure, 0, (tallest - figure.height) // 2)
      .. svg.placed(inset, start, (tallest - inset.height) / 2)
    figure = { body = body, width = start + inset.width, height = tallest }
  end
  figure.keeps_size = true
  page:finish(figure, legend)
end

return spacetime
