-- The construction of §6.6 as a local rule, which builds any graph one node at a time.
--
-- Each node built so far has a state of its own, and an edge to a master, whose state counts the
-- rounds. A round has two steps:
--
-- 1. All divide. The built nodes are copied among their children, and are then doomed. A copy takes
--    its parent's edge to the master, its reverse, both or neither, as the new node needs. The master
--    turns newborn, and its child, with a loop if the next node has one, is the new master.
-- 2. The doomed go, and the newborn takes its own state. A copy has its parent's state, but does not
--    divide again, since it has an edge to a doomed or a newborn node.
--
-- The last master tells every node to take its final state, and goes.

---A unit that is on in one round for some of the built nodes. It lists them, or else the others.
---@param sketch dgca.internal.Sketch
---@param master integer The round's state.
---@param built integer[] Their states.
---@param wanted fun(node: integer): boolean
---@param output string
local function add_edges(sketch, master, built, wanted, output)
  local listing, excluding = { bias = -12 }, { bias = -4, ["self " .. master] = -8 }
  local count = 0
  for node, state in ipairs(built) do
    if wanted(node) then
      listing["self " .. state], count = 8, count + 1
    else
      excluding["self " .. state] = -8
    end
  end
  if count == 0 then return end
  local sum = count <= #built - count + 1 and listing or excluding
  sum["out " .. master] = 8
  sketch:add_switch(sum, output)
end

---@param sketch dgca.internal.Sketch
---@param graph dgca.Graph Its states play no part.
---@param finals integer[] The state in which to leave each node.
---@return integer seed The state of the first node.
---@return integer steps
return function(sketch, graph, finals)
  local doomed, newborn, done = sketch:new_state(), sketch:new_state(), sketch:new_state()
  local copying, leading = {}, { ["in " .. newborn] = -4 }
  sketch:add_unit(copying, { divide = 1, ["to_old self"] = 1, ["to_new equivalent"] = 1 })
  sketch:add_unit(leading, { divide = 1, ["from_old self"] = 1 })
  for _, cue in ipairs { doomed, newborn, done } do
    copying["out " .. cue] = -4
    sketch:set(doomed, "out", cue, -4)
  end
  sketch:set(newborn, "in", newborn, -4)
  sketch:set("remove", "self", doomed, 2)
  sketch:set("remove", "self", done, 2)

  -- The seed has no loop. If the first node has one, a round 0 makes a master that has.
  local function looped(node) return node <= #graph and graph:has_edge(node, node) end
  local first, built = looped(1) and 0 or 1, {}
  local seed = #graph > 0 and sketch:new_state() or done
  local master = seed
  for round = first, #graph do
    local own = round > 0 and sketch:new_state() or doomed
    local successor = round < #graph and sketch:new_state() or done
    leading["self " .. master] = 2
    sketch:set(newborn, "self", master, 3)
    sketch:set(successor, "self", master, 2)
    sketch:set(own, "out", master, 1)
    if looped(round + 1) then sketch:set("to_new self", "self", master, 2) end
    if round > 0 then
      local function feeds(node) return graph:has_edge(node, round) end
      local function is_fed(node) return graph:has_edge(round, node) end
      add_edges(sketch, master, built, feeds, "to_old equivalent")
      add_edges(sketch, master, built, is_fed, "from_old reversed")
      built[round], copying["self " .. own] = own, 2
      sketch:set(own, "self", own, 2)
      sketch:set(doomed, "self", own, 3)
      sketch:set(finals[round], "self", own, 1.5)
      sketch:set(finals[round], "out", done, 1)
    end
    master = successor
  end
  return seed, 2 * (#graph - first + 1) + 1
end
