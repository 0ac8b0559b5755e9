-- Drawing a line of descent: its scores, or what its genomes grow into. Or the population's tree.
local dgca = require "dgca"
local types = require "dgca.support.types"
local check = require "dgca.internal.check"

local SHOWN = 12

---The first, the last, and ancestors that changed the score, evenly thinned.
---@param line dgca.Member[]
---@return dgca.Member[]
local function milestones(line)
  local changes, chosen = {}, {}
  for i, member in ipairs(line) do
    if i == 1 or i == #line or member.score ~= line[i - 1].score then
      changes[#changes + 1] = member
    end
  end
  if #changes <= SHOWN then return changes end
  for i = 0, SHOWN - 1 do
    chosen[i + 1] = changes[1 + i * (#changes - 1) // (SHOWN - 1)]
  end
  return chosen
end

---@param path? string
---@param line dgca.Member[]
---@param grow fun(genome: any): dgca.Graph|dgca.Run
---@param options table
local function draw_grown(path, line, grow, options)
  local graphs, labels = {}, {}
  for i, member in ipairs(milestones(line)) do
    local score = member.score and ("%.4g"):format(member.score) or "not viable"
    graphs[i], labels[i] =
      grow(member.genome), ("evaluation %d: %s"):format(member.evaluation, score)
  end
  options.labels = options.labels or labels
  dgca.plot.graphs(path, graphs, options)
end

---@param path? string
---@param search dgca.Search
---@param options table
local function draw_tree(path, search, options)
  local lives, by_id = {}, {}
  for i, member in ipairs(search:lineage "population") do
    local id, parent = member.evaluation, member.parents and member.parents[1]
    lives[i] = { id = id, parent = by_id[parent] and parent or 0, born = id, died = id }
    by_id[id] = lives[i]
  end
  for _, member in ipairs(search:population()) do
    by_id[member.evaluation].died = nil
  end
  if options.y_label == nil then options.y_label = "lineage" end
  local now = math.max(search.evaluations, lives[1] and lives[#lives].born or 0)
  require "dgca.picture.phylogeny"(lives, now, path, options)
end

---@param path? string
---@param given dgca.Search|dgca.Member[]
---@param options? dgca.LineageOptions
return function(path, given, options)
  options = options == nil and {} or types.copy(check.type(options, "options", "table"))
  local is_tree = options.tree ~= nil and check.type(options.tree, "tree", "boolean")
  options.tree = nil
  if options.x_label == nil and options.grow == nil then options.x_label = "evaluation" end
  if is_tree then return draw_tree(path, check.type(given, "search", "dgca.Search"), options) end
  local line = type(given) == "table" and check.list(given, "search")
    or check.type(given, "search", "dgca.Search"):lineage()
  local x, y = {}, {}
  for _, member in ipairs(line) do
    check.integer(check.type(member, "ancestor", "table").evaluation, "evaluation")
    if member.score then
      x[#x + 1], y[#y + 1] =
        member.evaluation, check.number(member.score, "score", -math.huge, math.huge)
    end
  end
  local grow = options.grow
  options.grow = nil
  if grow ~= nil then
    return draw_grown(path, line, check.type(grow, "grow", "function"), options)
  end
  if options.y_label == nil then options.y_label = "ancestor's score" end
  dgca.plot.lines(path, { { x = x, y = y } }, options)
end
