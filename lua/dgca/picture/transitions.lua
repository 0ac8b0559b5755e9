-- Transition diagrams (Figs. 8.11 and 9.5) and linked cycle graphs (Fig. 8.12).
local check = require "dgca.internal.check"
local discs = require "dgca.picture.discs"
local drawing = require "dgca.picture.graph"
local lists = require "dgca.support.lists"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"

local diagrams = {}

local MOST_WITH_GRAPHS, MOST_NAMED, MOST_LETTERED_CYCLES, MOST_MARKS = 40, 150, 6, 200000
local MOST_TAGS = 24 -- on arrows, beyond which they would hide the diagram
local GREEK = "αβγδεζηθικλμνξοπρστυφχψω"

local function tint(colour) return palette.mix(colour, "#ffffff", 0.8) end

local ON_CYCLE = { name = "on a cycle", colour = tint(palette.kind(6)), ring = palette.kind(1) }
local TRANSIENT = { name = "transient", colour = tint(palette.kind(7)), ring = "#b5a642" }
local DIVIDES = { name = "divides", colour = "#ffffff", ring = palette.kind(3), ring_width = 2.4 }
local RINGED =
  { name = "highlighted", colour = "#ffffff", ring = palette.kind(4), ring_width = 3.4 }
local DIES = { name = "dies", colour = palette.ink }
local RUNAWAY = { name = "runaway", colour = palette.alarm }
local LOOKS = { ON_CYCLE, TRANSIENT, DIVIDES, RINGED, DIES, RUNAWAY }

---@param index integer
---@param count integer
---@return string
local function cycle_name(index, count)
  return count <= utf8.len(GREEK) and GREEK:sub(2 * index - 1, 2 * index) or tostring(index)
end

---@param graph dgca.Graph
---@return number radius That suits a disc for each node.
local function plain_radius(graph)
  local marks = #graph + graph:edge_count()
  if marks > MOST_MARKS then
    check.fail("a diagram holds at most %d circles and arrows, got %d", MOST_MARKS, marks)
  end
  if #graph <= 30 then return 20 end
  return #graph <= MOST_NAMED and 14 or 6
end

