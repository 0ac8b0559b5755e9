local pictures = require "picture.support"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises
local count, texts = pictures.count, pictures.texts

local function drawn(object, options, method)
  return pictures.drawn(function(path) object[method or "draw"](object, path, options) end)
end

local function has(svg, wanted)
  local found = texts(svg)
  for _, text in ipairs(wanted) do
    assert(found[text], text)
  end
end

local linked = dgca.transitions "a -> b, b -> acc, c -> cd, d -> e, e -> "

test("a transition diagram has a circle for each graph-state and a head for each arrow", function()
  local svg = drawn(linked, { legend = false, highlight = { 4 } })
  equal({ count(svg, "<circle"), count(svg, "%dz"), count(svg, 'stroke="#d55e00"') }, { 5, 6, 1 })
  has(svg, { "a", "e", "seed", "dies", "×2", "α", "β" })
  has(drawn(linked, { title = pictures.awkward }), { pictures.awkward, "transient", "divides" })
end)

test("the graphs go inside their circles", function()
  for _ = 1, 10 do
    local transitions =
      dgca.runner({ max_states = 12, max_nodes = 20 }):explore(dgca.rule(), dgca.graph.ring(3))
    local nodes = 0
    for _, graph in ipairs(transitions:graphs()) do
      nodes = nodes + #graph
    end
    equal(count(drawn(transitions, { legend = false }), "<circle"), #transitions + nodes)
    equal(count(drawn(transitions, { legend = false, graphs = false }), "<circle"), #transitions)
  end
end)

test("the linked cycle graph names each cycle's members", function()
  local svg = drawn(linked, { legend = false }, "draw_cycles")
  equal({ count(svg, "<circle"), count(svg, "%dz") }, { 2, 1 })
  has(svg, { "α", "β", "ab", "c" })
  has(drawn(dgca.transitions "a -> ", nil, "draw_cycles"), { "no cycles" })
end)

test("a grammar has a card for each cell that is more than one processor", function()
  for _, feed_forward in ipairs { true, false } do
    local grammar, cards, wires =
      dgca.grammar.random { inputs = 3, parts = 12, feed_forward = feed_forward }, 0, 0
    for number, cell in ipairs(grammar:cells()) do
      if number == 1 or cell.graph or #cell.processors ~= 1 then
        cards, wires = cards + 1, wires + #cell.outputs * (cell.graph and 2 or 1)
        for _, items in ipairs { cell.processors, cell.graph or {} } do
          for _, item in ipairs(items) do
            wires = wires + #item - 1
          end
        end
      end
    end
    local svg = drawn(grammar)
    equal({ count(svg, 'font%-weight="600"'), count(svg, "%dz") }, { cards, wires })
  end
  has(
    drawn(
      dgca.grammar { { name = "<a&b>", inputs = { "bit", "bit" }, processors = { { "xor", 1, 2 } } } }
    ),
    { "<a&b> (start)", "xor" }
  )
end)

test("mistakes are named", function()
  raises("'highlight[1]'", linked.draw, linked, "a.svg", { highlight = { 6 } })
  raises("'path' must end in .svg", linked.draw_cycles, linked, "a.dot")
  raises("dgca.Transitions", linked.draw, dgca.graph.single(), "a.svg")
end)

test("where numbers of copies would hide the diagram, thick arrows stand for them", function()
  local function drawn_with(length)
    local productions = {}
    for i = 1, length do
      productions[i] = ("s%d -> s%d s%d"):format(i, i % length + 1, i % length + 1)
    end
    local transitions = dgca.transitions(table.concat(productions, ", "))
    return pictures.texts(pictures.drawn(function(path) transitions:draw(path) end))
  end
  local few, many, remark = drawn_with(5), drawn_with(60), "thick arrow: several copies"
  assert(few["×2"] and not few[remark] and many[remark] and not many["×2"])
end)

test("the letters on arrows do not overprint", function()
  local runner, tried = dgca.runner { max_nodes = 12, max_states = 14 }, 0
  while tried < 20 do
    local transitions = runner:explore(dgca.rule { states = 2 }, dgca.graph.single())
    if transitions.cycle_count > 2 and transitions.cycle_count <= 6 then
      local page, tags = drawn(transitions), {}
      for x, y, width in page:gmatch '<rect x="(%S+)" y="(%S+)" width="(%S+)" height="15"' do
        local new = { left = tonumber(x), right = x + width, top = tonumber(y) }
        for _, old in ipairs(tags) do
          local shared = math.min(old.right, new.right) - math.max(old.left, new.left)
          assert(shared < 6 or math.abs(old.top - new.top) > 11) -- their margins may meet
        end
        tags[#tags + 1] = new
      end
      assert(tags[2])
      tried = tried + 1
    end
  end
end)
