local support = require "support"

support.test("the man page has every option that -h lists", function()
  local page, count = support.read("docs/dgca.1"):gsub("\\%-", "-"), 0
  for option in support.shell(support.dgca .. " -h"):gmatch "\n  (%-%S*)" do
    assert(page:find("\n.TP\n.BI? " .. option:gsub("%-", "%%-") .. "%s"), option .. " is missing")
    count = count + 1
  end
  assert(count > 10)
end)
