---@meta dgca.internal.replicate

---Whole copies of the interpreter.
---@class dgca.internal.replicate
local replicate = {}

---@param log string The file for all that the copy prints.
---@return integer pid 0 in the copy.
function replicate.fork(log) end

---Waits for any copy to end.
---@return integer pid
---@return integer status As a shell would give it.
function replicate.wait() end

return replicate
