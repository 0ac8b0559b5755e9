-- A grammar's cells, each as a circuit. Its boxes go down a staircase, so that every wire has a clear
-- way: along its source's row, then down beside its target.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local PITCH, LANE, PADDING, HEADING = 11, 7, 12, 30 -- pixels
local ROW_WIDTH = 900
local MOST_WIRES, LONGEST_NAME = 100000, 40
local BOX = '<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="5" fill="%s" stroke="%s"/>'
local LINE, HEAD = '<path d="%s" fill="none" stroke="%s"%s/>', '<path d="%s" fill="%s"/>'
local JOINT = '<circle cx="%.1f" cy="%.1f" r="1.8" fill="%s"/>'

---An input of the cell, one of its processors or parts, or an output.
---@class dgca.CellBox
---@field label string
---@field colour? string Nil for an input or an output, which is a bare label.
---@field sources (integer|string)[] What each of its inputs reads.
---@field outputs integer
---@field left? number
---@field top? number
---@field width? number
---@field height? number

---A terminal that only wraps one processor is drawn as that processor.
---@param cell dgca.Cell
---@return boolean
local function is_plain(cell) return not cell.graph and #cell.processors == 1 end

---@param cells dgca.Cell[]
---@param number integer
---@return string
local function name_of(cells, number)
  local cell = cells[number]
  local usual = is_plain(cell) and cell.processors[1][1].name or "cell " .. number
  return text.shortened(text.line(cell.name or usual, "name"), LONGEST_NAME)
end

---@param reference integer|string
---@return integer|string key, integer output
local function source_of(reference)
  local key, output = tostring(reference):match "^([pc]%d+)%.?(%d*)$"
  return key or reference, tonumber(output) or 1
end

