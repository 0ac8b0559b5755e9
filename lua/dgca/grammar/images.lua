-- A task that is not Boolean: upright and level bars in noisy images.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.grammar"
local tasks = require "dgca.grammar.tasks"
local read_options = require "dgca.support.options"

local MOST_PIXELS = 50000000
local LENGTH, WIDTH = 0.8, 0.25 -- of a bar, as shares of the side
local SLOPE = 0.364 -- the tangent of the greatest tilt
local OPTIONS = {
  "count",
  { "size", check.integer, 4, 256, default = 16 },
  { "noise", check.number, 0, 1e6, default = 1 },
  { "shift", check.number, 0, 0.5, default = 0.15 },
  "epochs",
  "rng",
}

---@param is_upright boolean
---@param options { size: integer, noise: number, shift: number }
---@param rng dgca.Rng
---@return number[]
local function image(is_upright, options, rng)
  local size, shift, pixels = options.size, options.shift, {}
  local left, top = 0.5 + shift * rng:uniform(-1, 1), 0.5 + shift * rng:uniform(-1, 1)
  local slope = rng:uniform(-SLOPE, SLOPE)
  local half = math.sqrt(1 + slope * slope) / 2
  for i = 0, size * size - 1 do
    local x, y = (i % size + 0.5) / size - left, (i // size + 0.5) / size - top
    if is_upright then
      x, y = y, x
    end
    local lit = math.abs(x + slope * y) < LENGTH * half and math.abs(y - slope * x) < WIDTH * half
    pixels[i + 1] = (lit and 1 or 0) + options.noise * rng:normal()
  end
  return pixels
end

---@param given? dgca.ImageTaskOptions
---@return dgca.GrammarTask
return function(given)
  local options = read_options(given, OPTIONS)
  local area = options.size * options.size
  local rng, patterns, labels = tasks.rng(options), {}, {}
  local count = options.count == nil and 100 or options.count
  for i = 1, check.integer(count, "count", 1, MOST_PIXELS // area) do
    patterns[i], labels[i] = image(i % 2 == 1, options, rng), i % 2
  end
  return engine.new_grammar_task {
    inputs = { ("real[%d]"):format(area) },
    patterns = patterns,
    labels = labels,
    epochs = options.epochs,
  }
end
