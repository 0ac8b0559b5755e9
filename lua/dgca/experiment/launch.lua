-- From an experiment's declaration and its command line to a seeded run with a results folder.
local checkpoints = require "dgca.parallel.checkpoints"
local dgca = require "dgca"
local command = require "dgca.experiment.command"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local orders = require "dgca.experiment.orders"
local scope = require "dgca.internal.scope"
local params = require "dgca.experiment.params"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"
local say = require "dgca.support.say"

---The script's name and the words after it. At the prompt there are neither.
---@return string?, string[]
local function invocation()
  local words = rawget(_G, "arg")
  if not (words and words[-1]) then return nil, {} end
  return words[0], lists.copy(words)
end

local OPTIONS = {
  { "about", check.type, "string" },
  { "params", check.type, "table" },
  { "seed", check.integer },
  { "checkpoints", check.type, "boolean" },
  { "copy", check.type, "boolean" },
  { "arguments", check.strings },
}

---What one run is given.
---@class dgca.Launch
---@field script? string
---@field words string[]
---@field declaration dgca.ExperimentOptions
---@field declared table<string, dgca.Parameter>
---@field seed? integer From the words.

---A run keeps whatever an earlier one had that the command line does not give again.
---@param launch dgca.Launch
---@param parsed dgca.Command
---@param before? dgca.Manifest
---@return dgca.Manifest
local function new_manifest(launch, parsed, before)
  local inherited = before and before.params or {}
  local changes_size = parsed.given.quick ~= nil
    and parsed.given.quick ~= (inherited.quick or false)
  for name, parameter in next, launch.declared do
    local fits = type(inherited[name]) == type(parameter.default)
      and not (changes_size and parameter.quick ~= nil)
    if parsed.given[name] == nil and fits then parsed.given[name] = inherited[name] end
  end
  local seed = launch.seed or orders.seed_was_given and dgca.seed()
  return {
    name = before and not parsed.reuse and before.name or folder.name_of(launch.script),
    about = launch.declaration.about,
    version = dgca.version,
    libraries = build.library_versions(),
    seed = seed or before and before.seed or launch.declaration.seed or dgca.seed(),
    params = params.values(launch.declared, parsed.given),
  }
end

---Whoever has just edited a default might not expect --reuse to keep the old value.
---@param launch dgca.Launch
---@param manifest dgca.Manifest
local function name_inherited(launch, manifest)
  local given, phrases = command.parse(launch.words, launch.declared).given, {}
  local own = params.values(launch.declared, given)
  for name, value in dgca.pairs(manifest.params) do
    local shown, default = params.show(value), params.show(own[name])
    if shown ~= default then
      table.insert(phrases, ("%s %s (default %s)"):format(params.flag(name), shown, default))
    end
  end
  if phrases[1] then say("keeping %s from %s", table.concat(phrases, ", "), manifest.reused) end
end

---A script may run experiments inside its own folder. Each then has its counterpart in the old one.
---@param pair? { old: string, new: string }
---@param path string
---@return string?
local function counterpart(pair, path)
  if not (pair and files.within(path .. "/", pair.new)) then return nil end
  return pair.old .. path:sub(#pair.new + 1)
end

local reuse ---@type { old: string, new: string }?

---The folder of each command line, and how many experiments have begun with it.
---@type table<table|string, { path: string, count: integer }>
local begun = setmetatable({}, { __mode = "k" })

---A script's later experiments have folders inside that of its first, so one name resumes them all.
---@param launch dgca.Launch
---@param parsed dgca.Command
---@return string path
local function choose_folder(launch, parsed)
  local line = orders.results_folder
    or launch.script and not launch.declaration.arguments and rawget(_G, "arg")
    or {}
  local first = begun[line]
  if first then
    first.count = first.count + 1
    local path = ("%s/experiment-%d"):format(first.path, first.count)
    disk.make_folder(path)
    return path
  end
  local old = parsed.reuse and folder.to_reuse(launch.script, parsed.reuse, orders.results_folder)
  if old and not folder.read(old) then
    check.fail("'%s' holds no run to reuse; if it holds several, give their --seed too", old)
  end
  local path = orders.results_folder or folder.open(launch.script, launch.words)
  if old == path then check.fail "--reuse needs a folder other than the run's own" end
  begun[line], reuse = { path = path, count = 1 }, old and { old = old, new = path } or reuse
  return path
end

---@param launch dgca.Launch
---@param parsed dgca.Command
---@return dgca.Opened
local function open_folder(launch, parsed)
  local script = launch.script
  local source
  if script and script ~= "-" then source = require("dgca.experiment.script").source(script) end
  local path = choose_folder(launch, parsed)
  local reused, sibling = counterpart(reuse, path), (orders.sibling_manifests or {})[path]
  local opened = require "dgca.experiment.keeping" {
    path = path,
    script = script,
    source = source,
    may_resume = parsed.resume ~= nil,
    replayed = counterpart(orders.replay, path),
    reused = reused and folder.read(reused) and reused or nil,
    follows_reused = parsed.reuse ~= nil,
    has_checkpoints = launch.declaration.checkpoints ~= false,
    has_copies = launch.declaration.copy ~= false and not parsed.no_copy,
    manifest_from = function(before) return new_manifest(launch, parsed, before or sibling) end,
  }
  if parsed.reuse and opened.manifest.reused then name_inherited(launch, opened.manifest) end
  return opened
end

---@param launch dgca.Launch
---@return dgca.Opened? opened Nil if only help was asked for.
local function obey(launch)
  local parsed = command.parse(launch.words, launch.declared)
  if parsed.help then
    io.stdout:write(command.help(launch.script or "", launch.declaration.about, launch.declared))
    return nil
  end
  launch.seed = parsed.seed and params.parse("seed", { default = 0 }, parsed.seed)
  if parsed.workers then
    dgca.workers(tonumber(parsed.workers) or parsed.workers --[[@as any]])
  end
  local opened = files.once(open_folder, launch, parsed)
  if host.cluster then
    files.await(opened.path .. "/" .. folder.MANIFEST)
    files.await_readers()
  end
  files.folder, files.folders[opened.path] = opened.path, files.locate(opened.path)
  scope.restart_places()
  if host.cluster and host.cluster.rank > 0 then
    if opened.checkpoints then opened.checkpoints.is_follower = true end
    checkpoints.open(opened.checkpoints)
  end
  return opened
end

local is_first = true

---@param seed integer
local function reseed(seed)
  local has_drawn = codec.pack(dgca.random.copy()) ~= codec.pack(dgca.rng(dgca.seed(), 0))
  if has_drawn and is_first and not orders.seed_was_given and invocation() then
    say "numbers drawn before dgca.experiment do not follow its seed: call it first"
  end
  is_first = false
  dgca.seed(seed)
end

---@param declaration? dgca.ExperimentOptions
---@return string folder, dgca.Manifest
return function(declaration)
  declaration = read_options(declaration, OPTIONS)
  if scope.in_item() then
    check.fail "an experiment cannot begin inside a map or a fitness function"
  end
  local script, words = invocation()
  local ok, opened = pcall(obey, {
    script = script,
    words = declaration.arguments or words,
    declaration = declaration,
    declared = params.declare(declaration.params or {}),
  })
  if not ok then
    local problem = check.reason(opened)
    if declaration.arguments or not script then check.fail(problem) end
    io.stderr:write(("%s: %s\n"):format(folder.name_of(script), problem)) -- a traceback would not help
    os.exit(2)
  end
  if not opened then os.exit(0) end
  reseed(opened.manifest.seed)
  return opened.path, opened.manifest
end
