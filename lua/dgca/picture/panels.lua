-- dgca.plot.panels: several pictures as one figure.
local check = require "dgca.internal.check"
local gnuplot = require "dgca.picture.gnuplot"
local new_page = require "dgca.picture.page"
local output = require "dgca.picture.output"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local PANEL_WIDTH, PANEL_HEIGHT, LABEL_ROW = 440, 330, 14
local LABEL_STYLE = { size = 14, anchor = "start", bold = true }

---One picture's SVG as a figure inside another's, where its names must meet no other panel's.
---@param document string
---@param number integer
---@param zoom number
---@param label? string Goes above it.
---@return dgca.Figure
local function nested(document, number, zoom, label)
  local prefix = ("%%1panel%d-"):format(number)
  local body = document:match("<svg.*"):gsub("<title>[^<]*</title>\n", "", 1):gsub(
    "<%a[^<>]*[#d][^<>]*>",
    function(tag)
      return (tag:gsub("(%sid=.)", prefix):gsub("(href=.#)", prefix):gsub("(url%(#)", prefix))
    end
  )
  local width, height = body:match 'width="(%d+)" height="(%d+)"'
  local above = label and LABEL_ROW or 0
  body = ('<g transform="translate(0 %d) scale(%.5g)">%s</g>'):format(above, 1 / zoom, body)
  if label then body = body .. svg.text(0, 6, label, LABEL_STYLE) end
  return { body = body, width = width / zoom, height = above + height / zoom }
end

---@param labels any
---@param count integer
---@return string[]?
local function labels_of(labels, count)
  if labels == false then return nil end
  if labels ~= nil and labels ~= true then return text.lines(labels, "labels", count) end
  local letters = {}
  for i = 1, count do
    letters[i] = count <= 26 and ("(%c)"):format(96 + i) or ("(%d)"):format(i)
  end
  return letters
end

---@param path? string
---@param panels any
---@param given? dgca.PanelsOptions
return function(path, panels, given)
  local page = new_page(path, given, { "columns", "labels" })
  local options, zoom, count = page.options, page.zoom, #check.list(panels, "panels")
  local usual = count == 3 and 3 or math.ceil(math.sqrt(math.max(count, 1)))
  local columns = check.integer(options.columns or usual, "columns", 1)
  local labels, rows = labels_of(options.labels, count), math.max(1, math.ceil(count / columns))
  local above, across, down = labels and LABEL_ROW or 0, page:room()
  local width = across and across / columns or PANEL_WIDTH / zoom
  local height = down and down / rows - above or width * PANEL_HEIGHT / PANEL_WIDTH
  local defaults = {
    width = math.max(gnuplot.LEAST_WIDTH, math.floor(width * zoom)),
    height = math.max(gnuplot.LEAST_HEIGHT, math.floor(height * zoom)),
    font_size = svg.FONT_SIZE * zoom,
  }
  local figures = {}
  for i, draw in ipairs(panels) do
    local name = ("panels[%d]"):format(i)
    local drawn = output.gather(check.type(draw, name, "function"), defaults)
    if #drawn ~= 1 then
      check.fail("'%s' must make one picture with no path, but made %d", name, #drawn)
    end
    figures[i] = nested(drawn[1], i, zoom, labels and labels[i])
  end
  local whole = svg.flow(figures, 0, { columns = columns })
  whole.keeps_size = true
  page:finish(whole)
end
