-- Productions as text, such as "a -> b, b -> 2a c": reading and writing.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.transition"

local notation = {}

local PRODUCTION = "^%s*([%a_\128-\255][%w_'\128-\255]*)%s*%->(.*)"
local RUNAWAY, UNKNOWN = "*", "?"
local MAX_COPIES = 1000000000
local NO_PRODUCTS = { 0, 1, 0 } -- no runaways, nothing unknown, no arrows
-- What a word processor or a paper has in place of plain characters.
local PLAIN = { ["→"] = "->", ["∅"] = " ", ["\u{a0}"] = " ", ["\u{feff}"] = "" }

---@param text string
---@return string
local function plain(text)
  if not utf8.len(text) then check.fail "productions must be UTF-8 text" end
  return (text:gsub("[\194-\244][\128-\191]*", PLAIN))
end

---@param text string
---@return string[] names
---@return string[] sides The right side of each.
local function split(text)
  local names, sides = {}, {}
  for entry in plain(text):gsub("#[^\r\n]*", ""):gmatch "[^,;\r\n]+" do
    local name, side = entry:match(PRODUCTION)
    if name then
      names[#names + 1], sides[#names + 1] = name, side
    elseif entry:find "%S" then
      check.fail("a production is written like 'a -> b 2c', got %s", check.describe(entry))
    end
  end
  if #names == 0 then check.fail "there are no productions; write them like 'a -> b 2c'" end
  return names, sides
end

---A table or a `gmatch` for each production would keep the collector busy, so all share one reader.
---@class dgca.internal.ProductionReader
---@field names string[]
---@field numbers table<string, integer>
---@field term string The pattern of a count, a symbol and what follows.
---@field list integer[] The productions so far, as `engine.transitions` takes them.
---@field places integer[] For each name, where in the list its copies were last counted.

---@param names string[]
---@return dgca.internal.ProductionReader
local function reader_of(names)
  local numbers, places, single = {}, {}, true
  for number, name in ipairs(names) do
    if numbers[name] then check.fail("'%s' has two productions", name) end
    numbers[name], places[number] = number, 0
    single = single and utf8.len(name) == 1
  end
  -- Names of one character may be run together, as the thesis writes them.
  local term = single and "^(%d*)%s*(%S[\128-\191]*)%s*()" or "^(%d*)%s*(%S+)%s*()"
  return { names = names, numbers = numbers, term = term, list = {}, places = places }
end

---@param owner? string The name whose products are wrong; nil for the seed.
---@param problem string
local function refuse(owner, problem)
  check.fail((owner and ("the production of '%s' "):format(owner) or "'seed' ") .. problem)
end

---@param reader dgca.internal.ProductionReader
---@param symbol string
---@param start integer Of the production, in the list.
---@param owner? string
---@return integer place Where the list counts the symbol's copies.
local function place_of(reader, symbol, start, owner)
  if symbol == RUNAWAY then return start end
  local number, list = reader.numbers[symbol], reader.list
  if not number then
    local hint = check.suggest(symbol, reader.names)
    refuse(owner, ("has '%s', which has no production%s"):format(symbol, hint))
  end
  if reader.places[number] < start then
    local place = #list + 2
    list[place - 1], list[start + 2] = number, list[start + 2] + 1
    list[place], reader.places[number] = 0, place
  end
  return reader.places[number]
end

---@param reader dgca.internal.ProductionReader
---@param side string
---@param owner? string
local function read_side(reader, side, owner)
  local list, start, at = reader.list, #reader.list + 1, side:match "^%s*()"
  table.move(NO_PRODUCTS, 1, #NO_PRODUCTS, start, list)
  while at <= #side do
    local digits, symbol, rest = side:match(reader.term, at)
    if symbol == UNKNOWN then
      list[start + 1] = 0
    else
      local place = place_of(reader, symbol, start, owner)
      local copies = digits == "" and 1 or tonumber(digits)
      if copies < 1 or copies > MAX_COPIES - list[place] then
        refuse(owner, ("must have from 1 to %d copies of '%s'"):format(MAX_COPIES, symbol))
      end
      list[place] = list[place] + copies
    end
    at = rest
  end
end

---@param text string
---@param seed? string
---@param max_cycles? integer
---@return dgca.Transitions
function notation.read(text, seed, max_cycles)
  local names, sides = split(text)
  local reader = reader_of(names)
  for number, side in ipairs(sides) do
    read_side(reader, side, names[number])
  end
  read_side(reader, plain(seed or names[1]))
  return engine.transitions(names, reader.list, { max_cycles = max_cycles })
end

---@param terms string[]
---@param copies integer
---@param symbol string
local function add_term(terms, copies, symbol)
  if copies > 0 then terms[#terms + 1] = (copies > 1 and copies or "") .. symbol end
end

---@param transitions dgca.Transitions
---@return string productions
---@return string seed
function notation.write(transitions)
  local states, lines, seed = transitions:states(), {}, {}
  for number, state in ipairs(states) do
    lines[number] = { state.name, "->" }
    add_term(seed, state.seeds, state.name)
  end
  for _, arrow in ipairs(transitions:arrows()) do
    add_term(lines[arrow.from], arrow.copies, states[arrow.to].name)
  end
  for number, state in ipairs(states) do
    local terms = lines[number]
    add_term(terms, state.runaways, RUNAWAY)
    add_term(terms, state.explored and 0 or 1, UNKNOWN)
    add_term(terms, #terms == 2 and 1 or 0, "∅")
    lines[number] = table.concat(terms, " ")
  end
  local runaways, known = engine.seed_production(transitions)
  add_term(seed, runaways, RUNAWAY)
  add_term(seed, known and 0 or 1, UNKNOWN)
  return table.concat(lines, "\n"), table.concat(seed, " ")
end

return notation
