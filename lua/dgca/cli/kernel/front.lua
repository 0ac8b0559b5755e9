-- The kernel's front: answers Jupyter's requests, and has the interpreter answer those about code.
-- src/cli/kernel/link.c says how the two are joined.
local attempt = require "dgca.support.attempt"
local dgca = require "dgca"
local json = require "dgca.cli.kernel.json"
local kernel = require("dgca.internal.host").kernel
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"
local wire = require "dgca.cli.kernel.wire"

-- Jupyter's server drops output that comes in too many messages, so it is gathered for a while.
local GATHER_SECONDS, MOST_GATHERED, IDLE_SECONDS = 0.05, 1 << 20, 0.5

local CELL = "execute_request"
local TASKS = lists.set_of "execute_request complete_request inspect_request is_complete_request"

local serving ---@type dgca.cli.Request? The request that the interpreter has.
local cell ---@type dgca.cli.Request? The one that output belongs to; nil if it is silent.
local queue, cell_count, was_told_to_stop = {}, 0, false
local streams, gathered, output_due = { { name = "stdout" }, { name = "stderr" } }, 0, 0
local link, half_line = 0, {}

---@param request? dgca.cli.Request
---@param state string
local function announce(request, state) wire.publish(request, "status", { execution_state = state }) end

---@param name string
---@param content table|string
local function show(name, content)
  if cell then wire.publish(cell, name, content) end
end

local function gather_output()
  for _, stream in ipairs(streams) do
    local bytes = kernel.read(stream.file)
    if bytes ~= "" then table.insert(stream, bytes) end
    gathered = gathered + #bytes
  end
end

