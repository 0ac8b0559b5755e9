-- What dgca.Search and dgca.GrammarEvolution share. Each holds a core, which breeds and remembers,
-- with the options that made it and the log of its runs.
local types = require "dgca.support.types"

local function history() return (require "dgca.optimise.history") end

---@class dgca.internal.SearchRecord
---@field method string
---@field options table
---@field core dgca.internal.Core
---@field log dgca.SearchLog
---@field has_plain_genomes? boolean Whether they are quick to pack, so that workers can last from batch to batch.
---@field has_islands? boolean Whether its core is a ring of them.

---@param name string Such as "dgca.Search".
---@param forwarded string[] Its core's methods that scripts may call, besides those that all have. The first lists its members.
---@return dgca.internal.Type metatable It lacks `__tostring`, `__save` and `__load`.
---@return fun(record: dgca.internal.SearchRecord): any new
---@return fun(search: any): dgca.internal.SearchRecord record
return function(name, forwarded)
  local methods, fields = {}, {}
  local meta = { methods = methods, fields = fields }
  local new, record = types.define(name, meta)

  for _, key in ipairs { "ask", "rescore", "best", "summary", table.unpack(forwarded) } do
    methods[key] = function(search, ...)
      local core = record(search).core
      return core[key](core, ...)
    end
  end

  function fields.goal(search) return record(search).core:goal() end
  function fields.evaluations(search) return (record(search).core:counts()) end
  function fields.generations(search) return (select(2, record(search).core:counts())) end
  function meta.__state(search) return record(search).core:digest() end

  function meta.__outcome(search)
    local held = record(search)
    local found = { held.core:best() }
    found.members = held.core[forwarded[1]](held.core)
    found.course = {}
    for row, best in next, held.log.columns.best or {} do
      found.course[row] = best + 0.0
    end
    return { found, (held.core:counts()) }
  end

  function methods.options(search) return types.copy(record(search).options) end
  function methods.history(search) return history().rows(record(search).log) end

  function methods.tell(search, scores, data)
    local held = record(search)
    history().add(held.log, history().tell(held.core, scores, data))
  end

  function methods.run(search, fitness, options)
    return (require "dgca.optimise.loop"(search, record(search), fitness, options))
  end

  function methods.winner(search, measure, options)
    local held = record(search)
    local yardstick <close> = require("dgca.optimise.yardstick").new(search, held.log, measure)
    if yardstick:matches() then yardstick:resume() end -- so that its own counter is still no change
    return require "dgca.optimise.winner"(held.core, measure, options)
  end

  return meta, new, record
end
