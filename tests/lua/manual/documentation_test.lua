local index = require "dgca.manual.index"
local names = require "dgca.manual.names"
local support = require "support"
local test, quote = support.test, support.quote

local function none(problems) assert(#problems == 0, "\n" .. table.concat(problems, "\n")) end

-- Runs code as a script of its own, in an empty folder.
local function try(name, code, problems)
  local folder = support.directory()
  support.write(folder .. "/example.lua", code)
  local output, status =
    support.shell(("cd %s && %s --seed 1 example.lua"):format(quote(folder), support.dgca))
  problems[#problems + 1] = status ~= 0 and name .. ": " .. output or nil
end

test("every public name is documented, and every function has an example", function()
  local problems = {}
  for _, name in ipairs(names) do
    local entry = index.find(name.name)
    if not entry then
      problems[#problems + 1] = name.name .. " has no annotation"
    elseif not name.is_field and table.concat(entry.text) == "" and entry.is_value then
      problems[#problems + 1] = name.name .. " has no description"
    elseif not name.is_field and not require "dgca.manual.help"(name.name):find "Example:" then
      problems[#problems + 1] = name.name .. " has no example"
    end
  end
  none(problems)
end)

test("no two classes of options share a name, which would mix their fields in the help", function()
  local problems, files = {}, {}
  for _, entry in ipairs(index.entries) do
    if entry.name:find "Options$" then
      problems[#problems + 1] = files[entry.name]
        and ("%s is in %s and %s"):format(entry.name, files[entry.name], entry.file)
      files[entry.name] = entry.file
    end
  end
  assert(files["dgca.RunnerOptions"])
  none(problems)
end)

test("every annotation's example runs", function()
  local problems = {}
  for _, entry in ipairs(index.entries) do
    if entry.example[1] then try(entry.name, table.concat(entry.example, "\n"), problems) end
  end
  none(problems)
end)

test("the code of every page of the manual runs, in order", function()
  local problems = {}
  for page in support.shell("ls README.md docs/*.md"):gmatch "%S+%.md%f[\n]" do
    local blocks = {}
    for block in support.read(page):gmatch "\n```lua\n(.-)\n```" do
      if not block:find "^%-%- %w+%.lua\n" then blocks[#blocks + 1] = block end
    end
    try(page, table.concat(blocks, "\n"), problems)
  end
  none(problems)
end)

test("the files and commands of 'Your own experiment' end in a folder that replays", function()
  local page, folder = support.read "docs/own-experiment.md", support.directory()
  for name, code in page:gmatch "\n```lua\n%-%- (%w+%.lua)\n(.-)\n```" do
    support.write(folder .. "/" .. name, (code:gsub("default = 4000", "default = 800")))
  end
  local lines = { "set -e", "cd " .. quote(folder), ('dgca() { %s "$@"; }'):format(support.dgca) }
  for commands in page:gmatch "\n```sh\n(.-)\n```" do
    lines[#lines + 1] = commands:gsub("%-%-quick", "%0 --seed 1")
  end
  local output, status = support.shell(table.concat(lines, "\n"))
  assert(status == 0 and output:find "p =\t[01]" and output:find "The results are the same", output)
  assert(support.read(folder .. "/gap.svg"):find "<svg")
  assert(support.read(folder .. "/runs/report.html"):find "staged")
end)

test("help finds a function, an object, a short name and a word", function()
  local help = require "dgca.manual.help"
  assert(help(dgca.graph.ring):find "^dgca.graph.ring%(n, options%?%).*loops.*Example:")
  assert(help(dgca.runner()):find "max_nodes.*Runner:start.*Example:")
  support.equal(help "run:step", help(dgca.runner():start(dgca.rule(), dgca.graph.single()).step))
  support.equal(help "run.step", help "run:step")
  support.equal(help "ex:remember", help "dgca.Experiment:remember")
  assert(help("optimizer"):find "did you mean 'optimiser'")
  assert(help("scale-free"):find "dgca.graph.price")
  assert(help(12):find "no help on 12")
end)

test("help finds options and fields, under the functions that take them", function()
  local help = require "dgca.manual.help"
  assert(help("leak"):find "dgca.analyzer.reservoir[^\n]*:\n  %- leak%?")
  assert(help("max_nodes"):find "In dgca.runner[^\n]*:\n  %- max_nodes%?")
  assert(help("mutation_rate"):find "dgca.optimiser.microbial.*dgca.world")
  assert(help("mutaton_rate"):find "did you mean 'mutation_rate'")
  assert(help("NullModel"):find '%- or `"mutual"`: Also keeps')
  for _, entry in ipairs(index.entries) do
    local text = "\n" .. table.concat(require("dgca.manual.format").paragraphs(entry), "\n")
    assert(not text:find '%s| *"', entry.name .. " has a raw alternative")
  end
end)

test("the reference holds every entry, and is current", function()
  local placed, problems = {}, {}
  for _, chapter in ipairs(index.chapters()) do
    for _, entry in ipairs(chapter.entries) do
      placed[entry] = true
    end
  end
  for _, entry in ipairs(index.entries) do
    problems[#problems + 1] = not placed[entry] and entry.file .. " is in no chapter" or nil
  end
  none(problems)
  local command = "%s docs/reference/generate.lua %s && diff -rq -x generate.lua %s docs/reference"
  local folder = support.directory()
  local output, status = support.shell(command:format(support.dgca, folder, folder))
  assert(status == 0, output .. "Run: build/dgca docs/reference/generate.lua")
end)

local function has_anchor(text, anchor)
  for heading in text:gmatch "%f[^\n%z]#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w -]", ""):gsub(" ", "-") == anchor then return true end
  end
  return false
end

test("every link in the manual leads somewhere", function()
  local problems = {}
  for page in support.shell("ls README.md docs/*.md docs/*/*.md"):gmatch "[^\n]+" do
    for target, anchor in support.read(page):gmatch "%]%(([%w_./]+)#?([%w-]*)%)" do
      local found, text = pcall(support.read, page:gsub("[^/]*$", "", 1) .. target)
      if not (found and (anchor == "" or has_anchor(text, anchor))) then
        problems[#problems + 1] = ("%s: %s#%s"):format(page, target, anchor)
      end
    end
  end
  none(problems)
end)
