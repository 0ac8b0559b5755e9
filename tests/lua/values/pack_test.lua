local codec = require "dgca.internal.codec"
local read_then_add = require "parallel.read_then_add"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function sample()
  return {
    { 1, nil, 3.0, false, true, "a\0b", math.mininteger, -math.huge, 0 / 0 },
    { [0] = "zero", [2.5] = {}, [true] = { name = "x" } },
    { dgca.rule(), dgca.rule(), dgca.rule { model = "v1" }, dgca.rule() },
    {
      dgca.graph.random(70, 0.2, { states = 3 }),
      dgca.graph { states = {} },
      dgca.graph { states = { 1 }, names = { "a" } },
      dgca.graph({ states = { 1 }, names = { "a" } }):add_nodes { 2 },
      dgca.graph.ring(4):remove_nodes { 2 },
    },
  }
end

test("a packed value comes back the same", function()
  local value = sample()
  local copy = codec.unpack(codec.pack(value))
  equal(copy, value)
  equal(
    { math.type(copy[1][1]), math.type(copy[1][3]), copy[4][3]:names() },
    { "integer", "float", { "a" } }
  )
end)

test("what would not come back the same is refused", function()
  local loop = {}
  loop.self = loop
  raises("a function cannot pass", codec.pack, { print })
  raises("a table with a metatable cannot pass", codec.pack, setmetatable({}, {}))
  local copy = codec.unpack(codec.pack(loop))
  assert(select(2, next(copy)) == copy)
end)

test("damaged bytes give a value or an error", function()
  local bytes, refused = codec.pack(sample()), 0
  for _ = 1, 3000 do
    local at = math.random(#bytes)
    local rest = dgca.random.chance(0.9) and bytes:sub(at + 1) or ""
    local byte = string.char(math.random(0, dgca.random.choice { 10, 255 }))
    refused = refused + (pcall(codec.unpack, bytes:sub(1, at - 1) .. byte .. rest) and 0 or 1)
  end
  assert(refused > 300)
end)

test("each refused allocation is an error, and leaks nothing", function()
  support.fail_each_allocation(function() codec.unpack(codec.pack(sample())) end)
end)

test("a journal cut or damaged anywhere gives its first records, and goes on from there", function()
  local path, records = support.directory() .. "/journal", { "first", "", ("third"):rep(9) }
  read_then_add(path, records)
  local whole = support.read(path)
  for at = 1, #whole do
    for _, rest in ipairs { "", string.char(whole:byte(at) ~ 1) .. whole:sub(at + 1) } do
      support.write(path, whole:sub(1, at - 1) .. rest)
      local found = read_then_add(path, { "new" })
      equal(found, table.move(records, 1, at <= 21 and 0 or at <= 37 and 1 or 2, 1, {}))
      found[#found + 1] = "new"
      equal(read_then_add(path, {}), found)
    end
  end
end)
