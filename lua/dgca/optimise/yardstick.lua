-- What a search's scores were measured with: the fitness function, all that it can reach, and what it has
-- read from outside. When the script changes any of that, the old scores cannot be compared with new ones.
--
-- It is noted when the function has had its turn, so a counter or a memo of its own is no change.
local files = require "dgca.parallel.files"
local engine = require "dgca.internal.parallel"
local scope = require "dgca.internal.scope"
local pure = require "dgca.parallel.pure"

---The part that a search saves.
---@class dgca.YardstickNote
---@field digest? integer Of the reach. Nil if another process could not match it.
---@field inputs { kind: dgca.InputKind, name: string, digest: integer? }[]

---For the rest, by a search's log. A search may leave an item as a copy, so these hold only within one.
---@type table<dgca.SearchLog, { digest: integer, item: integer? }>
local unsaved = setmetatable({}, { __mode = "k" })

---@class dgca.Yardstick
---@field search dgca.Search
---@field log dgca.SearchLog
---@field fitness function
---@field read table<string, dgca.Input> By kind and name.
---@field reach? dgca.internal.Reach
---@field is_scripts_turn boolean
local Yardstick = {}
Yardstick.__index = Yardstick

---@param search dgca.Search
---@param log dgca.SearchLog
---@param fitness function
---@return dgca.Yardstick
function Yardstick.new(search, log, fitness)
  local read = {}
  for _, input in ipairs(log.yardstick and log.yardstick.inputs or {}) do
    read[input.kind .. input.name] = input
  end
  return setmetatable(
    { search = search, log = log, fitness = fitness, read = read, is_scripts_turn = true },
    Yardstick
  )
end

---@return integer digest, boolean is_portable
function Yardstick:digest()
  if not self.reach or self.reach:changed() then
    self.reach = engine.reach({ self.fitness }, 1, 1, "the function", nil, self.search)
  end
  local digest, addresses, _, is_unordered = self.reach:summary()
  return digest + addresses, addresses == 0 and not is_unordered
end

---The script's turn is over. Returns whether the old scores still hold.
---@return boolean
function Yardstick:resume()
  self.is_scripts_turn, files.readers[self.read] = false, true
  local note, exact = self.log.yardstick, unsaved[self.log]
  if not note then return true end -- any scores were told, or saved by an earlier release
  local digest = note.digest or exact and exact.item == scope.in_item() and exact.digest
  local holds = digest == self:digest()
  for _, input in ipairs(note.inputs) do
    holds = holds and input.digest == files.digest(input.kind, input.name)
  end
  for key in next, holds and {} or self.read do
    self.read[key] = nil
  end
  return holds
end

---The script is about to have its turn.
function Yardstick:pause()
  if self.is_scripts_turn then return end
  self.is_scripts_turn, files.readers[self.read] = true, nil
  local digest, is_portable = self:digest()
  for _, path in ipairs(pure.files_in(self.reach)) do
    self.read["file" .. path] = { kind = "file", name = path }
  end
  local note = { digest = is_portable and digest or nil, inputs = {} }
  for _, input in require("dgca").pairs(self.read) do
    local kind, name = input.kind, input.name
    table.insert(note.inputs, { kind = kind, name = name, digest = files.digest(kind, name) })
  end
  self.log.yardstick = note
  unsaved[self.log] = not is_portable and { digest = digest, item = scope.in_item() } or nil
end

Yardstick.__close = Yardstick.pause

return Yardstick
