-- Writes the reference from the annotations: `dgca docs/reference/generate.lua [FOLDER]`.
local format = require "dgca.manual.format"
local index = require "dgca.manual.index"
local disk = require "dgca.internal.disk"

local folder = arg[1] or "docs/reference"
local notice = "<!-- Written by generate.lua from the annotations in lua/dgca. Edit those. -->"

---@param name string
---@param paragraphs string[]
local function write(name, paragraphs)
  local text = notice .. "\n\n" .. table.concat(paragraphs, "\n\n") .. "\n"
  disk.write_file(("%s/%s.md"):format(folder, name), text)
end

local contents = {}
for _, chapter in ipairs(index.chapters()) do
  local paragraphs = { "# " .. chapter.title }
  for _, entry in ipairs(chapter.entries) do
    table.insert(paragraphs, ("## `%s`"):format(format.heading(entry)))
    local body = format.paragraphs(entry)
    table.move(body, 1, #body, #paragraphs + 1, paragraphs)
    if entry.example[1] then
      table.insert(paragraphs, "```lua\n" .. table.concat(entry.example, "\n") .. "\n```")
    end
  end
  write(chapter.name, paragraphs)
  table.insert(contents, ("- [%s](%s.md)"):format(chapter.title, chapter.name))
end
write("README", {
  "# Reference",
  "Every function and type, as `help` shows them in the REPL. A name ending in `?` may be left out.",
  table.concat(contents, "\n"),
})
