-- A resumed script must find none of its earlier output, so every file is first set aside as
-- NAME.earlier-N. That is deleted once the new file has had all that it held, and put back at the end if
-- there is no new file.
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local disk = require "dgca.internal.disk"
local say = require "dgca.support.say"

local earlier = {}

---@param whole string
---@param start string
---@return boolean
local function begins_with(whole, start)
  local before <close> = io.open(start, "rb")
  local after <close> = io.open(whole, "rb")
  if not (before and after) then return false end
  for block in before:lines(1 << 16) do
    if after:read(#block) ~= block then return false end
  end
  return true
end

---By a file's real path: its earlier versions, the latest last.
---@type table<string, { shown: string, numbers: integer[] }>
local aside = {}

---@param path string
---@param number integer
---@return string
local function version(path, number) return ("%s.earlier-%d"):format(path, number) end

---To be called before a file is written again.
---@param path string A real one.
function earlier.drop_repeated(path)
  local numbers = aside[path] and aside[path].numbers or {}
  for i = #numbers, 1, -1 do
    if begins_with(path, version(path, numbers[i])) then
      os.remove(version(path, table.remove(numbers, i)))
    end
  end
end

local function settle()
  disk.flush_files()
  for path, held in dgca.pairs(aside) do
    if held.numbers[1] and disk.real_path(path) == nil then
      os.rename(version(path, table.remove(held.numbers)), path)
    end
    earlier.drop_repeated(path)
    for _, number in ipairs(held.numbers) do
      local kept = version(held.shown, number)
      say("'%s' is not what it was before the resume, which is kept as '%s'", held.shown, kept)
    end
  end
end

local protected = {} ---@type string[]

---Sets aside the files of a folder that is being resumed, and deletes those that a kill left half written.
---@param root string
function earlier.set_aside(root)
  local real, current = assert(files.locate(root)), {}
  for _, outer in ipairs(protected) do
    if files.within(real, outer) then return end
  end
  if not protected[1] then files.at_exit(settle) end
  table.insert(protected, real)
  for name in next, folder.files(root) do
    local original, number = name:match "^(.*)%.earlier%-([1-9]%d?%d?%d?%d?)$"
    local path = real .. "/" .. (original or name)
    if folder.is_half_written(name) then
      os.remove(real .. "/" .. name)
    elseif not folder.is_own(name) then
      aside[path] = aside[path] or { shown = root .. "/" .. (original or name), numbers = {} }
      table.insert(original and aside[path].numbers or current, tonumber(number) or path)
    end
  end
  for _, held in next, aside do
    table.sort(held.numbers)
  end
  for _, path in ipairs(current) do
    earlier.drop_repeated(path)
    local numbers = aside[path].numbers
    table.insert(numbers, (numbers[#numbers] or 0) + 1)
    assert(os.rename(path, version(path, numbers[#numbers])))
  end
end

return earlier
