---@meta dgca.internal.scope

---Evaluating items, and where the script stands among them.
---@class dgca.internal.scope
local scope = {}

---Calls the batch's function on its items from `first`, until `last` or the time is up, and puts what
---it returns into `results` and `data` from 1.
---@param batch dgca.Batch
---@param first integer
---@param last integer
---@param seconds number
---@param results any[]
---@param data? any[]
---@return integer reached
---@return { [1]: any, [2]: string }? failure The error that that item raised, and its traceback.
function scope.evaluate(batch, first, last, seconds, results, data) end

---Inside `evaluate`, a number that stands for the item and those round it.
---@return integer?
function scope.in_item() end

---A number that stands for this point among the script's maps and searches, or among an item's.
---@return integer
function scope.next_place() end

function scope.restart_places() end

return scope
