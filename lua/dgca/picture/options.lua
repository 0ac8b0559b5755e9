-- The options of a picture. One that holds text, a switch or a list is checked here, by its name.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"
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
  "title caption name x_label y_label value_label blank_label interval_label text problem",
  text.line
)
checked_by("state_names x_labels y_labels names fields", text.lines)
checked_by("guides highlight objectives axes sizes x_range y_range value_range", check.list)
checked_by(
  "legend log_x log_y log_values stacked numbers components final graphs edges colour",
  function(value, key) return check.type(value, key, "boolean") end
)
checked_by("labels", function(value) return value end) -- some pictures take false, and each checks them

local function not_false(value, key)
  return value or check.fail("'%s' cannot be false: leave it out for the default", key)
end

---@param given any
---@param keys string[]
---@return table copy
return function(given, keys)
  local known = lists.map(keys, function(key) return { key, checks[key] or not_false } end)
  return read_options(given, known)
end
