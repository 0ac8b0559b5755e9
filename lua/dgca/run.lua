-- How runners and runs print, and how a run is saved: as what is needed to grow it again.
local check = require "dgca.internal.check"
local counted = require "dgca.support.counted"
local engine = require "dgca.internal.run"
local literal = require "dgca.support.literal"
local metatables = require "dgca.internal.types"

local runner_type = metatables["dgca.Runner"]
local RUNNER_OPTIONS = { "max_steps", "max_nodes", "max_states", "protect", "noise", "compare" }

for _, name in ipairs(RUNNER_OPTIONS) do
  runner_type.fields[name] = function(runner) return runner:options()[name] end
end

function runner_type.fields.noise(runner) return runner:options().noise or 0.0 end

function runner_type.__tostring(runner)
  return "dgca.runner " .. literal(runner:options(), RUNNER_OPTIONS)
end

local run_type = metatables["dgca.Run"]

---@param run dgca.Run
---@return string
function run_type.__tostring(run)
  local text = ("run: %s after %s"):format(run.class or "open", counted(run.steps, "step"))
  if run.period then
    text = text .. (", transient %d, period %d"):format(run.transient, run.period)
  end
  return text .. (", max_size %d"):format(run.max_size)
end

---A step adds to the count, and an edit changes the latest graph.
---@param run dgca.Run
---@return table
function run_type.__state(run) return { run.steps, run.class or false, run:graph() } end

---@param run dgca.Run
---@return table
function run_type.__save(run)
  return {
    runner = run.runner,
    rule = run.rule,
    seed = run.seed,
    sizes = run:sizes(),
    events = engine.events(run),
    noise_seed = run.noise_seed,
  }
end

---The sizes prove that the run has grown as it did before, and bound the work that a file can ask for.
---@param saved table
---@return dgca.Run
function run_type.__load(saved)
  saved = check.options(saved, { "runner", "rule", "seed", "sizes", "events", "noise_seed" })
  local runner = check.type(saved.runner, "runner", "dgca.Runner")
  local run = runner:start(saved.rule, saved.seed, { noise_seed = saved.noise_seed or 0 })
  local sizes, events = check.list(saved.sizes, "sizes"), {}
  for _, event in ipairs(check.list(saved.events, "events")) do
    check.options(event, { "step", "actions", "graph", "origins" })
    events[check.integer(event.step, "step", 0, #sizes - 1)] = event
  end
  for step = 0, #sizes - 1 do
    local event = events[step]
    if event and event.actions then
      local apply = type(event.actions) == "string" and engine.apply or run.apply
      apply(run, event.actions)
    elseif step > 0 then
      run:step()
    end
    if event and event.graph then run:replace(event.graph, event.origins) end
  end
  local grown = run:sizes()
  for i = 1, math.max(#grown, #sizes) do
    if grown[i] ~= sizes[i] then
      check.fail("a saved run does not grow as it says at step %d", i - 1)
    end
  end
  return run
end
