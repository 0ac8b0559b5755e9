local engine = require "dgca.internal.picture"
local notes_of = require "dgca.picture.notes"
local pictures = require "picture.support"
local support = require "support"
local test, equal, raises, quote = support.test, support.equal, support.raises, support.quote

-- The SVG of each frame, and how long it stays.
local function frames(run, options)
  local film, drawn, lengths = engine.film, {}, {}
  engine.film = function(frame, count)
    for number = 1, count do
      drawn[number], lengths[number] = frame(number)
    end
    return ""
  end
  local _ <close> = setmetatable({}, { __close = function() engine.film = film end })
  run:animate(support.directory() .. "/a.gif", options)
  return drawn, lengths
end

local function centres(svg)
  local found = {}
  for x, y in svg:gmatch '<circle cx="([^"]*)" cy="([^"]*)"' do
    found[#found + 1] = { tonumber(x), tonumber(y) }
  end
  return found
end

local function lesioned()
  local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(5, { states = { 1 } }))
  run:apply { "stay", "remove", "stay", "divide", "stay" }
  local cut = run:graph():remove_nodes { 1, 5 }
  run:replace(
    cut
      :with_states({ 2, 1, 1 })
      :add_nodes({ 1 })
      :remove_edges({ { 1, 2 } })
      :add_edges { { 3, 1 }, { 4, 1 } }
  )
  run:apply { "remove", "remove", "remove", "remove" }
  return run
end

test("each node keeps one place inside a frame of one size, in runs of every class", function()
  local runner, classes = dgca.runner { max_steps = 12, max_nodes = 60 }, {}
  for _ = 1, 40 do
    local run = runner:run(dgca.rule { states = 3 }, dgca.graph.ring(6, { states = 3 }))
    local drawn, places = frames(run, { width = 400, height = 300 }), {}
    equal(#drawn, run.steps + 1)
    for number, svg in ipairs(drawn) do
      local ids, seen = run:lineage(number - 1).ids, centres(svg)
      equal({ #seen, pictures.size(svg) }, { #ids, { 400, 300 } })
      for node, id in ipairs(ids) do
        local x, y = table.unpack(seen[node])
        places[id] = places[id] or seen[node]
        assert(
          x == places[id][1] and y == places[id][2] and x > 0 and x < 372 and y > 0 and y < 272
        )
      end
    end
    classes[run.class] = true
  end
  assert(classes.death and classes.runaway)
end)

test("a layout is for the step that has as many nodes", function()
  local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(3))
  run:apply { "divide", "stay", "stay" }
  local function is_level(layout, count)
    local seen = centres(frames(run, { layout = layout })[2])
    return seen[1][2] == seen[count][2]
  end
  assert(
    is_level({ { 0, 0 }, { 1, 0 }, { 2, 0 } }, 3)
      and not is_level({ { 0, 0 }, { 1, 0 }, { 2, 0 } }, 4)
  )
  assert(is_level({ { 0, 0 }, { 1, 0 }, { 2, 0 }, { 3, 0 } }, 4))
  raises("no graph of the run has as many", frames, run, { layout = { { 0, 0 } } })
end)

test("an edit is told apart from the step before it, and so is a death", function()
  equal(notes_of(lesioned(), 0, 2), {
    [1] = {
      words = "Edited: 2 nodes removed, 1 node added, 1 state changed, 1 edge cut, 1 edge added",
      is_edit = true,
      gone = { 1 },
      unseen = { 4 },
    },
    [2] = { words = "The graph has died", gone = { 1, 2, 3, 4 }, unseen = {} },
  })
  local drawn, lengths = frames(lesioned(), { rate = 2 })
  assert(pictures.texts(drawn[3])["The graph has died"])
  equal({ lengths, #frames(lesioned(), { every = 5 }) }, { { 1, 3, 3 }, 3 })
end)

test("values share one scale over the frames, of which one in `every` is kept", function()
  local run = dgca.zoo.hydra:run()
  local drawn =
    frames(run, { every = 5, values = function(_, step) return run:lineage(step).born end })
  equal(#drawn, math.ceil(run.steps / 5) + 1)
  local youngest = math.max(table.unpack(run:lineage().born))
  assert(pictures.texts(drawn[1])[tostring(youngest)] and pictures.texts(drawn[4])["step 15"])
  raises("'values()' must have 1 item", frames, run, { values = function() return {} end })
end)

test("each allocation may fail", function()
  local ring = dgca.graph.ring(3)
  support.fail_each_allocation(function() engine.settle(ring, { 0, 1, 2 }, { 0, 0, 1 }, { 2 }) end)
end)

if not pictures.has("rsvg-convert", "gm", "gifsicle") then os.exit(77) end

test("a GIF has a frame for each step, repeats, and is made under the sandbox", function()
  local folder = support.directory()
  local script = [[
    local ex = dgca.experiment()
    local options = { to = 2, width = 200, height = 160, title = %q }
    dgca.zoo.hydra:run():animate(ex:path "-a; `b`.gif", options)
    dgca.zoo.hydra:run():animate(ex:path "again.gif", options)]]
  support.write(folder .. "/film.lua", script:format(pictures.awkward))
  local output, status =
    support.shell(("cd %s && %s --sandbox film.lua --out out"):format(quote(folder), support.dgca))
  assert(status == 0, output)
  local gif = support.read(folder .. "/out/-a; `b`.gif")
  equal({ pictures.size(gif), gif }, { { 200, 160 }, support.read(folder .. "/out/again.gif") })
  local listing = support.shell("gifsicle --info " .. quote(folder .. "/out/again.gif"))
  assert(listing:find "3 images.*loop forever.*0%.25s.*0%.25s.*1%.50s", listing)
end)

if not pictures.has "ffmpeg" then os.exit(77) end

test("a video plays for as long as its frames", function()
  for _, extension in ipairs { "mp4", "webm" } do
    local path = support.directory() .. "/a." .. extension
    dgca.zoo.hydra:run():animate(path, { to = 2, rate = 2, width = 101, height = 100 })
    local facts =
      support.shell("ffprobe -v error -show_entries stream=width:format=duration " .. quote(path))
    assert(facts:find "width=102.*duration=2%.5", facts)
    assert(extension ~= "mp4" or support.read(path):find "moov.*mdat") -- the index was moved
  end
end)
