-- --profile: where a script's time went, by samples of its stack.
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local host = require "dgca.internal.host"
local lists = require "dgca.support.lists"
local say = require "dgca.support.say"
local getinfo = debug.getinfo

local SHOWN, DEEPEST = 8, 200

local public = {} ---@type table<function, string>
for _, entry in ipairs(require "dgca.manual.names") do
  if type(entry.value) == "function" then
    public[entry.value] = public[entry.value] or entry.name
  end
end
for name, meta in next, require "dgca.internal.types" do
  for event, label in next, { __call = name, __index = "a field of " .. name } do
    if type(meta[event]) == "function" then public[meta[event]] = label end
  end
end
for _, library in ipairs { "io", "math", "os", "string", "table" } do
  for name, value in next, package.loaded[library] do
    public[value] = library .. "." .. name
  end
end

local totals, own, calls = {}, {}, {} ---@type table<string, number>, table<string, number>, table<string, number>
local names = {} ---@type table<string, string> Of the script's functions, by where they were written.
local start = dgca.clock()
local last = start

---@param frame? debuginfo
local function is_script(frame)
  return frame ~= nil and frame.what ~= "C" and not frame.source:find "^@%[dgca%]"
end

---The time goes to the innermost of the script's functions, or to the call that it is waiting for.
local function sample()
  local now, was_deaf = dgca.clock(), files.is_deaf
  local seconds, seen, call, is_settled = now - last, {}, nil, false
  last, files.is_deaf = now, true
  for level = 2, DEEPEST do
    local frame = getinfo(level, "Sfnt")
    if not frame then break end
    if not is_script(frame) then
      if not is_settled then
        call = public[frame.func] or ("%s in %s"):format(frame.name or "a call", frame.short_src)
      end
      is_settled = is_settled or frame.istailcall and public[frame.func] ~= nil
    else
      local place = ("%s:%d"):format(frame.short_src, frame.linedefined)
      if not call and not next(seen) then own[place] = (own[place] or 0) + seconds end
      if not seen[place] then totals[place] = (totals[place] or 0) + seconds end
      if frame.what == "main" then names[place] = "the script" end
      -- Lua names a function as its caller does, and dgca's names mean nothing to the script.
      if is_script(getinfo(level + 1, "S")) then names[place] = names[place] or frame.name end
      seen[place], is_settled = true, true
    end
  end
  if call and next(seen) then calls[call] = (calls[call] or 0) + seconds end
  files.is_deaf = was_deaf
end

---@param times table<string, number>
---@param describe fun(key: string): string
local function write_longest(times, describe)
  local keys = lists.keys(times)
  table.sort(keys, function(a, b) return times[a] > times[b] end)
  for _, key in ipairs(lists.copy(keys, 1, SHOWN)) do
    local percent = 100 * times[key] / (last - start)
    io.stderr:write(("%8.2f %4.0f%%  %s\n"):format(times[key], percent, describe(key)))
  end
end

local function report()
  host.sample(nil)
  say("a profile of %.2f seconds", dgca.clock() - start)
  io.stderr:write " seconds share  its own  function of the script\n"
  write_longest(
    totals,
    function(place)
      return ("%7.2f  %s (%s)"):format(own[place] or 0, names[place] or "function", place)
    end
  )
  io.stderr:write " seconds share  call to dgca or Lua, less the script's functions that it called\n"
  write_longest(calls, tostring)
  io.stderr:write "A function that ends in `return f(x)` is not charged for that call.\n"
  if dgca.workers() > 1 or host.cluster then
    io.stderr:write "Workers' time shows as their map's or search's: profile on one core to see inside.\n"
  end
end

return function()
  files.at_exit(report)
  host.sample(sample)
end
