-- Opens a journal as a resume does: gives the records that it holds, and appends more.
local engine = require "dgca.internal.parallel"

return function(path, more)
  local journal <close>, found = engine.open_journal(path, true), {}
  for record in journal.next, journal do
    found[#found + 1] = record
  end
  for _, record in ipairs(more) do
    journal:append(record)
  end
  return found
end
