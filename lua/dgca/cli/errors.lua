-- Running the user's code, and telling them when it fails.
local check = require "dgca.internal.check"
local say = require "dgca.support.say"

local errors = {}

local DEEPEST = 50 -- frames to search; each costs more than the last
local getinfo, getlocal = debug.getinfo, debug.getlocal -- the sandbox takes these away

-- What Lua says of the usual slips, and what to do about each.
local hints = {
  ["nil value %(field 'optimizer'%)"] = "it is spelt dgca.optimiser",
  ["nil value %(field 'analyser'%)"] = "it is spelt dgca.analyzer",
  ["call a nil value %(global 'exit'%)"] = "use os.exit()",
  ["call a nil value %(global 'len'%)"] = "the length of x is #x",
  ["near '!'$"] = "Lua has ~= and not",
  ["unexpected symbol near '%['$"] = "a list is written { 1, 2 }",
}

---Whether the user's code called one of dgca's Lua methods on something other than its object.
---@return boolean
local function lacks_colon()
  local level = 2
  repeat
    level = level + 1
    local caller = getinfo(level + 1, "S")
  until level == DEEPEST or not caller or not caller.short_src:find "^%["
  local called = getinfo(level, "nfS")
  local name, value = getlocal(level, 1)
  if called.namewhat ~= "field" or name ~= "self" or not called.short_src:find "^%[dgca%]" then
    return false
  end
  local meta = getmetatable(value)
  return not (type(meta) == "table" and meta.methods and meta.methods[called.name] == called.func)
end

---The error with the stack that led to it, unless that is only the line that the error names.
---@param problem any
---@return any
function errors.with_traceback(problem)
  -- Ctrl-C stays what it is, for whatever is closed on the way out.
  if check.is_interrupt(problem) then return problem end
  local message = tostring(problem) .. (lacks_colon() and " (a method is called with ':')" or "")
  local stack = debug.traceback("", 2):gsub("\n\t%[dgca%]/cli/.*", "")
  stack = stack:gsub("\n\t%[C%]: in function 'xpcall'$", "") -- the launcher's frames are no help
  stack = stack:gsub("in %a+ 'chunk'$", "in main chunk") -- as evaluate.lua calls what was typed
  stack = stack:gsub("\n\t%(%.%.%.tail calls%.%.%.%)$", "")
  local _, user_frames = stack:gsub("\n\t[^[(]", "")
  return user_frames == 1 and message:find ":%d+:" and message or message .. stack
end

---The lines that were typed, by the name that errors give them.
---@type table<string, string[]>
local typed = {}

---Adds to those lines.
---@param name string
---@param text string
---@return integer count How many there were before.
function errors.remember(name, text)
  typed[name] = typed[name] or {}
  local count = #typed[name]
  for line in (text .. "\n"):gmatch "(.-)\r?\n" do
    table.insert(typed[name], line)
  end
  return count
end

---Puts each typed line that a message points to under its first mention.
---@param message string
---@return string
local function with_quotations(message)
  local seen = {}
  local function with_quotation(line)
    local indent, place, name, number = line:match "^(\t?)(([^:]+):(%d+)):"
    local code = typed[name] and not seen[place] and typed[name][tonumber(number)]
    if not code then return line end
    seen[place] = true
    local quotation = require "dgca.cli.inspect"(code:match "%S.*" or "", true)
    return ("%s\n%s    %s"):format(line, indent, quotation)
  end
  return (message:gsub("[^\n]+", with_quotation))
end

---An error's words, with advice if it is one of the usual slips.
---@param problem any
---@return string
function errors.explain(problem)
  local message = tostring(problem)
  for slip, hint in next, hints do
    if message:find(slip) then message = ("%s\n(%s)"):format(message, hint) end
  end
  return with_quotations(message)
end

---@param problem any
function errors.say(problem)
  io.stdout:flush()
  say("%s", errors.explain(problem))
end

---Calls `chunk`, and prints any error.
---@param chunk function
---@return boolean ok
function errors.call(chunk, ...)
  local ok, problem = xpcall(chunk, errors.with_traceback, ...)
  if not ok then errors.say(problem) end
  return ok
end

return errors
