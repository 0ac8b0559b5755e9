-- The read-eval-print loop.
local complete = require "dgca.cli.complete"
local evaluate = require "dgca.cli.evaluate"
local inspect = require "dgca.cli.inspect"
local host = require "dgca.internal.host"
local errors = require "dgca.cli.errors"

---@param values { n: integer, [integer]: any }
local function show(values)
  for i = 1, values.n do
    values[i] = inspect(values[i])
  end
  if values.n > 0 then print(table.concat(values, "\t")) end
end

---Readline has its own idea of where a word begins.
---@param prompt string
---@param earlier string The chunk's lines so far.
---@return string|false|nil
local function read_line(prompt, earlier)
  return host.read_line(prompt, function(before, readline_word)
    local matches, word = complete(earlier .. before)
    for i, match in ipairs(matches) do
      matches[i] = (before:sub(1, #before - #word) .. match):sub(#before - #readline_word + 1)
    end
    return matches
  end)
end

---Reads and runs one chunk.
---@return boolean more False at the end of input.
local function turn()
  local text = read_line("> ", "")
  if not text or evaluate.is_farewell(text) then return text == false end
  while evaluate.is_unfinished(select(2, evaluate.compile(text, "=stdin"))) do
    local more = read_line(">> ", text .. "\n")
    if more == false then return true end
    if not more then break end
    text = text .. "\n" .. more
  end
  local chunk, problem = evaluate.compile(text, "=stdin", errors.remember("stdin", text))
  if chunk then
    errors.call(function() show(evaluate.run(chunk)) end)
  else
    errors.say(problem)
  end
  return true
end

return function()
  _G.display = _G.display or function(...) show(table.pack(...)) end
  evaluate.let_interrupts_through()
  repeat
    local ok, more = pcall(turn) -- Ctrl-C can also come between a line and its chunk
    if not ok then errors.say(more) end
  until ok and not more
  print()
end
