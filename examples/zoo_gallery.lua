-- Draws every specimen of the zoo, and writes the manual's page of them.
-- Topic: pictures
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Write zoo.md, with a picture of each specimen in pictures/",
  params = {
    quick = false,
    into = { default = "", about = "a folder that has pictures/, in place of the results folder" },
  },
}

---@param name string
---@return string
local function path(name)
  return ex.params.into == "" and ex:path(name) or ex.params.into .. "/" .. name
end

local introduction = [[
# The zoo

`dgca.zoo` holds named rules. Each has the seed and the limits it was found under, and the command that found it.

```lua
local twins = dgca.zoo.twins
print(twins.about, twins.rule)
twins:grow():draw "twins.svg"
twins:run():view "twins.html"
```

Each picture has the first steps of the space-time diagram on the left and the final graph on the right.
`dgca zoo_gallery --into docs` writes this page.
]]

local entry = [[
## %s

%s

![Its growth](%s)

%s. From `%s`.
]]

local page = { introduction }
---@param name string
---@param specimen dgca.Specimen
local function add(name, specimen)
  local run, picture = specimen:run(), ("pictures/%s.svg"):format(name)
  local steps = math.max(20, math.min(120, 12000 // run.max_size)) -- keeps the file small
  run:draw(path(picture), { to = steps, final = true, width = 760, height = 340 })
  local outcome =
    tostring(run):gsub("^run: (%l)", string.upper):gsub("max_size (%d+)", "at most %1 nodes")
  page[#page + 1] = entry:format(name, specimen.about, picture, outcome, specimen.command)
end
for name, specimen in dgca.pairs(dgca.zoo) do
  if specimen.command then add(name, specimen) end -- a user's own favourites have none
end

local file <close> = assert(io.open(path "zoo.md", "w"))
assert(file:write(table.concat(page, "\n")))
assert(file:flush())
print(("%d specimens are in %s"):format(#page - 1, path "zoo.md"))
