-- Runs what is typed at the REPL or in a notebook's cell: statements, and perhaps a last expression.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local host = require "dgca.internal.host"
local locals = require "dgca.cli.locals"
local source = require "dgca.cli.source"

local evaluate = {}

-- A variable to close rules out a tail call, which would leave errors no line to name.
local RETURN = " local no_tail_call <close>; return "
local SLICE = 256 -- bytes

---@param problem? string From `compile`.
---@return boolean
function evaluate.is_unfinished(problem) return tostring(problem):find "<eof>$" ~= nil end

---Compiles what follows the cut as an expression. Most tries fail at once, so it is read in slices.
---@param text string
---@param cut integer
---@return function?, string?
local function load_expression(text, cut)
  local done = cut - SLICE
  return load(function()
    done = done + SLICE
    return done == cut and "return " or text:sub(done - SLICE + 1, done)
  end, "=text", "t")
end

---Finds the longest expression, finished or not, that follows whole statements and ends the text.
---Text that is Lua as it stands keeps its meaning.
---@param text string
---@return integer? cut The length of those statements.
local function last_expression(text)
  local meaning = source.meaning(text)
  for found in (";" .. source.masked(text)):gmatch '()[%w_)}%]";:.>]' do
    local cut = found --[[@as integer]] - 1
    if cut == 0 or not text:find("^[%w_][%w_]", cut) then
      local parses, problem = load_expression(text, cut)
      local before = (parses or evaluate.is_unfinished(problem)) and text:sub(1, cut)
      if before and source.ends_at_top_level(before) then
        if not meaning then return cut end
        if parses and source.meaning(before .. ";" .. text:sub(cut + 1)) == meaning then
          return cut
        end
      end
    end
  end
end

---@param text string
---@param chunk_name string
---@param lines_before? integer For the numbers that errors give.
---@return function? chunk Returns the values of the last expression, unless a `;` closes it.
---@return string? problem
function evaluate.compile(text, chunk_name, lines_before)
  local cut = last_expression(text)
  local code = cut and text:sub(1, cut) .. RETURN .. text:sub(cut + 1) or text
  code = ("\n"):rep(lines_before or 0) .. code
  local chunk, problem = load(code, chunk_name, "t")
  if not chunk then return nil, problem end
  chunk, problem = locals.compile(code, chunk_name)
  if not (chunk and source.masked(text):find ";%s*$") then return chunk, problem end
  return function() chunk() end
end

---Runs a chunk, and keeps its first value as `_`.
---@param chunk function
---@return { n: integer, [integer]: any } values Those to show.
function evaluate.run(chunk)
  local values = table.pack(chunk())
  if values[1] == dgca.help then return table.pack(dgca.help()) end
  if values.n > 0 then rawset(_G, "_", values[1]) end
  return values
end

---The value of a name such as "runs[1].final", or nil. It makes no call.
---@param path string
---@return any
function evaluate.value_of(path)
  local masked = source.masked(path):gsub('%[%s*"+%s*%]', "")
  if not (masked:find "^[%a_][%w_.%[%]#%s+-]*$" and load("return " .. path)) then return nil end
  local found, value = pcall(assert(locals.compile("return " .. path, "=name")))
  if found then return value end
end

---Whether the text asks to leave.
---@param text string
---@return boolean
function evaluate.is_farewell(text)
  local word = text:gsub("%(%s*%)", ""):match "^%s*(%l+)%s*$"
  return (word == "exit" or word == "quit") and rawget(_G, word) == nil
end

---@param ok boolean
local function unless_interrupted(ok, ...)
  if not ok and check.is_interrupt((...)) then error((...), 0) end
  return ok, ...
end

local resume, wrap, within = coroutine.resume, coroutine.wrap, host.within

---From now on, Ctrl-C reaches coroutines too, and no code of the user's can catch it: it leads back to the prompt.
function evaluate.let_interrupts_through()
  function _G.pcall(...) return unless_interrupted(pcall(...)) end
  rawset(
    coroutine,
    "resume",
    function(thread, ...) return unless_interrupted(within(thread, resume, thread, ...)) end
  )
  rawset(coroutine, "wrap", function(body)
    local go_on = wrap(body)
    local _, thread = debug.getupvalue(go_on, 1)
    return function(...) return within(thread, go_on, ...) end
  end)
  function _G.xpcall(body, handler, ...)
    check.type(handler, "handler", "function")
    return unless_interrupted(xpcall(body, function(problem)
      if check.is_interrupt(problem) then return problem end
      return handler(problem)
    end, ...))
  end
end

return evaluate
