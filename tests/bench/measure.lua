-- measure.lua FILE INDEX SCALE: times one case in this process, and prints seconds and peak MB.
dgca = require "dgca" -- luacheck: ignore 121 (the cases use the global, which stock Lua lacks)
local file, index, scale = ...

local function prepared()
  dgca.seed(1)
  dgca.workers(1)
  local case = dofile(file)[tonumber(index)]
  return case.prepare(math.tointeger(case.size * scale))
end

-- One try can be unlucky, and on a virtual machine the first touch of its memory is very slow.
local best, spent = math.huge, dgca.clock()
for try = 1, 3 do
  local work = prepared()
  collectgarbage()
  local start = dgca.clock()
  work()
  best = math.min(best, dgca.clock() - start)
  if try > 1 and dgca.clock() - spent > 0.5 then break end
end
local status <close> = io.open "/proc/self/status"
print(
  ("measured %f %f"):format(best, status and status:read("a"):match "VmHWM:%s*(%d+)" / 1024 or 0)
)
