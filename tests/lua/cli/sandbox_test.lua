local support = require "support"
local test, equal = support.test, support.equal

-- Runs code as theirs/script.lua, in a folder that also holds private.txt.
local function sandboxed(code, arguments)
  local root = support.directory()
  support.shell(
    ("cd %s; mkdir theirs; ln -s ../private.txt theirs/link; ln -s .. theirs/up"):format(root)
  )
  support.write(root .. "/private.txt", "a,b\n")
  support.write(root .. "/theirs/data.csv", "a,b\n")
  support.write(root .. "/theirs/library.lua", "return 7")
  support.write(root .. "/theirs/compiled.lua", string.dump(function() end))
  support.write(root .. "/theirs/script.lua", code)
  local command = "cd %s && SECRET=1 %s %s"
  local output, status = support.shell(
    command:format(root, support.dgca, arguments or "--sandbox theirs/script.lua --out out")
  )
  equal(support.read(root .. "/private.txt"), "a,b\n")
  return output, status, root
end

test("an experiment can read its own folder, and write its results and charts", function()
  local output, status, root = sandboxed [[
    local ex = dgca.experiment()
    dgca.workers(2)
    local sizes = dgca.map(4, function(n) return #dgca.graph.read "theirs/data.csv" + n end)
    dgca.save(ex:path "deep/sizes.json", sizes)
    dgca.plot.lines(ex:path "sizes.svg", dgca.load(ex:path "deep/sizes.json"))
    assert(io.open(ex:path "note.txt", "w")):write(require "library", dofile "theirs/library.lua"):close()
    assert(os.getenv "SECRET" == nil)
  ]]
  assert(status == 0, output)
  equal(dgca.load(root .. "/out/deep/sizes.json"), { 3, 4, 5, 6 })
  equal(support.read(root .. "/out/note.txt"), "77")
end)

test("commands, C modules and other files are refused", function()
  for _, code in ipairs {
    "os.execute 'true'",
    "io.popen 'true'",
    "package.loadlib('theirs/x.so', '*')",
    "debug.getregistry()",
    "io.open 'private.txt'",
    "io.lines 'theirs/../private.txt'",
    "io.input 'theirs/link'",
    "dofile 'theirs/up/private.txt'",
    "loadfile 'private.txt'",
    "dgca.load 'private.txt'",
    "dgca.graph.read 'private.txt'",
    "dgca.csv.read 'theirs/link'",
    "io.open('theirs/data.csv', 'r+')",
    "io.output 'private.txt'",
    "os.remove 'private.txt'",
    "os.rename('private.txt', 'out/mine')",
    "dgca.save('out/../private.txt', 1)",
    "dgca.save('out/new/../../x', 1)",
    "dgca.save('outside', 1)",
    "dgca.graph.single():write 'x.dot'",
    "dgca.graph.single():draw 'x.svg'",
    "dgca.plot.lines('x.svg', { 1, 2 })",
    "require('dgca.internal.disk').make_folder 'x'",
    "require('dgca.internal.disk').list_folder '.'",
    "require('dgca.internal.host').confine('.', '.')",
    "require('dgca.experiment.orders').results_folder = nil dgca.experiment { arguments = { '--out', 'x' } }",
  } do
    local output, status = sandboxed(code)
    assert(status ~= 0 and output:find "the sandbox", code .. ": " .. output)
  end
end)

test("bytecode is refused", function()
  for _, code in ipairs {
    "assert(load(string.dump(function() end), 'x', 'b'))",
    "assert(loadfile('theirs/compiled.lua', 'b'))",
    "dofile 'theirs/compiled.lua'",
    "require 'compiled'",
    string.dump(function() end),
  } do
    assert(sandboxed(code):find "attempt to load a binary chunk")
  end
end)

test("no unguarded function is left within reach", function()
  local folder = support.directory()
  support.write(
    folder .. "/script.lua",
    [[
    local seen = {}
    local function visit(value, path)
      if value == nil or value ~= value or seen[value] then return end
      seen[value] = true
      assert(not before[("%p"):format(value)], path)
      visit(debug.getmetatable(value), path .. " metatable")
      for key, item in next, type(value) == "table" and value or {} do visit(item, path .. "." .. tostring(key)) end
      for i = 1, type(value) == "function" and debug.getinfo(value, "u").nups or 0 do
        visit(select(2, debug.getupvalue(value, i)), path .. " upvalue " .. i)
      end
    end
    visit(_G, "_G")
    print "none"
  ]]
  )
  local launch = [[
    before = {}
    for _, unsafe in ipairs { io.open, io.lines, io.popen, os.execute, os.remove, os.getenv, load, loadfile,
        dofile, package.loadlib, debug.getregistry, debug.setupvalue, table.unpack(package.searchers, 3) } do
      before[("%p"):format(unsafe)] = true
    end
    require("dgca.cli.sandbox").confine_script("script.lua", {})
    dofile "script.lua"
  ]]
  equal(
    support.shell(("cd %s && %s -e %s"):format(folder, support.dgca, support.quote(launch))),
    "none\n"
  )
end)

test("the option is heeded after the script's name too, and needs a script", function()
  assert(
    sandboxed("os.execute 'true'", "theirs/script.lua 12 --sandbox"):find "the sandbox refuses"
  )
  assert(sandboxed("", "--sandbox -e ''"):find "needs a script")
end)

test("a results folder can be replayed in the sandbox", function()
  local _, _, root = sandboxed [[
    local ex = dgca.experiment()
    dgca.save(ex:path "rule.json", dgca.rule())
    print("confined:", not pcall(os.execute))
  ]]
  local output = support.shell(("cd %s && %s --sandbox --replay out"):format(root, support.dgca))
  assert(output:find "confined:\ttrue" and output:find "are the same", output)
end)
