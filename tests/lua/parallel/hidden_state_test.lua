local bytecode = require "dgca.parallel.bytecode"
local support = require "support"

support.test("no module of the product keeps anything that a script can change", function()
  local folder, script = support.directory(), "/tests/lua/parallel/hidden_state.lua"
  local command = 'cd %s && DGCA_ZOO=zoo %s -e \'dofile(os.getenv "OLDPWD" .. "%s")\''
  local output, status = support.shell(command:format(folder, support.dgca, script))
  assert(status == 0, output)
  support.equal(support.read(folder .. "/changed.txt"), "")
end)

support.test(
  "a function is made once if it is the chunk's own, in no loop, and alone on its line",
  function()
    local chunk = assert(load [[
        local function indented() end
    for i = 1, 2 do local function f() return i end end
    for _, v in ipairs {} do local function f() return v end end
    while x do local function f() end end
    local function outer()
local function inner() end
    end
    local function maker(x) return function() return x end end
    local a, b = function() end, function() end
    if x then function later() end end
  ]])
    support.equal(
      bytecode.made_once(bytecode.parse(string.dump(chunk, true))),
      { true, false, false, false, true, false, nil, false, false, true }
    )
  end
)
