-- The journal of an experiment: records of work, found again by what determines them; remembered values,
-- found by their place; and notes for the next resume.
local files = require "dgca.parallel.files"
local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.parallel"
local scope = require "dgca.internal.scope"

local checkpoints = {}

-- Every entry begins with two numbers and its kind. Those of work are its stream's key and its first
-- item's number, and its watch's digest follows.
local HEADER = "<jjc1"
local WORK, VALUE, NOTE = "w", "p", "n"
local COUNTED_VALUE, NEXT_VALUE = "v", "m" -- as releases 2 and 1 remembered them
local FLUSH_AFTER = 0.05 -- seconds of work

checkpoints.HEADER, checkpoints.WORK, checkpoints.VALUE = HEADER, WORK, VALUE

---@class dgca.CheckpointOptions
---@field path string
---@field reused? string Another run's file, to take work from.
---@field run integer A digest of the script, its parameters and its seed.
---@field start integer Differs each time that the script is started.
---@field reserved table<string, true> Names that no checkpoint may write to.
---@field is_off? boolean The file is only locked, and given notes.
---@field is_replay? boolean Only remembered values are read, and nothing is added.
---@field is_follower? boolean Another process owns the file.
---@field forgets_stops? boolean What `stop` functions said may no longer hold.

---What the files held when they were opened. A position in the reused one is negative.
---@class dgca.CheckpointIndex
---@field own? dgca.internal.Journal
---@field reused? dgca.internal.Journal
---@field positions table<integer, integer> Of the latest entry with each identity.
---@field earlier table<integer, integer> By position: the one before it with the same identity.
---@field starts table<integer, table<integer, true>> By key: the items at which records begin.
---@field old_values table<integer|"all", { taken: integer, [integer]: string }> By series.
---@field notes table[]

local options, index ---@type dgca.CheckpointOptions?, dgca.CheckpointIndex?
local unflushed = 0
local outbox = {} ---@type { [1]: string, [2]: integer? }[]

---How many items the latest experiment has taken from the reused file.
checkpoints.taken = { items = 0 }

---Set in a process that works for another. It is handed the entries that wait, to send them on.
---@type (fun(entries: table[]): boolean)?
checkpoints.relay = nil

---@return integer
local function identity(key, number, digest)
  return (key * 0x9e3779b97f4a7c15 + number) * 0x2545f4914f6cdd1d + digest
end

---@param journal dgca.internal.Journal
---@param sign integer
local function add_to_index(journal, sign)
  assert(index and options)
  for entry, position in journal.next, journal do
    local key, number, kind, rest = HEADER:unpack(entry)
    local is_work = kind == WORK and not options.is_replay
    if is_work or kind == VALUE then
      local id = identity(key, number, is_work and ("<j"):unpack(entry, rest) or 0)
      position = sign * (position + 1)
      index.earlier[position], index.positions[id] = index.positions[id], position
    end
    if is_work then
      index.starts[key] = index.starts[key] or {}
      index.starts[key][number] = true
    elseif kind == NOTE and sign > 0 then
      table.insert(index.notes, codec.unpack(entry, nil, rest))
    elseif (kind == COUNTED_VALUE or kind == NEXT_VALUE) and sign > 0 then
      local series = kind == NEXT_VALUE and "all" or key
      local values = index.old_values[series] or { taken = 0 }
      index.old_values[series] = values
      values[kind == NEXT_VALUE and #values + 1 or number] = entry:sub(rest)
    end
  end
end

---@return boolean
local function is_owner() return options ~= nil and not (options.is_replay or options.is_follower) end

---A follower reads the files only if it comes to need them.
---@return dgca.CheckpointIndex
local function indexed()
  if index then return index end
  assert(options)
  index = { positions = {}, earlier = {}, starts = {}, old_values = {}, notes = {} }
  index.own = engine.open_journal(options.path, is_owner())
  index.reused = options.reused and engine.open_journal(options.reused, false)
  if index.reused then add_to_index(index.reused, -1) end
  add_to_index(index.own, 1)
  return index
end

---@param given? dgca.CheckpointOptions Nil closes the files.
---@return table[] notes Those that the file holds.
function checkpoints.open(given)
  do
    local _ <close>, held = index and index.own, index
    local _ <close> = held and held.reused
  end
  options, index, checkpoints.taken = given, nil, { items = 0 }
  return given and not given.is_follower and indexed().notes or {}
end

---@return dgca.CheckpointOptions? options Nil if there are no checkpoints.
function checkpoints.in_use() return options and not options.is_off and options or nil end

---Whether new work is being recorded.
---@return boolean
function checkpoints.are_kept() return options ~= nil and not (options.is_off or options.is_replay) end

---Stands for the whole run so far: what it was given, and all that it has read.
---@return integer
function checkpoints.run_digest()
  if not checkpoints.are_kept() then return 0 end
  local digest = files.has_unknown_input and assert(options).start or assert(options).run
  for _, input in ipairs(files.inputs) do
    local kind, name = input.kind, input.name
    if kind == "variable" or not files.is_result(name) then
      digest = digest + codec.text_digest(("%s %s %s"):format(kind, name, files.digest(kind, name)))
    end
  end
  return digest
end

---@param path string
---@return boolean
function checkpoints.may_write(path)
  local place = files.locate(path)
  local name = place and files.folder and files.within(place, files.folders[files.folder])
  for part in (name or ""):gmatch "[^/]+" do
    if assert(options).reserved[part:lower()] then return false end
  end
  return name ~= nil
end

function checkpoints.flush()
  unflushed = 0
  if checkpoints.relay then
    if outbox[1] and checkpoints.relay(outbox) then outbox = {} end
  elseif index and is_owner() then
    assert(index.own):flush()
  end
end

---The entries that have not been relayed yet.
---@return table[]?
function checkpoints.collect()
  local waiting = outbox[1] and outbox
  outbox = waiting and {} or outbox
  return waiting
end

---@param entry string
---@param seconds number The work that it saves.
---@param taken? integer How many items it has, if it comes from the reused file.
function checkpoints.add(entry, seconds, taken)
  if checkpoints.relay then
    outbox[#outbox + 1] = { entry, taken }
  elseif is_owner() then
    assert(indexed().own):append(entry)
    checkpoints.taken.items = checkpoints.taken.items + (taken or 0)
  end
  unflushed = unflushed + seconds
  if unflushed > FLUSH_AFTER then checkpoints.flush() end
end

---@param note table For the next resume to find.
function checkpoints.note(note)
  checkpoints.add(HEADER:pack(0, 0, NOTE) .. codec.pack(note), math.huge)
end

---@param key integer
---@return table<integer, true>? numbers The items of this stream at which records begin.
function checkpoints.starts(key) return indexed().starts[key] end

---Iterates over the entries with this identity, the latest first, with the file that each is in.
---@param key integer
---@param number integer
---@param digest integer
---@return fun(): string?, "own"|"reused"|nil
function checkpoints.find(key, number, digest)
  local known = indexed()
  local position = known.positions[identity(key, number, digest)]
  return function()
    if not position then return nil end
    local origin, found = position > 0 and "own" or "reused", position
    position = known.earlier[position]
    return known[origin]:read(math.abs(found) - 1), origin
  end
end

---The next of the values that an earlier release remembered, which it knew only by their order.
---@param series integer
---@return string? packed
function checkpoints.old_value(series)
  local all, item = indexed().old_values, scope.in_item()
  local values = not item and all.all or all[identity(item or 0, series, 0)]
  if not values then return nil end
  values.taken = values.taken + 1
  return values[values.taken]
end

return checkpoints
