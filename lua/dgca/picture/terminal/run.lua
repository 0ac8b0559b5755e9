-- run:show: the space-time diagram as text.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local read_options = require "dgca.picture.options"
local spacetime = require "dgca.picture.spacetime"
local terminal = require "dgca.picture.terminal"
local RESET = terminal.RESET

---Two rows in one line of half blocks. A divider is a gap.
---@param upper integer[]
---@param lower integer[]
---@param codes table<integer, integer> By state.
---@return string
local function coloured_line(upper, lower, codes)
  local pieces, last = {}, ""
  for x = 1, math.max(#upper, #lower) do
    local top, bottom = codes[upper[x]], codes[lower[x]]
    local style, sign = RESET, " "
    if top and bottom then
      style, sign = ("\27[0;38;5;%d;48;5;%dm"):format(top, bottom), "▀"
    elseif top or bottom then
      style, sign = ("\27[0;38;5;%dm"):format(top or bottom), top and "▀" or "▄"
    end
    pieces[x] = (style ~= last and style or "") .. sign
    last = style
  end
  return table.concat(pieces) .. RESET
end

---@param row integer[]
---@return string
local function plain_line(row)
  local signs = {}
  for x, state in ipairs(row) do
    signs[x] = state == spacetime.DIVIDER and "|" or terminal.sign(state)
  end
  return table.concat(signs)
end

---@param run dgca.Run
---@param options? dgca.ShowOptions
return function(run, options)
  options = read_options(options, { "from", "to", "components", "colour", "width", "height" })
  local colour = terminal.has_colour(options)
  local rows_in_a_line = colour and 2 or 1
  local margin = #tostring(select(2, spacetime.steps(run, options)))
  local width = check.integer(options.width or 80, "width", 20, 10000)
  local height = check.integer(options.height or 150, "height", 1, 10000)
  local diagram = spacetime.diagram(run, options, width - margin - 1, height * rows_in_a_line)
  local rows, lines = diagram.rows, {}
  local codes = lists.union(colour and rows or {})
  for state in next, codes do
    codes[state] = state ~= spacetime.DIVIDER and terminal.code(state) or nil
  end
  for y = 1, #rows, rows_in_a_line do
    local cells = colour and coloured_line(rows[y], rows[y + 1] or {}, codes) or plain_line(rows[y])
    local step = diagram.from + (y - 1) * diagram.step_stride
    lines[#lines + 1] = ("%" .. margin .. "d %s"):format(step, cells)
  end
  lines[#lines + 1] = colour and terminal.legend(codes) or nil
  lines[#lines + 1] = diagram.note
  print(table.concat(lines, "\n"))
end
