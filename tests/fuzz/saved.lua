-- The decoder behind dgca.load, and through it the loader of every kind that can be saved.
local codec = require "dgca.internal.codec"
local trial = require "trial"

local function show(value)
  if type(value) == "table" and not getmetatable(value) then
    for _, item in next, value do
      show(item)
    end
  else
    local _ = tostring(value)
  end
end

return function(text)
  local value = trial.attempt(codec.decode, text)
  if value == nil then return end
  show(value)
  local again = trial.attempt(codec.encode, value)
  if again then codec.decode(again) end
end
