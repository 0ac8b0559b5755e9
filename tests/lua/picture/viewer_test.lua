-- Plays pages in headless Chromium. A script added to each page reports what a user would see.
local pictures = require "picture.support"
local support = require "support"
local test, equal, raises, quote = support.test, support.equal, support.raises, support.quote

local function grown(steps)
  local run = dgca
    .runner { max_nodes = 5000 }
    :start(dgca.rule(), dgca.graph.ring(2):with_names { pictures.awkward, "b" })
  for _ = 1, steps do
    local actions = {}
    for node = 1, #run:graph() do
      actions[node] = { action = "divide", from_old = "self", child_state = 2 }
    end
    run:apply(actions)
  end
  return run
end

test("mistakes are named", function()
  local run = grown(1)
  raises("'path' must end in .html", run.view, run, "growth.svg")
  raises("'from'", run.view, run, "growth.html", { from = 2 })
end)

local chromium = support.shell("command -v chromium || command -v chromium-browser"):match "/[^\n]*"
if not chromium then os.exit(77) end

-- The values that `script` passes to say(), as strings.
local function play(run, options, script)
  local folder = support.directory()
  run:view(folder .. "/run.html", options)
  local page = support.read(folder .. "/run.html")
  assert(not page:find "https?:" and not page:find "src=")
  support.write(folder .. "/test.html", page .. [[<script>
    const say = (value) => document.body.append(`\nSAID ${encodeURIComponent(value)}\n`);
    const slide = (step) => { byId("slider").value = step; byId("slider").dispatchEvent(new Event("input")); };
    const hover = (node) => {
      const top = canvas.getBoundingClientRect().top;
      canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: screenX(node), clientY: screenY(node) + top }));
      tick(0);
      return byId("tip").textContent;
    };
    const touch = (type, pointerId, x, y) => {
      const clientY = y + canvas.getBoundingClientRect().top;
      canvas.dispatchEvent(new PointerEvent(`pointer${type}`, { pointerType: "touch", pointerId, clientX: x, clientY }));
    };
    const lift = (...finger) => { touch("up", ...finger); touch("leave", ...finger); tick(0); };
    const press = (key) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    const settle = () => { while (player.heat > COLD) relax((player.heat *= 0.97)); fit(); };
    try { ]] .. script .. [[ } catch (error) { say(error.stack); }
  </script>]])
  local output = support.shell(table.concat({
    quote(chromium),
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking",
    "--disable-component-update --disable-sync",
    support.shell "id -u" == "0\n" and "--no-sandbox" or "",
    quote("--user-data-dir=" .. folder .. "/profile"),
    "--dump-dom",
    quote("file://" .. folder .. "/test.html"),
  }, " "))
  local said = {}
  for value in output:gmatch "\nSAID (%S*)\n" do
    said[#said + 1] = value:gsub(
      "%%(%x%x)",
      function(code) return string.char(tonumber(code, 16)) end
    )
  end
  return said
end

test(
  "a page of 2,048 nodes plays, pauses, slides, zooms and tells of its nodes",
  function()
    equal(
      play(
        grown(10),
        { title = pictures.awkward },
        [[
      say(document.title);
      say(document.querySelector("h1").textContent);
      slide(0);
      settle();
      say(hover(0));
      byId("play").click();
      say(byId("play").textContent);
      tick(performance.now() + 1000);
      byId("play").click();
      tick(performance.now() + 2000);
      say(byId("status").textContent);
      settle();
      byId("forward").click();
      say([4, 5, 6, 7].every((node) => Math.hypot(xs[node] - xs[node - 4], ys[node] - ys[node - 4]) < 0.1));
      settle();
      say(hover(6));
      say(pen.getImageData(screenX(6), screenY(6), 1, 1).data);
      const before = camera.scale;
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100 }));
      say(camera.scale > before);
      slide(10);
      say(byId("status").textContent);
      settle();
      say(new Set(graph.nodes.map((node) => [screenX(node) >> 1, screenY(node) >> 1].join())).size > 1500);
    ]]
      ),
      {
        pictures.awkward,
        pictures.awkward,
        ("node 1 (%s)\nstate 1\nfrom the seed"):format(pictures.awkward),
        "Pause",
        "step 1 · 4 nodes · 4 edges",
        "true",
        "node 7\nstate 2\nchild of node 3, born at step 2",
        "230,159,0,255",
        "true",
        "step 10 · 2,048 nodes · 2,048 edges",
        "true",
      }
    )
  end
)

