-- The interpreter's command line: lua's own options, and dgca's.
local set_of = require("dgca.support.lists").set_of

local options = {}

options.usage = [=[
usage: dgca [options] [script or example [args]]
  -j N          use N worker processes, or 'auto' for one on each core (default 1)
  --seed N      seed the random stream (default: a fresh seed)
  --seed A..B   run the script for each seed, on all cores
  --sandbox     run a script that you do not trust: no commands, and few files
  --profile     say where the script's time went
  --examples    list the bundled examples
  --new FILE    start an experiment from a template
  --replay DIR  run a results folder again, and say whether the results are the same
  --report DIR  write one page that compares the seeds and conditions in a folder
  -e code       run this Lua code
  -i            enter the REPL after the script
  -l mod        require 'mod' into the global 'mod' (or: -l name=mod)
  -v            show the version
  -E            ignore LUA_INIT, LUA_PATH and LUA_CPATH
  -W            turn warnings on
  -h            show this help
  --            stop handling options
  -             run standard input, and stop handling options
With no script, dgca starts the REPL, where help() lists the topics.
]=]

---@class dgca.cli.Options
---@field tasks { option: string, value: string }[] Each -e, -l and -W, in order.
---@field flags table<string, string|true> The others, by their name.
---@field script? integer The script's place among the arguments.
---@field status? integer Set if all is done already, as it is after several seeds.

local takes_value = set_of "-e -l -j --seed --new --replay --report"
local stands_alone = set_of "-i -v -E -W -h --sandbox --profile --examples"
local is_task = set_of "-e -l -W"
local aliases = { ["--help"] = "-h", ["--version"] = "-v" }

---Raises a message for the user if the arguments make no sense.
---@param arguments string[]
---@return dgca.cli.Options
function options.parse(arguments)
  local parsed, index = { tasks = {}, flags = {} }, 1
  while arguments[index] and arguments[index]:match "^%-." do
    local word = aliases[arguments[index]] or arguments[index]
    index = index + 1
    if word == "--" then break end
    local option, value = word:match "^(%-%-[^=]+)=(.*)"
    if not option then
      option, value = word:match "^(%-[elj])(.+)"
    end
    option = option or word
    if takes_value[option] and not value then
      value = arguments[index] or error(("'%s' needs a value"):format(option), 0)
      index = index + 1
    elseif not takes_value[option] and not stands_alone[word] then
      error(("unknown option '%s'"):format(word), 0)
    end
    if is_task[option] then table.insert(parsed.tasks, { option = option, value = value }) end
    parsed.flags[option] = value or true
  end
  parsed.script = arguments[index] and index
  -- Other options work after the script's name, so this one must not go unheeded there.
  for later = #arguments, index + 1, -1 do
    if arguments[later] == "--sandbox" then parsed.flags[table.remove(arguments, later)] = true end
  end
  return parsed
end

return options