---The boxes by reference, and their references in an order in which sources come first where they can.
---@param cells dgca.Cell[]
---@param cell dgca.Cell
---@return table<any, dgca.CellBox>, any[]
local function boxes_of(cells, cell)
  local boxes, keys, order, seen = {}, {}, {}, {}
  local function add(key, label, colour, outputs, ...)
    boxes[key] = { label = label, colour = colour, outputs = outputs, sources = { ... } }
    keys[#keys + 1] = key
  end
  for i = 1, #cell.inputs do
    add(i, "in " .. i, nil, 1)
  end
  for i, item in ipairs(cell.processors) do
    local name = text.shortened(text.line(item[1].name, "name"), LONGEST_NAME)
    add("p" .. i, name, "#ffffff", #item[1].outputs, table.unpack(item, 2))
  end
  for i, item in ipairs(cell.graph or {}) do
    local part = cells[item[1]]
    local colour = is_plain(part) and palette.faint
      or palette.mix(palette.kind(item[1]), "#ffffff", 0.65)
    add("c" .. i, name_of(cells, item[1]), colour, #part.outputs, table.unpack(item, 2))
  end
  for i, own in ipairs(cell.processor_outputs) do
    local sources = cell.graph and { cell.graph_outputs[i], own } or { own }
    add("out" .. i, "out " .. i, nil, 0, table.unpack(sources))
  end
  local function visit(key)
    if seen[key] then return end
    seen[key] = true
    for _, reference in ipairs(boxes[key].sources) do
      visit((source_of(reference)))
    end
    order[#order + 1] = key
  end
  for _, key in ipairs(keys) do
    visit(key)
  end
  return boxes, order
end

---Inputs share the first column, and outputs the last.
---@param boxes table<any, dgca.CellBox>
---@param order any[]
---@return number width, number height
local function arrange(boxes, order)
  local x, y, outputs = PADDING, HEADING, {}
  for _, key in ipairs(order) do
    local box = boxes[key]
    box.left, box.top = math.type(key) and PADDING or x + LANE * #box.sources + 16, y
    box.width = text.width(box.label, 11) + (box.colour and 14 or 6)
    box.height = math.max(#box.sources, box.outputs) * PITCH + (box.colour and 10 or 4)
    x = math.max(x, box.outputs > 0 and box.left + box.width or x + LANE * #box.sources)
    y = y + box.height + 6
    outputs[#outputs + 1] = box.outputs == 0 and box or nil
  end
  return lists.max(x, outputs, function(box) return box.left + box.width end) + PADDING, y + 4
end

---@param box dgca.CellBox
---@param port integer
---@param ports integer
---@return number
local function port_height(box, port, ports)
  return box.top + box.height / 2 + (port - (ports + 1) / 2) * PITCH
end

---A wire from a later box, or from the same one, doubles back underneath it.
---@param boxes table<any, dgca.CellBox>
---@param box dgca.CellBox
---@param port integer
---@return string
local function wire(boxes, box, port)
  local key, output = source_of(box.sources[port])
  local source, is_spare = boxes[key], box.outputs == 0 and port == 2
  local from, to = port_height(source, output, source.outputs), port_height(box, port, #box.sources)
  local lane, is_back = box.left - 5 - LANE * port, source.top >= box.top
  local back = is_back and ("h5V%.1f"):format(source.top + source.height + 3) or ""
  local route = ("M%.1f %.1f"):format(source.left + source.width, from) .. back
  route = route .. ("H%.1fV%.1fH%.1f"):format(lane, to, box.left - 4)
  local colour = is_spare and palette.grey or palette.ink
  return LINE:format(route, colour, is_spare and ' stroke-dasharray="3 2"' or "")
    .. (is_back and "" or JOINT:format(lane, from, colour))
    .. HEAD:format(svg.arrowhead(box.left, to, 1, 0, 6), colour)
end

---@param cells dgca.Cell[]
---@param number integer
---@return dgca.Figure, integer wires
local function card(cells, number)
  local cell, ink = cells[number], palette.kind(number)
  local boxes, order = boxes_of(cells, cell)
  local width, height = arrange(boxes, order)
  local heading = name_of(cells, number) .. (number == 1 and " (start)" or "")
  if lists.find(cell.graph or {}, function(item) return item[1] == number end) then
    heading = heading .. ", limit " .. cell.limit
  end
  if cell.develop then
    local watch = cell.develop.watch
    watch = math.type(watch) and "in " .. watch or watch
    heading = ("%s, while %s > %g"):format(heading, watch, cell.develop.above)
  end
  width = math.max(width, text.width(heading, 13) + 2 * PADDING)
  local ground = BOX:format(0, 0, width, height, palette.mix(ink, "#ffffff", 0.94), ink)
  local parts = { ground, svg.text(PADDING, 15, heading, { anchor = "start", bold = true }) }
  local wires = 0
  for _, key in ipairs(order) do
    local box = boxes[key]
    for port = 1, #box.sources do
      parts[#parts + 1], wires = wire(boxes, box, port), wires + 1
    end
    local left, top, across, down = box.left, box.top, box.width, box.height
    parts[#parts + 1] = box.colour
      and BOX:format(left, top, across, down, box.colour, palette.muted)
    parts[#parts + 1] = svg.text(left + across / 2, top + down / 2, box.label, { size = 11 })
  end
  return { body = table.concat(parts, "\n"), width = width, height = height }, wires
end

---@param grammar dgca.Grammar
---@param path? string
---@param options? dgca.PictureOptions
return function(grammar, path, options)
  local cells = check.type(grammar, "grammar", "dgca.Grammar"):cells()
  local page = new_page(path, options)
  local cards, total = {}, 0
  for number, cell in ipairs(cells) do
    if number == 1 or not is_plain(cell) then
      local figure, wires = card(cells, number)
      cards[#cards + 1], total = figure, total + wires
      if total > MOST_WIRES then check.fail("a drawing holds at most %d wires", MOST_WIRES) end
    end
  end
  page:finish(svg.flow(cards, 14, { width = page:room() or ROW_WIDTH }))
end
