-- misuse.lua NAME: runs a public function's example to catch one good call, then spoils that call
-- in every way it knows. Reports each failure that is not a clear error, and each value that is
-- accepted though the annotation does not allow it. A crash speaks for itself.
package.path = arg[0]:gsub("interface/misuse%.lua$", "?.lua")
local annotated = require "interface.annotated"
local index = require "dgca.manual.index"
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"

local name = arg[1]
local entry = index.find(name)
arg = { [-1] = "dgca", [0] = "quickstart" } -- luacheck: ignore 121 (an experiment reads it)
os.exit = function() error "the script was ended" end -- luacheck: ignore 122

local function closed(object)
  do
    local _ <close> = object
  end
  return object
end

local function raise() error "raised by the callback" end

local NOTHING = {}
local spoilers = {
  NOTHING,
  true,
  false,
  "",
  "text",
  "\0\255",
  -1,
  0,
  0.5,
  1 << 40,
  math.maxinteger,
  math.mininteger,
  1e300,
  -math.huge,
  math.huge,
  0 / 0,
  {},
  { {} },
  { "a" },
  { 0 / 0 },
  { -1, 1e300 },
  { a = 1 },
  { [2] = 1 },
  raise,
  function() return print end,
  coroutine.create(print),
  io.stdin,
  dgca.graph {},
  dgca.rule(),
  dgca.runner(),
  closed(dgca.graph.single()),
  closed(dgca.rule()),
  closed(dgca.rng(1)),
}

-- A huge budget is no mistake: it asks for work without end.
local budgets = { evaluations = true, generations = true, seconds = true }

local function holder_and_key()
  local owner, method = name:match "^(.*):(.*)$"
  if owner then return metatables[owner].methods, method end
  local path, key = name:match "^(.*)%.(.*)$"
  local holder = load("return " .. path)()
  return holder, key
end

local function catch_call()
  local holder, key = holder_and_key()
  local original, caught = holder[key], nil
  local is_table = type(original) == "table"
  local target = is_table and getmetatable(original).__call or original
  local function spy(...)
    caught = caught or table.pack(select(is_table and 2 or 1, ...))
    return target(...)
  end
  if is_table then
    holder, key = getmetatable(original), "__call"
  end
  holder[key] = spy
  assert(load(table.concat(entry.example, "\n"), "=example"))()
  holder[key] = target
  return original, caught or table.pack()
end

local function with(values, key, value)
  local copy = {}
  for k, v in next, values do
    copy[k] = v
  end
  copy[key] = value
  return copy
end

local function is_plain(value) return type(value) == "table" and not getmetatable(value) end

-- Calls `visit` with each spoilt form of a value: itself, its options and its first items.
local function spoil(value, type_name, path, visit, depth)
  for _, spoiler in ipairs(spoilers) do
    if spoiler == NOTHING then
      visit(nil, path .. " left out", value == nil or annotated.allows(type_name, nil))
    elseif not (budgets[path:match "[%w_]*$"] and type(spoiler) == "number" and spoiler > 1e9) then
      local shown = path .. " = " .. check.describe(spoiler)
      visit(spoiler, shown, annotated.allows(type_name, spoiler))
    end
  end
  local members = annotated.members(type_name)
  if value == nil and next(members) then value = {} end
  if depth == 3 or not is_plain(value) then return end
  if value[1] == nil and next(value) then members[1] = nil end
  for key in next, value do
    if key == 1 or type(key) == "string" then members[key] = members[key] or "any" end
  end
  for key, member in pairs(members) do
    local function visit_whole(spoilt, ...) visit(with(value, key, spoilt), ...) end
    spoil(value[key], member, path .. "." .. key, visit_whole, depth + 1)
  end
end

local function is_clear(problem)
  if type(problem) ~= "string" then return false end
  local first_line = problem:match "[^\n]*"
  return not (first_line:find "%[dgca%]/[%w_/]+%.lua:%d+:" or first_line:find "^attempt to")
end

collectgarbage("incremental", 1, 1000, 10) -- never resting, while the example runs
local target, arguments = catch_call()
collectgarbage "generational"
local report, reported = assert(io.open("report.txt", "w")), {}
report:setvbuf "no"

local function call(values, shown, may_pass)
  local trace <close> = assert(io.open("latest.txt", "w"))
  trace:write(shown):flush()
  local ok, problem = pcall(target, table.unpack(values, 1, values.n))
  local place = not ok and not is_clear(problem) and tostring(problem):match "^[^ ]*"
  if ok and not may_pass then
    place, problem =
      shown:match "^argument [^ ]*", "accepted, though its annotation does not allow it"
  end
  if place and not reported[place] then
    reported[place] = report:write(("%s with %s: %s\n"):format(name, shown, problem))
  end
end

local types = {}
if name:find ":" then types[1] = name:match "^[^:]*" end
for _, param in ipairs(entry.params) do
  types[#types + 1] = (param.name:find "%?$" or param.name == "...") and "nil|" .. param.type
    or param.type
end
if entry.call and #entry.params == 0 then -- a table that can be called
  local members = annotated.members("{" .. entry.call:match "%b()":sub(2, -2) .. "}")
  types[1] = members[entry.call:match "%(([%w_]*)"]
end
for place = 1, math.max(arguments.n, #types) do
  local function visit(spoilt, ...)
    call(with(with(arguments, place, spoilt), "n", math.max(place, arguments.n)), ...)
  end
  spoil(arguments[place], types[place] or "any", "argument " .. place, visit, 1)
end

local nth = 1
repeat
  build.fail_allocation(nth)
  call(arguments, ("allocation %d refused"):format(nth), true)
  nth = nth + 1 + (nth > 40 and math.random(nth // 2) or 0)
until build.fail_allocation(0) > 0

for place = 1, arguments.n do
  if type(arguments[place]) == "userdata" and getmetatable(arguments[place]).__close then
    closed(arguments[place])
    call(arguments, ("argument %d closed"):format(place), true)
  end
end
