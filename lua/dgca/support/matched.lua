local NOTHING, NAN = {}, {} -- stand for the values that cannot be keys

---The rows that agree in some columns, in the order in which they first appear.
---@generic T: table
---@param rows T[]
---@param columns string[]
---@return T[][]
return function(rows, columns)
  local groups, tree = {}, {}
  for _, row in ipairs(rows) do
    local node = tree
    for _, column in ipairs(columns) do
      local key = row[column]
      if key == nil then key = NOTHING end
      if key ~= key then key = NAN end
      node[key] = node[key] or {}
      node = node[key]
    end
    if not node[1] then groups[#groups + 1] = node end
    node[#node + 1] = row
  end
  return groups
end
