-- What all pictures share: their size, their formats and their way out.
local host = require "dgca.internal.host"
local engine = require "dgca.internal.picture"
local pictures = require "picture.support"
local support = require "support"
local test, equal, raises, quote = support.test, support.equal, support.raises, support.quote
local drawn, texts = pictures.drawn, pictures.texts

local run = dgca.zoo.hydra:run()
local transitions = dgca.transitions "a -> b, b -> acc, c -> c"
local grammar = dgca.grammar.random { inputs = 2 }

local kinds = {
  function(...) run.final:draw(...) end,
  function(...) dgca.graph({}):draw(...) end,
  function(...) run:draw(...) end,
  function(...) transitions:draw(...) end,
  function(...) transitions:draw_cycles(...) end,
  function(...) grammar:draw(...) end,
  function(path, options) dgca.plot.graphs(path, run, options) end,
  function(path, options)
    dgca.plot.panels(path, { function() run:draw() end }, options)
  end,
  pictures.has "gnuplot" and function(...) run:plot(...) end or nil,
}

local function with(draw, options, extension)
  return drawn(function(path) draw(path, options) end, extension)
end

test("every picture keeps its width, its height and its caption, at any size of font", function()
  for _, draw in ipairs(kinds) do
    local width, height = math.random(160, 900), math.random(120, 900)
    local svg = with(draw, {
      width = width,
      height = height,
      font_size = math.random(6, 24),
      title = ("word "):rep(math.random(20)),
      caption = pictures.awkward,
    })
    equal(pictures.size(svg), { width, height })
    assert(texts(svg)[pictures.awkward] and not svg:find "%Anan%A" and not svg:find "%Ainf%A")
    equal(pictures.size(with(draw, { width = width }))[1], width)
  end
end)

test("a legend too long for the page shrinks with it", function()
  local options = { width = 200, height = 100, values = {} }
  for node = 1, #run.final do
    options.values[node] = "kind " .. node
  end
  assert(tonumber(with(kinds[1], options):match "scale%(([%d.]+)%)") < 0.5)
end)

test("a larger font is larger against the page", function()
  local svg = with(kinds[1], { width = 400, height = 300, font_size = 24 })
  assert(svg:find 'viewBox="0 0 200 150"' and svg:find 'font%-size="12"')
end)

test("with no path, a picture or a page goes to the front end", function()
  raises("needs a 'path'", kinds[1])
  local given = {}
  host.display = function(media_type, bytes) given = { media_type, bytes } end
  for _, draw in ipairs(kinds) do
    draw()
    equal(given, { "image/svg+xml", with(draw) })
  end
  run:view()
  host.display = nil
  assert(given[1] == "text/html" and given[2]:find "<canvas")
end)

test("panels share a figure, and each has its letter", function()
  local function figure(panels, options)
    return drawn(function(path) dgca.plot.panels(path, panels, options) end)
  end
  local svg = figure(kinds, { width = 828, columns = 4 })
  equal(pictures.count(svg, '<svg[^>]-width="200" height="150"'), #kinds)
  assert(texts(svg)["(a)"] and texts(svg)["(h)"])
  assert(not texts(figure({ kinds[1] }, { labels = false }))["(a)"])
  raises("'panels[2]' must make one picture", figure, { kinds[1], function() end })
  raises("a drawing or a chart", figure, { function() run:view() end })
  raises("needs a 'path'", kinds[1])
end)

test("false is no way to ask for a default", function()
  raises("'width' cannot be false", with, kinds[1], { width = false })
  raises("'title'", with, kinds[1], { title = false })
end)

test("a missing renderer is named, and an earlier picture stays whole", function()
  local folder = support.directory()
  local path = support.write(folder .. "/a.png", "earlier")
  local script = ("dgca.graph.ring(3):draw(%q)"):format(path)
  local output =
    support.shell(("DGCA_PROGRAMS= PATH=%s %s -e %s"):format(folder, support.dgca, quote(script)))
  assert(output:find "need rsvg%-convert.*librsvg2%-bin", output)
  equal(support.read(path), "earlier")
end)

if not pictures.has "rsvg-convert" then os.exit(77) end

test("every picture can be a PNG of its size, or a PDF that replays", function()
  for _, draw in ipairs(kinds) do
    equal(
      pictures.size(with(draw, { width = 200, height = 150, scale = 1.5 }, "png")),
      { 300, 225 }
    )
    local pdf = with(draw, { title = pictures.awkward }, "pdf")
    assert(pdf:find "^%%PDF" and not pdf:find "CreationDate")
  end
  equal(pictures.size(with(kinds[1], nil, "png"))[1], 2 * pictures.size(with(kinds[1]))[1])
  raises("at most 32000 pixels", with, kinds[1], { width = 20000, scale = 2 }, "png")
end)

test("the renderer loads no file that an SVG names", function()
  local page = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">%s</svg>'
  local path = support.directory() .. "/ring.png"
  dgca.graph.ring(3):draw(path)
  local blank = engine.render(page:format "", "png")
  for _, address in ipairs { path, "file://" .. path } do
    local image = ('<image href="%s" width="40" height="40"/>'):format(address)
    equal(engine.render(page:format(image), "png"), blank)
  end
  raises("rsvg-convert failed", engine.render, "<svg", "png")
end)
