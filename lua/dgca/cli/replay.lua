-- dgca --replay DIR: runs the script that a results folder holds again, and compares what it writes.
local attempt = require "dgca.support.attempt"
local copies = require "dgca.experiment.copies"
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local build = require "dgca.internal.build"
local codec = require "dgca.internal.codec"
local counted = require "dgca.support.counted"
local disk = require "dgca.internal.disk"
local orders = require "dgca.experiment.orders"
local errors = require "dgca.cli.errors"
local types = require "dgca.support.types"

-- These follow from the results, and from the libraries and programs that lay them out.
local PICTURES = { svg = true, png = true, gif = true, pdf = true, html = true }

---@param root string
---@return table<string, true>
local function results_in(root)
  local found = folder.files(root)
  for name in next, found do
    local is_beside = name:find("%.csv%" .. folder.KEYS .. "$") or name:find "%.earlier%-%d+$"
    if is_beside or folder.is_own(name) or folder.is_half_written(name) then found[name] = nil end
  end
  return found
end

---A type whose saved form also holds its own bookkeeping, which releases differ in, has `__outcome`.
---@param value any
---@return any
local function outcome_of(value)
  local outcome = type(value) == "userdata" and getmetatable(value).__outcome
  if outcome then return outcome_of(outcome(value)) end
  for key, item in next, type(value) == "table" and value or {} do
    value[key] = outcome_of(item)
  end
  return value
end

---@param text string
---@return string
local function saved_again(text) return codec.encode(outcome_of(codec.decode(text))) end

---@param old string
---@param new string
---@return integer? line Where the two files begin to differ, unless they are the same saved value.
local function difference(old, new)
  local before, now = disk.read_file(old), disk.read_file(new)
  local line = folder.first_difference(before, now)
  local value = line and attempt(saved_again, before)
  if not value or value ~= attempt(saved_again, now) then return line end
end

---@param old string
---@param new string
---@return string[] results, string[] pictures, integer same
local function compare(old, new)
  local before, now = results_in(old), results_in(new)
  local results, pictures, same = {}, {}, 0
  for name in dgca.pairs(types.fill(types.copy(before), now)) do
    local line = before[name] and now[name] and difference(old .. "/" .. name, new .. "/" .. name)
    if not (before[name] and now[name]) then
      results[#results + 1] = name .. (now[name] and " is new" or " was not written")
    elseif not line then
      same = same + 1
    elseif PICTURES[name:lower():match "%.(%w+)$"] then
      pictures[#pictures + 1] = name
    else
      results[#results + 1] = ("%s differs from line %d"):format(name, line)
    end
  end
  return results, pictures, same
end

---@param manifest dgca.Manifest
local function print_versions(manifest)
  local before, now = manifest.libraries or {}, build.library_versions()
  before.dgca, now.dgca = manifest.version, dgca.version
  for name, version in dgca.pairs(before) do
    if version ~= now[name] then
      print(("%s was %s, and is now %s."):format(name, version, now[name]))
    end
  end
end

---@param old string
---@param new string
---@param manifest dgca.Manifest
---@return integer status
local function judge(old, new, manifest)
  disk.flush_files() -- any that the script left open
  local results, pictures, same = compare(old, new)
  if #results > 0 then
    local lines = table.concat(results, "\n  ")
    print(("\nThe results in %s differ from those in %s:\n  %s"):format(new, old, lines))
  elseif same > 0 then
    print(("\nThe results are the same: %s."):format(counted(same, "file")))
  else
    local but = pictures[1] and " but pictures" or ""
    print(("\n%s holds no results to compare%s."):format(old, but))
  end
  if #pictures > 0 then print("These pictures differ:\n  " .. table.concat(pictures, "\n  ")) end
  if #results + #pictures > 0 then print_versions(manifest) end
  return #results == 0 and same > 0 and 0 or 1
end

---@param old string
---@return dgca.Manifest, string, dgca.StandIns
local function prepare(old)
  local manifest, source = folder.read(old)
  if not (manifest and source) then
    local refusal = "'%s' is not a results folder: it needs %s and %s. Of several seeds, name one"
    error(refusal:format(old, folder.MANIFEST, folder.SCRIPT), 0)
  end
  local new = folder.open(folder.name_of(manifest.name) .. "-replay", {})
  return manifest, new, copies.gather(old, new, manifest)
end

---Returns the exit status: 0 if the results are the same.
---@param old string
---@param is_sandboxed? boolean
---@return integer
return function(old, is_sandboxed)
  old = folder.tidy(old)
  local manifest, new, stand_ins = files.once(prepare, old)
  local script = old .. "/" .. folder.SCRIPT
  if is_sandboxed then require("dgca.cli.sandbox").confine(old, new) end
  local chunk = assert(loadfile(script, "t"))
  copies.use(stand_ins)
  files.script_folder = old
  orders.results_folder, orders.replay, orders.seed_was_given = new, { old = old, new = new }, false
  _G.arg = { [-1] = "dgca", [0] = script }
  dgca.seed(manifest.seed)
  files.at_exit(function(succeeded)
    if succeeded then os.exit(files.once(judge, old, new, manifest)) end
  end)
  if not errors.call(chunk) then return 1 end
  return files.once(judge, old, new, manifest)
end
