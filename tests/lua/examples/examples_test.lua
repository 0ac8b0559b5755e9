local support = require "support"

support.test("every example is listed under a topic, answers --help, and has a test", function()
  local listing = support.shell(support.dgca .. " --examples")
  for _, name in ipairs(require("dgca.experiment.script").examples()) do
    assert(listing:find("\n  " .. name .. " "), name)
    local help, status = support.shell(("%s %s --help"):format(support.dgca, name))
    assert(status == 0 and help:find("usage: dgca " .. name, 1, true), help)
    assert(loadfile(("tests/lua/examples/%s_test.lua"):format(name)))
  end
end)