---@param is_final? boolean Otherwise a character that is still arriving is kept back.
local function pass_output(is_final)
  gather_output()
  for i, stream in ipairs(streams) do
    local text = table.concat(stream)
    local last = text:sub(-3):match "[\xC2-\xF4][\x80-\xBF]*$"
    local kept = not is_final and last and not utf8.len(last) and last or ""
    streams[i] = { kept, name = stream.name, file = stream.file }
    if text ~= kept then show("stream", { name = stream.name, text = text:sub(1, -1 - #kept) }) end
  end
  gathered, output_due = 0, dgca.clock() + GATHER_SECONDS
end

---@param request dgca.cli.Request
---@param reply? table|string A cell's is a table.
local function conclude(request, reply)
  if request.type == CELL then
    local usual = { execution_count = cell_count, user_expressions = {}, payload = json.EMPTY_LIST }
    types.fill(reply --[[@as table]], usual)
  end
  if reply then wire.reply(request, reply) end
  announce(request, "idle")
end

---@param name string
---@param words string
---@return table
local function failure(name, words)
  return { status = "error", ename = name, evalue = words, traceback = { words } }
end

local REPLIES = {
  kernel_info_request = {
    status = "ok",
    protocol_version = wire.VERSION,
    implementation = "dgca",
    implementation_version = dgca.version,
    banner = ("dgca %s. help() lists the topics."):format(dgca.version),
    help_links = json.EMPTY_LIST,
    language_info = {
      name = "lua",
      version = "5.4",
      mimetype = "text/x-lua",
      file_extension = ".lua",
    },
  },
  comm_info_request = { status = "ok", comms = {} },
  history_request = { status = "ok", history = json.EMPTY_LIST },
  interrupt_request = { status = "ok" },
}

---Deals with a request that does not reach the interpreter. One that is unknown gets no reply.
---@param request dgca.cli.Request
local function answer(request)
  local reply = REPLIES[request.type]
  if TASKS[request.type] then
    reply = failure(
      "BadRequest",
      "the request has no code that can be read: is a character of it broken?"
    )
    if request.type == CELL then wire.publish(request, "error", reply) end
  elseif request.type == "interrupt_request" then
    kernel.interrupt()
  elseif request.type == "shutdown_request" then
    reply, was_told_to_stop = { status = "ok", restart = request.content.restart == true }, true
  end
  conclude(request, reply)
end

---@param request dgca.cli.Request
local function hand_over(request)
  local content, expressions = request.content, {}
  local number = math.tointeger(content.cursor_pos) or 0
  if request.type == CELL then
    pass_output(true)
    cell = content.silent ~= true and request or nil
    if cell and content.store_history ~= false then cell_count = cell_count + 1 end
    show("execute_input", { code = content.code, execution_count = cell_count })
    number = cell_count
  end
  local asked = type(content.user_expressions) == "table" and content.user_expressions or {}
  for name, code in next, asked do
    if type(code) == "string" then table.insert(expressions, name .. "\0" .. code .. "\0") end
  end
  serving = request
  local task = ("ssjs"):pack(request.type, content.code, number, table.concat(expressions))
  kernel.send_task(task, true)
end

---@param request dgca.cli.Request
local function take(request)
  announce(request, "busy")
  if request.is_aborted then return conclude(request, { status = "aborted" }) end
  local is_task = request.channel == "shell" and TASKS[request.type]
  if is_task and type(request.content.code) == "string" then return hand_over(request) end
  answer(request)
end

---The cells that were sent with a failed one are not run. Some may still be on their way.
local function abort_queue()
  local deadline = dgca.clock() + 1
  while dgca.clock() < deadline and kernel.await({ wire.sockets.shell }, {}, GATHER_SECONDS) do
    queue[#queue + 1] = wire.receive "shell"
  end
  for _, request in ipairs(queue) do
    request.is_aborted = request.type == CELL
  end
end

---@param request dgca.cli.Request
---@param text string The reply.
local function finish(request, text)
  serving = nil
  if request.type ~= CELL then return conclude(request, text) end
  local reply = json.decode(text)
  if reply.ename then
    show("error", reply)
    if cell and request.content.stop_on_error ~= false then abort_queue() end
  end
  conclude(request, reply)
end

---A whole line is a type and a content, each followed by a tab. The type "reply" ends the task.
---@param line string
local function pass_line(line)
  local name, content = line:match "^(%S+)\t(.*)\t$"
  if not name then return end
  local request = name == "reply" and serving
  pass_output(request and true)
  if request then
    finish(request, content)
  else
    show(name, content)
  end
  kernel.send_task("", serving ~= nil)
end

---Waits for something to happen, and deals with it.
---@return boolean goes_on False once the interpreter or Jupyter has gone.
local function attend()
  local sockets = wire.sockets
  local files = gathered < MOST_GATHERED and { link, streams[1].file, streams[2].file } or { link }
  local seconds = gathered > 0 and GATHER_SECONDS or IDLE_SECONDS
  local has_news = kernel.await({ sockets.hb, sockets.control, sockets.shell }, files, seconds)
  kernel.send_frames(sockets.hb, kernel.receive_frames(sockets.hb))
  local urgent = wire.receive "control"
  if urgent then take(urgent) end
  queue[#queue + 1] = wire.receive "shell"
  if gathered < MOST_GATHERED then gather_output() end
  local bytes, is_closed = kernel.read(link)
  while bytes:find("\n", 1, true) do
    local stop = bytes:find("\n", 1, true)
    pass_line(table.concat(half_line) .. bytes:sub(1, stop - 1))
    half_line, bytes = {}, bytes:sub(stop + 1)
  end
  if bytes ~= "" then table.insert(half_line, bytes) end
  if dgca.clock() >= output_due then pass_output() end
  local has_ended, is_orphan = kernel.who_has_gone()
  if is_orphan and os.getenv "JPY_PARENT_PID" then return false end -- set by a launcher that stays
  return not (is_closed or has_ended and not has_news)
end

---Serves until it is told to shut down, or the interpreter or Jupyter has gone.
---@param connection_file string
---@param files integer[] From `kernel.fork`.
---@return integer status
return function(connection_file, files)
  local _ <close> = setmetatable({}, { __close = kernel.close_sockets })
  streams[1].file, streams[2].file, link = table.unpack(files)
  local _, problem = attempt(wire.open, connection_file)
  if not problem then announce(nil, "starting") end
  while not (problem or was_told_to_stop) and attend() do
    while queue[1] and not serving do
      take(table.remove(queue, 1))
    end
  end
  local status = kernel.end_interpreter()
  if problem then error("the connection file will not do: " .. problem, 0) end
  if was_told_to_stop then return 0 end
  gather_output()
  local complaint = table.concat(streams[2]) -- before any cell, it belongs in Jupyter's log
  if not cell and complaint ~= "" then error(complaint, 0) end
  pass_output(true)
  local words = "the interpreter ended with status " .. status
  if serving then finish(serving, json.encode(failure("Exit", words))) end
  return status
end
