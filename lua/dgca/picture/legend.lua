-- The legend under a drawing.
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local legends = {}

local ROW, GAP = 20, 10 -- pixels

---@class dgca.Legend
---@field entries? { name: string, colour: string, ring?: string, ring_width?: number }[]
---@field low? number With `high`: the ends of a ramp.
---@field high? number
---@field name? string
---@field remark? string Goes last.

---The legend of the states in a set.
---@param present table<integer, any>
---@param names? string[] By state.
---@return dgca.Legend
function legends.of_states(present, names)
  local entries = lists.map(lists.keys(present), function(state)
    local name = names and names[state] or tostring(state)
    return { name = name, colour = palette.kind(state) }
  end)
  return { name = not names and "state" or nil, entries = entries }
end

---The legend's items in as many rows as they need.
---@param legend dgca.Legend
---@param room number
---@return dgca.Figure
function legends.figure(legend, room)
  local items = {}
  local function add(before, indent, line, colour)
    local body = before .. svg.text(indent, 0, line, { anchor = "start", colour = colour })
    local width = indent + text.width(line, svg.FONT_SIZE)
    items[#items + 1] = { body = body, width = width, height = ROW - GAP }
  end
  if legend.name then add("", 0, legend.name, palette.muted) end
  for _, entry in ipairs(legend.entries or {}) do
    local ring = entry.ring
      and (' stroke="%s" stroke-width="%g"'):format(entry.ring, entry.ring_width or 1)
    add(('<circle cx="5" r="5" fill="%s"%s/>'):format(entry.colour, ring or ""), 15, entry.name)
  end
  if legend.low then
    local strips = {}
    for i = 0, 31 do
      local strip = '<rect x="%d" y="-5" width="5" height="10" fill="%s"/>'
      strips[i + 1] = strip:format(4 * i, palette.amount(i / 31))
    end
    local low, high = text.number(legend.low), text.number(legend.high)
    if low == high and legend.low < legend.high then
      low, high = ("%.14g"):format(legend.low), ("%.14g"):format(legend.high)
    end
    add("", 0, low)
    add(table.concat(strips), 137, high)
  end
  if legend.remark then add("", 0, legend.remark, palette.muted) end
  local rows = svg.flow(items, GAP, { width = room - GAP })
  return { body = svg.placed(rows, 0, ROW), width = rows.width, height = rows.height + GAP + 6 }
end

return legends
