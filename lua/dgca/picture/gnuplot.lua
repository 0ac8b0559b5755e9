-- A chart as a gnuplot program. The engine runs only the little of gnuplot's language that is written
-- here (src/picture/gnuplot.c), so a new command or word must be added there too.
local Sheet = require "dgca.picture.sheet"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local lists = require "dgca.support.lists"
local new_axis = require "dgca.picture.axis"
local palette = require "dgca.picture.palette"
local read_options = require "dgca.picture.options"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local gnuplot = { LEAST_WIDTH = 160, LEAST_HEIGHT = 120 }

-- The options of a scale of colours.
gnuplot.COLOURS = { "value_label", "value_range", "log_values" }

local LONGEST_TIC = 48 -- bytes; gnuplot would cut a longer label, even within a character
local FONT_SIZE = 13
local NARROWEST_PLOT = 380 -- pixels, with its axis
local MOST_POINTS = 2000000
local MOST_LABELS, MOST_NUMBERS = 40, 20 -- on an axis of kinds; of more, up to a dozen are shown

---Every byte becomes an octal escape, which gnuplot reads only after it has looked for commands.
---@param line string
---@return string
function gnuplot.quote(line)
  return '"' .. line:gsub(".", function(byte) return ("\\%03o"):format(byte:byte()) end) .. '"'
end
local quote = gnuplot.quote

---@param colour string
---@param opacity? number
---@return string
function gnuplot.rgb(colour, opacity)
  if opacity then colour = ("#%02x%s"):format(math.floor(255 * (1 - opacity)), colour:sub(2)) end
  return "rgb " .. quote(colour)
end
local rgb = gnuplot.rgb
local INK, MUTED = rgb(palette.ink), rgb(palette.muted)

---A row for the style `boxxyerror`.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@return number[]
function gnuplot.rectangle(left, right, bottom, top)
  return { (left + right) / 2, top, left, right, bottom, top }
end

---@class dgca.Chart: dgca.Sheet
---@field width number Before it is enlarged.
---@field height number
---@field x dgca.Axis
---@field y dgca.Axis
---@field cb dgca.Axis The axis of colours.
---@field program string[] Its settings and blocks of data.
---@field layers string[]
---@field points integer
---@field legend_width? number Nil while no layer has a name.
---@field key? string Where the legend goes.
---@field beside? number The width of a legend beside the plot.
local Chart = setmetatable({}, Sheet)
Chart.__index = Chart

local FORMATS = { "svg", "png", "pdf", "txt" }
local COMMON = { "x_label", "y_label", "log_x", "log_y", "x_range", "y_range", "guides" }

---@param path any
---@param given any The user's options.
---@param keys string[] Those that this kind of chart adds.
---@param defaults? table
---@return dgca.Chart
function gnuplot.chart(path, given, keys, defaults)
  local chart = Chart:open(path, given, lists.append(keys, COMMON), FORMATS, FONT_SIZE)
  local options, in_text = types.fill(chart.options, defaults or {}), chart.format == "txt"
  local function size(key, least, usual)
    return check.integer(options[key] or usual, key, least, 5000) / chart.zoom
  end
  chart.width = in_text and size("width", 20, 79) or size("width", gnuplot.LEAST_WIDTH, 640)
  chart.height = in_text and size("height", 8, 24) or size("height", gnuplot.LEAST_HEIGHT, 400)
  chart.x, chart.y = new_axis(options, "log_x", "x_range"), new_axis(options, "log_y", "y_range")
  chart.cb = new_axis(options, "log_values", "value_range")
  chart.program, chart.layers, chart.points = {}, {}, 0
  return chart
end

---@param format string
---@param ... any
function Chart:set(format, ...) table.insert(self.program, "set " .. format:format(...)) end

---@param count integer
function Chart:reserve(count)
  self.points = self.points + count
  if self.points > MOST_POINTS then check.fail("a chart holds at most %d points", MOST_POINTS) end
end

---Adds a layer from its lines of numbers.
---@param lines string[]
---@param how string What follows the data in gnuplot's `plot`.
---@param name? string
function Chart:block(lines, how, name)
  local block, title = "$d" .. #self.layers + 1, "notitle"
  if name and self.options.legend ~= false then
    title = "title " .. quote(name)
    self.legend_width = math.max(self.legend_width or 0, text.width(name, 14) + 50)
  end
  table.insert(self.program, ("%s << END\n%s\nEND"):format(block, table.concat(lines, "\n")))
  table.insert(self.layers, ("%s %s %s"):format(block, how, title))
end

-- The axis of each column that a style takes. Any other has x and y, and each may end in a colour.
local AXES = {
  filledcurves = { "x", "y", "y" },
  yerrorbars = { "x", "y", "y", "y" },
  boxxyerror = { "x", "y", "x", "x", "y", "y" },
}

