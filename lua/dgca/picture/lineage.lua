-- Drawing a line of descent: its scores, or what its genomes grow into. Or the population's tree.
local dgca = require "dgca"
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"
local check = require "dgca.internal.check"

local SHOWN = 12

---Draws the first, the last, and ancestors that changed the score, evenly thinned.
---@param path? string
---@param line dgca.Member[]
---@param grow fun(genome: any): dgca.Graph|dgca.Run
---@param options table
local function draw_grown(path, line, grow, options)
  local changes = lists.map(line, function(member, i)
    if i == 1 or i == #line or member.score ~= line[i - 1].score then return member end
  end)
  local graphs, labels, count = {}, {}, math.min(SHOWN, #changes)
  for i = 1, count do
    local member = changes[1 + (i - 1) * (#changes - 1) // math.max(1, count - 1)]
    local score = member.score and ("%.4g"):format(member.score) or "not viable"
    graphs[i] = grow(member.genome)
    labels[i] = ("evaluation %d: %s"):format(member.evaluation, score)
  end
  dgca.plot.graphs(path, graphs, types.fill(options, { labels = labels }))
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
  types.fill(options, { x_label = "evaluation", y_label = "lineage" })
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
  if is_tree then return draw_tree(path, check.type(given, "search", "dgca.Search"), options) end
  local line = type(given) == "table" and check.list(given, "search")
    or check.type(given, "search", "dgca.Search"):lineage()
  local x, y = {}, {}
  for _, member in ipairs(line) do
    check.integer(check.type(member, "ancestor", "table").evaluation, "evaluation")
    if member.score then
      table.insert(x, member.evaluation)
      table.insert(y, check.number(member.score, "score", -math.huge, math.huge))
    end
  end
  local grow = options.grow
  options.grow = nil
  if grow ~= nil then
    return draw_grown(path, line, check.type(grow, "grow", "function"), options)
  end
  types.fill(options, { x_label = "evaluation", y_label = "ancestor's score" })
  dgca.plot.lines(path, { { x = x, y = y } }, options)
end
