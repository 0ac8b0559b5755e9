---@meta dgca.internal.codec

---Values as text, and as bytes for another process.
---@class dgca.internal.codec
local codec = {}

---The text that dgca.save would write.
---@param value any
---@return string
function codec.encode(value) end

---@param text string
---@return any
function codec.decode(text) end

---@param value any
---@param limit? number In bytes.
---@param reach? dgca.internal.Reach What it has is packed as a number.
---@param in_order? boolean Gives the same bytes in every process, more slowly.
---@return string bytes Nil if they would be over the limit.
function codec.pack(value, limit, reach, in_order) end

---@param bytes string
---@param reach? dgca.internal.Reach With the same digest as the one that they were packed with.
---@param start? integer
---@return any
function codec.unpack(bytes, reach, start) end

---@param text string
---@return integer
function codec.text_digest(text) end

---As `encode`, with no envelope.
---@param value any
---@return string
function codec.to_json(value) end

---@param text string
---@return any value, string? flaw
function codec.from_json(text) end

return codec