---@param transitions dgca.Transitions
---@param states dgca.GraphState[]
---@return dgca.DiscArrow[] arrows
---@return boolean is_crowded So thick arrows stand for the numbers of copies.
local function labelled_arrows(transitions, states)
  local letters, arrows, count = {}, {}, transitions.cycle_count
  local lettered = count > 1 and count <= MOST_LETTERED_CYCLES and #states <= MOST_WITH_GRAPHS
  for index, cycle in ipairs(lettered and transitions:cycles() or {}) do
    for i, from in ipairs(cycle) do
      local key = from << 32 | cycle[i % #cycle + 1]
      letters[key] = (letters[key] or "") .. cycle_name(index, count)
    end
  end
  local all = transitions:arrows()
  local multiples = #lists.filter(all, function(arrow) return arrow.copies > 1 end)
  local is_crowded = multiples > MOST_TAGS or multiples > 0 and #states > MOST_WITH_GRAPHS
  for i, arrow in ipairs(all) do
    local words, group = { letters[arrow.from << 32 | arrow.to] }, states[arrow.from].group
    if arrow.copies > 1 and not is_crowded then words[#words + 1] = "×" .. arrow.copies end
    arrows[i] = {
      from = arrow.from,
      to = arrow.to,
      strong = group ~= nil and group == states[arrow.to].group,
      thick = is_crowded and arrow.copies > 1,
      label = words[1] and table.concat(words, " "),
    }
  end
  return arrows, is_crowded
end

---Says where runs start and end: in words beside the disc, or where those would crowd, by a badge.
---@param disc dgca.Disc
---@param state dgca.GraphState
---@param is_small boolean The diagram has room for words.
---@param used table<table, true> Gains the badge.
local function annotate(disc, state, is_small, used)
  local words = { state.seeds > 0 and "seed" or nil }
  local ending = state.explored and state.products == 0 and DIES
  if state.runaways > 0 then ending = RUNAWAY end
  if ending and is_small then
    words[#words + 1] = ending.name
  elseif ending then
    disc.badge, used[ending] = ending.colour, true
  end
  disc.note = words[1] and table.concat(words, ", ")
end

---@param state dgca.GraphState
---@param radius number
---@param highlighted boolean
---@param used table<table, true> Gains the looks that it has.
---@return dgca.Disc
local function state_disc(state, radius, highlighted, used)
  local ground = state.group and ON_CYCLE or TRANSIENT
  local rim = state.products > 1 and DIVIDES or ground
  if highlighted then rim = RINGED end
  used[ground], used[rim] = true, true
  return {
    radius = radius,
    fill = palette.mix(ground.colour, ground.ring, radius < 30 and 0.15 or 0),
    ring = rim.ring,
    ring_width = (rim.ring_width or 1) * math.min(1, 0.4 + radius / 20),
    dashed = not state.explored,
  }
end

---@param transitions dgca.Transitions
---@param path? string
---@param options? dgca.TransitionsDrawOptions
function diagrams.draw(transitions, path, options)
  local states = check.type(transitions, "transitions", "dgca.Transitions"):states()
  local page = new_page(path, options, { "highlight", "graphs" })
  local ringed = lists.checked(page.options.highlight or {}, "highlight", check.integer, 1, #states)
  local highlighted = lists.union { ringed }
  local largest = lists.max(1, states, function(state) return state.size or 1 end)
  local arrows, is_crowded = labelled_arrows(transitions, states)
  local scene = { graph = transitions:graph(), discs = {}, arrows = arrows }
  local plain, has_graphs, used = plain_radius(scene.graph), page.options.graphs, {}
  if has_graphs == nil then has_graphs = transitions.rule ~= nil and #states <= MOST_WITH_GRAPHS end
  local graphs = has_graphs and transitions:graphs() or nil
  scene.radius = graphs and 46 or plain
  for i, state in ipairs(states) do
    local share = graphs and 1 or math.max(0.55, math.sqrt((state.size or 1) / largest))
    local disc = state_disc(state, share * scene.radius, highlighted[i], used)
    disc.name = (graphs or #states <= MOST_NAMED) and text.line(state.name, "name") or nil
    disc.inset = graphs and drawing.inset(graphs[i], 80, 64)
    annotate(disc, state, #states <= MOST_WITH_GRAPHS, used)
    scene.discs[i] = disc
  end
  local entries = lists.filter(LOOKS, function(look) return used[look] end)
  for _, state in ipairs(lists.keys(drawing.states_in(graphs or {}))) do
    entries[#entries + 1] = { name = "state " .. state, colour = palette.kind(state) }
  end
  local remark = is_crowded and "thick arrow: several copies" or nil
  page:finish(discs.figure(scene), { entries = entries, remark = remark })
end

---@param cycle integer[]
---@param states dgca.GraphState[]
---@return string
local function members(cycle, states)
  local names, gap = {}, ""
  for i, state in ipairs(cycle) do
    names[i] = text.line(states[state].name, "name")
    if #names[i] > 1 then gap = " " end
  end
  local all = table.concat(names, gap)
  return utf8.len(all) <= 12 and all or "length " .. #cycle
end

---@param transitions dgca.Transitions
---@param path? string
---@param options? dgca.PictureOptions
function diagrams.draw_cycles(transitions, path, options)
  local states = check.type(transitions, "transitions", "dgca.Transitions"):states()
  local page = new_page(path, options)
  local cycles, linked = transitions:cycles(), transitions:linked_cycles()
  local scene = { graph = linked, discs = {}, arrows = {}, radius = plain_radius(linked) }
  local function group_of(cycle) return states[cycles[cycle][1]].group or 0 end
  local entries = {}
  for i, cycle in ipairs(cycles) do
    local ink = palette.kind(group_of(i))
    scene.discs[i] = {
      radius = scene.radius,
      fill = tint(ink),
      ring = ink,
      ring_width = 1.5,
      name = #cycles <= MOST_NAMED and cycle_name(i, #cycles) or nil,
      note = #cycles <= utf8.len(GREEK) and members(cycle, states) or nil,
    }
  end
  for group = 1, math.min(#transitions:groups(), 16) do
    entries[group] =
      { name = tostring(group), colour = tint(palette.kind(group)), ring = palette.kind(group) }
  end
  for i, edge in ipairs(linked:edges()) do
    scene.arrows[i] =
      { from = edge[1], to = edge[2], strong = group_of(edge[1]) == group_of(edge[2]) }
  end
  local figure = cycles[1] and discs.figure(scene)
    or { width = 80, height = 20, body = svg.text(40, 10, "no cycles", { colour = palette.muted }) }
  page:finish(figure, { name = "cycle group", entries = entries })
end

return diagrams
