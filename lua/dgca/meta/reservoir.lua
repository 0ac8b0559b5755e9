---@meta _
-- Reservoirs: graphs as echo state networks.

---A trained network. It can be saved, and running it changes nothing.
---@class dgca.Reservoir
local Reservoir = {}

---@class dgca.PredictOptions
---@field start? "trained"|"rest" Where training left off, which is the default, or from zero.

---The output after each input. On unrelated input, discard the first outputs as a washout.
---```lua
---local reservoir = dgca.analyzer.reservoir():train(dgca.graph.ring(30, { states = { 1, 3, 3 } }))
---local later = dgca.task.mackey_glass { skip = 5000 }
---print(reservoir:predict(later:inputs())[200], later:targets()[200])
---```
---@param inputs dgca.Signal
---@param options? dgca.PredictOptions
---@return dgca.Signal
function Reservoir:predict(inputs, options) end

---The steps that follow `inputs`, with each prediction fed back as the next input.
---```lua
---local reservoir = dgca.analyzer.reservoir():train(dgca.graph.ring(30, { states = { 1, 3, 3 } }))
---print(table.unpack(reservoir:generate(dgca.task.mackey_glass():inputs(), 5)))
---```
---@param inputs dgca.Signal At least one step.
---@param steps integer
---@param options? dgca.PredictOptions
---@return dgca.Signal
function Reservoir:generate(inputs, steps, options) end

---@class dgca.TrainedMatrices: dgca.Matrices
---@field readout number[][] W_out: for each output, its constant, then its weight on each input and unit.
---@field units? integer[] Each node's unit. A reservoir saved by 2.0.0 or earlier lacks it.

---The numbers in the reservoir's equations, in the task's own units. Nodes that always act alike are
---one unit here, and units are not in the order of the nodes.
---```lua
---local reservoir = dgca.analyzer.reservoir():train(dgca.graph.ring(30, { states = { 1, 3, 3 } }))
---print(table.unpack(reservoir:matrices().readout[1]))
---```
---@return dgca.TrainedMatrices
function Reservoir:matrices() end
