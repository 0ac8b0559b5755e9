-- run:animate: a frame for each step, in which no node moves and the view stays still.
local colouring_of = require "dgca.picture.colouring"
local counted = require "dgca.support.counted"
local drawing = require "dgca.picture.graph"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"
local network = require "dgca.picture.network"
local new_page = require "dgca.picture.page"
local notes_of = require "dgca.picture.notes"
local palette = require "dgca.picture.palette"
local spacetime = require "dgca.picture.spacetime"
local steady = require "dgca.picture.steady"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local MOST_FRAMES, MOST_NODES = 5000, 10000000
local LAST_REST = 1.5 -- seconds, before it starts again
local ROW, GAP = 18, 6
local CROSSES = '<path stroke="%s" stroke-width="%.1f" d="%s"/>'

---The steps that get a frame: one in `every`, the last, and each rest with the graph whose nodes went.
---@param run dgca.Run
---@param from integer
---@param to integer
---@param every integer
---@param rests table<integer, dgca.Note> By step.
---@return integer[]
local function steps_of(run, from, to, every, rests)
  local steps, sizes, nodes = {}, run:sizes(), 0
  for step = from, to do
    local leads_up = rests[step + 1] and (rests[step + 1].gone[1] or rests[step + 1].unseen[1])
    if (step - from) % every == 0 or step == to or rests[step] or leads_up then
      steps[#steps + 1], nodes = step, nodes + sizes[step + 1]
    end
  end
  if #steps > MOST_FRAMES or nodes > MOST_NODES then
    local advice =
      "an animation holds at most %d frames and %d nodes over them all: raise 'every', or narrow 'from' and 'to'"
    check.fail(advice, MOST_FRAMES, MOST_NODES)
  end
  return steps
end

---What colours the nodes of each frame.
---@param run dgca.Run
---@param steps integer[]
---@param values any
---@return any[][]
local function values_of(run, steps, values)
  return lists.map(steps, function(step)
    local graph = run:graph(step)
    drawing.check_size(graph)
    if not values then return graph:states() end
    return check.list(check.type(values, "values", "function")(graph, step), "values()", #graph)
  end)
end

---A cross where each node went. One that went as it was born has its cross by its parent.
---@param note dgca.Note
---@param before dgca.Scene Of the step before.
---@return string
local function crosses(note, before)
  local strokes, arm = {}, math.max(2, 0.7 * before.radius)
  local side = 2 * arm
  local shape = ("l%.1f %.1fm0 %.1fl%.1f %.1f"):format(side, side, -side, -side, side)
  local function add(nodes, shift)
    for _, node in ipairs(nodes) do
      local x, y = before.xs[node] + shift, before.ys[node] + shift
      strokes[#strokes + 1] = ("M%.1f %.1f%s"):format(x, y, shape)
    end
  end
  add(note.gone, -arm)
  add(note.unseen, arm)
  return CROSSES:format(palette.alarm, 0.4 * arm, table.concat(strokes))
end

---@param width number
---@param top number
---@param step integer
---@param size integer
---@param note? dgca.Note
---@return string
local function words(width, top, step, size, note)
  local middle, y = width / 2, top + GAP + ROW / 2
  local status = svg.text(middle - 8, y, "step " .. step, { anchor = "end" })
    .. svg.text(middle + 8, y, counted(size, "node"), { anchor = "start", colour = palette.muted })
  if not note then return status end
  local fitting = math.min(svg.FONT_SIZE, width / text.width(note.words, 1))
  local style = { size = fitting, colour = note.is_edit and palette.alarm or nil }
  return status .. svg.text(middle, y + ROW, note.words, style)
end

---@param run dgca.Run
---@param path? string
---@param given? dgca.AnimateOptions
return function(run, path, given)
  local keys = lists.append({ "from", "to", "every", "rate" }, drawing.OPTIONS)
  local page = new_page(path, given, keys, { "gif", "mp4", "webm" })
  local options, zoom = page.options, page.zoom
  local from, to = spacetime.steps(run, options)
  local notes, rest = notes_of(run, from, to)
  local rests = rest and notes or {}
  local steps = steps_of(run, from, to, check.integer(options.every or 1, "every", 1), rests)
  local rate =
    check.number(options.rate or math.max(4, math.min(20, #steps // 12)), "rate", 0.1, 50)
  local values = values_of(run, steps, options.values)
  local colour_of, legend = colouring_of(values, options)
  local width, height = page:room(legend)
  local below = GAP + ROW * (next(notes) and 2 or 1)
  if not width then width = height and 1.2 * height or 560 / zoom end
  height = math.max(20, (height or (0.82 * width)) - below)
  local places, ids = steady(run, steps, options.layout, width / height)
  local stage = { xs = places.xs, ys = places.ys, edges = options.edges } -- by identity
  drawing.fit(stage, width, height, true)
  local extent = layouts.extent(stage.xs, stage.ys)
  local left = (width - extent.width) / 2 - extent.left
  local top = (height - extent.height) / 2 - extent.top

  local function scene_of(number)
    return types.fill({
      graph = run:graph(steps[number]),
      xs = lists.map(ids[steps[number]], function(id) return left + stage.xs[id] end),
      ys = lists.map(ids[steps[number]], function(id) return top + stage.ys[id] end),
      colours = lists.map(values[number], colour_of),
    }, stage)
  end

  local function frame(number)
    local step, scene = steps[number], scene_of(number)
    local note = notes[step]
    local body = network.marks(scene) .. words(width, height, step, #scene.graph, note)
    if note and steps[number - 1] == step - 1 then
      body = crosses(note, scene_of(number - 1)) .. body
    end
    local figure = { body = body, width = width, height = height + below, keeps_size = true }
    local seconds = note and rest
    if step == to then seconds = LAST_REST end
    return page:document(figure, legend), seconds and math.ceil(seconds * rate) or 1
  end
  page:write(engine.film(frame, #steps, page.format, rate))
end
