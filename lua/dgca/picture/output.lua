-- Where every finished picture or page leaves: to a file, the terminal, a front end such as a
-- notebook, or a figure of several panels.
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local lists = require "dgca.support.lists"
local say = require "dgca.support.say"
local scope = require "dgca.internal.scope"

local output = {}

local MEDIA_TYPES = { svg = "image/svg+xml", html = "text/html", gif = "image/gif" }

---@class dgca.Output
---@field format string
---@field write fun(bytes: string)
---@field defaults? table Options that a panel takes from its figure.
---@field item? integer The item of a map or search in which that figure is being gathered.

---While a figure is being gathered, the output of each of its panels.
---@type dgca.Output?
local panel

---@param path any
---@param formats string[] The first is a front end's. "txt", if the terminal will do, is the last.
---@return dgca.Output
function output.open(path, formats)
  local first, display, item = formats[1], host.display, scope.in_item()
  local is_own_panel = panel and panel.item == item
  if path == nil and (panel or display) and item and not is_own_panel then
    require("dgca.parallel.effects").refuse("shows a picture", "Give the picture a path")
  end
  if path == nil and panel then
    if first ~= "svg" then check.fail "a panel must be a drawing or a chart" end
    return panel
  elseif path == nil and display then
    return { format = first, write = function(bytes) display(MEDIA_TYPES[first], bytes) end }
  elseif (path == nil or path == "-") and formats[#formats] == "txt" then
    return { format = "txt", write = function(lines) print(lines:match "^.*%S" or "") end }
  elseif path == nil then
    check.fail("outside a notebook this needs a 'path', such as \"picture.%s\"", first)
  end
  local format = (check.type(path, "path", "string"):match "%.(%w+)$" or ""):lower()
  if not lists.union({ formats })[format] then
    local accepted = table.concat(formats, " or .")
    check.fail("'path' must end in .%s, got %s", accepted, check.describe(path))
  end
  return { format = format, write = function(bytes) disk.write_file(path, bytes) end }
end

---An experiment goes on without a picture whose program is missing: its results matter more.
---@param out dgca.Output
---@param missing string
function output.skip(out, missing)
  if not require("dgca.parallel.files").folder then check.fail(missing) end
  require("dgca.parallel.log").note_unkept {
    cause = "leaves out a picture",
    remedy = "Install its program",
  }
  say("a picture is left out, since %s", missing)
  if out == panel then
    out.write '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
  end
end

---The SVG of each picture that `draw` makes with no path.
---@param draw fun()
---@param defaults table
---@return string[]
function output.gather(draw, defaults)
  local gathered, outer = {}, panel
  local _ <close> = setmetatable({}, { __close = function() panel = outer end })
  panel = {
    format = "svg",
    defaults = defaults,
    item = scope.in_item(),
    write = function(svg) gathered[#gathered + 1] = svg end,
  }
  draw()
  return gathered
end

return output