test("every step's states and edges are the run's, across edits and to its death", function()
  local run
  repeat
    run = dgca
      .runner { max_steps = 30 }
      :start(dgca.rule { states = 3 }, dgca.graph.random(8, 0.3, { states = 3 }))
    for step = 1, 12 do
      if run:step() and step % 5 == 0 then
        local graph = run:graph()
        run:replace(
          support.shuffled(
            graph:add_nodes({ 3 }):add_edges { { 1, #graph + 1 } }:remove_edges { graph:edges()[1] }
          )
        )
      end
    end
  until run.steps == 12 and #run:graph() > 20 and not run.class
  run:replace(dgca.graph { states = {} })
  local expected = {}
  for step = run.steps, 2, -1 do
    local graph, ids, facts = run:graph(step), run:lineage(step).ids, {}
    for node, state in ipairs(graph:states()) do
      facts[#facts + 1] = ids[node] .. ":" .. state
    end
    for _, edge in ipairs(graph:edges()) do
      facts[#facts + 1] = ids[edge[1]] .. ">" .. ids[edge[2]]
    end
    table.sort(facts)
    expected[#expected + 1] = table.concat(facts, " ")
  end
  equal(
    play(
      run,
      { from = 2 },
      [=[
      for (let frame = lastFrame; frame >= 0; frame--) {
        slide(frame);
        tick(0);
        const edges = graph.edges.concat(graph.loops.flatMap((node) => [node, node]));
        const facts = graph.nodes.map((node) => `${run.ids[node]}:${states[node] + 0 * xs[node]}`);
        for (let i = 0; i < edges.length; i += 2) facts.push(`${run.ids[edges[i]]}>${run.ids[edges[i + 1]]}`);
        say(facts.sort().join(" "));
      }
    ]=]
    ),
    expected
  )
end)

test("fingers tap and pinch, keys work after a click, and an edit and a death are told", function()
  local run = grown(2)
  run:apply { "stay", "stay", "stay", "stay", "stay", "stay", "stay", "stay" }
  run:replace(run:graph():remove_nodes { 2, 3 })
  run:apply { "remove", "remove", "remove", "remove", "remove", "remove" }
  equal(
    play(
      run,
      nil,
      [[
      slide(2);
      settle();
      const [x, y] = [screenX(4), screenY(4)];
      touch("down", 1, x + 12, y);
      lift(1, x + 12, y);
      say(byId("tip").hidden || byId("tip").textContent.split("\n")[0]);
      let before = camera.scale;
      touch("down", 1, x - 20, y);
      touch("down", 2, x + 20, y);
      touch("move", 1, x - 40, y);
      touch("move", 2, x + 40, y);
      lift(1, x - 40, y);
      lift(2, x + 40, y);
      say([camera.scale / before, screenX(4) - x + 1, screenY(4) - y + 1].map(Math.round));
      touch("down", 1, -99, -99);
      lift(1, -99, -99);
      say(byId("tip").hidden);
      byId("fit").focus();
      byId("fit").click();
      say(press(" ") && byId("play").textContent);
      before = camera.scale;
      say([press("+") && camera.scale > before, press("-") && press("-") && camera.scale < before]);
      say(byId("edits").getAttribute("d"));
      slide(3);
      settle();
      say(byId("note").textContent);
      say(hover(2).split("\n").slice(0, 2));
      say(pen.getImageData(screenX(2), screenY(2), 1, 1).data);
      slide(4);
      say(byId("note").textContent + graph.ghosts.length);
    ]]
    ),
    {
      "node 5",
      "2,1,1",
      "true",
      "Pause",
      "true,true",
      "M0.75 0v1",
      "Edited: 2 nodes removed",
      "node 3,gone at this step",
      "179,38,30,255",
      "The graph has died6",
    }
  )
end)

test("a given layout holds the nodes still, also where a rule moves the edges", function()
  local rule =
    dgca.rule { rewrite = function(graph) return graph:remove_edges { graph:edges()[1] } end }
  local run = dgca.runner({ max_steps = 3 }):run(rule, dgca.graph.torus(4, 4))
  equal(
    play(
      run,
      { layout = run.seed:layout "grid" },
      [[
      slide(3);
      for (let i = 0; i < 300; i++) tick(0);
      say([xs[6], ys[6], offsetX(0, 3) / camera.scale].map((value) => value.toFixed(2)));
      say(byId("status").textContent);
    ]]
    ),
    { "3.00,2.00,-1.00", "step 3 · 16 nodes · 61 edges" }
  )
end)

test(
  "a large graph has arrowheads once it is zoomed in, and the mouse is held in a drag",
  function()
    local script = [[
    let heads = 0;
    addArrowhead = () => heads++;
    canvas.setPointerCapture = say;
    graph.nodes.forEach((node) => { xs[node] = node; ys[node] = 0; });
    Object.assign(camera, { x: 9, y: 0, scale: 60 });
    paint();
    say(heads > 0 && heads < 100);
    canvas.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "mouse", pointerId: 7 }));
  ]]
    local run = dgca.runner { max_nodes = 6000 }:start(dgca.rule(), dgca.graph.ring(6000))
    equal(play(run, nil, script), { "true", "7" })
  end
)
