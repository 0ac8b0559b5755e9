-- Pieces of a drawing, as SVG.
local palette = require "dgca.picture.palette"
local text = require "dgca.picture.text"

local svg = { FONT_SIZE = 12, NOTHING = { body = "", width = 0, height = 0 } }

local MOST_ENLARGEMENT = 2

---A drawing whose top left corner is the origin.
---@class dgca.Figure
---@field width number
---@field height number
---@field body string
---@field keeps_size? boolean It was made for its room, and is not to be enlarged.

---@param x number
---@param y number The height of the middle of the letters.
---@param line string
---@param style? { size?: number, anchor?: string, colour?: string, bold?: boolean }
---@return string
function svg.text(x, y, line, style)
  style = style or {}
  local size = style.size or svg.FONT_SIZE
  return ('<text x="%.1f" y="%.1f" font-size="%.3g" text-anchor="%s" fill="%s"%s>%s</text>'):format(
    x,
    y + 0.35 * size,
    size,
    style.anchor or "middle",
    style.colour or palette.ink,
    style.bold and ' font-weight="600"' or "",
    text.escape(line)
  )
end

---@param figure dgca.Figure
---@param x number
---@param y number
---@return string
function svg.placed(figure, x, y)
  return ('<g transform="translate(%.1f %.1f)">\n%s\n</g>'):format(x, y, figure.body)
end

---Marks as a figure, with margins round the points at which they stand.
---@param body string
---@param extent dgca.Extent
---@param side number
---@param above number
---@return dgca.Figure
function svg.around(body, extent, side, above)
  local figure =
    { body = body, width = extent.width + 2 * side, height = extent.height + 2 * above }
  figure.body = svg.placed(figure, side - extent.left, above - extent.top)
  return figure
end

---The figure, scaled to a box and put in its middle. A side that is not given follows the figure.
---@param figure dgca.Figure
---@param width? number
---@param height? number
---@return dgca.Figure
function svg.fitted(figure, width, height)
  local scale = math.min(
    MOST_ENLARGEMENT,
    (width or math.huge) / figure.width,
    (height or math.huge) / figure.height
  )
  if scale > 1 and figure.keeps_size then scale = 1 end
  width, height = width or scale * figure.width, height or scale * figure.height
  local x, y = (width - scale * figure.width) / 2, (height - scale * figure.height) / 2
  local group = '<g transform="translate(%.1f %.1f) scale(%.5g)">\n%s\n</g>'
  return { body = group:format(x, y, scale, figure.body), width = width, height = height }
end

---Figures from left to right, in as many rows as they need.
---@param figures dgca.Figure[]
---@param gap number
---@param most { width?: number, columns?: integer } For one row.
---@return dgca.Figure
function svg.flow(figures, gap, most)
  local parts, x, y, width, height = {}, 0, 0, 0, 0
  for i, figure in ipairs(figures) do
    local is_full = most.columns and (i - 1) % most.columns == 0
    if i > 1 and (is_full or x + figure.width > (most.width or math.huge)) then
      x, y = 0, height + gap
    end
    parts[i] = svg.placed(figure, x, y)
    width, height = math.max(width, x + figure.width), math.max(height, y + figure.height)
    x = x + figure.width + gap
  end
  return { body = table.concat(parts, "\n"), width = width, height = height }
end

---The path of an arrowhead whose tip is at (x, y) and points along the unit vector (dx, dy).
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param length number
---@return string
function svg.arrowhead(x, y, dx, dy, length)
  local along_x, along_y = dx * length, dy * length
  local across_x, across_y = -0.36 * along_y, 0.36 * along_x
  return ("M%.1f %.1fl%.1f %.1f %.1f %.1fz"):format(
    x,
    y,
    across_x - along_x,
    across_y - along_y,
    -2 * across_x,
    -2 * across_y
  )
end

return svg
