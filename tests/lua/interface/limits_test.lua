local support = require "support"
local test, quote = support.test, support.quote

-- The sanitizers reserve far more address space than any cap.
local cap = support.sanitized and "" or "ulimit -v 1000000; "

local function refused(text, code)
  local folder = support.directory()
  local command = "cd %s; truncate -s 2G huge.csv; %s%s -e %s"
  local output, status = support.shell(command:format(folder, cap, support.dgca, quote(code)))
  assert(status == 1 and output:find(text, 1, true), code .. ": " .. output)
end

test("input past a stated limit is refused under a 1 GB cap", function()
  refused("100000000", "dgca.graph.ring(1e8 + 1)")
  refused("100000000", "dgca.graph { edges = { { 1, 1e9 } } }")
  refused("over the limit", "dgca.graph.random(1e5, 1)")
  refused("over the limit", "dgca.graph.kautz(9, 99)")
  refused("256", "dgca.rule { states = 257 }")
  refused("1024", "dgca.rule { hidden = { 1025 } }")
  refused("over the limit of 8", "dgca.rule { hidden = { 1, 1, 1, 1, 1, 1, 1, 1, 1 } }")
  refused("100", "local t = {} for _ = 1, 1e6 do t = { t } end dgca.save('deep.json', t)")
  refused("depth", "io.open('deep.json', 'w'):write(('['):rep(1e6)):close() dgca.load 'deep.json'")
  for _, reader in ipairs { "dgca.load", "dgca.graph.read", "dgca.csv.read" } do
    refused("over the limit of 1024 MB", reader .. " 'huge.csv'")
  end
end)

test(
  "a ring that cannot fit is refused before it is begun",
  function() refused("needs at least 5054 MB", "dgca.graph.ring(1e8)") end
)

test("where the system has less memory than the limit, that is an error too", function()
  if support.sanitized then return end
  refused("not enough memory", "dgca.memory_limit(4096) dgca.graph.ring(5e7)")
end)

test("a closed pipe is an error, and earlier results are whole", function()
  for _, write in ipairs { "print(1)", "io.write '1\\n'", "dgca.save('/dev/stdout', 1)" } do
    local folder = support.directory()
    local code = "dgca.save('early.json', 7) while true do " .. write .. " end"
    local output =
      support.shell(("cd %s; %s -e %s | head -c 1"):format(folder, support.dgca, quote(code)))
    assert(output:find "cannot write .*Broken pipe", output)
    support.equal(dgca.load(folder .. "/early.json"), 7)
  end
end)

test("a read-only folder is an error, and what it holds is whole", function()
  local folder = support.directory()
  dgca.save(folder .. "/early.json", 7)
  -- Permissions do not bind root until it gives up its privileges.
  local unprivileged = support.shell "id -u" == "0\n" and "setpriv --bounding-set -all " or ""
  for _, code in ipairs { "dgca.save('early.json', 8)", "dgca.experiment()" } do
    local command = "cd %s; chmod 555 .; %s%s -e %s; chmod 755 ."
    local output = support.shell(command:format(folder, unprivileged, support.dgca, quote(code)))
    assert(output:find "Permission denied", output)
  end
  support.equal(dgca.load(folder .. "/early.json"), 7)
end)
