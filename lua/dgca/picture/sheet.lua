-- What drawings and charts share: their common options, their size, and their way out.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local output = require "dgca.picture.output"
local read_options = require "dgca.picture.options"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local COMMON = { "title", "caption", "legend", "width", "height", "font_size", "scale" }
local MOST_PIXELS = 32000 -- each way, as for the renderers

---A picture is made at the usual size of font and then enlarged, so that lines and gaps keep pace.
---@class dgca.Sheet
---@field format string
---@field options table
---@field zoom number The enlargement.
---@field out dgca.Output
local Sheet = {}
Sheet.__index = Sheet

---How far the finished picture is enlarged. Pixels are doubled unless their number was asked for.
---@return number
function Sheet:magnification()
  local options = self.options
  if self.format == "svg" or self.format == "pdf" then return self.zoom end
  if options.scale then return self.zoom * options.scale end
  local doubled = self.format == "png" and not (options.width or options.height)
  return self.zoom * (doubled and 2 or 1)
end

---The finished picture's size.
---@param width number Before it is enlarged.
---@param height number
---@return integer width, integer height
function Sheet:pixels(width, height)
  local times = self:magnification()
  width, height = math.floor(width * times + 0.5), math.floor(height * times + 0.5)
  if math.max(width, height) > MOST_PIXELS and self.format ~= "svg" and self.format ~= "pdf" then
    local advice = "a picture has at most %d pixels each way, not %d by %d: give a smaller 'width'"
    check.fail(advice, MOST_PIXELS, width, height)
  end
  return width, height
end

---The title and the caption as SVG keeps them, for reports and screen readers.
---@return string
function Sheet:description()
  local title, caption = self.options.title, self.options.caption
  return (title and ("<title>%s</title>\n"):format(text.escape(title)) or "")
    .. (caption and ("<desc>%s</desc>\n"):format(text.escape(caption)) or "")
end

---A PDF loses the time of writing, so that a replay gives the same bytes. Offsets must not move.
---@param bytes? string
---@param missing? string If there are none: which program is not installed.
function Sheet:write(bytes, missing)
  if not bytes then return output.skip(self.out, assert(missing)) end
  if self.format == "pdf" then
    bytes = bytes:gsub("/CreationDate %b()", function(date) return (" "):rep(#date) end)
  end
  self.out.write(bytes)
end

---A sheet of this class, which is a page's or a chart's.
---@param path any
---@param given any The user's options.
---@param keys string[] Those that this kind of picture adds.
---@param formats string[] As for `output.open`.
---@param font_size number The usual one.
---@return any
function Sheet:open(path, given, keys, formats, font_size)
  local out = output.open(path, formats)
  local options =
    types.fill(read_options(given, lists.append({}, keys, COMMON)), out.defaults or {})
  check.number(options.scale or 1, "scale", 0.25, 16)
  local zoom = check.number(options.font_size or font_size, "font_size", 4, 72) / font_size
  if out.format == "txt" then zoom = 1 end
  return setmetatable({ format = out.format, options = options, zoom = zoom, out = out }, self)
end

return Sheet
