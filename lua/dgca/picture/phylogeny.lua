-- A world's or a search's tree of descent: time runs across, and a line branches at each birth.
local dgca = require "dgca"
local lists = require "dgca.support.lists"

---How many rows each life and its descendants need. The last child of a dead parent goes on in the
---parent's row, so that a long line of descent stays one line.
---@param lives dgca.Life[]
---@return table<integer, integer> heights By id; 0 stands for the parent of all founders.
---@return table<integer, integer> ends The step at which each life's line ends, if before the last.
local function measure(lives)
  local heights, ends = { [0] = 0 }, {}
  for i = #lives, 1, -1 do
    local life = lives[i]
    local below = heights[life.id] or 0
    heights[life.id] = (life.died and below > 0) and below or below + 1
    ends[life.id] = life.died and (ends[life.id] or life.died)
    heights[life.parent] = (heights[life.parent] or 0) + heights[life.id]
    ends[life.parent] = ends[life.parent] or life.born
  end
  return heights, ends
end

---@param lives dgca.Life[]
---@param now integer
---@param path string?
---@param options table
return function(lives, now, path, options)
  local heights, ends = measure(lives)
  local rows, free, xs, ys = {}, { [0] = 1 }, {}, {}
  for _, life in ipairs(lives) do
    local first = free[life.parent]
    free[life.id], free[life.parent] = first, first + heights[life.id]
    local row = first + heights[life.id] - 1
    rows[life.id] = row
    lists.append(xs, { life.born, life.born, ends[life.id] or now, false })
    lists.append(ys, { rows[life.parent] or row, row, row, false })
  end
  dgca.plot.lines(path, { x = xs, y = ys }, options)
end
