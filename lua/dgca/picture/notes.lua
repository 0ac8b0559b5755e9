-- What a viewer or an animation says at some steps of a run: what an edit did, and how the run ended.
local attempt = require "dgca.support.attempt"
local counted = require "dgca.support.counted"
local lists = require "dgca.support.lists"

local MOST_RESTS, REST = 12, 1.5 -- a player rests this many seconds at each note, if they are few

---@class dgca.Note
---@field words string
---@field is_edit? boolean
---@field gone integer[] The nodes that went, by their numbers a step before.
---@field unseen integer[] The same for the parents of nodes that went as soon as they were born.

---The graph that an edit was given, and for each of its nodes that node or its parent a step before.
---@param run dgca.Run
---@param step integer
---@return dgca.Graph? graph Nil if a rule of the whole graph made it, since that is not kept.
---@return integer[] sources Negative for a parent.
local function before_edit(run, step)
  if step == 0 then return run.seed, {} end
  local actions = attempt(run.actions, run, step)
  if not actions then return nil, {} end
  local sources, parents = {}, {}
  for node, action in ipairs(actions) do
    sources[#sources + 1] = action.action ~= "remove" and node or nil
    parents[#parents + 1] = action.action == "divide" and -node or nil
  end
  return run:graph(step - 1):apply(actions), lists.append(sources, parents)
end

---@param before dgca.Graph
---@param after dgca.Graph
---@param heirs table<integer, integer> By old number, the new number of each node that stayed.
---@return string
local function changes(before, after, heirs)
  local stayed, changed, kept, cut = {}, 0, 0, 0
  for old, new in pairs(heirs) do
    stayed[#stayed + 1] = new
    if before:state(old) ~= after:state(new) then changed = changed + 1 end
    for _, other in ipairs(before:neighbours(old, "out")) do
      if heirs[other] and after:has_edge(new, heirs[other]) then
        kept = kept + 1
      elseif heirs[other] then
        cut = cut + 1
      end
    end
  end
  local phrases = {}
  local function say(count, noun, verb)
    phrases[#phrases + 1] = count > 0 and counted(count, noun) .. " " .. verb or nil
  end
  say(#before - #stayed, "node", "removed")
  say(#after - #stayed, "node", "added")
  say(changed, "state", "changed")
  say(cut, "edge", "cut")
  say(after:subgraph(stayed):edge_count() - kept, "edge", "added")
  return phrases[1] and table.concat(phrases, ", ") or "no change"
end

---@param run dgca.Run
---@param event dgca.Event
---@return dgca.Note
local function edit_note(run, event)
  local note = { words = "Edited", is_edit = true, gone = {}, unseen = {} }
  local before, sources = before_edit(run, event.step)
  if not before then return note end
  local heirs = {}
  for node, origin in ipairs(event.origins) do
    if origin > 0 then heirs[origin] = heirs[origin] or node end
  end
  for node, source in ipairs(sources) do
    if not heirs[node] then
      table.insert(source > 0 and note.gone or note.unseen, math.abs(source))
    end
  end
  note.words = "Edited: " .. changes(before, event.graph, heirs)
  return note
end

---@param run dgca.Run
---@return string?
local function ending(run)
  local class, runner = run.class, run.runner
  if class == "death" then return "The graph has died" end
  if class == "static" or run.period == 1 then return "The graph no longer changes" end
  if class == "halting" then
    return "The graph now repeats every " .. counted(run.period, "step")
  end
  if class == "runaway" then
    return "A runaway: past the limit of " .. counted(runner.max_nodes, "node")
  end
  return class and "No repeat within the limit of " .. counted(runner.max_steps, "step")
end

---@param run dgca.Run
---@param from integer
---@param to integer
---@return table<integer, dgca.Note> notes By step.
---@return number? rest The seconds to stay at each.
return function(run, from, to)
  local notes = {}
  for _, event in ipairs(run:events()) do
    if event.graph and event.step >= from and event.step <= to then
      notes[event.step] = edit_note(run, event)
    end
  end
  local words, last = to == run.steps and ending(run), notes[to]
  if words and last then
    last.words = last.words .. ". " .. words
  elseif words then
    local count = run.class == "death" and to > 0 and #run:graph(to - 1) or 0
    notes[to] = { words = words, gone = lists.counting(count), unseen = {} }
  end
  return notes, #lists.keys(notes) <= MOST_RESTS and REST or nil
end
