---@meta _
-- Whole copies of the interpreter.

---@class dgca.internal
---@field seed_folder? string In a copy, the results folder of its seed.
local internal = require "dgca.internal"

---@param log string The file for all that the copy prints.
---@return integer pid 0 in the copy.
function internal.fork(log) end

---Waits for any copy to end.
---@return integer pid
---@return integer status As a shell would give it.
function internal.wait() end
