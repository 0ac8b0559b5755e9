-- The words after a script's name. Mistakes raise a message for the user.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local params = require "dgca.experiment.params"

local command = {}

---@class dgca.Command
---@field help? boolean
---@field workers? string
---@field seed? integer
---@field out? string
---@field resume? string|true
---@field reuse? string|true
---@field no_copy? boolean
---@field given table<string, any> The parameters that it sets.

local COMMON = {
  { "-j N", "worker processes, or 'auto' for one on each core" },
  { "--seed N", "the random seed; 1..10 or 1,5,9 runs each of several, on all cores" },
  { "--out DIR", "the results folder (default: a new one under results/)" },
  { "--resume [DIR]", "go on with a run that was stopped (default: the latest)" },
  { "--reuse [DIR]", "take the work that is still valid from another run (default: the latest)" },
  { "--no-copy", "keep no copies of the script's modules and data files" },
  { "--help", "show this help" },
}

---@param words string[]
---@return { flag: string, value?: string }[]
function command.split(words)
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
      error(("'%s' follows no option; a list is typed with commas and no spaces"):format(word), 0)
    end
  end
  return options
end

---@param option { flag: string, value?: string }
---@return string
local function value_of(option) return option.value or error(option.flag .. " needs a value", 0) end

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
    for known in dgca.pairs(declared) do
      flags[#flags + 1] = params.flag(known)
    end
    error(("unknown option '%s'%s"):format(option.flag, check.suggest(option.flag, flags)), 0)
  end
end

---@param words string[]
---@param declared? table<string, dgca.Parameter> Without them, parameters are passed over.
---@return dgca.Command
function command.parse(words, declared)
  local parsed = { given = {} }
  for _, option in ipairs(command.split(words)) do
    if option.flag == "--help" or option.flag == "-h" then
      return { help = true, given = {} }
    elseif option.flag == "-j" then
      parsed.workers = value_of(option)
    elseif option.flag == "--seed" then
      parsed.seed = params.parse("seed", { default = 0 }, value_of(option))
    elseif option.flag == "--out" then
      parsed.out = value_of(option)
    elseif option.flag == "--resume" then
      parsed.resume = option.value or true
    elseif option.flag == "--reuse" and not (declared and declared.reuse) then
      parsed.reuse = option.value or true
    elseif
      option.flag == "--no-copy" and not (declared and (declared.copy or declared.no_copy))
    then
      parsed.no_copy = true
    elseif declared then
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
  local rows, width = {}, 0
  for name, parameter in dgca.pairs(declared) do
    rows[#rows + 1] = params.help(name, parameter)
  end
  if #rows > 0 then rows[#rows + 1] = { "", "" } end
  for _, row in ipairs(table.move(COMMON, 1, #COMMON, #rows + 1, rows)) do
    width = math.max(width, #row[1])
  end
  local lines = { ("%susage: dgca %s [options]"):format(about and about .. "\n\n" or "", script) }
  for i, row in ipairs(rows) do
    lines[i + 1] = ("  " .. row[1] .. (" "):rep(width + 2 - #row[1]) .. row[2]):match "^(.-)%s*$"
  end
  return table.concat(lines, "\n") .. "\n"
end

return command
