-- Productions as text, such as "a -> b, b -> 2a c": reading and writing.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.transition"
local limits = require "dgca.internal.limits"

local notation = {}

local PRODUCTION = "^%s*([%a_\128-\255][%w_'\128-\255]*)%s*%->(.*)"
local RUNAWAY, UNKNOWN = "*", "?"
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

---@param owner? string The name whose products are wrong; nil for the seed.
---@param problem string
local function refuse(owner, problem, ...)
  check.fail("%s " .. problem, owner and ("the production of '%s'"):format(owner) or "'seed'", ...)
end

---A table or a `gmatch` for each production would keep the collector busy, so all share one list.
---@param text string
---@param seed? string
---@param max_cycles? integer
---@return dgca.Transitions
function notation.read(text, seed, max_cycles)
  local names, sides = split(text)
  local numbers, terms, single = { [UNKNOWN] = -1, [RUNAWAY] = 0 }, {}, true
  for number, name in ipairs(names) do
    if numbers[name] then check.fail("'%s' has two productions", name) end
    numbers[name], single = number, single and utf8.len(name) == 1
  end
  -- Names of one character may be run together, as the thesis writes them.
  local term = single and "^(%d*)%s*(%S[\128-\191]*)%s*()" or "^(%d*)%s*(%S+)%s*()"
  sides[#sides + 1] = plain(seed or names[1])
  for from, side in ipairs(sides) do
    local at = side:match "^%s*()"
    while at <= #side do
      local digits, symbol, rest = side:match(term, at)
      local to, copies = numbers[symbol], tonumber(digits) or 1
      if not to then
        local hint = check.suggest(symbol, names)
        refuse(names[from], "has '%s', which has no production%s", symbol, hint)
      elseif copies < 1 or copies > limits.MAX_EDGES then
        refuse(names[from], "must have from 1 to %d copies of '%s'", limits.MAX_EDGES, symbol)
      end
      terms[#terms + 1], terms[#terms + 2], terms[#terms + 3] = from, to, copies
      at = rest
    end
  end
  return engine.transitions(names, terms, { max_cycles = max_cycles })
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
