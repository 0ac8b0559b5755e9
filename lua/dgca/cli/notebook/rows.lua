-- Rows as an HTML table.
local html = require "dgca.report.html"
local inspect = require "dgca.cli.inspect"

---Whether the value is a list of tables by name, or of lists.
---@param value any
---@return boolean
local function is_rows(value)
  if type(value) ~= "table" or getmetatable(value) then return false end
  local count, has_column = 0, false
  for _, row in next, value do
    count = count + 1
    if type(row) ~= "table" or value[count] == nil then return false end
    for name in next, row do
      if type(name) ~= "string" and math.type(name) ~= "integer" then return false end
      has_column = true
    end
  end
  return has_column
end

-- An export that is sanitised prints any other tags as text.
local PLAIN_TAGS = {
  th = "<td><b>",
  ["/th"] = "</b></td>",
  thead = "",
  ["/thead"] = "",
  tbody = "",
  ["/tbody"] = "",
  p = "<div>",
  ["/p"] = "</div>",
}

---@param rows any
---@param columns? string[]
---@return string? html Nil unless these are rows.
return function(rows, columns)
  if not is_rows(rows) then return nil end
  local options = { columns = columns, describe = function(value) return inspect(value, true) end }
  -- The classes keep Jupyter from taking dollar signs for mathematics.
  local whole = html.table(rows, options, "tex2jax_ignore mathjax_ignore", true)
  return (whole:gsub("<(/?%a+)[^>]*>", PLAIN_TAGS))
end
