-- The steps of dgca.task.series from a table: one series, in the order of its times.
local check = require "dgca.internal.check"
---@class dgca.internal.format
---@field read_cells fun(path: string, options: dgca.CsvOptions): integer[], boolean, table[], string[]? The places of `columns`; whether there is an index; whole rows, each with its `line`; the header.
local engine = require "dgca.internal.format"
local lists = require "dgca.support.lists"
local times = require "dgca.format.times"

local COMMA_HINT = '; for a decimal comma, give csv = { decimal = "," }'
local TIME_NAMES = "date datetime timestamp time t step year month week day hour"
local KINDS =
  { csv = "table", where = "table", sort = "boolean", gaps = "boolean", time_format = "string" }

---@param cell string|number
---@return string
local function text_of(cell) return type(cell) == "string" and cell or ("%.16g"):format(cell) end

---The first column of dates, with the time of day; or a year and its parts; or one named for time;
---or else an index that starts with a number.
---@param row table
---@param header string[]
---@param has_index boolean
---@return integer[]
local function find_time(row, header, has_index)
  local named = {}
  for column, name in ipairs(header) do
    local without_unit = name:lower():gsub("%s*[(%[].*", ""):gsub("_m?s$", "")
    if name ~= "T" then named[without_unit] = column end -- T is a temperature
  end
  for column, cell in ipairs(row) do
    if type(cell) == "string" and cell:find "%d[^:%d]" and times.readings(cell)[1] then
      local clock = named.time or named.hour
      if cell:find ":" or clock == column then return { column } end
      return { column, clock }
    end
  end
  if named.year and named.quarter and not (named.month or named.date) then
    return { named.year, named.quarter }
  end
  if named.year and named.month and not named.date then
    return { named.year, named.month, named.day, named.day and named.hour }
  end
  for name in TIME_NAMES:gmatch "%S+" do
    if named[name] and #row > 1 then return { named[name] } end
  end
  if has_index and tostring(row[1]):find "^%-?%d" then return { 1 } end
  return {}
end

