-- What a search's scores were measured with: the fitness function, all that it can reach, and what it has
-- read from outside. When the script changes any of that, the old scores cannot be compared with new ones.
--
-- It is noted when the function has had its turn, so a counter or a memo of its own is no change.
local advice = require "dgca.parallel.advice"
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local engine = require "dgca.internal.parallel"
local scope = require "dgca.internal.scope"
local pure = require "dgca.parallel.pure"

local LARGE = 10000 -- fields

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
---@field is_ignored? boolean Old scores are kept whatever changes.
local Yardstick = {}
Yardstick.__index = Yardstick

---@param search dgca.Search
---@param log dgca.SearchLog
---@param fitness function
---@param is_ignored? boolean
---@return dgca.Yardstick
function Yardstick.new(search, log, fitness, is_ignored)
  local read = {}
  for _, input in ipairs(log.yardstick and log.yardstick.inputs or {}) do
    read[input.kind .. input.name] = input
  end
  return setmetatable({
    search = search,
    log = log,
    fitness = fitness,
    read = read,
    is_scripts_turn = true,
    is_ignored = is_ignored,
  }, Yardstick)
end

local looking = setmetatable({}, { __mode = "k" }) ---@type table<dgca.SearchLog, number> Seconds.

---@return integer digest, boolean is_portable
function Yardstick:digest()
  local start = dgca.clock()
  if not self.reach or self.reach:changed() then
    self.reach = engine.reach({ self.fitness }, 1, 1, "the function", nil, self.search)
  end
  local digest, addresses, size, is_unordered = self.reach:summary()
  looking[self.log] = (looking[self.log] or 0) + dgca.clock() - start
  if size > LARGE and looking[self.log] > 1 then
    local name, closure = self.reach:bulk()
    advice.say_once(
      self.fitness,
      "the %d values that the function at %s reaches, most through %s, have taken a second to check for changes. Pass rescore = false if they have none.",
      size,
      require("dgca.parallel.code").variable(name or "its globals", closure)
    )
  end
  return digest + addresses, addresses == 0 and not is_unordered
end

---Whether the function, and what it reads, are as they were noted.
---@return boolean
function Yardstick:matches()
  local note, exact = self.log.yardstick, unsaved[self.log]
  if not note then return false end
  for _, input in ipairs(note.inputs) do
    if input.digest ~= files.digest(input.kind, input.name) then return false end
  end
  local digest = note.digest or exact and exact.item == scope.in_item() and exact.digest
  return digest == self:digest()
end

---The script's turn is over. Returns whether the old scores still hold.
---@return boolean
function Yardstick:resume()
  self.is_scripts_turn = false
  if self.is_ignored then return true end
  files.readers[self.read] = true
  local holds = not self.log.yardstick or self:matches() -- without one, any scores were told
  for key in next, holds and {} or self.read do
    self.read[key] = nil
  end
  return holds
end

---The script is about to have its turn.
function Yardstick:pause()
  if self.is_scripts_turn then return end
  self.is_scripts_turn, files.readers[self.read] = true, nil
  if self.is_ignored then
    self.log.yardstick, unsaved[self.log] = { inputs = {} }, nil
    return
  end
  local digest, is_portable = self:digest()
  for _, path in ipairs(pure.files_in(self.reach)) do
    self.read["file" .. path] = { kind = "file", name = path }
  end
  local note = { digest = is_portable and digest or nil, inputs = {} }
  for _, input in dgca.pairs(self.read) do
    local kind, name = input.kind, input.name
    local contents = files.digest(kind, name)
    if files.temporary[name] and contents == 0 then
      self.read[kind .. name] = nil -- the function's own scratch
    else
      table.insert(note.inputs, { kind = kind, name = name, digest = contents })
    end
  end
  self.log.yardstick = note
  unsaved[self.log] = not is_portable and { digest = digest, item = scope.in_item() } or nil
end

Yardstick.__close = Yardstick.pause

return Yardstick
