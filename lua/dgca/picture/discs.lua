-- Diagrams of labelled discs and arrows, for transition graphs and their cycles.
local engine = require "dgca.internal.picture"
local layouts = require "dgca.picture.layout"
local network = require "dgca.picture.network"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local discs = {}

local HUB = 12 -- with more arrows coming in than this, they are pale and go underneath
local BEND = 0.3 -- radians, for two arrows between one pair
local TAG_HEIGHT = 15
local ALONG, ASIDE = { 0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9 }, { 0, 9, 18, -9, 27 } -- an arrow, where its label may go

---@class dgca.Disc
---@field radius number
---@field fill string
---@field ring string
---@field ring_width number
---@field dashed? boolean
---@field name? string
---@field inset? dgca.Figure
---@field badge? string The colour of a dot on its rim.
---@field note? string Written beside it.

---@class dgca.DiscArrow
---@field from integer
---@field to integer
---@field strong? boolean
---@field thick? boolean
---@field label? string

---@class dgca.DiscScene
---@field graph dgca.Graph Has an edge for each arrow.
---@field discs dgca.Disc[]
---@field arrows dgca.DiscArrow[]
---@field radius number The largest disc's.
---@field xs? number[]
---@field ys? number[]

---@param scene dgca.DiscScene
---@param arrow dgca.DiscArrow
---@param head number
---@return string line, string head, number[][] places For its label, the best first.
local function route(scene, arrow, head)
  local xs, ys, from, to = scene.xs or {}, scene.ys or {}, arrow.from, arrow.to
  local start_radius, end_radius = scene.discs[from].radius, scene.discs[to].radius + 1
  if from == to then
    local dx, dy = network.open_side(scene.graph, xs, ys, from)
    local size = math.min(18, scene.radius * 0.8)
    local line, tip = network.loop(xs[from], ys[from], dx, dy, end_radius, size, head)
    local reach = end_radius + 1.2 * size + 10
    return line, tip, { { xs[from] + dx * reach, ys[from] + dy * reach } }
  end
  local angle = math.atan(ys[to] - ys[from], xs[to] - xs[from])
  local bend = scene.graph:has_edge(to, from) and BEND or 0
  local dx, dy = math.cos(angle + bend), math.sin(angle + bend)
  local x1 = xs[from] + start_radius * math.cos(angle - bend)
  local y1 = ys[from] + start_radius * math.sin(angle - bend)
  local tip_x, tip_y = xs[to] - end_radius * dx, ys[to] - end_radius * dy
  local x2, y2 = tip_x - 0.8 * head * dx, tip_y - 0.8 * head * dy
  local bulge_x, bulge_y = (y2 - y1) * bend / 2, (x1 - x2) * bend / 2
  local x, y = (x1 + x2) / 2, (y1 + y2) / 2
  local line = ("M%.1f %.1fQ%.1f %.1f %.1f %.1f"):format(x1, y1, x + bulge_x, y + bulge_y, x2, y2)
  local places = {}
  for _, aside in ipairs(arrow.label and ASIDE or {}) do
    for _, t in ipairs(ALONG) do
      local bow = 2 * t * (1 - t)
      places[#places + 1] = {
        x1 + t * (x2 - x1) + bow * bulge_x + aside * math.sin(angle),
        y1 + t * (y2 - y1) + bow * bulge_y - aside * math.cos(angle),
      }
    end
  end
  return line, svg.arrowhead(tip_x, tip_y, dx, dy, head), places
end

---@alias dgca.Tag { places: number[][], label: string, colour?: string, x?: number, y?: number, width?: number }

---Gives a tag the first of its places at which it covers least of the discs and the tags before it.
---@param scene dgca.DiscScene
---@param tags dgca.Tag[]
---@param number integer
local function place_tag(scene, tags, number)
  local tag, least = tags[number], math.huge
  tag.width = text.width(tag.label, 12) + 6
  tag.x, tag.y = table.unpack(tag.places[1])
  for _, place in ipairs(tag.places[2] and tag.places or {}) do
    local covered = 0
    for i, disc in ipairs(scene.discs) do
      local distance = math.sqrt((place[1] - scene.xs[i]) ^ 2 + (place[2] - scene.ys[i]) ^ 2)
      covered = covered + math.max(0, disc.radius + TAG_HEIGHT / 2 - distance)
    end
    for other = 1, number - 1 do
      local across = (tag.width + tags[other].width) / 2 - math.abs(place[1] - tags[other].x)
      covered = covered
        + math.max(0, across) * math.max(0, TAG_HEIGHT - math.abs(place[2] - tags[other].y))
    end
    if covered < least then
      tag.x, tag.y, least = place[1], place[2], covered
    end
  end
end

