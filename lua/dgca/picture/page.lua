-- The page round a drawing: its title, its legend and its margins.
local Sheet = require "dgca.picture.sheet"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local legends = require "dgca.picture.legend"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local MARGIN, TITLE_SIZE, TITLE_ROW, LEAST_ROOM = 14, 14, 18, 8
local NARROWEST = 320 -- pixels, below which neither a title nor a legend is wrapped

local DOCUMENT = [[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %.6g %.6g" font-family="Helvetica, Arial, sans-serif">
%s<rect width="100%%" height="100%%" fill="#fff"/>
%s
</svg>
]]

---@class dgca.Page: dgca.Sheet
---@field width? number If it was asked for.
---@field height? number
local Page = setmetatable({}, Sheet)
Page.__index = Page

---@param title string
---@param room number
---@return dgca.Figure
local function title_figure(title, room)
  local lines = text.wrapped(title, room, TITLE_SIZE)
  local width = text.widest(lines, TITLE_SIZE)
  for i, line in ipairs(lines) do
    lines[i] = svg.text(width / 2, i * TITLE_ROW - 11, line, { size = TITLE_SIZE, bold = true })
  end
  return { body = table.concat(lines), width = width, height = #lines * TITLE_ROW + 10 }
end

---What goes above and below a figure. Unless asked for, a legend of one kind is left out.
---@param legend? dgca.Legend
---@param width number The figure's.
---@return dgca.Figure above, dgca.Figure below
function Page:trimmings(legend, width)
  local title, wanted = self.options.title, self.options.legend
  local room = self.width and self.width - 2 * MARGIN
  if wanted == nil then wanted = legend and (not legend.entries or #legend.entries > 1) end
  local above, below = svg.NOTHING, svg.NOTHING
  if title then above = title_figure(title, room or math.max(width, 2 * NARROWEST)) end
  if wanted and legend then below = legends.figure(legend, room or math.max(width, NARROWEST)) end
  return above, below
end

---The room for a figure, as far as the page's size was asked for.
---@param legend? dgca.Legend
---@return number? width, number? height
function Page:room(legend)
  local above, below = self:trimmings(legend, 0)
  return self.width and math.max(LEAST_ROOM, self.width - 2 * MARGIN),
    self.height and math.max(LEAST_ROOM, self.height - 2 * MARGIN - above.height - below.height)
end

---The whole page as SVG. A figure is scaled to the room that there is.
---@param figure dgca.Figure
---@param legend? dgca.Legend
---@return string
function Page:document(figure, legend)
  local across, down = self:room(legend)
  if across or down then figure = svg.fitted(figure, across, down) end
  local above, below = self:trimmings(legend, figure.width)
  local needed = math.ceil(math.max(above.width, figure.width, below.width)) + 2 * MARGIN
  local parts, y = {}, MARGIN
  for _, row in ipairs { above, figure, below } do
    parts[#parts + 1] = row ~= svg.NOTHING and svg.placed(row, (needed - row.width) // 2, y) or nil
    y = y + math.ceil(row.height)
  end
  local whole =
    { body = table.concat(parts, "\n"), width = needed, height = y + MARGIN, keeps_size = true }
  if across or down then whole = svg.fitted(whole, self.width, self.height) end -- a long legend, for one
  local wide, high = self:pixels(whole.width, whole.height)
  return DOCUMENT:format(wide, high, whole.width, whole.height, self:description(), whole.body)
end

---@param figure dgca.Figure
---@param legend? dgca.Legend
function Page:finish(figure, legend)
  local document = self:document(figure, legend)
  if self.format == "svg" then return self:write(document) end
  self:write(engine.render(document, self.format))
end

---@param path any
---@param given any The user's options.
---@param keys? string[] Those that this kind of drawing adds.
---@param formats? string[]
---@return dgca.Page
return function(path, given, keys, formats)
  local page = Page:open(path, given, keys or {}, formats or { "svg", "png", "pdf" }, svg.FONT_SIZE)
  for _, key in ipairs { "width", "height" } do
    page[key] = page.options[key] and check.number(page.options[key], key, 16, 20000) / page.zoom
  end
  return page
end
