-- The decoder of what workers send and checkpoints hold.
local codec = require "dgca.internal.codec"
local trial = require "trial"

return function(bytes)
  local value = trial.attempt(codec.unpack, bytes)
  local again = value ~= nil and trial.attempt(codec.pack, value)
  if again then codec.unpack(again) end
end
