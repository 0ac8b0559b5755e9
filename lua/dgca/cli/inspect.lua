-- Values as the REPL shows them: readable, and never more than a screen.
local WIDTH, DEPTH, ITEMS, LINES, LONGEST = 100, 3, 30, 40, 200

local bars = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" }

---One bar for each number, or for the largest of each group where there are too many.
---@param numbers integer[]
---@return string
local function sparkline(numbers)
  local group, peaks, top = math.ceil(#numbers / 64), {}, 1
  for i, number in ipairs(numbers) do
    local bar = (i - 1) // group + 1
    peaks[bar], top = math.max(peaks[bar] or 0, number), math.max(top, number)
  end
  for bar, peak in ipairs(peaks) do
    peaks[bar] = peak == 0 and " " or bars[math.ceil(peak / top * #bars)]
  end
  return table.concat(peaks)
end

---@param text string
---@param longest integer In characters.
---@return string
local function clipped(text, longest)
  if (utf8.len(text) or #text) <= longest then return text end
  return text:sub(1, utf8.len(text) and utf8.offset(text, longest + 1) - 1 or longest) .. "…"
end

---@param text string
---@return string
local function quoted(text) return (("%q"):format(clipped(text, LONGEST)):gsub("\\\n", "\\n")) end

---Fills lines with a list's short items; gives others a line each.
---@param items string[]
---@param is_list boolean
---@return string
local function braces(items, is_list)
  local line = "{ " .. table.concat(items, ", ") .. " }"
  if #line <= WIDTH - 20 and not line:find "\n" then return line end
  local lines = {}
  for _, item in ipairs(items) do
    local last = lines[#lines]
    if is_list and last and #item < 24 and #last + #item < WIDTH - 10 and not last:find "\n" then
      lines[#lines] = last .. " " .. item .. ","
    else
      lines[#lines + 1] = item .. ","
    end
  end
  return "{\n  " .. table.concat(lines, "\n"):gsub("\n", "\n  ") .. "\n}"
end

---@param value any
---@param depth integer
---@return string
local function describe(value, depth)
  if type(value) == "string" then return quoted(value) end
  if type(value) == "function" then return "function" end
  if math.type(value) == "float" and value ~= math.floor(value) then
    return ("%.6g"):format(value)
  end
  local meta = getmetatable(value)
  if type(value) ~= "table" or type(meta) == "table" and meta.__tostring then
    return clipped(tostring(value):gsub("%s*\n%s*", " "), WIDTH - 20)
  end
  local items, count, is_list = {}, 0, true
  for key, item in pairs(value) do
    if depth == DEPTH then return "{…}" end
    count = count + 1
    is_list = is_list and key == count
    if count <= ITEMS then
      local label = type(key) == "string" and key:match "^[%a_][%w_]*$"
        or "[" .. describe(key, DEPTH) .. "]"
      items[count] = (is_list and "" or label .. " = ") .. describe(item, depth + 1)
    end
  end
  if count > ITEMS then items[#items + 1] = ("… %d more"):format(count - ITEMS) end
  return count == 0 and "{}" or braces(items, is_list)
end

---@param value any
---@param in_brief? boolean On one line, as an item of a table.
---@return string
return function(value, in_brief)
  if in_brief then
    local text = type(value) == "string" and value
      or describe(value, DEPTH - 1):gsub("%s*\n%s*", " ")
    return clipped(text, WIDTH - 20)
  end
  local meta = type(getmetatable(value)) == "table" and getmetatable(value) or {}
  if meta.__name == "dgca.Run" then return ("%s\n%s"):format(value, sparkline(value:sizes())) end
  if meta.__name == "dgca.Rule" and #tostring(value) > LONGEST then
    local start = clipped(tostring(value), 64)
    return ("%s (%d weights; print it for all)"):format(start, #value:weights())
  end
  if type(value) ~= "table" or meta.__tostring then return tostring(value) end
  for depth = 0, DEPTH - 2 do -- gives up detail until it fits
    local text = describe(value, depth)
    if select(2, text:gsub("\n", "")) <= LINES then return text end
  end
  return describe(value, DEPTH - 1)
end
