-- Answers the hooks of hooks.lua. It tells the open logs, and `files`, of what the script reads, prints
-- and writes. Whatever has no answer here cannot be logged, and is refused by every log.
-- An answer of true, with results, takes the place of the call.
local Log = require "dgca.parallel.log"
local attempt = require "dgca.support.attempt"
local files = require "dgca.parallel.files"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local engine = require "dgca.internal.parallel"
local scope = require "dgca.internal.scope"

local effects = {}

local logs, stdout, stderr = Log.open, files.streams.stdout, files.streams.stderr
local WRITE_LATER = "Print it, use dgca.save, or return it and write it afterwards"

---@param path? string
---@return boolean
local function is_held(path) return Log.are_held() and not logs[1]:is_temporary(path) end

---Keeps the work under way in the script's own process, and out of the checkpoints.
---@param cause string What it does, such as "calls os.exit".
---@param remedy? string
function effects.refuse(cause, remedy)
  for _, log in ipairs(logs) do
    log:refuse(cause, remedy)
  end
end
local refuse = effects.refuse

---@param path string
---@param cause string
local function refuse_unless_temporary(path, cause)
  for _, log in ipairs(logs) do
    if not log:is_temporary(path) then log:refuse(cause:format(path), WRITE_LATER) end
  end
end

local function reads_unknown()
  refuse "reads standard input"
  files.has_unknown_input = true
end

---@param kind dgca.InputKind
---@return fun(name: any)
local function reader(kind)
  return function(name)
    if name == nil then return reads_unknown() end
    if type(name) ~= "string" and type(name) ~= "number" then return end -- Lua will say what is wrong
    for _, log in ipairs(logs) do
      log:read(kind, tostring(name))
    end
    local input = { kind = kind, name = tostring(name) }
    if not is_held() then return files.will_read(input) end
    files.tell_readers(input)
  end
end
local reads = reader "file"

---A file that the items opened themselves is theirs to use. No other is.
---@param verb string
---@return fun(file: any)
local function user(verb)
  return function(file)
    for _, log in ipairs(logs) do
      if log.reach:has(file) then
        log:refuse(verb .. " a file that is open outside it", WRITE_LATER)
      end
    end
  end
end
local writes_to_file = user "writes to"

---@param file any
---@return boolean is_held
local function writes(file, ...)
  if file ~= stdout and file ~= stderr then
    writes_to_file(file)
    if not is_held() then files.await_readers() end
    return false
  end
  for i = 1, select("#", ...) do
    local kind = type((select(i, ...)))
    if kind ~= "string" and kind ~= "number" then return false end
  end
  for _, log in ipairs(logs) do
    log:write(file == stdout and "stdout" or "stderr", nil, ...)
  end
  return is_held()
end

---Under MPI, what the other ranks write to in place of a file.
---@param path string
---@param mode string
---@return file*
local function stand_in(path, mode)
  if not mode:find "%+" then return disk.null_file() end
  local old <close> = not mode:find "w" and io.open(path, "rb") or nil
  local copy = assert(io.tmpfile():write(old and old:read "a" or ""))
  if mode:find "r" then copy:seek "set" end
  return copy
end

---@param path string
---@param mode string
---@return file*? stand_in Nil if this process is to open the file itself.
local function opens_to_write(path, mode)
  refuse_unless_temporary(path, "opens '%s' to write")
  local is_shared = host.cluster and not files.temporary[path]
  if is_shared and mode:find "^[ra]%+" then files.will_read { kind = "file", name = path } end
  local copy = is_shared and host.cluster.rank > 0 and files.unheard(stand_in, path, mode)
  files.will_write(path, mode)
  return copy or nil
end

---@param name "remove"|"rename"
---@return function
local function changes_folder(name)
  return function(path, to)
    if type(path) ~= "string" or name == "rename" and type(to) ~= "string" then
      return refuse("calls os." .. name)
    end
    if to then refuse(("renames '%s'"):format(path)) end
    refuse_unless_temporary(path, "removes '%s'")
    if files.temporary[path] and not to then
      for _, log in ipairs(logs) do
        if log.temporary then log.temporary[path] = nil end
      end
      return
    end
    files.will_write(to or path, "w")
    if host.cluster then return true, files.once(os[name], path, to) end
  end
end

---To be called before another program is set to work.
---@param name string For messages, so never a whole command line, which may hold a secret.
---@return boolean is_vouched
function effects.will_start(name)
  local pure, remedy = require "dgca.parallel.pure", "Declare its function with dgca.pure"
  for _, log in ipairs(logs) do
    if not pure.is_running(log.reach) then log:refuse(("starts '%s'"):format(name), remedy) end
    if log:has_written() then
      log:refuse(("starts '%s' after writing a file"):format(name), "Take the path from os.tmpname")
    end
  end
  local is_vouched = pure.is_running(logs[1] and logs[1].reach) or pure.is_running()
  files.has_unknown_input = files.has_unknown_input or not is_vouched
  return is_vouched
end

---@return boolean?
local function is_on_every_rank() return host.cluster and scope.in_item() and not is_held() end

