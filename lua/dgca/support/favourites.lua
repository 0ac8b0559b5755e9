-- The runs that a user keeps in dgca.zoo: a file from dgca.save for each, in a folder of their own.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local metatables = require "dgca.internal.types"

local favourites = {}

---@param name string
---@return string?
local function variable(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

---Nil in the sandbox, which sees no variable.
---@return string?
local function folder()
  local data = variable "XDG_DATA_HOME" or variable "HOME" and variable "HOME" .. "/.local/share"
  return variable "DGCA_ZOO" or data and data .. "/dgca/zoo"
end

---@param name any
---@return boolean
local function is_name(name)
  return type(name) == "string" and #name <= 100 and name:find "^[%w_-]+$" ~= nil
end

---@param value any
---@return boolean
local function is_run(value) return getmetatable(value) == metatables["dgca.Run"] end

---@return table<string, boolean>
local function entries()
  local place = folder()
  return place and disk.list_folder(place) or {}
end

---@param name any
---@return string? path Nil unless there is such a favourite.
local function file_of(name)
  local is_kept = is_name(name) and entries()[name .. ".json"] ~= nil
  return is_kept and ("%s/%s.json"):format(folder(), name) or nil
end

---@return string[]
function favourites.names()
  local names = {}
  for entry in dgca.pairs(entries()) do
    local name = entry:match "^(.*)%.json$"
    names[#names + 1] = is_name(name) and name or nil
  end
  return names
end

---A specimen's record. The file may also be one that `dgca.save` wrote for a run.
---@param name any
---@return table?
function favourites.read(name)
  local path = file_of(name)
  if not path then return nil end
  local kept = dgca.load(path)
  local run = is_run(kept) and kept or type(kept) == "table" and kept.run
  if not is_run(run) then check.fail("'%s' holds no run: move it out of the zoo", path) end
  return {
    name = name,
    about = run ~= kept and kept.about or tostring(run),
    file = path,
    rule = run.rule,
    seed = run.seed,
    runner = run.runner,
    saved = codec.encode { run = run },
  }
end

---@param value any
---@return string
local function encoded(value)
  local given = is_run(value) and { value } or value
  if type(given) ~= "table" or not is_run(given[1]) then
    local advice = 'a favourite is a run, such as runner:run(rule, seed), or { run, about = "..." }'
    check.fail("%s; got %s", advice, check.describe(value))
  end
  local options = require("dgca.support.types").copy(given)
  local run = table.remove(options, 1)
  local about = check.options(options, { "about" }).about
  return codec.encode {
    run = run,
    about = about ~= nil and check.type(about, "about", "string") or nil,
  }
end

---The favourite that it replaces or takes out stays beside it, as NAME.json.old.
---@param name any
---@param value any
function favourites.write(name, value)
  if not is_name(name) then
    check.fail(
      "a favourite's name has up to 100 letters, digits, _ and -, got %s",
      check.describe(name)
    )
  end
  local place = folder()
  if not place then
    return check.fail "there is no home folder to keep a favourite in: use dgca.save"
  end
  local text, old = value ~= nil and encoded(value), file_of(name)
  local old_text = old and disk.read_file(old)
  if old_text == text then return end
  if old_text then disk.write_file(old .. ".old", old_text) end
  if text then
    disk.make_folder(place)
    disk.write_file(("%s/%s.json"):format(place, name), text)
  elseif old then
    assert(os.remove(old))
  end
end

return favourites
