-- What a rule of some shape has to learn from developments: a choice for each thing that it can see.
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"
local steps = require "dgca.explain.steps"

---One step of a development.
---@class dgca.internal.Moment
---@field graph dgca.Graph
---@field actions dgca.ActionTable[]
---@field name string Such as "step 3".

---One node's wish, which is the option it took and any other with the same effect.
---@class dgca.internal.Wish
---@field taken string|integer
---@field allowed table<string|integer, boolean>
---@field moment dgca.internal.Moment
---@field node integer
---@field child? boolean It is that of the node's child.

---What all the nodes with one sight want of one choice.
---@class dgca.internal.Demand
---@field taken? string|integer Unless they took different options.
---@field allowed table<string|integer, boolean> The options that suit them all.
---@field wishes dgca.internal.Wish[] Those that narrowed them.

---@class dgca.internal.Lesson
---@field sight dgca.Sight
---@field demands table<string, dgca.internal.Demand> By "action", "state" or a group of links.

---The links that would give a child the same edges in one group as the link that it took.
---@param moment dgca.internal.Moment
---@param node integer
---@param group string
---@return table<dgca.Link, boolean>
local function alike_links(moment, node, group)
  local function reached(direction)
    local others = lists.filter(moment.graph:neighbours(node, direction), function(other)
      local fate = moment.actions[other].action
      return fate == "divide" or (fate == "stay" and group ~= "to_new")
    end)
    return table.concat(others, " ")
  end
  local same, reverse = reached "out", reached "in"
  if group == "from_old" then
    same, reverse = reverse, same
  end
  local edges, alike =
    { none = "", self = tostring(node), equivalent = same, reversed = reverse }, {}
  for _, link in ipairs(names.links) do
    alike[link] = edges[link] == edges[moment.actions[node][group]] or nil
  end
  return alike
end

---@param wish dgca.internal.Wish
---@return string
local function named(wish)
  local text = ("node %d in %s"):format(wish.node, wish.moment.name)
  return wish.child and "the child of " .. text or text
end

---@param sight dgca.Sight
---@param name string
---@param earlier dgca.internal.Wish[]
---@param wish dgca.internal.Wish
---@return string
local function conflict(sight, name, earlier, wish)
  local rival
  for _, other in ipairs(earlier) do
    if not other.allowed[wish.taken] then rival = other end
  end
  local function looped(of) return of.moment.graph:has_edge(of.node, of.node) end
  return ("%s and %s see the same (%s), but %s is %s for one and %s for the other%s"):format(
    named(rival),
    named(wish),
    steps.seen(sight),
    name,
    rival.taken,
    wish.taken,
    looped(rival) ~= looped(wish) and "; to a network, a loop is a neighbour like any other" or ""
  )
end

---@param lessons dgca.internal.Lesson[] Also by sight.
---@param sight dgca.Sight
---@param name string
---@param wish dgca.internal.Wish
---@return string? conflict
local function add_wish(lessons, sight, name, wish)
  if not lessons[sight] then
    lessons[sight] = { sight = sight, demands = {} }
    lessons[#lessons + 1] = lessons[sight]
  end
  local demands = lessons[sight].demands
  demands[name] = demands[name] or { taken = wish.taken, allowed = wish.allowed, wishes = { wish } }
  local demand, allowed, narrowed = demands[name], {}, false
  if demand.taken ~= wish.taken then demand.taken = nil end
  for option in next, demand.allowed do
    allowed[option], narrowed = wish.allowed[option], narrowed or not wish.allowed[option]
  end
  if not next(allowed) then return conflict(sight, name, demand.wishes, wish) end
  demand.allowed = allowed
  if narrowed then table.insert(demand.wishes, wish) end
  return nil
end

---@param shape dgca.Rule Any rule of the shape.
---@param moments dgca.internal.Moment[] Under simultaneous timing, each child has its parent's state.
---@return dgca.internal.Lesson[]? lessons
---@return string? conflict Two nodes that such a rule cannot tell apart.
return function(shape, moments)
  local lessons, each_sight, problem = {}, steps.walker(shape), nil
  for _, moment in ipairs(moments) do
    local function want(sight, node, key, allowed)
      local taken = moment.actions[node][key]
      if problem or not taken then return end
      local wish = {
        taken = taken,
        allowed = allowed or { [taken] = true },
        moment = moment,
        node = node,
        child = key == "child_state",
      }
      problem = add_wish(lessons, sight, wish.child and "state" or key, wish)
    end
    each_sight(moment.graph, moment.actions, function(sight, node, part)
      if part and part ~= "action" then return want(sight, node, part) end
      want(sight, node, "action")
      for _, group in ipairs(moment.actions[node].action == "divide" and names.groups or {}) do
        want(sight, node, group, alike_links(moment, node, group))
      end
      if not part then want(sight, node, "state") end
    end)
    if problem then return nil, problem end
  end
  return lessons
end
