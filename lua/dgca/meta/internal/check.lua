---@meta dgca.internal.check

---Each check takes a value and its name, and returns the value or raises at the user's line.
---@class dgca.internal.check
local check = {}

---Whether an error is Ctrl-C, which whatever catches errors must pass on.
---@param problem any
---@return boolean
function check.is_interrupt(problem) end

---@param value any
---@param name string
---@param low? integer
---@param high? integer
---@return integer
function check.integer(value, name, low, high) end

---@param value any
---@param name string
---@param low? number
---@param high? number
---@return number
function check.number(value, name, low, high) end

---@param value any
---@param name string
---@param choices string[]
---@return any
function check.choice(value, name, choices) end

---@param value any
---@param name string
---@param length? integer
---@return any[]
function check.list(value, name, length) end

---@param value any
---@param name string
---@return string[]
function check.strings(value, name) end

---@param value any
---@param name string
---@param type string A Lua type, or a `__name` such as "dgca.Graph".
---@return any
function check.type(value, name, type) end

---Nil becomes an empty table.
---@param options any
---@param keys string[]
---@return table
function check.options(options, keys) end

---@param message string
---@param ... any Fill it in, as for `string.format`.
---@return any nothing It never returns, so it may end an `or`.
function check.fail(message, ...) end

---A caught error's text, without its position. Ctrl-C is raised again.
---@param problem any
---@return string
function check.reason(problem) end

---@param value any
---@return string
function check.describe(value) end

---@param given string
---@param names string[]
---@return string
function check.suggest(given, names) end

return check
