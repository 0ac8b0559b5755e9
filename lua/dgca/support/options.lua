-- A table of options, read by a list that says what each may be.
local check = require "dgca.internal.check"

---A name, its check and that check's last arguments, as in `{ "steps", check.integer, 0, default = 9 }`.
---One that is `needed` is checked even if it is missing. A bare name is left for its user to check.
---@alias dgca.internal.Option string|{ [integer]: any, default?: any, needed?: true }

---@param given any
---@param known dgca.internal.Option[]
---@return table copy With the defaults filled in.
return function(given, known)
  local names, options = {}, {}
  for i, option in ipairs(known) do
    names[i] = type(option) == "table" and option[1] or option
  end
  given = check.options(given, names)
  for i, option in ipairs(known) do
    local name, value = names[i], given[names[i]]
    if type(option) == "table" then
      if value == nil then value = option.default end
      if value ~= nil or option.needed then
        value = option[2](value, name, table.unpack(option, 3))
      end
    end
    options[name] = value
  end
  return options
end
