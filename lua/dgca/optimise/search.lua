-- What dgca.Search and dgca.GrammarEvolution share. Each holds a core, which breeds and remembers,
-- with the options that made it and the log of its runs.
local types = require "dgca.support.types"

local function history() return (require "dgca.optimise.history") end

---@class dgca.internal.SearchContents
---@field method string
---@field options table
---@field core dgca.internal.Core
---@field log dgca.SearchLog
---@field has_plain_genomes? boolean Whether they are quick to pack, so that workers can last from batch to batch.
---@field has_islands? boolean Whether its core is a ring of them.

---@param name string Such as "dgca.Search".
---@param forwarded string[] Its core's methods that scripts may call, besides those that all have. The first lists its members.
---@return dgca.internal.Type metatable It lacks `__tostring`, `__save` and `__load`.
---@return fun(contents: dgca.internal.SearchContents): any new
---@return fun(search: any): dgca.internal.SearchContents contents_of
return function(name, forwarded)
  local methods, fields = {}, {}
  local meta = { methods = methods, fields = fields }
  local new, contents_of = types.define(name, meta)

  for _, key in ipairs { "ask", "rescore", "best", "summary", table.unpack(forwarded) } do
    methods[key] = function(search, ...)
      local core = contents_of(search).core
      return core[key](core, ...)
    end
  end

  function fields.goal(search) return contents_of(search).core:goal() end
  function fields.evaluations(search) return (contents_of(search).core:counts()) end
  function fields.generations(search) return (select(2, contents_of(search).core:counts())) end
  function meta.__state(search) return contents_of(search).core:digest() end

  function meta.__outcome(search)
    local held = contents_of(search)
    local found = { held.core:best() }
    found.members = held.core[forwarded[1]](held.core)
    found.course = {}
    for row, best in next, held.log.columns.best or {} do
      found.course[row] = best + 0.0
    end
    return { found, (held.core:counts()) }
  end

  function methods.options(search) return types.copy(contents_of(search).options) end
  function methods.history(search) return history().rows(contents_of(search).log) end

  function methods.tell(search, scores, data)
    local held = contents_of(search)
    history().add(held.log, history().tell(held.core, scores, data))
  end

  function methods.run(search, fitness, options)
    return (require "dgca.optimise.loop"(search, contents_of(search), fitness, options))
  end

  function methods.winner(search, measure, options)
    local held = contents_of(search)
    local yardstick <close> = require("dgca.optimise.yardstick").new(search, held.log, measure)
    if yardstick:matches() then yardstick:resume() end -- so that its own counter is still no change
    return require "dgca.optimise.winner"(held.core, measure, options)
  end

  return meta, new, contents_of
end
