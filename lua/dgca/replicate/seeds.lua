-- dgca --seed 1..10 script.lua: a copy of the interpreter for each seed, each with a folder of its own.
local check = require "dgca.internal.check"
local command = require "dgca.experiment.command"
local dgca = require "dgca"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local orders = require "dgca.experiment.orders"
local engine = require "dgca.internal.replicate"
local lists = require "dgca.support.lists"
local params = require "dgca.experiment.params"
local say = require "dgca.support.say"

local REFUSED = 2 -- the exit status of an experiment that did not begin

---@class dgca.internal.SeedPlan
---@field seeds integer[]
---@field cores integer
---@field root string The folder that holds a folder for each seed.
---@field resumes boolean
---@field stamp integer Keeps its logs apart from those of another start in the same folder.
---@field reused? string
---@field sibling? string A seed's folder, whose parameters hold for the seeds that have yet to run.
---@field words string[] Those that are the script's own.

---@param text string
---@return integer[]
local function seeds_in(text)
  local seeds, seen = params.parse("seed", { default = { 0 } }, text), {}
  for _, seed in ipairs(seeds) do
    if seen[seed] then check.fail("--seed lists %d twice", seed) end
    seen[seed] = true
  end
  return seeds
end

---@param root string
---@return dgca.internal.FoundRun?
local function any_run_in(root)
  local group = require("dgca.replicate.runs").find({ root })[1]
  return group and group.runs[1]
end

---@param script string
---@param source string
---@param flags table<string, any> The interpreter's. Those after the script come first.
---@param words string[]
---@return dgca.internal.SeedPlan
local function plan_of(script, source, flags, words)
  local given = command.parse(words)
  local seeds, workers = seeds_in(given.seed or flags["--seed"]), given.workers or flags["-j"]
  local cores = dgca.workers(tonumber(workers) or workers or "auto")
  local reused = given.reuse and folder.to_reuse(script, given.reuse)
  local reused_run = reused and any_run_in(reused)
  if reused and not reused_run then check.fail("'%s' holds no run to reuse", reused) end
  local root = folder.open(script, words, true)
  local resumed = any_run_in(root)
  if resumed then
    local obstacles = require("dgca.experiment.inputs").obstacles(resumed.manifest.inputs or {})
    folder.check_same_run(
      root,
      resumed,
      { manifest = resumed.manifest, source = source },
      obstacles
    )
  end
  return {
    seeds = seeds,
    cores = cores,
    reused = reused,
    root = root,
    sibling = (resumed or reused_run or {}).path,
    resumes = given.resume ~= nil,
    stamp = math.floor(dgca.clock() * 1e6),
    words = given.others,
  }
end

---@param root string
---@param seed integer
---@return string
local function folder_of(root, seed) return ("%s/seed-%d"):format(root, seed) end

---@param plan dgca.internal.SeedPlan
---@param seed integer
---@return string[]
local function words_of(plan, seed)
  local words = { "--out=" .. folder_of(plan.root, seed), table.unpack(plan.words) }
  local reused = plan.reused and folder_of(plan.reused, seed)
  words[#words + 1] = plan.resumes and "--resume" or nil
  words[#words + 1] = reused and folder.read(reused) and "--reuse=" .. reused or nil
  return words
end

---These are read before the script starts, since the sandbox would not let it read them.
---@param plan dgca.internal.SeedPlan
---@param seed integer
---@return table<string, dgca.Manifest>
local function sibling_manifests(plan, seed)
  local manifests = {}
  for name in next, plan.sibling and folder.files(plan.sibling) or {} do
    local inner, file = ("/" .. name):match "^(.*)/(.*)$"
    if file == folder.MANIFEST then
      manifests[folder_of(plan.root, seed) .. inner] = folder.read(plan.sibling .. inner)
    end
  end
  return manifests
end

---A resumed seed's old log stays until it is known that the resume was not refused.
---@param plan dgca.internal.SeedPlan
---@param seed integer
---@return string
local function log_of(plan, seed)
  return folder_of(plan.root, seed) .. (plan.resumes and (".%d.log"):format(plan.stamp) or ".log")
end

---Settles the log and the manifest of a seed that has ended.
---@param plan dgca.internal.SeedPlan
---@param seed integer
---@param status integer
---@return string printed
local function settle(plan, seed, status)
  local path, log = folder_of(plan.root, seed), log_of(plan, seed)
  local printed, manifest = disk.read_file(log), folder.read(path)
  if plan.resumes and status == REFUSED then
    os.remove(log)
  else
    assert(os.rename(log, path .. ".log"))
  end
  if manifest and status == 0 then
    manifest.is_unfinished = nil
    folder.write(path, manifest)
  end
  return printed
end

---@param plan dgca.internal.SeedPlan
---@param statuses integer[] Of the seeds, in order.
---@return integer status
local function conclude(plan, statuses)
  local failed, has_run = {}, false
  for place, status in ipairs(statuses) do
    if status ~= 0 then table.insert(failed, plan.seeds[place]) end
    has_run = has_run or status ~= REFUSED
  end
  if has_run and any_run_in(plan.root) then
    dgca.report(plan.root .. "/report.html", { { folder = plan.root } })
    local finished = ("%d of %d seeds finished"):format(#plan.seeds - #failed, #plan.seeds)
    say("%s; the report is %s/report.html", finished, plan.root)
  end
  if not failed[1] then return 0 end
  say("these seeds failed: %s. Add --resume to try them again.", table.concat(failed, ", "))
  return 1
end

---Each copy returns nil, with the command line changed to that of its seed. The first process shows
---what they printed, in the order of the seeds, and returns an exit status.
---@param arguments string[]
---@param parsed dgca.cli.Options
---@return integer?
local function run_seeds(arguments, parsed)
  local place = parsed.script --[[@as integer]]
  local flags = parsed.flags --[[@as table]]
  local script, words = arguments[place], lists.copy(arguments, place + 1)
  local source = script ~= "-" and require("dgca.experiment.script").source(script) or ""
  if not source:find "%.experiment" or command.parse(words).help then
    if not tostring(flags["--seed"]):find "[.,]" then return nil end -- the words are the script's own
    check.fail "several seeds need a script that calls dgca.experiment"
  end
  if host.cluster then check.fail "under MPI give one seed to each job, as a job array does" end
  local plan = plan_of(script, source, flags, words)
  local places, statuses, printed, started, ended, shown = {}, {}, {}, 0, 0, 0
  while shown < #plan.seeds do
    local seed = plan.seeds[started + 1]
    if seed and started - ended < plan.cores then
      local pid = engine.fork(log_of(plan, seed))
      if pid == 0 then
        flags["--seed"], flags["-j"] = seed, math.max(1, plan.cores // #plan.seeds)
        orders.sibling_manifests = sibling_manifests(plan, seed)
        orders.seed_folder = folder_of(plan.root, seed)
        table.move(words_of(plan, seed), 1, #words + 3, place + 1, arguments)
        return nil
      end
      started = started + 1
      places[pid] = started
    else
      local pid, status = engine.wait()
      local at = places[pid]
      statuses[at], printed[at], ended = status, settle(plan, plan.seeds[at], status), ended + 1
    end
    while statuses[shown + 1] do
      shown = shown + 1
      io.stdout:write(("== seed %d\n"):format(plan.seeds[shown]), printed[shown]):flush()
      printed[shown] = nil
    end
  end
  return conclude(plan, statuses)
end

-- What is read here, such as another seed's log, must not count as an input of the copies.
return function(arguments, parsed) return files.unheard(run_seeds, arguments, parsed) end
