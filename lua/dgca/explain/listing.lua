-- An explanation as text and as CSV.
local dgca = require "dgca"
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"
local steps = require "dgca.explain.steps"
local text_table = require "dgca.experiment.text_table"
local types = require "dgca.support.types"

local PRINTED_ROWS = 40

local listing = {}

---The rows that were met most often, still in their order.
---@param rows dgca.ExplanationRow[]
---@param most integer
---@return dgca.ExplanationRow[]
---@return string caption
function listing.commonest(rows, most)
  local ranked = lists.sorted_by(rows, function(row) return -row.count end)
  local is_shown, total, covered = {}, 0, 0
  for rank, row in ipairs(ranked) do
    is_shown[row], total = rank <= most, total + row.count
    if rank <= most then covered = total end
  end
  local shown = lists.filter(rows, function(row) return is_shown[row] end)
  local caption = ("neighbourhoods: %d, decisions: %d"):format(#rows, total)
  if #shown == #rows then return shown, caption end
  local cut = "%s; the %d commonest make %.0f%% of them"
  return shown, cut:format(caption, #shown, math.floor(100 * covered / total))
end

---Those of the columns that some row has.
---@param rows table[]
---@param columns string[]
---@return string[]
local function present(rows, columns)
  return lists.filter(columns, function(column)
    return lists.find(rows, function(row) return row[column] ~= nil end)
  end)
end

---@param row dgca.ExplanationRow
---@return string? links Such as "self/none/reversed".
function listing.links(row)
  return row.from_old and ("%s/%s/%s"):format(row.from_old, row.to_old, row.to_new)
end

---@param rows dgca.ExplanationRow[]
---@return string
function listing.text(rows)
  local shown, caption = listing.commonest(rows, PRINTED_ROWS)
  local lines, links = {}, table.concat(names.groups, "/")
  for i, row in ipairs(shown) do
    lines[i] = {
      first = row.first,
      count = row.count,
      state = row.state,
      loop = row.loop,
      action = row.action,
      next = row.next_state,
      child = row.child_state ~= row.state and row.child_state or nil,
      [links] = listing.links(row),
      margin = row.margin and ("%.2g"):format(row.margin),
      over = row.overruled and "(overruled)" or row.rival,
    }
    for _, list in ipairs(names.counts) do
      lines[i][list[2]] = row[list[1]] and steps.neighbours(row[list[1]], "-")
    end
  end
  -- stylua: ignore
  local columns = present(lines, {
    "first", "count", "state", "in", "out", "in2", "out2", "loop",
    "action", "next", "child", links, "margin", "over",
  })
  return (caption .. "\n" .. text_table(lines, columns)):match "^(.-)%s*$"
end

---@param rows dgca.ExplanationRow[]
---@param path string
function listing.write(rows, path)
  local columns, flat = { "first", "last", "count", "network", "state" }, {}
  for i, row in ipairs(rows) do
    flat[i] = types.copy(row)
    for _, list in ipairs(names.counts) do
      for state, count in ipairs(row[list[1]] or {}) do
        local column = list[2] .. "_" .. state
        flat[i][column], columns[#columns + 1] = count, i == 1 and column or nil
      end
    end
  end
  local rest = "loop action next_state child_state from_old to_old to_new margin rival overruled"
  for column in rest:gmatch "%S+" do
    columns[#columns + 1] = column
  end
  dgca.csv.write(path, flat, { columns = columns })
end

return listing