---Text on a white ground, so that lines do not run through it.
---@param scene dgca.DiscScene
---@param tags dgca.Tag[]
---@return string
local function drawn_tags(scene, tags)
  local ground, parts = '<rect x="%.1f" y="%.1f" width="%.1f" height="%d" rx="4" fill="#fff"/>', {}
  for i, tag in ipairs(tags) do
    place_tag(scene, tags, i)
    parts[i] = ground:format(tag.x - tag.width / 2, tag.y - 7, tag.width, TAG_HEIGHT)
      .. svg.text(tag.x, tag.y, tag.label, { colour = tag.colour })
  end
  return table.concat(parts, "\n")
end

---@param scene dgca.DiscScene
---@param parts string[]
---@param tags dgca.Tag[]
local function add_arrows(scene, parts, tags)
  local head, width = math.min(10, 2 + 0.45 * scene.radius), math.min(1.3, 0.3 + scene.radius / 12)
  local dark, arriving =
    #scene.arrows > 120 and palette.muted or palette.ink, scene.graph:degrees "in"
  local paths = '<path d="%s" fill="none" stroke="%s" stroke-width="%.2f"/><path d="%s" fill="%s"/>'
  local under, over = {}, {}
  for _, arrow in ipairs(scene.arrows) do
    local line, tip, places = route(scene, arrow, head)
    local to_hub = arriving[arrow.to] > HUB
    local paleness, weight = 0.5, 0.85
    if to_hub then
      paleness = 0.72
    elseif arrow.strong then
      paleness, weight = 0, 1.1
    end
    if arrow.thick then weight = 1.9 end
    local colour = palette.mix(dark, "#ffffff", paleness)
    table.insert(to_hub and under or over, paths:format(line, colour, width * weight, tip, colour))
    local turn = places[2] and #tags + 1 or 1 -- what has only one place goes first
    if arrow.label then table.insert(tags, turn, { places = places, label = arrow.label }) end
  end
  parts[#parts + 1] = table.concat(under, "\n") .. table.concat(over, "\n")
end

---@param disc dgca.Disc
---@param x number
---@param y number
---@param parts string[]
local function add_disc(disc, x, y, parts)
  local circle =
    '<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" stroke="%s" stroke-width="%.1f"%s/>'
  local dashes = disc.dashed and ' stroke-dasharray="3 3"' or ""
  parts[#parts + 1] =
    circle:format(x, y, disc.radius, disc.fill, disc.ring, disc.ring_width, dashes)
  if disc.badge then
    local reach = 0.75 * disc.radius
    parts[#parts + 1] =
      circle:format(x + reach, y - reach, 1.5 + disc.radius / 5, disc.badge, "#fff", 0.5, "")
  end
  local inset = disc.inset
  if inset then
    parts[#parts + 1] =
      svg.placed(inset, x - inset.width / 2, y - inset.height / 2 + 0.1 * disc.radius)
  end
  if disc.name then
    local size =
      math.max(7, math.min(13, 1.1 * disc.radius, 1.7 * disc.radius / text.width(disc.name, 1)))
    local height = inset and y - disc.radius + 11 or y
    parts[#parts + 1] = svg.text(x, height, disc.name, { size = size, bold = inset ~= nil })
  end
end

---@param scene dgca.DiscScene
---@return dgca.Figure
function discs.figure(scene)
  local xs, ys = engine.layout(scene.graph, 1.5, 1)
  local edge = 2 * scene.radius + math.min(56, scene.radius ^ 2 / 8 + 4)
  for i = 1, #xs do
    xs[i], ys[i] = xs[i] * edge, ys[i] * edge
  end
  scene.xs, scene.ys = xs, ys
  local parts, tags, note_width = {}, {}, 44
  add_arrows(scene, parts, tags)
  for i, disc in ipairs(scene.discs) do
    add_disc(disc, xs[i], ys[i], parts)
    if disc.note then
      local dx, dy = network.open_side(scene.graph, xs, ys, i)
      if scene.graph:has_edge(i, i) then -- the loop has that side
        dx, dy = 0.5 * dx - 0.87 * dy, 0.5 * dy + 0.87 * dx
      end
      local across, down = disc.radius + 9 + text.width(disc.note, 12) / 2, disc.radius + 15
      note_width = math.max(note_width, text.width(disc.note, 12) + 6)
      local place = { xs[i] + dx * across, ys[i] + dy * down }
      table.insert(tags, 1, { places = { place }, label = disc.note, colour = palette.muted })
    end
  end
  local body = table.concat(parts, "\n") .. drawn_tags(scene, tags)
  return svg.around(body, layouts.extent(xs, ys), scene.radius + note_width + 8, scene.radius + 38)
end

return discs
