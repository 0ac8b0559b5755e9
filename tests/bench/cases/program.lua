-- Another program as a function. `cat` adds next to nothing of its own.
local dgca = require "dgca"

local function calls(name, declare)
  return {
    name = name,
    size = 2000,
    prepare = function(count)
      local echo = declare(dgca.program { "cat" })
      return function() return dgca.map(count, echo, { progress = false }) end
    end,
  }
end

return {
  calls("program, calls", function(program) return program end),
  calls("program, declared", dgca.pure),
  {
    name = "program, a long line",
    size = 20000,
    prepare = function(size)
      local echo, list = dgca.program { "cat" }, dgca.map(size, math.sqrt)
      return function() return echo(list) end
    end,
  },
}
