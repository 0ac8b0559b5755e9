-- The log of a search.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local keys_by_row = require("dgca.support.rows").keys
local scope = require "dgca.internal.scope"

local history = {}

local KEYS = { "generation" }

---What a search keeps between runs. It is plain data, for the search to hold and save.
---@class dgca.SearchLog
---@field key integer Names the evaluations' random streams.
---@field evaluations integer Those that `run` has made.
---@field yardstick? dgca.YardstickNote
---@field rows integer
---@field columns table<string, number[]> The history, which takes a fifth of the room this way.

---@param rng? dgca.Rng
---@return dgca.SearchLog
function history.new(rng)
  local key = rng and rng:integer(math.mininteger, math.maxinteger)
    or dgca.random.integer(math.mininteger, math.maxinteger)
  return { key = key, evaluations = 0, rows = 0, columns = {} }
end

---@param log any As it was loaded.
---@return dgca.SearchLog
function history.checked(log)
  check.integer(check.type(log, "log", "table").key, "key")
  check.integer(log.evaluations, "evaluations", 0, math.maxinteger // 2)
  for _, column in next, check.type(log.columns, "columns", "table") do
    check.type(column, "column", "table")
  end
  check.integer(log.rows, "rows", 0, #(log.columns.generation or {}))
  local yardstick = check.type(log.yardstick or { inputs = {} }, "yardstick", "table")
  for _, input in ipairs(check.list(yardstick.inputs, "inputs")) do
    check.type(input, "inputs", "table")
    check.choice(input.kind, "kind", { "file", "folder", "variable" })
    check.type(input.name, "name", "string")
  end
  return log
end

---@param log dgca.SearchLog
---@return dgca.HistoryRow[]
function history.rows(log)
  local rows = {}
  for i = 1, log.rows do
    rows[i] = {}
    if not scope.in_item() then keys_by_row[rows[i]] = KEYS end
    for name, column in next, log.columns do
      rows[i][name] = column[i]
    end
  end
  return rows
end

---A generation that a budget cut in two keeps one row.
---@param log dgca.SearchLog
---@param row dgca.HistoryRow
function history.add(log, row)
  local columns = log.columns
  if log.rows == 0 or columns.generation[log.rows] ~= row.generation then
    log.rows = log.rows + 1
  else
    local before = columns.rescored and columns.rescored[log.rows]
    if before then row.rescored = before + (row.rescored or 0) end
    for _, column in next, columns do
      column[log.rows] = nil
    end
  end
  for name, value in next, row do
    columns[name] = columns[name] or {}
    columns[name][log.rows] = value
  end
end

---@param log dgca.SearchLog
---@return boolean
function history.has_viable(log)
  for row = log.rows, 1, -1 do
    if (log.columns.viable or {})[row] ~= 0 or (log.columns.best or {})[row] then return true end
    if (log.columns.rescored or {})[row] then break end
  end
  return false
end

---Tells a core its scores, and returns the row for them.
---@param core dgca.internal.Core
---@param scores any[]
---@param data? any[]
---@return dgca.HistoryRow
function history.tell(core, scores, data)
  local _, generation = core:counts()
  local unscored = core:unscored()
  core:tell(scores, data)
  local row = core:summary()
  row.generation, row.evaluations = generation + 1, core:counts()
  if unscored > 0 then row.rescored = unscored - core:unscored() end
  return row
end

return history
