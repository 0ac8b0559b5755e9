-- Runs the example of every public function, and prints each variable of the product's modules that has
-- changed. The reach takes those to be constant.
local index = require "dgca.manual.index"
local build = require "dgca.internal.build"
local metatables = require "dgca.internal.types"
local getinfo, getupvalue = debug.getinfo, debug.getupvalue

-- These keep the run's own books, or hold what is a part of every watch.
local BOOKS = { "/parallel", "/experiment", "/cli/", "/manual" }
local EXEMPT = { "dgca.support.definitions", "dgca.internal" }

local tables, upvalues, seen = {}, {}, { [_G] = true, [package.loaded] = true }

local function is_among(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern, 1, true) then return true end
  end
end

local function visit(value, name)
  if seen[value] then return end
  if type(value) == "table" and not (getmetatable(value) or {}).__mode then
    local copy = {}
    seen[value], tables[value] = true, { name = name, copy = copy }
    for key, item in next, value do
      copy[key] = item
      visit(item, name)
    end
    visit(getmetatable(value), name)
  elseif type(value) == "function" then
    seen[value] = true
    local source = getinfo(value, "S").short_src
    if not source:find "^%[dgca%]" or is_among(source, BOOKS) then return end
    for i = 1, getinfo(value, "u").nups do
      local variable, held = getupvalue(value, i)
      if variable ~= "_ENV" then
        table.insert(
          upvalues,
          { name = source .. " " .. variable, closure = value, i = i, held = held }
        )
        visit(held, source .. " " .. variable)
      end
    end
  end
end

local modules = {}
for _, path in ipairs(build.bundled()) do
  local name = path:match "^lua/(dgca/.*)%.lua$"
  if name and not name:find "/meta/" and not is_among(name, BOOKS) then
    modules[name:gsub("/", ".")] = require((name:gsub("/", ".")))
  end
end
for name, module in next, package.loaded do
  if is_among(name:gsub("%.", "/"), BOOKS) or is_among(name, EXEMPT) then seen[module] = true end
end
for _, held in next, require "dgca.support.definitions" do
  seen[held] = true
end
seen[metatables] = true
for _ in pairs(dgca.zoo) do -- each is made when first asked for
end
for name, metatable in next, metatables do -- a script may add analyzers, which see to it themselves
  visit(metatable, name)
end
for name, module in pairs(modules) do
  visit(module, name)
end
visit(dgca, "dgca")

for _, entry in ipairs(index.entries) do
  dgca.seed(1)
  assert(
    load(table.concat(entry.example, "\n"), entry.name, "t", setmetatable({}, { __index = _G }))
  )()
end

local changed = {}
for _, upvalue in ipairs(upvalues) do
  local now = select(2, getupvalue(upvalue.closure, upvalue.i))
  if not rawequal(now, upvalue.held) and now == now then changed[upvalue.name] = true end
end
for value, before in next, tables do
  for _, side in ipairs { value, before.copy } do
    for key in next, side do
      if not rawequal(rawget(value, key), before.copy[key]) then changed[before.name] = true end
    end
  end
end
local report <close> = assert(io.open("changed.txt", "w"))
report:write(#upvalues > 500 and "" or "too few variables were found\n")
for name in pairs(changed) do
  report:write(name, "\n")
end
