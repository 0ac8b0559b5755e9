-- How values look in a notebook. Each result holds the same thing in several forms, by media type,
-- and one of them is the REPL's text.
local attempt = require "dgca.support.attempt"
local dgca = require "dgca"
local escape = require("dgca.picture.text").escape
local html_table = require "dgca.cli.notebook.rows"
local inspect = require "dgca.cli.inspect"
local check = require "dgca.internal.check"
local host = require "dgca.internal.host"
local engine = require "dgca.internal.picture"
local lists = require "dgca.support.lists"
local metatables = require "dgca.internal.types"
local types = require "dgca.support.types"

local media = {}

-- What is drawn unasked must come at once, and must not swell the notebook's file.
local MOST_MARKS, MOST_PLAYED, MOST_GRAPHS, MOST_BYTES = 10000, 300000, 24, 3000000

-- A page runs in a frame that cannot reach the notebook. An export that forbids frames prints their
-- source instead: it also drops the style, so that the classes hide it.
local FRAME = '<div class="lm-Widget lm-mod-hidden" style="display: block !important"><iframe sandbox="allow-scripts"'
  .. ' style="width: 100%%; height: 520px; border: 0" srcdoc="%s"></iframe></div>'

-- JupyterLab shrinks no SVG to its window, but prefers this form, which exports pass over.
local SHRINKING =
  [[element.innerHTML = '<img style="max-width: 100%%" src="data:image/svg+xml;base64,%s">']]

local MOST_PIXELS = 4e6 -- of a PNG
local MOST_SHARPENED = 1e5 -- bytes of SVG: a busier picture's PNG is not doubled

---@alias dgca.cli.Output { data: table<string, string>, metadata?: table, [string]: any }

---@param svg string
---@param format "png"|"pdf"
---@return string? base64 Nil without a renderer.
local function rendered(svg, format)
  local bytes = attempt(engine.render, svg, format)
  return bytes and host.kernel.base64(bytes)
end

