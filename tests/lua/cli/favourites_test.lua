local support = require "support"
local test, equal = support.test, support.equal

-- Runs code in a new process whose home is this folder.
local function visit(home, code, options)
  local command = "cd %s && env -u DGCA_ZOO -u XDG_DATA_HOME HOME=$PWD %s %s visit.lua"
  support.write(home .. "/visit.lua", code)
  return (support.shell(command:format(home, support.dgca, options or "")))
end

test("a favourite outlives its process, with its edits", function()
  local home = support.directory()
  local made = visit(
    home,
    [[
    local twins = dgca.zoo.twins
    local run = twins.runner:start(twins.rule, twins.seed)
    run:step()
    run:replace(dgca.graph.ring(7))
    dgca.zoo.mine = { run:finish(), about = "was cut" }
    dgca.zoo.copy = twins
    print(run, run.final:hash())]]
  )
  equal(visit(home, "print(dgca.zoo.mine:run(), dgca.zoo.mine:grow():hash())"), made)
  local listing =
    "for name, kept in pairs(dgca.zoo) do if kept.file then print(name, kept.about) end end"
  equal(visit(home, listing), ("copy\t%s\nmine\twas cut\n"):format(dgca.zoo.twins.about))
  assert(visit(home, "print(dgca.zoo.mien)"):find "the zoo has no 'mien'")
  assert(visit(home, "print(dgca.zoo.mine)", "--sandbox"):find "the zoo has no 'mine'")
end)

test("a favourite that is replaced or taken out can be had back", function()
  local home = support.directory()
  local old = home .. "/.local/share/dgca/zoo/mine.json.old"
  equal(
    visit(
      home,
      "for _, name in ipairs { 'gun', 'cube', 'cube' } do dgca.zoo.mine = dgca.zoo[name] end"
    ),
    ""
  )
  equal(dgca.load(old).run.rule, dgca.zoo.gun.rule)
  assert(visit(home, "dgca.zoo.mine = nil print(dgca.zoo.mine)"):find "no 'mine'")
  equal(dgca.load(old).run.rule, dgca.zoo.cube.rule)
end)

test("what cannot be kept is refused, and nothing is written", function()
  local home = support.directory()
  for code, complaint in pairs {
    ["dgca.zoo.twins = run"] = "'twins' is a bundled specimen",
    ["dgca.zoo['../a'] = run"] = "a favourite's name",
    ["dgca.zoo.a = run.rule"] = "a favourite is a run",
    ["dgca.zoo.a = { run, abut = '' }"] = "did you mean 'about'",
    ["dgca.zoo.a = run.runner:run(dgca.rule { decide = function() return 'divide' end }, dgca.graph.single())"] = "cannot",
  } do
    local output = visit(home, "local run = dgca.zoo.gun:run() " .. code)
    assert(output:find(complaint, 1, true), output)
  end
  assert(visit(home, "dgca.zoo.a = dgca.zoo.gun", "--sandbox"):find "use dgca.save")
  equal(support.shell("find " .. home .. " -name '*.json'"), "")
end)
