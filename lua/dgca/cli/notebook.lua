-- dgca-kernel's answers to Jupyter: the REPL's evaluation, completion and help, for cells.
-- kernel/front.lua says how they travel.
local complete = require "dgca.cli.complete"
local evaluate = require "dgca.cli.evaluate"
local check = require "dgca.internal.check"
local host = require "dgca.internal.host"
local json = require "dgca.cli.kernel.json"
local media = require "dgca.cli.notebook.media"
local errors = require "dgca.cli.errors"
local scope = require "dgca.internal.scope"

---@param type string
---@param content table
---@return string
local function line(type, content) return ("%s\t%s\t"):format(type, json.encode(content)) end

---@param type string
---@param output dgca.cli.Output
local function publish(type, output)
  output.metadata = output.metadata or {}
  host.kernel.send(line(type, output))
end

---One bar serves a whole cell. It is emptied while there is no work.
local bar = { name = "progress-" .. os.time(), cells = 0, is_placed = false }

---@param text? string
---@param share? number
local function show_progress(text, share)
  if not (text or bar.is_placed) then return end
  local transient = { display_id = ("%s-%d"):format(bar.name, bar.cells) }
  local type = bar.is_placed and "update_display_data" or "display_data"
  bar.is_placed = true
  publish(type, { data = media.of_progress(text, share), transient = transient })
end

---@param problem any
---@return table
local function failure(problem)
  local was_interrupted = check.is_interrupt(problem)
  local can_say, message = pcall(errors.explain, problem)
  message = can_say and message or "an error with no words"
  return {
    status = "error",
    ename = was_interrupted and "Interrupt" or "Error",
    evalue = message:match "[^\n]*",
    traceback = { message },
  }
end

local EXITED = {}

---In place of os.exit, which a script or a wrong flag may call: it ends only the cell.
---@param status? boolean|integer
local function end_cell(status)
  if status == nil or status == true or status == 0 then error(EXITED) end
  check.fail("the script ended with status %s", status or 1)
end

---Runs a cell, or an expression, and hands its values to `show`.
---@param code string
---@param name string
---@param show fun(values: table)
---@return table reply
local function run(code, name, show)
  local chunk, problem = evaluate.compile(code, "=" .. name, errors.remember(name, code))
  if not chunk then return failure(problem) end
  local cause
  local ok, values = xpcall(evaluate.run, function(raised)
    cause = raised
    return errors.with_traceback(raised)
  end, chunk)
  if ok then show(values) end
  return (ok or cause == EXITED) and { status = "ok" } or failure(values)
end

---@param expressions string Names and expressions in turn, each followed by a zero byte.
---@return table
local function answers_to(expressions)
  local answers, last_value = {}, rawget(_G, "_")
  for name, code in expressions:gmatch "(.-)\0(.-)\0" do
    local output = { data = {} }
    local function keep(values) output = table.remove(media.of_values(values)) or output end
    local reply = run(code, "expression", keep)
    reply.data, reply.metadata = output.data, output.metadata or {}
    answers[name] = reply
  end
  rawset(_G, "_", last_value)
  return answers
end

---@type table<string, fun(code: string, number: integer, expressions: string): table>
local requests = {}

function requests.execute_request(code, number, expressions)
  bar.cells, bar.is_placed = bar.cells + 1, false
  if evaluate.is_farewell(code) then
    return { status = "ok", payload = { { source = "ask_exit", keepkernel = false } } }
  end
  local subject = code:match "^%s*%?([%w_.:]+)%s*$" or code:match "^%s*([%w_.:]+)%?%s*$"
  if subject then
    print(require "dgca.cli.describe"(subject, ""))
    return { status = "ok" }
  end
  local reply = run(code, ("In[%d]"):format(number), function(values)
    local outputs = media.of_values(values)
    for i, output in ipairs(outputs) do
      output.execution_count = i == #outputs and number or nil
      publish(i == #outputs and "execute_result" or "display_data", output)
    end
  end)
  if reply.status == "ok" then reply.user_expressions = answers_to(expressions) end
  return reply
end

---Jupyter counts characters.
---@param code string
---@param cursor integer
---@return string before, string after
local function split(code, cursor)
  local at = utf8.offset(code, math.min(math.max(cursor, 0), #code) + 1) or #code + 1
  return code:sub(1, at - 1), code:sub(at)
end

function requests.complete_request(code, cursor)
  local before = split(code, cursor)
  local matches, word = complete(before)
  local stop = utf8.len(before)
  table.sort(matches)
  return {
    status = "ok",
    matches = matches[1] and matches or json.EMPTY_LIST,
    cursor_start = stop - utf8.len(word),
    cursor_end = stop,
    metadata = {},
  }
end

function requests.inspect_request(code, cursor)
  local words = require "dgca.cli.describe"(split(code, cursor))
  return { status = "ok", found = words ~= nil, data = { ["text/plain"] = words }, metadata = {} }
end

function requests.is_complete_request(code)
  local chunk, problem = evaluate.compile(code, "=cell")
  if evaluate.is_unfinished(problem) then return { status = "incomplete", indent = "  " } end
  return { status = chunk and "complete" or "invalid" }
end

---Serves until Jupyter has done, and returns the exit status.
---@return integer
return function()
  host.show_progress = show_progress
  rawset(os, "exit", end_cell)
  evaluate.let_interrupts_through()
  function host.display(...) publish("display_data", media.of_picture(...)) end
  _G.display = _G.display
    or function(...)
      if scope.in_item() then require("dgca.parallel.effects").refuse "displays a value" end
      for _, output in ipairs(media.of_values(table.pack(...))) do
        publish("display_data", output)
      end
    end
  host.kernel.serve(function(task)
    local type, code, number, expressions = ("ssjs"):unpack(task)
    return line("reply", requests[type](code, number, expressions))
  end, function(problem) return line("reply", failure(problem)) end)
  return 0
end
