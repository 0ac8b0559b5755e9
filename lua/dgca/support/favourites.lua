-- The runs that a user keeps in dgca.zoo: a file from dgca.save for each, in a folder of their own.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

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
  if variable "DGCA_ZOO" then return variable "DGCA_ZOO" end
  if variable "XDG_DATA_HOME" then return variable "XDG_DATA_HOME" .. "/dgca/zoo" end
  return variable "HOME" and variable "HOME" .. "/.local/share/dgca/zoo"
end

---@param name any
---@return boolean
local function is_name(name)
  return type(name) == "string" and #name <= 100 and name:find "^[%w_-]+$" ~= nil
end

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
  local function name_of(entry) return entry:match "^(.*)%.json$" end
  return lists.filter(lists.map(lists.keys(entries()), name_of), is_name)
end

---What a specimen holds. The file may also be one that `dgca.save` wrote for a run.
---@param name any
---@return table?
function favourites.read(name)
  local path = file_of(name)
  if not path then return nil end
  local kept = dgca.load(path)
  local run = type(kept) == "table" and kept.run or kept
  if not types.is(run, "dgca.Run") then
    check.fail("'%s' holds no run: move it out of the zoo", path)
  end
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
  local given = types.is(value, "dgca.Run") and { value } or value
  if type(given) ~= "table" or not types.is(given[1], "dgca.Run") then
    local advice = 'a favourite is a run, such as runner:run(rule, seed), or { run, about = "..." }'
    check.fail("%s; got %s", advice, check.describe(value))
  end
  local options = types.copy(given)
  local run = table.remove(options, 1)
  local about = read_options(options, { { "about", check.type, "string" } }).about
  return codec.encode { run = run, about = about }
end

---The favourite that it replaces or takes out stays beside it, as NAME.json.old.
---@param name any
---@param value any
function favourites.write(name, value)
  if not is_name(name) then
    local problem = "a favourite's name has up to 100 letters, digits, _ and -, got %s"
    check.fail(problem, check.describe(name))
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
