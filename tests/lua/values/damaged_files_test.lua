-- A fuzzer's changes mostly break the JSON. These keep it whole, and so reach each kind's loader.
local codec = require "dgca.internal.codec"
local support = require "support"

local awkward =
  { "-1", "0", "2", "0.5", "300", "4294967296", "1e300", "null", "false", '""', "[]", '{"a":[1]}' }

-- Where each number, string and boolean that is a value starts and ends.
local function values_in(text)
  local places = {}
  for first, after in text:gmatch '[:,%[]()[%w".+_-]+()%f[,%]}]' do
    places[#places + 1] = { first, after }
  end
  return places
end

local function show(value)
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  for _, item in pairs(value) do
    show(item)
  end
end

local function try(text)
  local ok, value = pcall(codec.decode, text)
  if ok then return show(value) end
  assert(not value:find "%[dgca%][^:]*:%d+:", value)
end

local trials = tonumber(arg[1]) or 150

for path in support.shell("ls tests/data/saved/*.json"):gmatch "[^\n]+" do
  support.test(path .. " with a value changed loads, or is refused clearly", function()
    local text = support.read(path)
    local places = values_in(text)
    for _ = 1, trials do
      local place, value = dgca.random.choice(places), dgca.random.choice(awkward)
      local damaged = text:sub(1, place[1] - 1) .. value .. text:sub(place[2])
      local ok, problem = pcall(try, damaged)
      assert(ok, ("%s at byte %d: %s"):format(value, place[1], problem))
    end
  end)
end
