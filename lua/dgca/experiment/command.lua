-- The words after a script's name. Mistakes raise a message for the user.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local params = require "dgca.experiment.params"

local command = {}

---@class dgca.Command
---@field help? boolean
---@field workers? string
---@field seed? string
---@field out? string
---@field resume? string|true
---@field reuse? string|true
---@field no_copy? boolean
---@field given table<string, any> The parameters that it sets.
---@field others string[] In their place, if none were declared: the options that were passed over.

local COMMON = {
  { "-j N", "worker processes, or 'auto' for one on each core" },
  { "--seed N", "the random seed; 1..10 or 1,5,9 runs each of several, on all cores" },
  { "--out DIR", "the results folder (default: a new one under results/)" },
  { "--resume [DIR]", "go on with a run that was stopped (default: the latest)" },
  { "--reuse [DIR]", "take the work that is still valid from another run (default: the latest)" },
  { "--no-copy", "keep no copies of the script's modules and data files" },
  { "--help", "show this help" },
}
local NEEDS_VALUE = { ["-j"] = "workers", ["--seed"] = "seed", ["--out"] = "out" }

---@param words string[]
---@return { flag: string, value?: string }[]
local function split(words)
  local options = {}
  for _, word in ipairs(words) do
    local latest = options[#options]
    local flag, value = word:match "^(%-%-[^=]+)=(.*)"
    if not flag then
      flag, value = word:match "^(%-j)(.+)"
    end
    flag = flag or word:match "^%-%-.*" or word:match "^%-%a.*"
    if flag then
      options[#options + 1] = { flag = flag, value = value }
    elseif latest and not latest.value then
      latest.value = word
    else
      check.fail("'%s' follows no option; a list is typed with commas and no spaces", word)
    end
  end
  return options
end

---@param option { flag: string, value?: string }
---@return string
local function value_of(option) return option.value or check.fail("%s needs a value", option.flag) end

---@param option { flag: string, value?: string }
---@param declared table<string, dgca.Parameter>
---@param given table<string, any>
local function set_parameter(option, declared, given)
  local name = (option.flag:match "^%-%-(.*)" or ""):gsub("-", "_")
  local parameter, negated = declared[name], declared[name:match "^no_(.*)"]
  if parameter then
    local is_switch = type(parameter.default) == "boolean" and not option.value
    given[name] = is_switch or params.parse(name, parameter, value_of(option))
  elseif negated and type(negated.default) == "boolean" and not option.value then
    given[name:sub(4)] = false
  else
    local flags = { "-j", "--seed", "--out", "--resume", "--reuse", "--no-copy" }
    lists.append(flags, lists.map(lists.keys(declared), params.flag))
    check.fail("unknown option '%s'%s", option.flag, check.suggest(option.flag, flags))
  end
end

---@param words string[]
---@param declared? table<string, dgca.Parameter> Without them, parameters are passed over.
---@return dgca.Command
function command.parse(words, declared)
  ---@type table<string, any>
  local parsed, own = { given = {}, others = {} }, declared or {}
  for _, option in ipairs(split(words)) do
    if option.flag == "--help" or option.flag == "-h" then
      return { help = true, given = {}, others = {} }
    elseif NEEDS_VALUE[option.flag] then
      parsed[NEEDS_VALUE[option.flag]] = value_of(option)
    elseif option.flag == "--resume" or option.flag == "--reuse" and not own.reuse then
      parsed[option.flag:sub(3)] = option.value or true
    elseif not declared then
      table.insert(parsed.others, option.flag .. (option.value and "=" .. option.value or ""))
    elseif option.flag == "--no-copy" and not (own.copy or own.no_copy) then
      parsed.no_copy = true
    else
      set_parameter(option, declared, parsed.given)
    end
  end
  return parsed
end

---@param script string
---@param about? string
---@param declared table<string, dgca.Parameter>
---@return string
function command.help(script, about, declared)
  local rows = {}
  for name, parameter in dgca.pairs(declared) do
    rows[#rows + 1] = params.help(name, parameter)
  end
  if #rows > 0 then rows[#rows + 1] = { "", "" } end
  local width = lists.max(0, lists.append(rows, COMMON), function(row) return #row[1] end)
  local lines = { ("%susage: dgca %s [options]"):format(about and about .. "\n\n" or "", script) }
  for i, row in ipairs(rows) do
    lines[i + 1] = ("  " .. row[1] .. (" "):rep(width + 2 - #row[1]) .. row[2]):match "^(.-)%s*$"
  end
  return table.concat(lines, "\n") .. "\n"
end

return command
