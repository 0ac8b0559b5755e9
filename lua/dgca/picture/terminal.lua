-- What the pictures made of characters share.
local disk = require "dgca.internal.disk"
local palette = require "dgca.picture.palette"

local terminal = { RESET = "\27[0m" }

local SIGNS, SWATCH = "123456789abcdefghijklmnopqrstuvwxyz", "\27[38;5;%dm██%s %d"

---@param options table
---@return boolean
function terminal.has_colour(options)
  if options.colour ~= nil then return options.colour end
  return disk.is_terminal "stdout" and (os.getenv "NO_COLOR" or "") == ""
end

---A state's colour: the nearest of the 256 that nearly every terminal has.
---@param state integer
---@return integer
function terminal.code(state)
  local code = 0
  for _, channel in ipairs { palette.channels(palette.kind(state)) } do
    code = 6 * code + (channel < 48 and 0 or math.max(1, (channel - 35) // 40))
  end
  return 16 + code
end

---A state in one character.
---@param state integer
---@return string
function terminal.sign(state) return state > #SIGNS and "#" or SIGNS:sub(state, state) end

---@param present table<integer, any> By state.
---@return string
function terminal.legend(present)
  local legend = { "state" }
  for state in require("dgca").pairs(present) do
    legend[#legend + 1] = SWATCH:format(terminal.code(state), terminal.RESET, state)
  end
  return table.concat(legend, "  ")
end

return terminal
