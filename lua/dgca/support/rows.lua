-- What is shown of rows, on a terminal, in a notebook and in a report.
local lists = require "dgca.support.lists"

local MOST_ROWS, MOST_COLUMNS = 60, 40

local rows = {}

---By a sweep's row, the columns that tell it from the others. Beside it, so that it stays plain data.
---@type table<table, string[]>
rows.keys = setmetatable({}, { __mode = "k" })

---@param value any
---@return string
function rows.cell(value)
  if value == nil then return "" end
  if value ~= value then return "NaN" end
  if math.type(value) ~= "float" then return (tostring(value):gsub("%c", " ")) end
  if value > 0.9999 and value < 0.99999995 then return ("%.7g"):format(value) end -- a share that is not whole
  return (math.abs(value) >= 1e4 and math.abs(value) < 1e12 and "%.0f" or "%.4g"):format(value)
end

---@class dgca.internal.RowOptions
---@field columns? any[] Default: the keys, and then the rest by name.
---@field keys? string[] Default: the sweep's.
---@field most? integer A table of more rows keeps only its two ends.
---@field describe? fun(value: any): string Without it, columns of lists and rules are left out.

---@param list table[]
---@param options dgca.internal.RowOptions
---@return any[]
local function columns_of(list, options)
  local columns, seen = {}, {}
  for _, row in ipairs(list) do
    for name, value in next, row do
      local is_wide = type(value) == "table" or type(value) == "userdata"
      if options.describe or not is_wide then seen[name] = true end
    end
  end
  for _, key in ipairs(options.keys or rows.keys[list[1]] or {}) do
    if seen[key] then table.insert(columns, key) end
    seen[key] = nil
  end
  return lists.append(columns, lists.keys(seen))
end

---@param list table[] Each by column name, or a list.
---@param options dgca.internal.RowOptions
---@return string[][] lines The heading, and then the rows. Each has its row's number at 0.
---@return boolean[] is_numeric By column.
---@return string? extent The size of the whole, if some is left out.
function rows.shown(list, options)
  local columns, most = options.columns or columns_of(list, options), options.most or MOST_ROWS
  local lines, is_numeric, each_end = {}, {}, #list > most and most // 6 or #list
  local function add(number, row)
    local line = { [0] = tostring(number) }
    for c = 1, math.min(#columns, MOST_COLUMNS) do
      local value = row[columns[c]]
      if value == nil then value = row[c] end
      is_numeric[c] = is_numeric[c] or type(value) == "number"
      local is_described = options.describe and value ~= nil and type(value) ~= "number"
      line[c] = is_described and options.describe(value) or rows.cell(value)
    end
    lines[#lines + 1] = line
  end
  add("", columns)
  for r, row in ipairs(list) do
    if r <= each_end or r > #list - each_end then
      add(r, row)
    elseif r == each_end + 1 then
      add("…", setmetatable({}, { __index = function() return "…" end }))
    end
  end
  local is_cut = #list > most or #columns > MOST_COLUMNS
  return lines, is_numeric, is_cut and ("%d rows of %d columns"):format(#list, #columns) or nil
end

return rows
