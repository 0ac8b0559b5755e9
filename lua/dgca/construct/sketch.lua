-- A rule being written weight by weight. It reads plain counts, and most of its weights stay zero.
local dgca = require "dgca"
local names = require "dgca.explain.names"
local lists = require "dgca.support.lists"

---Weights by input, such as "self 3", "out 2" or "bias".
---@alias dgca.internal.Sum table<string, number>

---@class dgca.internal.Sketch
---@field taken table<integer, boolean> The states in use.
---@field states integer The highest of them.
---@field free integer No state below it is free.
---@field scores table<integer|string, dgca.internal.Sum> By state, or by an action's output.
---@field units { sum: dgca.internal.Sum, feeds: table<string, number> }[] The action network's.
---@field biases table<string, number> By an action's output.
local Sketch = {}
Sketch.__index = Sketch

---A state that nothing else uses.
---@return integer
function Sketch:new_state()
  while self.taken[self.free] do
    self.free = self.free + 1
  end
  self.taken[self.free], self.states = true, math.max(self.states, self.free)
  return self.free
end

---@param output integer|string A state, or such as "divide" or "to_old self".
---@param feature "self"|"in"|"out"
---@param state integer
---@param weight number
function Sketch:set(output, feature, state, weight)
  self.scores[output] = self.scores[output] or {}
  self.scores[output][feature .. " " .. state] = weight
end

---@param sum dgca.internal.Sum
---@param feeds table<string, number> Its weights to the action's outputs.
function Sketch:add_unit(sum, feeds) self.units[#self.units + 1] = { sum = sum, feeds = feeds } end

---A unit that raises an output by 2 where its sum is 4 or more, and leaves it where that is -4 or less.
---@param sum dgca.internal.Sum
---@param output string
function Sketch:add_switch(sum, output)
  self:add_unit(sum, { [output] = 1 })
  self.biases[output] = (self.biases[output] or 0) + 1
end

---Once there is a hidden layer, each sum of the action network must pass through a unit too. That
---takes a score of 2 to nearly 1.
---@return table<string, number> weights Those that are not zero, by `rule:weight_names()`.
---@return integer units, integer count Of those weights.
function Sketch:weights()
  local weights, units, count = {}, lists.copy(self.units), 0
  local function add(sum, output)
    for input, weight in next, sum do
      weights[input .. " -> " .. output], count = weight, count + 1
    end
  end
  for output, sum in dgca.pairs(self.scores) do
    if type(output) == "number" then
      add(sum, "state " .. output)
    elseif #self.units == 0 then
      add(sum, output)
    else
      units[#units + 1] = { sum = sum, feeds = { [output] = 1 } }
    end
  end
  for i, unit in ipairs(units) do
    add(unit.sum, "unit " .. i)
    for output, weight in next, unit.feeds do
      add({ ["unit " .. i] = weight }, output)
    end
  end
  for output, bias in next, self.biases do
    add({ bias = bias }, output)
  end
  return weights, #units, count
end

---@return dgca.Rule
function Sketch:rule()
  local named, units = self:weights()
  local shape = dgca.rule {
    states = self.states,
    normalise = false,
    hidden = { action = { units > 0 and units or nil } },
    rng = dgca.rng(0),
  }
  local weights = lists.map(names.weights(shape), function(name) return named[name] or 0 end)
  return shape:with_weights(weights)
end

---A sketch in which every node stays, and a child has no edges, unless another score passes a half.
---@param reserved integer[] States that are never given out.
---@return dgca.internal.Sketch
return function(reserved)
  local sketch =
    { taken = {}, states = 1, free = 1, scores = {}, units = {}, biases = { stay = 0.5 } }
  for _, group in ipairs(names.groups) do
    sketch.biases[group .. " none"] = 0.5
  end
  for _, state in ipairs(reserved) do
    sketch.taken[state], sketch.states = true, math.max(sketch.states, state)
  end
  return setmetatable(sketch, Sketch)
end
