-- A watch on everything that a job's function can read within the script: its reach
-- (src/bind/values/reach.h), and what a script can change in Lua or the product without naming it.
local checkpoints = require "dgca.parallel.checkpoints"
local code = require "dgca.parallel.code"
local definitions = require "dgca.support.definitions"
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local build = require "dgca.internal.build"
local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.parallel"

local LARGE = 1000 -- fields
local BUILD = build.build_digest()

---@class dgca.Watch
---@field reach dgca.internal.Reach
---@field digest integer
---@field size integer About how many fields a look reads.
---@field place integer The job's.
---@field settings any[]
local Watch = {}
Watch.__index = Watch

---Within an item a hook refuses any change to these, so they are compared only between batches.
---@return any[]
local function settings()
  return {
    dgca.seed(),
    os.setlocale(),
    io.output() == files.streams.stdout,
    getmetatable(0) or false,
    getmetatable(nil) or false,
    getmetatable(true) or false,
    getmetatable(settings) or false,
  }
end

local is_built_in = setmetatable({}, { __mode = "k" }) ---@type table<function, boolean>

---The script's own functions in libraries that the product's code calls.
---@param library table
---@param name string
---@param found table<string, function>
---@return table<string, function> found
local function patches(library, name, found)
  for key, value in next, library do
    if type(value) == "function" then
      if is_built_in[value] == nil then is_built_in[value] = code.is_built_in(value) end
      if not is_built_in[value] then found[name .. tostring(key)] = value end
    elseif type(value) == "table" and library == dgca then
      patches(value, key, found)
    end
  end
  return found
end

---@param job dgca.JobOptions
---@return dgca.Watch
function Watch.new(job)
  local watch = setmetatable({ settings = files.unheard(settings), place = job.place }, Watch)
  local roots = {
    job.work,
    job.stride or 1,
    BUILD,
    watch.settings,
    definitions,
    getmetatable "" or false,
    patches(dgca, "", {}),
    files.streams,
  }
  watch.reach = engine.reach(roots, 1, #roots, "something that it shares with all functions")
  watch.digest, watch.size = watch:digest_of(watch.reach), select(3, watch.reach:summary())
  return watch
end

---An object that cannot be read, such as a C module's, is the same only at the same place in the same run.
---@param reach dgca.internal.Reach
---@return integer
function Watch:digest_of(reach)
  local digest, addresses = reach:summary()
  if addresses == 0 then return digest end
  return codec.text_digest(("jjj"):pack(digest, self.place, checkpoints.run_digest()))
end

---The reach of some of a batch's items, on top of the function's.
---@param batch dgca.Batch
---@param first integer
---@param last integer
---@return dgca.internal.Reach
function Watch:with_items(batch, first, last)
  if not batch.items then return self.reach end
  return engine.reach(batch.items, first, last, "its item", self.reach)
end

---@param reach dgca.internal.Reach
---@return dgca.Obstacle?
function Watch.unknown_in(reach)
  local name, closure = reach:unknown()
  if not name then return nil end
  return {
    cause = ("can reach %s, which dgca cannot inspect"):format(code.variable(name, closure)),
    remedy = "Declare a C module with dgca.pure; make a coroutine or an iterator inside the function",
  }
end

---Looks at all of a reach.
---@param reach dgca.internal.Reach
---@return dgca.Obstacle?
function Watch.change_in(reach)
  local name, closure = reach:changed()
  if not name then return nil end
  local cause = "changes " .. code.variable(name, closure)
  return { cause = cause, remedy = "Return what it finds instead", is_change = true }
end

---What to say of work that goes unwatched because the reach is large, if it is.
---@return dgca.Obstacle?
function Watch:bulk()
  if self.size < LARGE then return nil end
  local name, closure = self.reach:bulk()
  local cause = "reaches %d values, most through %s, which take longer to check than its work to do"
  return {
    cause = cause:format(self.size, code.variable(name or "no one variable", closure)),
    remedy = "Give each batch more work, or the function only the part that it needs",
  }
end

---Whether all is as it was, though the script has had its turn.
---@return boolean
function Watch:holds()
  for i, setting in ipairs(files.unheard(settings)) do
    if setting ~= self.settings[i] then return false end
  end
  return not self.reach:changed()
end

return Watch
