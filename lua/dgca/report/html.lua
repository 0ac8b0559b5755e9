-- Values, tables and figures as HTML.
local attempt = require "dgca.support.attempt"
local rows = require "dgca.support.rows"
local say = require "dgca.support.say"
local text = require "dgca.picture.text"

local html = {}

local WIDE = 860 -- pixels, past which a figure takes a whole row

-- A popover fills the window at a click and closes at Escape, so the page needs no script.
local FIGURE = [[
<figure%s style="--width:%.0fpx;--shape:%.3f"><span popover><button><img alt="%s" src="data:image/svg+xml,%s"></button></span>
<figcaption>%s%s</figcaption></figure>
]]

---@param value any
---@return string
function html.shown(value) return text.escape(text.line(rows.cell(value), "text")) end

---@param words string
---@return string
function html.aside(words) return ('<p class="aside">%s</p>\n'):format(html.shown(words)) end

---@param words any
---@return string
function html.problem(words) return ('<pre class="problem">%s</pre>\n'):format(html.shown(words)) end

---It is said on the terminal too, as a page may be passed on unread.
---@param words string
---@param items any[] If there are none, there is nothing to warn of.
---@return string
function html.warning(words, items)
  if not items[1] then return "" end
  local warning = words .. ": " .. table.concat(items, ", ")
  say("%s", text.line(warning, "text"))
  return html.problem(warning)
end

---A part that cannot be made costs the page only itself.
---@param make fun(...): string
---@return string
function html.guarded(make, ...)
  local made, problem = attempt(make, ...)
  return made or html.problem(problem)
end

---@param list table[]
---@param options dgca.internal.RowOptions
---@param class string
---@param is_numbered? boolean
---@return string
function html.table(list, options, class, is_numbered)
  local lines, _, extent = rows.shown(list, options)
  local parts = {}
  for r, line in ipairs(lines) do
    local cells = { is_numbered and ("<th>%s</th>"):format(line[0]) or "" }
    for c, cell in ipairs(line) do
      cells[c + 1] = (r == 1 and "<th>%s</th>" or "<td>%s</td>"):format(html.shown(cell))
    end
    parts[r] = ("<tr>%s</tr>"):format(table.concat(cells))
  end
  local whole = '<table class="%s"><thead>%s</thead><tbody>\n%s\n</tbody></table>%s'
  local note = extent and html.aside(extent) or ""
  return whole:format(class, parts[1], table.concat(parts, "\n", 2), note)
end

---@param figures string[]
---@return string
function html.figures(figures)
  return ('<div class="figures">\n%s</div>\n'):format(table.concat(figures))
end

---A figure goes in as an image, in which no script runs and whose ids meet no other's.
---@param drawing string SVG.
---@param name string For one that has no title.
---@param remark string Follows its caption.
---@return string
function html.figure(drawing, name, remark)
  local head = drawing:match "^(.-)<g%f[%A]" or ""
  local width = tonumber(head:match '<svg[^>]-%swidth="([%d.]+)"' or "") or 640
  local height = tonumber(head:match '<svg[^>]-%sheight="([%d.]+)"' or "") or 400
  if head:find "<desc>Produced by GNUPLOT" then head = "" end -- which says nothing of the chart
  local title = head:match "<title>([^<]+)</title>" or html.shown(name) -- SVG has escaped these
  local caption = head:match "<desc>([^<]+)</desc>" or title
  return FIGURE:format(
    width > WIDE and ' class="wide"' or "",
    width,
    width / math.max(height, 1),
    title:gsub('"', "&quot;"),
    drawing:gsub('[%c%%#&"<>]', function(sign) return ("%%%02X"):format(sign:byte()) end),
    caption,
    html.shown(remark)
  )
end

return html
