-- Each time includes starting Python's client, which the first case measures alone.
local support = require "support"

local function cells(name, size, plan)
  return {
    name = name,
    size = size,
    prepare = function(count)
      local repeats, code = plan(count)
      local line = "/usr/bin/python3 tests/bench/cells.py %s %d %s"
      return function()
        local output, status =
          support.shell(line:format(support.dgca, repeats, support.quote(code)))
        assert(status == 0, output)
      end
    end,
  }
end

local function repeated(code)
  return function(count) return count, code end
end

local function sized(code)
  return function(count) return 1, code:format(count) end
end

if select(2, support.shell(("test -x %s-kernel"):format(support.dgca))) ~= 0 then return {} end
return {
  cells("empty cells", 1, repeated ""),
  cells("small cells", 100, repeated "local g = dgca.graph.ring(9)\n#g"),
  cells("cells that show a graph", 20, repeated "dgca.graph.price(100, 2)"),
  cells("cells that show a run", 10, repeated "dgca.zoo.bloom:run()"),
  cells("printed lines", 50000, sized "for i = 1, %d do print(i) end"),
  cells("values displayed in one cell", 200, sized "for i = 1, %d do display(i) end"),
  cells(
    "rows shown as a table",
    20000,
    sized "dgca.map(%d, function(i) return { i = i, x = i / 3 } end)"
  ),
  cells(
    "locals in one cell",
    500,
    function(count) return 1, "local function f()\n" .. ("do local x = 1 end\n"):rep(count) .. "end" end
  ),
  cells(
    "evaluations in a history",
    100000,
    sized "s = dgca.optimiser.microbial { genome = { size = 2 } } s:run(function(x) return x[1] end, { evaluations = %d }) s"
  ),
  cells(
    "lines in one cell",
    500,
    function(count) return 1, ("x = { 1, 2 }\n"):rep(count) .. "x" end
  ),
}