---Adds a layer. A row with a value that its axis has no place for leaves a gap.
---@param columns (number|false)[][]
---@param style string What follows `with`.
---@param name? string
function Chart:layer(columns, style, name)
  self:reserve(#columns[1])
  local axes = lists.append({}, AXES[style:match "%a+"] or { "x", "y" }, { "cb" })
  local lines, row, using, any = {}, {}, lists.counting(#columns), false
  local format = (" %.15g"):rep(#columns)
  for i = 1, #columns[1] do
    local whole = true
    for c = 1, #columns do
      row[c] = columns[c][i]
      whole = whole and self[axes[c]]:include(row[c])
    end
    lines[i], any = whole and format:format(table.unpack(row)) or "", any or whole
  end
  if any then
    self:block(lines, ("using %s with %s"):format(table.concat(using, ":"), style), name)
  end
end

---The same from rows.
---@param rows (number|false)[][]
---@param style string
---@param name? string
function Chart:marks(rows, style, name)
  local function column(_, c)
    return lists.map(rows, function(row) return row[c] end)
  end
  if rows[1] then self:layer(lists.map(rows[1], column), style, name) end
end

---Makes an axis one of kinds, at 1, 2, 3, ...
---@param name "x"|"y"
---@param key string The option that holds their labels.
---@param usual any[] The labels without that.
function Chart:set_kinds(name, key, usual)
  local given = self.options[key]
  local labels = text.lines(given == nil and usual or given, key, #usual)
  local axis, places, shown = self[name], {}, {}
  if axis.log then check.fail("'log_%s' does not suit an axis of kinds", name) end
  if axis.range then check.fail("'%s_range' does not suit an axis of kinds", name) end
  local most = given == nil and math.type(usual[1]) and MOST_NUMBERS or MOST_LABELS
  local stride = #labels > most and math.ceil(text.round_interval(#labels / 12)) or 1
  for i = given and 1 or stride, #labels, stride do
    places[#places + 1], shown[#shown + 1] = i, labels[i]
  end
  local last = math.max(#labels, 1) + 0.5
  axis.range = name == "x" and { 0.5, last } or { last, 0.5 }
  axis.places, axis.labels = places, shown
  local is_crowded = text.widest(shown, FONT_SIZE) * #shown > self.width - 160
  if is_crowded and name == "x" and self.format ~= "txt" then
    self:set "xtics rotate by 40 right"
  end
end

---@param name "x"|"y"|"cb"
function Chart:set_axis(name)
  local axis = self[name]
  local places, labels = axis:tics(self.format == "txt")
  local tics = lists.map(places, function(place, i) -- gnuplot takes a tic's label for a format
    local label = text.shortened(labels[i], LONGEST_TIC):gsub("%%", "%%%%")
    return ("%s %.15g"):format(quote(label), place)
  end)
  local low, high = axis:extent()
  axis.range = { low, high }
  if axis.log then self:set("logscale %s", name) end
  self:set("%srange [%.15g:%.15g]", name, low, high)
  self:set("%stics out nomirror scale %s tc %s", name, axis.places and 0 or 0.5, INK)
  self:set("%stics ( %s )", name, tics[1] and table.concat(tics, " , ") or quote "" .. " 0")
  local label = self.options[name == "cb" and "value_label" or name .. "_label"]
  local offset = name == "cb" and 0.7 or 0 -- from its tics, in characters
  if label then self:set("%slabel %s offset %g tc %s", name, quote(label), offset, INK) end
end

---Sets x and y, which take in the guides: dashed lines across the chart, such as a threshold.
function Chart:set_axes()
  local guides = lists.map(self.options.guides or {}, function(given, i)
    local name = ("guides[%d]"):format(i)
    local guide = read_options(check.type(given, name, "table"), { "x", "y", "name" })
    if guide.x and guide.y then check.fail("'%s' takes 'x' or 'y', not both", name) end
    local axis = guide.x and "x" or "y"
    if self[axis]:include(check.number(guide[axis], name .. "." .. axis)) then return guide end
  end)
  self:set_axis "x"
  self:set_axis "y"
  for i, guide in ipairs(guides) do
    local xs = guide.x and { guide.x, guide.x } or self.x.range
    local ys = guide.y and { guide.y, guide.y } or self.y.range
    self:layer({ xs, ys }, ("lines dt %d lw 1.3 lc %s"):format((i - 1) % 4 + 2, INK), guide.name)
  end
end

function Chart:set_terminal()
  local width, height = self:pixels(self.width, self.height)
  local times, white = self:magnification(), "background " .. quote "#ffffff"
  local function set(format, ...) self:set("terminal %s noenhanced", format:format(...)) end
  local function set_cairo(size, font, line, point)
    local scales = "%s font %s fontscale %.4f linewidth %.4f pointscale %.4f %s"
    set(scales, size, quote "sans-serif,10", font * times, line * times, point * times, white)
  end
  self:set "encoding utf8"
  if self.format == "txt" then
    set("dumb nofeed size %.0f,%.0f", self.width, self.height)
  elseif self.format == "svg" then
    local font = quote("sans-serif," .. FONT_SIZE)
    set("svg size %.0f,%.0f font %s %s", self.width, self.height, font, white)
  elseif self.format == "png" then
    set_cairo(("pngcairo size %d,%d"):format(width, height), 1, 1, 1)
  else
    set_cairo(("pdfcairo size %.4f,%.4f"):format(width / 96, height / 96), 0.7, 1.5, 0.75)
  end
end

---The scale of colours, with the room for its labels that gnuplot does not leave.
function Chart:set_colours()
  local stops = lists.map(palette.ramp, function(colour, i) return i .. " " .. quote(colour) end)
  self:set("palette defined ( %s )", table.concat(stops, " , "))
  self.cb.padding = 0
  self:set_axis "cb"
  if self.beside or self.format == "txt" then return end
  local _, labels = self.cb:tics(false)
  local widest = lists.max(0, labels, function(label) return utf8.len(label) or 0 end)
  self:set("margins -1 , %d , -1 , -1", widest + (self.options.value_label and 3 or 0))
end

---The legend goes beside the chart, in room of its own; below it, if a scale of colours stands
---there or the width leaves too little.
function Chart:set_legend()
  if self.format ~= "txt" and not self.key then
    local width = math.min(math.ceil(self.legend_width), 500)
    if self.cb:has_values() or self.options.width and self.width - width < NARROWEST_PLOT then
      self.key = "below height 0.8"
    elseif not self.options.width then
      self.width = self.width - 60 + width
    end
    self.beside = not self.key and width or nil
  end
  self:set("key %s Left reverse samplen 2 tc %s", self.key or "outside right top", INK)
end

---gnuplot centres the title on the plot, so it must leave out what stands beside that.
---@return string[]
function Chart:title_lines()
  local room = self.format == "txt" and text.width("x", 14) * self.width
    or self.width - 40 - (self.beside or 0)
  return text.wrapped(self.options.title or "", room, 14)
end

function Chart:set_frame()
  self:set("border 3 front lc %s", MUTED)
  if self.format ~= "txt" and not self.y.places then
    self:set("grid ytics back lt 1 lw 0.7 lc %s", rgb(palette.faint))
  end
  self:set "pointintervalbox 0.02" -- no gap in an error bar; 0 would mean the default
  if self.options.title then
    local title = quote(table.concat(self:title_lines(), "\n"))
    self:set("title %s font %s tc %s", title, quote "sans-serif Bold", INK)
  end
end

---Gives gnuplot's SVG our size, title and font. It also leaves two things unescaped in text: `&#x`,
---and the `>` that XML forbids after `]]`.
---@param drawn string
---@return string
function Chart:mended(drawn)
  local size = ('width="%d" height="%d"'):format(self:pixels(self.width, self.height))
  drawn =
    drawn:gsub('width="%d+" height="%d+"', size, 1):gsub("&#x", "&amp;#x"):gsub("%]%]>", "]]&gt;")
  drawn = drawn
    :gsub("<title>[^<]*</title>", "")
    :gsub("<desc>[^<]*</desc>", function() return self:description() end, 1)
  drawn =
    drawn:gsub("<image ", '<image style="image-rendering:optimizeSpeed;image-rendering:pixelated" ')
  return (drawn:gsub('font%-family="sans%-serif"', 'font-family="Helvetica, Arial, sans-serif"'))
end

function Chart:finish()
  if #self.layers == 0 then
    self:set("label %s at screen 0.5,0.5 center tc %s", quote "no data", MUTED)
  end
  self:set_axes()
  if self.legend_width then self:set_legend() end
  if self.cb:has_values() then self:set_colours() end
  self:set_frame()
  self:set_terminal()
  local layers = self.layers[1] and table.concat(self.layers, " , ") or "NaN notitle"
  table.insert(self.program, ("plot %s\n"):format(layers))
  local drawn, missing = engine.gnuplot(table.concat(self.program, "\n"))
  if not drawn then return self:write(nil, missing) end
  if self.format == "svg" then drawn = self:mended(drawn) end
  if self.format == "txt" then drawn = drawn:gsub(" +\n", "\n") end
  self:write(drawn)
end

return gnuplot