---The same, for a program whose answers the script reads.
---@param name string
---@return boolean is_vouched
function effects.will_talk_to(name)
  local is_vouched = effects.will_start(name)
  if not is_vouched and is_on_every_rank() then
    check.fail("under MPI every rank would start '%s': declare its function with dgca.pure", name)
  end
  return is_vouched
end

---@type table<string, function>
local answers = {
  loadfile = reads,
  dofile = reads,
  list_folder = reader "folder",
  ["io.lines"] = reads,
  ["io.read"] = reads_unknown,
  ["os.getenv"] = reader "variable",
  ["os.remove"] = changes_folder "remove",
  ["os.rename"] = changes_folder "rename",
  ["file:read"] = user "reads from",
  ["file:lines"] = user "reads from",
  ["file:seek"] = user "seeks in",
  ["file:close"] = user "closes",
  ["file:write"] = function(file, ...) return writes(file, ...), file end,
  ["file:flush"] = function(file) writes(file) end,
}

answers["io.close"] = function(file)
  if file then return answers["file:close"](file) end
  refuse "calls io.close"
end

---@return file*
local function default_output()
  local file = files.unheard(io.output)
  if file ~= stdout then refuse("writes to the file of io.output", WRITE_LATER) end
  return file
end

answers["io.write"] = function(...) return answers["file:write"](default_output(), ...) end
answers["io.flush"] = function() default_output() end

function answers.print(...)
  if not logs[1] then return end
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  stdout:write(table.concat(words, "\t") .. "\n")
  stdout:flush()
  return true
end

function answers.warn(...)
  for _, log in ipairs(logs) do
    log:write("warning", nil, ...)
  end
  return is_held()
end

answers["io.open"] = function(path, mode)
  if path == nil then return end
  if type(mode) ~= "string" or not mode:find "[wa+]" then return reads(path) end
  local copy = opens_to_write(tostring(path), mode)
  return copy, copy
end

answers["io.input"] = function(path)
  refuse "calls io.input"
  if type(path) == "string" then reads(path) end
end

answers["io.output"] = function(path)
  if path == nil then return not default_output() end
  refuse "calls io.output"
  local copy = type(path) == "string" and opens_to_write(path, "w")
  return copy, copy and files.unheard(io.output, copy)
end

answers["os.tmpname"] = function()
  local path = files.unheard(os.tmpname)
  files.temporary[path] = true
  for _, log in ipairs(logs) do
    log.temporary = log.temporary or {}
    log.temporary[path] = true
  end
  return true, path
end

answers["os.execute"] = function(command)
  local is_vouched = effects.will_start "sh"
  if is_on_every_rank() and not is_vouched then return true, files.once(os.execute, command) end
end

answers["io.popen"] = function() effects.will_talk_to "sh" end

answers["os.exit"] = function(status)
  refuse "calls os.exit"
  files.exit(status == nil or status == true or status == 0)
end

function answers.write_file(path, bytes)
  if is_held(path) and not files.can_write(path) then refuse(("writes to '%s'"):format(path)) end
  for _, log in ipairs(logs) do
    log:write("file", path, bytes)
  end
  return is_held(path) or not files.will_write(path, "w")
end

-- It is made at once, even by a worker: an empty folder does no harm.
function answers.make_folder(path)
  for _, log in ipairs(logs) do
    log:write("folder", path)
  end
end

---@param path string
---@return string instead
function answers.read_file(path)
  path = files.stand_in(path)
  reads(path)
  return path
end

---A replay's copy, or else a file beside the script, which comes before one in the working directory.
---@param name string
---@param usual? string What `package.path` leads to.
---@return string? path
local function find_module(name, usual)
  if files.stand_ins and files.stand_ins.modules[name] then return files.stand_ins.modules[name] end
  local stem = "/" .. name:gsub("%.", "/")
  local is_here = usual == "." .. stem .. ".lua" or usual == "." .. stem .. "/init.lua"
  if usual and not is_here or not files.script_folder then return nil end
  for _, ending in ipairs { ".lua", "/init.lua" } do
    local path = files.script_folder .. stem .. ending
    if disk.file_size(path) then return path end
  end
end

---The first of `require`'s searchers after the preloaded.
---@param name string
---@return function|string|nil loader, string? path
function answers.require(name)
  refuse(("loads the module '%s'"):format(name), "Require it at the top of the script")
  local usual = attempt(files.unheard, package.searchpath, name, package.path)
  local own = find_module(name, usual)
  local path = own or usual
  if path and not is_held() then files.will_read { kind = "file", name = path, module = name } end
  if own then
    local chunk, problem = loadfile(own)
    return chunk or error(("error loading module '%s':\n\t%s"):format(name, problem), 0), own
  end
  local more = package.searchers[3] and "" or ", and the sandbox looks nowhere else"
  if files.script_folder then return ("no module '%s' beside the script%s"):format(name, more) end
end

---@param name string
function effects.hear(name, ...)
  if files.is_deaf then return end
  if answers[name] then return answers[name](...) end
  refuse("calls " .. name)
end

engine.listen(effects.hear)
return effects
