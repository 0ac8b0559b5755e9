-- The options that do a job of their own in place of running a script. Each returns an exit status.
local build = require "dgca.internal.build"
local disk = require "dgca.internal.disk"
local options = require "dgca.cli.options"
local script = require "dgca.experiment.script"

---@type table<string, fun(value: string, flags: table): integer>
local commands = {}

commands["-h"] = function()
  io.write(options.usage)
  return 0
end

-- An example's first line says what it does, and its second, as "-- Topic: motifs", names its chapter.
commands["--examples"] = function()
  local by_topic = {}
  for _, name in ipairs(script.examples()) do
    local source = assert(build.bundled("examples/" .. name .. ".lua"))
    local topic = source:match "\n%-%- Topic: (%l+)\n" or "basics"
    by_topic[topic] = by_topic[topic] or {}
    table.insert(by_topic[topic], ("  %-22s %s"):format(name, source:match "^%-%- ([^\n]*)"))
  end
  print "Run one with `dgca NAME`; `dgca NAME --help` lists its parameters."
  for _, chapter in ipairs(require "dgca.manual.chapters") do
    local lines = by_topic[chapter.name]
    if lines then
      print(("\n%s\n%s"):format(chapter.name:gsub("^%l", string.upper), table.concat(lines, "\n")))
    end
  end
  return 0
end

commands["--new"] = function(path)
  local existing <close> = io.open(path)
  if existing then error(("'%s' is there already; choose another name"):format(path), 0) end
  disk.write_file(path, assert(build.bundled "lua/dgca/cli/template.lua"))
  print(("Wrote %s. Edit it, then run it with: dgca %s"):format(path, path))
  return 0
end

commands["--replay"] = function(folder, flags)
  return require "dgca.cli.replay"(folder, flags["--sandbox"])
end

commands["--report"] = function(folder) return require "dgca.report.command"(folder) end

return commands