---Reads the table, and gives the places of the columns that each option names.
---@param path string
---@param options dgca.SeriesOptions
---@return table<string, integer[]> places
---@return table[] rows Those that `where` keeps.
---@return string[] header
---@return boolean has_index
local function read(path, options)
  local format, columns, keys, wanted = { index = false }, {}, {}, {}
  for name, value in pairs(options.csv or {}) do
    if name == "columns" then
      check.fail "name the 'columns' in 'inputs' and 'targets', not in 'csv'"
    end
    format[name] = value
  end
  for column, value in pairs(options.where or {}) do
    columns[#columns + 1], keys[#keys + 1], wanted[#wanted + 1] = column, "where", value
  end
  for _, key in ipairs { "inputs", "targets", "time" } do
    local given = options[key]
    for _, column in ipairs(type(given) == "table" and given or { given or nil }) do
      columns[#columns + 1], keys[#keys + 1] = column, key
    end
  end
  format.columns = columns[1] and columns
  local found, has_index, rows, header = engine.read_cells(path, format)
  local places = { where = {}, inputs = {}, targets = {}, time = {} }
  for i, key in ipairs(keys) do
    table.insert(places[key], found[i])
  end
  for i, column in ipairs(places.where) do
    local values = lists.map(type(wanted[i]) == "table" and wanted[i] or { wanted[i] }, tostring)
    local kept = {}
    for _, value in ipairs(values) do
      kept[value:lower()], kept[tonumber(value) or value] = true, true
    end
    rows = lists.filter(rows, function(row)
      local cell = row[column] or ""
      return kept[type(cell) == "string" and cell:lower() or cell]
    end)
    if not rows[1] then
      check.fail("no row of '%s' has '%s' as its %s", path, values[1], columns[i])
    end
  end
  return places, rows, header or {}, has_index
end

---A row at which time turns just as the column changes, if each of its values has one block of rows.
---@param rows table[]
---@param ranks integer[] Each row's place in time.
---@param column integer
---@return table? row
local function start_of_stack(rows, ranks, column)
  local seen, blocks, start = {}, 0, nil
  for i, row in ipairs(rows) do
    local value = text_of(row[column])
    if i == 1 or value ~= text_of(rows[i - 1][column]) then
      if seen[value] or 2 * (blocks + 1) > #rows then return nil end
      seen[value], blocks = true, blocks + 1
      local turns = i > 2 and (ranks[i] < ranks[i - 1]) ~= (ranks[i - 1] < ranks[i - 2])
      if turns then start = start or row end
    end
  end
  return start
end

---Sorting would make one series of several whose times happen to differ.
---@param path string
---@param rows table[]
---@param order integer[]
---@param header string[]
---@param is_used table<integer, boolean> By column.
local function refuse_stacks(path, rows, order, header, is_used)
  local ranks = {}
  for rank, row in ipairs(order) do
    ranks[row] = rank
  end
  for column in ipairs(rows[1]) do
    local row = not is_used[column] and start_of_stack(rows, ranks, column)
    if row then
      local text = "cannot read '%s': line %d: time turns back where column '%s' becomes '%s'; pick "
        .. "one series with where = { column = value }, or list the values there if they are one"
      check.fail(text, path, row.line, header[column] or column, text_of(row[column]))
    end
  end
end

---@param path string
---@param rows table[]
---@param columns integer[]
---@param header string[]
---@param options dgca.SeriesOptions
---@return integer[]
local function order_of(path, rows, columns, header, options)
  local texts, parts = {}, {}
  for i, row in ipairs(rows) do
    for k, column in ipairs(columns) do
      parts[k] = text_of(row[column] or "")
      if k > 1 and (header[column] or ""):lower() == "quarter" then
        parts[k] = parts[k]:gsub("^%d$", "Q%0")
      end
    end
    texts[i] = table.concat(parts, " ")
  end
  local order, fault = times.order(texts, options)
  if fault then
    local text =
      "cannot read '%s': line %d: '%s' %s (if column %d is not the time, give time = another, or false)"
    check.fail(text, path, rows[fault.row].line, texts[fault.row], fault.cause, columns[1])
  end
  return order --[[@as integer[] ]]
end

---@param path string
---@param rows table[]
---@param columns integer[]
---@param header string[]
---@return number[][]
local function numbers_of(path, rows, columns, header)
  local signal = {}
  for step, row in ipairs(rows) do
    signal[step] = {}
    for i, column in ipairs(columns) do
      local cell = row[column] or ""
      if type(cell) == "string" or cell - cell ~= 0 then
        local text =
          "cannot read '%s': line %d: column '%s' holds '%s', which is not a finite number%s"
        local hint = text_of(cell):find "," and COMMA_HINT or ""
        local name, shown = header[column] or column, cell ~= cell and "NaN" or cell
        check.fail(text, path, row.line, name, shown, hint)
      end
      signal[step][i] = cell
    end
  end
  return signal
end

---@param path string
---@param options dgca.SeriesOptions
---@return number[][] inputs
---@return number[][] targets
return function(path, options)
  for key, kind in pairs(KINDS) do
    if options[key] ~= nil then check.type(options[key], key, kind) end
  end
  local places, rows, header, has_index = read(path, options)
  if not rows[1] then check.fail("cannot read '%s': it holds no numbers", path) end
  local time = places.time
  if options.time == nil then time = find_time(rows[1], header, has_index) end
  local is_used = { has_index }
  for _, column in ipairs(lists.append({}, time, places.where, places.inputs, places.targets)) do
    is_used[column] = true
  end
  local others = lists.filter(lists.counting(#rows[1]), function(i) return not is_used[i] end)
  if options.inputs == nil and options.targets == nil and #others == 1 then
    places.inputs, is_used[others[1]] = others, true
  end
  if time[1] then
    local order = order_of(path, rows, time, header, options)
    if options.sort then refuse_stacks(path, rows, order, header, is_used) end
    rows = lists.map(order, function(row) return rows[row] end)
  elseif options.sort or options.time_format then
    check.fail("'%s' shows no column of times; give 'time'", path)
  end
  if options.inputs == nil and not places.inputs[1] then
    local text =
      "name the 'inputs' columns of '%s': another may hold the answer, or count the steps"
    check.fail(text, path)
  end
  return numbers_of(path, rows, places.inputs, header),
    numbers_of(path, rows, places.targets, header)
end
