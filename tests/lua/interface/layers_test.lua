-- The layers of docs/architecture.md: each uses only those below it.
local support = require "support"

---For each folder under `root`, the others that its files name.
local function uses(root, pattern)
  local found = {}
  for path in support.shell("find " .. root .. " -type f"):gmatch "[^\n]+" do
    local user = path:sub(#root + 2):match "^[%w_]+"
    found[user] = found[user] or {}
    for used in support.read(path):gsub("%-%-%-[^\n]*", ""):gmatch(pattern) do
      if used ~= user then found[user][used] = path end
    end
  end
  return found
end

---`layers` go upward. A name that none has belongs to the one with "*", where there may be no cycle.
local function check(found, layers)
  local height = {}
  for i, layer in ipairs(layers) do
    for name in layer:gmatch "%S+" do
      height[name] = i
    end
  end
  local function follow(user, route)
    for used, path in pairs(found[user] or {}) do
      assert(
        (height[used] or height["*"]) <= (height[user] or height["*"]),
        path .. " uses " .. used
      )
      assert(not route:find(" " .. used .. " ", 1, true), "a cycle:" .. route .. used)
      follow(used, route .. used .. " ")
    end
  end
  for user in pairs(found) do
    follow(user, " " .. user .. " ")
  end
end

support.test("the C keeps to its layers, and the engine knows no Lua", function()
  local found = uses("src", '#include "(%w+)/')
  assert(found.run.rule and found.cli.bind)
  check(found, { "core", "graph", "adapter", "rule", "run", "network", "*", "bind", "cli" })
  support.equal(
    support.shell "grep -rlE '#include <l(ua|auxlib)' src | grep -vE '^src/(bind|cli)/'",
    ""
  )
end)

support.test("the Lua keeps to its layers, so no topic requires the command line", function()
  local found = uses("lua/dgca", 'require[ (]+"dgca%.(%w+)')
  assert(found.optimise.parallel and found.cli.experiment)
  check(found, { "internal", "support", "parallel", "*", "cli" })
end)
