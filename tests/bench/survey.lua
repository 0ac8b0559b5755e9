-- Times every case under cases/ at its usual size and at ten times that, each in a process of its
-- own, and once more through the module in stock Lua. A case is { name, size, prepare }, where
-- prepare(size) returns the function to time.
package.path = "tests/lua/?.lua"
local support = require "support"

local folder = support.program:match "(.*)/"
local interpreter = support.dgca
local stock_lua = ("LUA_CPATH=%s/?.so lua5.4"):format(support.quote(folder))

local function measure(program, file, index, scale)
  local command = "LUA_PATH='tests/lua/?.lua;;' %s tests/bench/measure.lua %s %d %d"
  local output = support.shell(command:format(program, file, index, scale))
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
  ("%-62s %9s %8s %8s %8s %6s %6s %7s"):format(
    "case",
    "size",
    "ms",
    "module",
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
      local large_time, large_memory = measure(interpreter, file, index, 10)
      print(
        ("%-62.62s %9d %8.1f %8.1f %8.1f %5.1fx %6.0f %7.0f"):format(
          name,
          case.size,
          time,
          module_time,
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
