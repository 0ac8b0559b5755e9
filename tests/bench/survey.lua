-- Times every case under cases/ at its usual size and at ten times that, each in a process of its
-- own; and again through the module in stock Lua, and through the kernel. A case is
-- { name, size, prepare }, where prepare(size) returns the function to time.
package.path = "tests/lua/?.lua"
local support = require "support"

local folder = support.program:match "(.*)/"
local has_kernel = select(2, support.shell(("test -x %s-kernel"):format(support.dgca))) == 0

local function interpreter(code) return ("%s -e %s"):format(support.dgca, code) end

local function stock_lua(code)
  return ("LUA_CPATH=%s/?.so lua5.4 -e %s"):format(support.quote(folder), code)
end

local function kernel(code)
  return ("/usr/bin/python3 tests/bench/cells.py %s 1 %s"):format(support.dgca, code)
end

local function measure(through, file, index, scale)
  local code = ("loadfile 'tests/bench/measure.lua'(%q, %d, %d)"):format(file, index, scale)
  local output = support.shell("LUA_PATH='tests/lua/?.lua;;' " .. through(support.quote(code)))
  local seconds, megabytes = output:match "measured (%S+) (%S+)"
  return 1000 * tonumber(seconds or error(output, 0)), tonumber(megabytes)
end

local function is_wanted(name)
  for _, word in ipairs(arg) do
    if name:find(word, 1, true) then return true end
  end
  return #arg == 0
end

print(
  ("%-62s %9s %8s %8s %8s %8s %6s %6s %7s"):format(
    "case",
    "size",
    "ms",
    "module",
    "kernel",
    "10x: ms",
    "growth",
    "MB",
    "10x: MB"
  )
)
for file in support.shell("ls tests/bench/cases/*.lua"):gmatch "[^\n]+" do
  for index, case in ipairs(dofile(file)) do
    local name = file:match "([%w_]+)%.lua$" .. ": " .. case.name
    if is_wanted(name) then
      local time, memory = measure(interpreter, file, index, 1)
      local module_time = measure(stock_lua, file, index, 1)
      local kernel_time = has_kernel and measure(kernel, file, index, 1) or 0 / 0
      local large_time, large_memory = measure(interpreter, file, index, 10)
      print(
        ("%-62.62s %9d %8.1f %8.1f %8.1f %8.1f %5.1fx %6.0f %7.0f"):format(
          name,
          case.size,
          time,
          module_time,
          kernel_time,
          large_time,
          large_time / time,
          memory,
          large_memory
        )
      )
      io.stdout:flush()
    end
  end
end
