-- dgca.rule.read: a rule from weight matrices saved as text.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---@class dgca.SavedLayer
---@field path string
---@field rows number[][] One for each input, then the bias.
---@field has_bias? boolean Whether that came from a file of its own.

---@param matrix number[][]
---@return number[][]
local function transpose(matrix)
  return lists.map(matrix[1], function(_, column)
    return lists.map(matrix, function(row) return row[column] end)
  end)
end

---NumPy saves a vector as a column, and a matrix of one row as a row.
---@param matrix number[][]
---@param layer dgca.SavedLayer?
---@return number[]?
local function as_bias(matrix, layer)
  if not layer or layer.has_bias then return nil end
  if #matrix[1] == 1 then matrix = transpose(matrix) end
  if #matrix == 1 and #matrix[1] == #layer.rows[1] then return matrix[1] end
end

---@param paths any
---@param name string
---@param options table
---@return dgca.SavedLayer[]
local function read_network(paths, name, options)
  if type(paths) == "string" then paths = { paths } end
  if type(paths) ~= "table" or paths[1] == nil then
    check.fail("'%s' must be a path or a list of paths, got %s", name, check.describe(paths))
  end
  local layers, format = {}, { header = options.header, index = false, skip_empty = true }
  for _, path in ipairs(check.list(paths, name)) do
    local matrix, last = dgca.csv.numbers(path, format), layers[#layers]
    if #matrix == 0 then check.fail("cannot read '%s': it holds no numbers", path) end
    local bias = as_bias(matrix, last)
    if bias then
      last.rows[#last.rows + 1], last.has_bias = bias, true
    else
      layers[#layers + 1] =
        { path = path, rows = options.transposed and transpose(matrix) or matrix }
    end
  end
  return layers
end

---@param layers dgca.SavedLayer[]
---@return integer[]
local function hidden_widths(layers)
  return lists.map(lists.copy(layers, 1, #layers - 1), function(layer) return #layer.rows[1] end)
end

---Any rule of the shape that the matrices and the options describe.
---@param state dgca.SavedLayer[]
---@param action dgca.SavedLayer[]
---@param options table
---@return dgca.Rule
local function rule_of_shape(state, action, options)
  local shape = { rng = dgca.rng(0), states = #state[#state].rows[1] }
  if options.model == "v1" then
    if #state > 1 then check.fail "a v1 rule has one matrix, and perhaps its bias" end
    shape.states = math.max(shape.states - 2, 1) -- the other outputs are remove and divide
  else
    shape.hidden = { state = hidden_widths(state), action = hidden_widths(action) }
  end
  for key, value in next, options do
    if key ~= "transposed" and key ~= "header" then shape[key] = value end
  end
  return dgca.rule(shape)
end

---@param saved dgca.SavedLayer
---@param wanted { rows: integer, columns: integer }
---@param states integer
local function check_size(saved, wanted, states)
  local rows, columns = #saved.rows, #saved.rows[1]
  if rows == wanted.rows and columns == wanted.columns then return end
  local lacks_bias = rows + 1 == wanted.rows and columns == wanted.columns
  local hint = lacks_bias and "list its bias file after it"
    or "check 'features', 'inputs' and 'transposed'"
  local message = "'%s' gives %d rows of %d numbers, but a rule of %d states needs %d rows of %d, "
    .. "the bias last; %s"
  check.fail(message, saved.path, rows, columns, states, wanted.rows, wanted.columns, hint)
end

local keys =
  { "model", "features", "normalise", "timing", "inputs", "new_state", "transposed", "header" }

---@param files table
---@param options table?
---@return dgca.Rule
return function(files, options)
  options = check.options(options, keys)
  if options.transposed ~= nil then check.type(options.transposed, "transposed", "boolean") end
  if type(files) == "string" and files:lower():find "%.json$" then
    check.fail("'%s' is JSON, not a matrix; dgca.load reads a rule that dgca.save wrote", files)
  end
  local is_v1 = options.model == "v1"
  check.options(check.type(files, "files", "table"), is_v1 and { "state" } or { "state", "action" })
  local state = read_network(files.state, "state", options)
  local action = is_v1 and {} or read_network(files.action, "action", options)
  local rule, weights = rule_of_shape(state, action, options), {}
  for index, layer in ipairs(rule:layers()) do
    local saved = state[index] or action[index - #state]
    check_size(saved, layer, rule.states)
    for _, row in ipairs(saved.rows) do
      lists.append(weights, row)
    end
  end
  return rule:with_weights(weights)
end
