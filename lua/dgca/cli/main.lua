-- The interpreter: does what the command line says, and returns the exit status.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local orders = require "dgca.experiment.orders"
local engine = require "dgca.internal.parallel"
local options = require "dgca.cli.options"
local errors = require "dgca.cli.errors"

---@param chunk? function
---@param problem? string
---@return boolean
local function run(chunk, problem, ...)
  if chunk then return errors.call(chunk, ...) end
  errors.say(problem)
  return false
end

---@return boolean
local function run_lua_init()
  local name = os.getenv "LUA_INIT_5_4" and "LUA_INIT_5_4" or "LUA_INIT"
  local text = os.getenv(name)
  if not text then return true end
  if text:sub(1, 1) == "@" then return run(loadfile(text:sub(2))) end
  return run(load(text, "=" .. name))
end

---@param task { option: string, value: string }
---@return boolean
local function run_task(task)
  if task.option == "-e" then return run(load(task.value, "=(command line)")) end
  if task.option == "-W" then return run(warn, nil, "@on") end
  local global, module = task.value:match "^([^=]*)=(.*)"
  return run(function() _G[global or task.value] = require(module or task.value) end)
end

---@param arguments string[]
---@param place integer
---@return boolean
local function run_script(arguments, place)
  local from_stdin = arguments[place] == "-" and arguments[place - 1] ~= "--"
  local chunk, problem
  if from_stdin then
    chunk, problem = loadfile()
  else
    chunk, problem = require("dgca.experiment.script").load(arguments[place])
  end
  return run(chunk, problem, table.unpack(_G.arg))
end

---@param arguments string[]
---@return dgca.cli.Options
local function configure(arguments)
  local parsed = options.parse(arguments)
  local flags = parsed.flags
  if host.only_checks_options and parsed.script then
    error(("'%s' is not an option"):format(arguments[parsed.script]), 0)
  end
  _G.pairs, _G.help = dgca.pairs, dgca.help
  rawset(table, "sort", require "dgca.support.sort")
  host.adopt_globals()
  if parsed.script and table.concat(arguments, " "):find "%-%-seed[ =]%S*[.,]" then
    parsed.status = require "dgca.replicate.seeds"(arguments, parsed)
    if parsed.status then return parsed end
  end
  _G.arg = table.move(arguments, 0, #arguments, -(parsed.script or 0), {})
  if flags["-E"] then
    package.path, package.cpath = host.default_path, host.default_cpath
  end
  if flags["--seed"] then
    dgca.seed(tonumber(flags["--seed"]) or flags["--seed"] --[[@as any]])
  end
  if host.cluster then
    dgca.seed(require("dgca.parallel.files").once(dgca.seed))
    engine.listen_closely(true)
  end
  if flags["-j"] then
    dgca.workers(tonumber(flags["-j"]) or flags["-j"] --[[@as any]])
  end
  orders.seed_was_given = flags["--seed"] ~= nil
  if flags["--sandbox"] and not flags["--replay"] then
    if not parsed.script then error("--sandbox needs a script, or --replay", 0) end
    require("dgca.cli.sandbox").confine_script(_G.arg[0], { table.unpack(_G.arg) })
  end
  return parsed
end

---@param arguments string[] From 0, as in C.
---@return integer
return function(arguments)
  local ok, parsed = pcall(configure, arguments)
  if not ok then
    if check.is_interrupt(parsed) then error(tostring(parsed), 0) end
    errors.say(("%s (dgca -h lists the options)"):format(parsed))
    return 2
  end
  if parsed.status or host.only_checks_options then return parsed.status or 0 end
  local flags = parsed.flags
  for _, option in ipairs { "-h", "--examples", "--new", "--replay", "--report" } do
    if flags[option] then
      local done, result = pcall(require("dgca.cli.commands")[option], flags[option], flags)
      if not done then errors.say(result) end
      return done and result or 1
    end
  end
  local idle = not (parsed.script or flags["-e"] or flags["-v"])
  local interactive = flags["-i"] or idle and disk.is_terminal "stdin"
  if flags["-v"] or interactive then
    local hint = interactive and ". help() lists the topics; Ctrl-D leaves." or ""
    print(("dgca %s (%s)%s"):format(dgca.version, _VERSION, hint))
  end
  if flags["--profile"] then require "dgca.cli.profile"() end
  if not flags["-E"] then ok = run_lua_init() end
  for _, task in ipairs(parsed.tasks) do
    if ok then ok = run_task(task) end
  end
  if ok and host.kernel then return require "dgca.cli.notebook"() end
  if ok and parsed.script then ok = run_script(arguments, parsed.script) end
  if ok and interactive then
    require "dgca.cli.repl"()
  elseif ok and idle then
    ok = run(loadfile())
  end
  return ok and 0 or 1
end
