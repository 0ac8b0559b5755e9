local pictures = require "picture.support"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local script = [[
local ex = dgca.experiment { about = "<about>", params = { size = 3, label = "it's" } }
ex:compare { { what = "<what>", thesis = 57, ours = ex.params.size / 7, note = "n" } }
ex:table("short", { { a = "<cell>" } }, { print = false })
ex:table("long", dgca.graph.ring(300):edges(), { columns = { "from", "to" }, print = false })
dgca.graph.ring(ex.params.size):draw(ex:path "a.svg", { title = "Fig. 5.10", caption = "<a> & &amp; b" })
dgca.graph.ring(ex.params.size):draw(ex:path "b.svg", { title = "Fig. 5.9" })
assert(io.open(ex:path "film.gif", "w")):close()
assert(io.open(ex:path "torn.csv", "w")):write('a,b\n"1,2'):close()
]]

test("scripts run in this process, each with its own arguments and folder", function()
  local folder, before = support.directory(), arg
  local path = support.write(folder .. "/rings.lua", script)
  dgca.run_script(path, { "--out", folder .. "/one", "--seed", 4 })
  dgca.run_script(path, { "--out", folder .. "/two", "--size", 14 })
  equal(dgca.load(folder .. "/one/experiment.json").seed, 4)
  equal(dgca.load(folder .. "/two/comparison.json")[1].ours, 2)
  raises("broken", dgca.run_script, support.write(folder .. "/bad.lua", "error 'broken'"))
  raises("no file or example 'thesus'; did you mean 'thesis'", dgca.run_script, "thesus")
  local told
  dgca.run_script(folder .. "/bad.lua", {}, function(problem) told = problem end)
  assert(arg == before and told:find "broken")
end)

test("a report holds each folder's comparisons, figures, tables and command", function()
  local folder = support.directory()
  dgca.run_script(
    support.write(folder .. "/rings.lua", script),
    { "--out", folder .. "/one", "--seed", 4 }
  )
  local page = pictures.drawn(function(path)
    local sections =
      { { folder = folder .. "/one" }, { folder = folder .. "/none", problem = "<lost>" } }
    dgca.report(path, sections, { title = "{{text}} " .. pictures.awkward })
  end, "html")
  for _, part in ipairs {
    "<h1>{{text}} &lt;b&gt;",
    "<h2>rings</h2>\n<p>&lt;about&gt;</p>",
    "<td>&lt;what&gt;</td><td>57</td><td>0.4286</td><td>n</td>",
    "<td>&lt;cell&gt;</td>",
    [[rings.lua --seed 4 --label='it'\''s' --size=3]],
    "&lt;lost&gt;",
    "<figcaption>&lt;a&gt; &amp; &amp;amp; b</figcaption>",
    "<figcaption>Fig. 5.9</figcaption>",
    "<h4>long.csv</h4>",
    "300 rows of 2 columns",
    "Also in the folder: film.gif.",
  } do
    assert(page:find(part, 1, true), part)
  end
  assert(page:find 'alt="Fig. 5.9".*alt="Fig. 5.10"' and not page:find "script>")
  assert(page:find 'class="problem">[^<]*torn.csv')
  equal(pictures.count(page, 'src="'), pictures.count(page, 'src="data:image/svg%+xml,%%3Csvg'))
  raises(
    "is not a results folder",
    dgca.report,
    folder .. "/r.html",
    { { folder = support.directory() } }
  )
end)
