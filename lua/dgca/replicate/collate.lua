-- One table from many runs, as tidy rows.
local dgca = require "dgca"
local found_runs = require "dgca.replicate.runs"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local lists = require "dgca.support.lists"
local params = require "dgca.experiment.params"
local say = require "dgca.support.say"

local collate = {}

---@param path string
---@return table[] rows, string[] columns
local function read_table(path)
  local rows, header = dgca.csv.read(path, { header = true, separator = ",", decimal = "." })
  if header then return rows, header end
  for _ in disk.read_file(path):gmatch "\n" do -- rows that have no value have no header either
    rows[#rows + 1] = {}
  end
  return rows, {}
end

---@class dgca.internal.Collated
---@field rows table[]
---@field columns string[] The table's own.
---@field has table<string, true> The same, as a set.
---@field run_of table<table, dgca.internal.FoundRun> By row.

---@param runs dgca.internal.FoundRun[]
---@param file string
---@param read? fun(path: string): table[], string[] For a file that is not CSV.
---@return dgca.internal.Collated
function collate.gather(runs, file, read)
  local all, columns, has, run_of = {}, {}, {}, {}
  for _, run in ipairs(runs) do
    local opened <close> = io.open(run.path .. "/" .. file)
    if not opened then
      check.fail("'%s' has no %s: finish that run with --resume, or leave it out", run.path, file)
    end
    local rows, header = (read or read_table)(run.path .. "/" .. file)
    for _, column in ipairs(header) do
      if not has[column] then table.insert(columns, column) end
      has[column] = true
    end
    for _, row in ipairs(rows) do
      all[#all + 1], run_of[row] = row, run
    end
  end
  for _, row in ipairs(all) do
    local run = run_of[row]
    row[has.seed and "run_seed" or "seed"] = run.seed
    row[has.folder and "run_folder" or "folder"] = run.path
    for name, value in next, run.manifest.params do
      row[collate.column_of(name, has)] = type(value) == "table" and params.show(value) or value
    end
  end
  return { rows = all, columns = columns, has = has, run_of = run_of }
end

---Where a run's seed or parameter goes.
---@param name string
---@param has table<string, true> The table's own columns.
---@return string
function collate.column_of(name, has)
  return (has[name] or name == "folder") and "run_" .. name or name
end

---@param folders string|string[]
---@param name string
---@return table[]
function collate.folders(folders, name)
  local file = check.type(name, "name", "string"):gsub("%.csv$", "") .. ".csv"
  if type(folders) ~= "table" then folders = { check.type(folders, "folders", "string") } end
  local groups, barren = found_runs.find(check.strings(folders, "folders"))
  if barren then check.fail("'%s' holds no results folder", barren) end
  local runs = {}
  for _, group in ipairs(groups) do
    lists.append(runs, group.runs)
  end
  for _, run in ipairs(runs) do
    if run.manifest.is_unfinished then
      check.fail("'%s' has not finished: finish that run with --resume, or leave it out", run.path)
    end
  end
  for _, phrase in ipairs(found_runs.differences(runs)) do
    say("%s", phrase)
  end
  return collate.gather(runs, file).rows
end

return collate
