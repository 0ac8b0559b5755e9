-- Users' text, made safe to show.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local text = {}

local LONGEST = 2000 -- bytes
local REPLACEMENT = "\u{FFFD}"

---@param character string A byte beyond ASCII, and those that continue it.
---@return string
local function readable(character)
  local code = utf8.len(character) == 1 and utf8.codepoint(character)
  if not code or code == 0xFFFE or code == 0xFFFF then return REPLACEMENT end
  return code < 0xA0 and " " or character
end

---The line, cut short between characters if it has more than `most` bytes.
---@param line string
---@param most integer
---@return string
function text.shortened(line, most)
  return #line <= most and line or line:sub(1, utf8.offset(line, 0, most - 2) - 1) .. "…"
end

---One line of valid UTF-8, with no character that XML forbids, from a string or a number.
---@param value any
---@param name string
---@return string
function text.line(value, name)
  if math.type(value) == "float" then return ("%.6g"):format(value) end
  if math.type(value) then return tostring(value) end
  local line = check.type(value, name, "string"):gsub("[\0-\31\127]", " ")
  return text.shortened(line:gsub("[\x80-\xFF][\x80-\xBF]*", readable), LONGEST)
end

---A number in few digits: three, or all of its whole part up to a million.
---@param value number
---@return string
function text.number(value)
  local size = math.abs(value + 0.0)
  return (size >= 100 and size < 1e6 and "%.0f" or "%.3g"):format(value)
end

---The least of ... 0.5, 1, 2, 5, 10, 20 ... that is at least `least`: the step between labels.
---@param least number
---@return number
function text.round_interval(least)
  local power = 10 ^ math.floor(math.log(least, 10))
  return power * (lists.find({ 1, 2, 5 }, function(times) return times * power >= least end) or 10)
end

---A list of lines, of a given length if `count` is.
---@param list any
---@param name string
---@param count? integer
---@return string[]
function text.lines(list, name, count)
  return lists.checked(check.list(list, name, count), name, text.line)
end

local entities = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---For SVG and HTML.
---@param line string
---@return string
function text.escape(line) return (line:gsub('[&<>"]', entities)) end

---About how wide a line is at a font size.
---@param line string
---@param size number
---@return number
function text.width(line, size) return 0.6 * size * utf8.len(line) end

---@param lines string[]
---@param size number Of the font.
---@return number width
function text.widest(lines, size)
  return lists.max(0, lines, function(line) return text.width(line, size) end)
end

---The line, broken between words to fit a width.
---@param line string
---@param width number
---@param size number Of the font.
---@return string[]
function text.wrapped(line, width, size)
  local lines = {}
  for gap, word in line:gmatch "( *)([^ ]+)" do
    local longer = lines[1] and lines[#lines] .. gap .. word
    local fits = longer and text.width(longer, size) <= width
    lines[#lines + (fits and 0 or 1)] = fits and longer or word
  end
  return lines
end

return text
