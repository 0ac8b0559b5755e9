-- Tasks: patterns and labels from lists, from a CSV file, or from a truth table.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.grammar"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"

local tasks = {}

local KEYS = {
  "csv",
  "patterns",
  "labels",
  "inputs",
  "outputs",
  "sequence",
  "epochs",
  "max_size",
  "depth",
  "cycles",
  "tolerance",
}

---A column of nothing but 0, 1, false and true is a bit, and one of lists is a vector.
---@param rows any[]
---@return string[]
local function column_types(rows)
  local types = {}
  for column, first in ipairs(type(rows[1]) == "table" and rows[1] or { rows[1] or 0 }) do
    types[column] = type(first) == "table" and ("real[%d]"):format(#first) or "bit"
    for _, row in ipairs(rows) do
      if types[column] ~= "bit" then break end
      local value = type(row) == "table" and row[column] or row
      if type(value) == "number" and value ~= 0 and value ~= 1 then types[column] = "real" end
    end
  end
  return types
end

---Where a label is among all the columns. The reader also finds a name in another case or in a
---comment, so failing an exact name it is the last column with the label's numbers.
---@param rows number[][]
---@param header? string[]
---@param label string|integer
---@param values number[]
---@return integer
local function label_column(rows, header, label, values)
  if type(label) == "number" then return label end
  for column, name in ipairs(header or {}) do
    if name == label then return column end
  end
  for column = #(rows[1] or {}), 1, -1 do
    local same = #rows == #values
    for i, row in ipairs(rows) do
      same = same and row[column] == values[i]
    end
    if same then return column end
  end
  return check.fail("cannot tell which columns are not '%s': give 'patterns'", label) --[[@as integer]]
end

---Patterns have no order, so an empty row between them shifts nothing.
---@param path string
---@param columns? (string|integer)[]
local function read_patterns(path, columns)
  return dgca.csv.numbers(path, { columns = columns, skip_empty = true })
end

---By default the last column is the label, and whatever is not a label is the pattern.
---@param options table Its lists of columns become lists of rows.
local function read_file(options)
  local path, patterns, labels = options.csv, options.patterns, options.labels
  check.type(path, "csv", "string")
  if patterns and labels then
    local columns = lists.append({}, check.list(patterns, "patterns"), check.list(labels, "labels"))
    options.patterns, options.labels = read_patterns(path, columns), {}
    for i, row in ipairs(options.patterns) do
      options.labels[i] = table.move(row, #patterns + 1, #columns, 1, {})
      table.move({}, 1, #labels, #patterns + 1, row)
    end
    return
  end
  if patterns then check.fail "with 'csv', 'patterns' needs 'labels' too" end
  local rows, header = read_patterns(path)
  local width = #(rows[1] or {})
  local left_out = { header ~= nil and header[1] == "" } -- the index from pandas, or R's row names
  options.patterns, options.labels =
    {}, labels and read_patterns(path, check.list(labels, "labels")) or {}
  for place, label in ipairs(labels or { width }) do
    local values = lists.map(options.labels, function(row) return row[place] end)
    left_out[label_column(rows, header, label, values)] = true
  end
  for i, row in ipairs(rows) do
    local pattern = {}
    for column = 1, width do
      if not left_out[column] then pattern[#pattern + 1] = row[column] end
    end
    options.patterns[i], options.labels[i] = pattern, options.labels[i] or row[width]
  end
end

---@param given? dgca.GrammarTaskOptions
---@return dgca.GrammarTask
function tasks.new(given)
  local options = read_options(given, KEYS)
  if options.csv ~= nil then read_file(options) end
  options.csv = nil
  for ports, rows in dgca.pairs { inputs = "patterns", outputs = "labels" } do
    if options[ports] == nil then options[ports] = column_types(check.list(options[rows], rows)) end
  end
  return engine.new_grammar_task(options)
end

---@param options { rng: any }
---@return dgca.Rng
function tasks.rng(options)
  return options.rng == nil and dgca.rng() or check.type(options.rng, "rng", "dgca.Rng")
end

---@param task dgca.GrammarTask
---@param share any
---@param given any
---@return dgca.GrammarTask, dgca.GrammarTask
function tasks.split(task, share, given)
  local options = check.type(task, "task", "dgca.GrammarTask"):options()
  local patterns, labels, length = options.patterns, options.labels, options.sequence
  local count = #task // length
  local first = math.floor(check.number(share, "share", 0, 1) * count + 0.5)
  if first == 0 or first == count then
    check.fail("a 'share' of %g leaves one of the two tasks with no patterns", share)
  end
  local order = tasks.rng(check.options(given, { "rng" })):sample(lists.counting(count), count)
  local function dealt(from, to)
    options.patterns, options.labels = {}, {}
    for i = from, to do
      local start, last = (order[i] - 1) * length + 1, order[i] * length
      lists.append(options.patterns, lists.copy(patterns, start, last))
      lists.append(options.labels, lists.copy(labels, start, last))
    end
    return engine.new_grammar_task(options)
  end
  return dealt(1, first), dealt(first + 1, count)
end

---Every pattern of `count` bits, with the first changing fastest.
---@param count integer
---@param label_of fun(row: integer): integer From the pattern as a binary number.
---@return dgca.GrammarTask
local function truth_table(count, label_of)
  local half, parts = count // 2, { {}, {} }
  for side, width in ipairs { half, count - half } do -- patterns share their halves
    for value = 0, (1 << width) - 1 do
      local bits = {}
      for i = 1, width do
        bits[i] = value >> i - 1 & 1
      end
      parts[side][value] = bits
    end
  end
  local patterns, labels = {}, {}
  for row = 0, (1 << count) - 1 do
    patterns[row + 1] = { parts[1][row % (1 << half)], parts[2][row >> half] }
    labels[row + 1] = label_of(row)
  end
  return engine.new_grammar_task { inputs = count, patterns = patterns, labels = labels }
end

---@param inputs any
---@return dgca.GrammarTask
function tasks.parity(inputs)
  return truth_table(check.integer(inputs, "inputs", 1, 20), function(row)
    for shift = 4, 0, -1 do
      row = row ~ row >> (1 << shift)
    end
    return row & 1
  end)
end

---@param inputs any
---@return dgca.GrammarTask
function tasks.multiplexer(inputs)
  local address = ({ [3] = 1, [6] = 2, [11] = 3, [20] = 4 })[check.integer(inputs, "inputs")]
  if not address then check.fail("'inputs' must be 3, 6, 11 or 20, got %d", inputs) end
  return truth_table(
    address + (1 << address),
    function(row) return row >> address + row % (1 << address) & 1 end
  )
end

return tasks
