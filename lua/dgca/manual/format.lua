-- An entry as text: Markdown that also reads well in a terminal.
local lists = require "dgca.support.lists"

local format = {}

---How the entry is written in a script.
---@param entry dgca.manual.Entry
---@return string
function format.heading(entry)
  if entry.call then return entry.name .. entry.call:match "%b()":gsub(": [^,)]+", "") end
  local name = entry.name:gsub("^dgca%.(%u[%w_.]*:)", "%1")
  if not entry.is_function then return name end
  local names = lists.map(entry.params, function(param) return param.name end)
  return ("%s(%s)"):format(name, table.concat(names, ", "))
end

---@param label string
---@param part dgca.manual.Part
---@return string
function format.item(label, part)
  return ("- %s `%s`%s"):format(label, part.type, part.about ~= "" and ": " .. part.about or "")
end

---The paragraphs about an entry, without its example.
---@param entry dgca.manual.Entry
---@return string[]
function format.paragraphs(entry)
  local paragraphs, items = { table.concat(entry.text, "\n") }, {}
  if paragraphs[1] == "" then paragraphs = {} end
  for i, choice in ipairs(entry.choices) do
    items[i] = format.item(i == 1 and "is" or "or", choice)
  end
  if entry.type and not items[1] then items[1] = ("- is `%s`"):format(entry.type) end
  if entry.call then items[#items + 1] = ("- called as `%s`"):format(entry.call) end
  if entry.parent then items[#items + 1] = ("- has all of `%s`"):format(entry.parents) end
  for _, part in ipairs(lists.append({}, entry.params, entry.fields)) do
    items[#items + 1] = format.item(part.name, part)
  end
  for _, part in ipairs(entry.returns) do
    items[#items + 1] = format.item("returns", part)
  end
  paragraphs[#paragraphs + 1] = items[1] and table.concat(items, "\n")
  return paragraphs
end

---The entry's first sentence.
---@param entry dgca.manual.Entry
---@return string
function format.summary(entry)
  local text = table.concat(entry.text, " ")
  return text:match "^(.-%.) %u" or text
end

return format
