-- Rows as aligned text.
local shown = require("dgca.support.rows").shown

---@param text string
---@return integer
local function width_of(text) return utf8.len(text) or #text end

---Columns of numbers are set to the right.
---@param rows table[]
---@param columns? string[]
---@param keys? string[]
---@return string
return function(rows, columns, keys)
  local lines, is_numeric, extent = shown(rows, { columns = columns, keys = keys })
  local texts = {}
  for c in ipairs(lines[1]) do
    local width = 0
    for _, line in ipairs(lines) do
      width = math.max(width, width_of(line[c]))
    end
    for r, line in ipairs(lines) do
      local padding = (" "):rep(width - width_of(line[c]))
      local padded = is_numeric[c] and padding .. line[c] or line[c] .. padding
      texts[r] = (texts[r] or "") .. "  " .. padded
    end
  end
  texts[#texts + 1] = extent and "  " .. extent
  return ((table.concat(texts, "\n") .. "\n"):gsub(" +\n", "\n"))
end