---Jupyter shows no SVG in a notebook that is not trusted, and LaTeX takes none.
---@param type string
---@param bytes string
---@return dgca.cli.Output
function media.of_picture(type, bytes)
  local data = { ["text/plain"] = type == "text/html" and "(a page)" or "(a picture)" }
  if type ~= "image/svg+xml" then
    data[type] = type == "text/html" and FRAME:format(escape(bytes)) or host.kernel.base64(bytes)
    return { data = data }
  end
  local svg = bytes:match "<svg.*" -- some exporters refuse an XML declaration
  local width, height = svg:match 'width="(%d+)" height="(%d+)"'
  local times =
    math.min(#svg > MOST_SHARPENED and 1 or 2, math.sqrt(MOST_PIXELS / (width * height)))
  local size = ('width="%.0f" height="%.0f"'):format(times * width, times * height)
  data[type] = svg
  if #svg <= MOST_BYTES then
    data["application/pdf"] = rendered(svg, "pdf")
    data["text/javascript"] = SHRINKING:format(host.kernel.base64(svg))
  end
  data["image/png"] = rendered(svg:gsub('width="%d+" height="%d+"', size, 1), "png")
  return { data = data, metadata = { ["image/png"] = { width = tonumber(width) } } }
end

---@param text? string Nil once the work has ended.
---@param share? number Of the whole, if that is known.
---@return table<string, string>
function media.of_progress(text, share)
  local bar = '<progress %s></progress> <span class="tex2jax_ignore mathjax_ignore">%s</span>'
  local value = share and ('value="%.3f"'):format(share) or ""
  return {
    ["text/plain"] = text or "",
    -- A sanitised export fails on HTML with no element.
    ["text/html"] = text and bar:format(value, escape(text)) or "<span></span>",
  }
end

---@param value any
---@return string?
local function type_name(value)
  local meta = getmetatable(value)
  return type(meta) == "table" and metatables[meta.__name] == meta and meta.__name or nil
end

---@param marks integer
local function check_is_small(marks)
  if marks > MOST_MARKS then error("it is large, so it is drawn only if you call draw", 0) end
end

---How to draw each type. One that is not here is drawn by its own `draw` or `plot`, if it has either.
---@type table<string, fun(value: any, title?: string)>
local drawers = {}

drawers["dgca.Graph"] = function(graph)
  check_is_small(#graph + graph:edge_count())
  graph:draw(nil, { title = tostring(graph) })
end

drawers["dgca.Run"] = function(run, title)
  local items = 0
  for step = 0, run.steps do
    local has_graph, graph = pcall(run.graph, run, step) -- a runaway's last may not be kept
    items = items + (has_graph and #graph + graph:edge_count() or 0)
    if items > MOST_PLAYED then return run:plot(nil, { title = tostring(run) }) end
  end
  run:view(nil, { title = title or "Run" })
end

drawers["dgca.Specimen"] = function(specimen) drawers["dgca.Run"](specimen:run(), specimen.name) end

drawers["dgca.Transitions"] = function(transitions)
  check_is_small(10 * #transitions)
  transitions:draw(nil, { title = tostring(transitions) })
end

drawers["dgca.Search"] = function(search)
  local options, best = { title = tostring(search) }, search:population()[1]
  if best and best.cell and #best.cell == 2 then return dgca.plot.elites(nil, search, options) end
  if best and #best.scores > 1 then return dgca.plot.front(nil, search, options) end
  if search:history()[1] then dgca.plot.history(nil, search, options) end
end

---@param list any[]
local function draw_if_graphs(list)
  local marks, count = 0, 0
  for _, item in next, list do
    if rawget(list, count + 1) == nil or not types.is(item, "dgca.Graph") then return end
    marks, count = marks + #item + item:edge_count(), count + 1
  end
  if count == 0 then return end
  local shown = lists.copy(list, 1, math.min(count, MOST_GRAPHS))
  check_is_small(marks * #shown // count)
  local title = count > #shown and ("The first %d of %d graphs"):format(#shown, count) or nil
  dgca.plot.graphs(nil, shown, { title = title, labels = lists.counting(#shown) })
end

---@param value any
local function draw(value)
  local name = type_name(value)
  if not name then return type(value) == "table" and draw_if_graphs(value) end
  local meta = metatables[name]
  local methods = not meta.__call and meta.methods or {} -- an analyzer draws others, not itself
  local drawer = drawers[name] or methods.draw or methods.plot
  if drawer then drawer(value) end
end

---The last output has the REPL's text.
---@param value any
---@param columns? string[] Of rows.
---@return dgca.cli.Output[]
local function of_value(value, columns)
  local outputs, display = {}, host.display
  local _ <close> = setmetatable({}, { __close = function() host.display = display end })
  function host.display(type, bytes)
    if #bytes > MOST_BYTES then error("its picture would be large", 0) end
    outputs[#outputs + 1] = media.of_picture(type, bytes)
  end
  local is_drawn, problem = pcall(draw, value)
  local excuse = is_drawn and "" or ("\n(No picture: %s.)"):format(check.reason(problem))
  outputs[1] = outputs[1] or { data = { ["text/html"] = html_table(value, columns) } }
  outputs[#outputs].data["text/plain"] = inspect(value) .. excuse
  return outputs
end

---Whether two values are rows and their header, as from dgca.csv.read.
---@param rows any
---@param header any
---@return boolean
local function is_read_table(rows, header)
  if type(rows) ~= "table" or type(rawget(rows, 1)) ~= "table" then return false end
  for _, name in ipairs(type(header) == "table" and header or {}) do
    if type(name) == "string" and rows[1][name] ~= nil then return true end
  end
  return header == nil
end

---Each value in turn. Those that are only text stand side by side.
---@param values { n: integer, [integer]: any }
---@return dgca.cli.Output[]
function media.of_values(values)
  if values.n == 2 and is_read_table(values[1], values[2]) then
    return of_value(values[1], values[2])
  end
  local outputs, line = {}, nil
  for i = 1, values.n do
    for _, output in ipairs(of_value(values[i])) do
      local is_text = next(output.data, next(output.data)) == nil
      if is_text and line then
        line["text/plain"] = line["text/plain"] .. "\t" .. output.data["text/plain"]
      else
        outputs[#outputs + 1], line = output, is_text and output.data or nil
      end
    end
  end
  return outputs
end

return media
