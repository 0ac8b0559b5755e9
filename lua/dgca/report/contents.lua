-- The runs of one script as a part of the report: their tables, figures and commands.
local dgca = require "dgca"
local found_runs = require "dgca.replicate.runs"
local html = require "dgca.report.html"
local build = require "dgca.internal.build"
local disk = require "dgca.internal.disk"
local label = require("dgca.report.replicates").label
local lists = require "dgca.support.lists"
local params = require "dgca.experiment.params"
local table_of = require "dgca.report.tables"
local types = require "dgca.support.types"

local OTHER_PICTURES = { png = true, pdf = true, gif = true, mp4 = true, webm = true, html = true }

---@param word string
---@return string
local function quoted(word)
  return word:find "^[%w_.,/+-]+$" and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---@param runs dgca.internal.FoundRun[] By seed.
---@return string
local function command_of(runs)
  local manifest, seeds = runs[1].manifest, lists.map(runs, function(run) return run.seed end)
  local is_range = seeds[2] and seeds[#seeds] - seeds[1] == #seeds - 1
  local listed = is_range and seeds[1] .. ".." .. seeds[#seeds] or table.concat(seeds, ",")
  local name = tostring(manifest.name)
  if build.bundled("examples/" .. name .. ".lua") == nil then name = name .. ".lua" end
  local words = { "dgca", quoted(tostring(manifest.script or name)), "--seed", listed }
  for flag, value in dgca.pairs(manifest.params) do
    words[#words + 1] = params.flag(tostring(flag)) .. "=" .. quoted(params.show(value))
  end
  local may_decline = manifest.params.copy == nil and manifest.params.no_copy == nil
  if may_decline and not manifest.copies then words[#words + 1] = "--no-copy" end
  return table.concat(words, " ")
end

---Figures that cite a number come first, in that order.
---@param run dgca.internal.FoundRun
---@param remark string
---@return string
local function figures_of(run, remark)
  local by_order, others = {}, {}
  for name in dgca.pairs(run.files) do
    local extension = name:match "%.(%w+)$"
    if extension == "svg" then
      local drawing = disk.read_file(run.path .. "/" .. name)
      local chapter, number, part = drawing:match "Figs?%.? (%d%d?)%.(%d%d?)(%l?)"
      local order = ("%02d.%02d%1s %s"):format(chapter or 99, number or 99, part or "", name)
      by_order[order] = html.figure(drawing, name, remark)
    end
    if OTHER_PICTURES[extension] then others[#others + 1] = name end
  end
  local figures = lists.map(lists.keys(by_order), function(order) return by_order[order] end)
  local rest = ("Also in the folder: %s."):format(table.concat(others, ", "))
  return html.figures(figures) .. (others[1] and html.aside(rest) or "")
end

---Sorts conditions by their parameters, and returns the names of those that are not the same in all.
---@param groups dgca.internal.Replicates[]
---@return string[]
local function arrange(groups)
  local all = lists.union(groups, function(group) return lists.keys(group.manifest.params) end)
  local names = lists.filter(lists.keys(all), function(name)
    local function shown(group) return params.show(group.manifest.params[name]) end
    return lists.find(groups, function(group) return shown(group) ~= shown(groups[1]) end)
  end)
  table.sort(groups, function(a, b)
    for _, name in ipairs(names) do
      local x, y = a.manifest.params[name], b.manifest.params[name]
      if type(x) ~= type(y) then return type(x) < type(y) end
      if type(x) ~= "number" then
        x, y = params.show(x), params.show(y)
      end
      if x ~= y then return x < y end
    end
    return false
  end)
  return names
end

---@param runs dgca.internal.FoundRun[]
---@param name string
---@param differing string[] The parameters that make the conditions.
---@param is_alone boolean There is one run, and no other was tried.
---@return string
local function table_part(runs, name, differing, is_alone)
  local having = lists.filter(runs, function(run) return run.files[name] ~= nil end)
  local lacking = lists.map(
    runs,
    function(run) return run.files[name] == nil and run.path or nil end
  )
  return ("<h4>%s</h4>\n"):format(html.shown(name))
    .. html.warning(("These runs have no %s, and may have failed"):format(name), lacking)
    .. html.guarded(table_of, having, name, differing, is_alone)
end

local contents

---The experiments that these runs ran in a folder inside their own.
---@param runs dgca.internal.FoundRun[]
---@param name string
---@return string
local function inner_part(runs, name)
  local groups = found_runs.find(lists.map(runs, function(run) return run.path .. "/" .. name end))
  return groups[1] and ("<h3>%s</h3>\n%s"):format(html.shown(name), contents(groups, true)) or ""
end

---@param runs dgca.internal.FoundRun[] Those of one script that finished.
---@param figures string
---@param differing string[]
---@param is_alone boolean
---@return string
local function results_part(runs, figures, differing, is_alone)
  local entries, compared, tables, inner = {}, "", "", ""
  for _, run in ipairs(runs) do
    types.fill(entries, run.files)
  end
  for name, is_folder in dgca.pairs(entries) do
    if is_folder then
      inner = inner .. html.guarded(inner_part, runs, name)
    elseif name == "comparison.json" then
      compared = table_part(runs, name, differing, is_alone)
    elseif name:find "%.csv$" then
      tables = tables .. table_part(runs, name, differing, is_alone)
    end
  end
  if is_alone then return compared .. figures .. tables .. inner end
  if runs[1] and compared .. tables .. inner == "" then
    tables = html.aside "There are no numbers to gather: write them with ex:table."
  end
  return compared .. tables .. figures .. inner
end

---@param groups dgca.internal.Replicates[] The conditions of one script.
---@param is_inner? boolean Its command is that of the experiment round it.
---@return string
local function script_part(groups, is_inner)
  local runs, heading, figures = {}, {}, {}
  local differing, is_alone = arrange(groups), not (groups[2] or groups[1].runs[2])
  for _, group in ipairs(groups) do
    local finished, failed = {}, {}
    for _, run in ipairs(group.runs) do
      if run.manifest.is_unfinished then
        table.insert(failed, run.seed)
      else
        table.insert(finished, run)
      end
    end
    if group.runs[1].source and not is_inner then
      table.insert(heading, ("<pre>%s</pre>\n"):format(html.shown(command_of(group.runs))))
    end
    local condition = differing[1] and " with " .. label(group.manifest.params, differing) or ""
    local warning = ("These seeds%s failed or have not finished, and are left out"):format(
      condition
    )
    table.insert(heading, html.warning(warning, failed))
    if finished[1] then
      local remark = is_alone and "" or (" (seed %d alone%s)"):format(finished[1].seed, condition)
      table.insert(figures, html.guarded(figures_of, finished[1], remark))
    end
    lists.append(runs, finished)
  end
  table.insert(heading, html.warning("These runs may not be alike", found_runs.differences(runs)))
  return table.concat(heading) .. results_part(runs, table.concat(figures), differing, is_alone)
end

---@param groups dgca.internal.Replicates[]
---@param is_inner? boolean
---@return string
function contents(groups, is_inner)
  local by_script = {}
  for _, group in ipairs(groups) do
    local name = tostring(group.manifest.name)
    by_script[name] = lists.append(by_script[name] or {}, { group })
  end
  local function part_of(name) return script_part(by_script[name], is_inner) end
  return table.concat(lists.map(lists.keys(by_script), part_of))
end

return contents
