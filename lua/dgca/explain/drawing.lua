-- An explanation as a picture: a line for each neighbourhood, with states as coloured discs.
local legends = require "dgca.picture.legend"
local listing = require "dgca.explain.listing"
local names = require "dgca.explain.names"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"
local check = require "dgca.internal.check"

local LINE, GAP, RADIUS, BAR = 22, 18, 8, 56

---Part of a line, whose middle is at height 0.
---@alias dgca.internal.Piece { body: string, width: number }

---@param line? string|integer
---@param colour? string
---@return dgca.internal.Piece?
local function words(line, colour)
  if not line then return nil end
  line = text.line(line, "a row")
  local body = svg.text(0, 0, line, { anchor = "start", colour = colour })
  return { body = body, width = text.width(line, svg.FONT_SIZE) }
end

---@param left dgca.internal.Piece
---@param right dgca.internal.Piece
---@param gap number
---@return dgca.internal.Piece
local function joined(left, right, gap)
  local start = left.width + gap
  return {
    body = left.body .. svg.placed(right --[[@as any]], start, 0),
    width = start + right.width,
  }
end

---@param state? integer
---@param present table<integer, boolean> Gets the state.
---@return dgca.internal.Piece?
local function disc(state, present)
  if not state then return nil end
  present[state] = true
  local colour = palette.kind(state)
  local style = { size = state < 100 and 10 or 8, colour = palette.ink_on(colour) }
  local label = svg.text(RADIUS, 0, tostring(state), style)
  local circle = ('<circle cx="%d" r="%d" fill="%s"/>'):format(RADIUS, RADIUS, colour)
  return { body = circle .. label, width = 2 * RADIUS }
end

---@param counts? integer[]
---@param present table<integer, boolean>
---@return dgca.internal.Piece?
local function neighbours(counts, present)
  local piece
  for state, count in ipairs(counts or {}) do
    if count > 0 then
      local one = assert(disc(state, present))
      if count > 1 then one = joined(assert(words(count .. "×")), one, 3) end
      piece = piece and joined(piece, one, 6) or one
    end
  end
  return piece or counts and words("none", palette.muted)
end

---@param share number
---@param label string|integer
---@return dgca.internal.Piece
local function bar(share, label)
  local rectangle = '<rect y="-5" width="%.1f" height="10" fill="%s"/>'
  local body = rectangle:format(BAR, palette.faint) .. rectangle:format(BAR * share, palette.muted)
  return joined({ body = body, width = BAR }, assert(words(label)), 5)
end

---@param rows dgca.ExplanationRow[]
---@param present table<integer, boolean>
---@return [string, fun(row: dgca.ExplanationRow): dgca.internal.Piece?][] columns Each with its heading.
local function columns_for(rows, present)
  local most, widest = 1, 1e-300
  for _, row in ipairs(rows) do
    most, widest = math.max(most, row.count), math.max(widest, row.margin or 0)
  end
  local columns = {
    { "first step", function(row) return words(row.first) end },
    { "times met", function(row) return bar(row.count / most, row.count) end },
    { "node", function(row) return disc(row.state, present) end },
    { "loop", function(row) return words(row.loop and "yes") end },
    { "action", function(row) return words(row.action) end },
    { "next", function(row) return disc(row.next_state, present) end },
    { "child", function(row) return disc(row.child_state, present) end },
    { table.concat(names.groups, "/"), function(row) return words(listing.links(row)) end },
    {
      "margin",
      function(row) return row.margin and bar(row.margin / widest, ("%.2g"):format(row.margin)) end,
    },
    {
      "over",
      function(row) return words(row.overruled and "(overruled)" or row.rival, palette.muted) end,
    },
  }
  for i, list in ipairs(names.counts) do
    local function counts(row) return neighbours(row[list[1]], present) end
    table.insert(columns, 3 + i, { list[2], counts })
  end
  return columns
end

---@param all dgca.ExplanationRow[]
---@param path? string
---@param options? dgca.ExplanationDrawOptions
return function(all, path, options)
  local page = new_page(path, options, { "rows" })
  local most = check.integer(page.options.rows or 30, "rows", 1, 500)
  local rows, caption = listing.commonest(all, most)
  local parts, present, x = {}, {}, 0
  for _, column in ipairs(columns_for(rows, present)) do
    local width = 0
    for line, row in ipairs(rows) do
      local piece = column[2](row)
      if piece then
        parts[#parts + 1] = svg.placed(piece --[[@as any]], x, (line + 0.5) * LINE)
        width = math.max(width, piece.width)
      end
    end
    if width > 0 then
      parts[#parts + 1] = svg.text(x, LINE / 2, column[1], { anchor = "start", bold = true })
      x = x + math.max(width, 1.1 * text.width(column[1], svg.FONT_SIZE)) + GAP
    end
  end
  local footer = assert(words(caption, palette.muted))
  local width, rule = math.max(x - GAP, footer.width), '<path d="M0 %dh%.1f" stroke="%s"/>'
  for line = 1, #rows + 1 do
    parts[#parts + 1] = rule:format(line * LINE, width, palette.faint)
  end
  parts[#parts + 1] = svg.placed(footer --[[@as any]], 0, (#rows + 1.6) * LINE)
  local figure = { body = table.concat(parts, "\n"), width = width, height = (#rows + 2) * LINE }
  page:finish(figure, page.options.legend and legends.of_states(present) or nil)
end
