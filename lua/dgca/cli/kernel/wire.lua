-- Jupyter's wire protocol: the five sockets of a connection file, and signed messages on them.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local json = require "dgca.cli.kernel.json"
local kernel = require("dgca.internal.host").kernel
local lists = require "dgca.support.lists"

local wire = { VERSION = "5.3", sockets = {} }

local KINDS =
  { shell = "router", control = "router", hb = "reply", iopub = "publish", stdin = "router" }
local DELIMITER, MOST_SIGNATURES = "<IDS|MSG>", 1 << 16

local key, session, sent = "", ("%016x"):format(dgca.random.integer(0, math.maxinteger)), 0
local accepted, latest, count = {}, {}, 0 -- the latest signatures: as a set, and as a ring

---@param path string The connection file.
function wire.open(path)
  local given, flaw = codec.from_json(disk.read_file(path))
  if type(given) ~= "table" then check.fail(flaw or "it holds no object") end
  key = check.type(given.key, "key", "string")
  if key ~= "" then
    check.choice(given.signature_scheme or "hmac-sha256", "signature_scheme", { "hmac-sha256" })
  end
  local transport = check.type(given.transport, "transport", "string")
  local start = ("%s://%s"):format(transport, check.type(given.ip, "ip", "string"))
  for channel, kind in dgca.pairs(KINDS) do
    local port = check.integer(given[channel .. "_port"], channel .. "_port")
    wire.sockets[channel] =
      kernel.listen(kind, start .. (transport == "ipc" and "-" or ":") .. port)
  end
end

---@param parts string[] The header, the parent's, the metadata and the content.
---@return string
local function signature_of(parts) return key == "" and "" or kernel.hmac(key, table.concat(parts)) end

---@param signature string
---@param parts string[]
---@return boolean is_genuine And no copy of an earlier message.
local function admit(signature, parts)
  if key == "" then return true end
  -- Signing both again keeps the time that this takes from telling how much of a guess was right.
  local is_right = kernel.hmac(key, signature) == kernel.hmac(key, signature_of(parts))
  if not is_right or accepted[signature] then return false end
  count = count % MOST_SIGNATURES + 1
  accepted[latest[count] or ""] = nil
  latest[count], accepted[signature] = signature, true
  return true
end

---@class dgca.cli.Request
---@field type string
---@field header string As it came.
---@field content table Empty if it cannot be decoded.
---@field channel string
---@field route string[] The way back to its sender.
---@field is_aborted? boolean It was sent before a cell failed.

---@param channel "shell"|"control"
---@return dgca.cli.Request? request Nil if none waits, or it is malformed or not genuine.
function wire.receive(channel)
  local frames, at = kernel.receive_frames(wire.sockets[channel]), 1
  while frames[at] and frames[at] ~= DELIMITER do
    at = at + 1
  end
  local parts = lists.copy(frames, at + 2, at + 5)
  local name = parts[4] and admit(frames[at + 1], parts) and json.decode(parts[1]).msg_type
  if type(name) ~= "string" then return nil end
  local route, content = lists.copy(frames, 1, at - 1), json.decode(parts[4])
  return { type = name, header = parts[1], content = content, channel = channel, route = route }
end

---@param channel string
---@param route string[]
---@param parent? dgca.cli.Request
---@param name string The message's type.
---@param content table|string A string is JSON already.
local function send(channel, route, parent, name, content)
  local seconds, microseconds = kernel.now()
  sent = sent + 1
  local header = json.encode {
    msg_id = session .. "_" .. sent,
    session = session,
    username = "dgca",
    date = ("%s.%06dZ"):format(os.date("!%Y-%m-%dT%H:%M:%S", seconds), microseconds),
    msg_type = name,
    version = wire.VERSION,
  }
  if type(content) == "table" then content = json.encode(content) end
  local parts = { header, parent and parent.header or "{}", "{}", content }
  local frames = lists.append({}, route, { DELIMITER, signature_of(parts) }, parts)
  kernel.send_frames(wire.sockets[channel], frames)
end

---@param request dgca.cli.Request
---@param content table|string
function wire.reply(request, content)
  send(request.channel, request.route, request, request.type:gsub("request$", "reply"), content)
end

---@param parent? dgca.cli.Request
---@param name string
---@param content table|string
function wire.publish(parent, name, content) send("iopub", { name }, parent, name, content) end

return wire
