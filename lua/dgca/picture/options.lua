-- The options of a picture. One that holds text, a switch or a list is checked here, by its name.
local check = require "dgca.internal.check"
local text = require "dgca.picture.text"

local checks = {}

---@param keys string
---@param how fun(value: any, key: string): any
local function checked_by(keys, how)
  for key in keys:gmatch "%S+" do
    checks[key] = how
  end
end

checked_by(
  "title caption x_label y_label value_label blank_label interval_label text problem",
  text.line
)
checked_by("state_names x_labels y_labels names fields", text.lines)
checked_by("guides highlight objectives axes sizes", check.list)
checked_by(
  "legend log_x log_y log_values stacked numbers components final graphs edges",
  function(value, key) return check.type(value, key, "boolean") end
)

-- These take false in some pictures, which check them.
checked_by("labels colour", function(value) return value end)

---A copy of the options, over the defaults.
---@param given any
---@param keys string[]
---@param defaults? table Gains the options.
---@return table
return function(given, keys, defaults)
  local options = defaults or {}
  given = check.options(given, keys)
  for _, key in ipairs(keys) do
    local value = given[key]
    if checks[key] and value ~= nil then
      options[key] = checks[key](value, key)
    elseif value == false then
      check.fail("'%s' cannot be false: leave it out for the default", key)
    elseif value then
      options[key] = value
    end
  end
  return options
end
