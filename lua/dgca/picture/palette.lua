-- The colours of every picture: Okabe and Ito's for kinds, and viridis for amounts. Both stay
-- distinct with any kind of colour blindness.

local palette =
  { ink = "#22272e", muted = "#667080", grey = "#9aa3ae", faint = "#dfe3e8", alarm = "#b3261e" }

local KINDS =
  { "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#f0e442", "#4d4d4d" }
---@type [string, number][]
local SHADES = { { "#ffffff", 0.5 }, { "#000000", 0.45 }, { "#ffffff", 0.75 } }

palette.ramp = {
  "#440154",
  "#472d7b",
  "#3b528b",
  "#2c728e",
  "#21918c",
  "#28ae80",
  "#5ec962",
  "#addc30",
  "#fde725",
}

---@param colour string
---@return integer red, integer green, integer blue
function palette.channels(colour)
  local bits = tonumber(colour:sub(2), 16)
  return bits >> 16, bits >> 8 & 255, bits & 255
end

---@param from string
---@param to string
---@param share number Of `to`, from 0 to 1.
---@return string
function palette.mix(from, to, share)
  local a, b = { palette.channels(from) }, { palette.channels(to) }
  for i = 1, 3 do
    a[i] = math.floor(a[i] + (b[i] - a[i]) * share + 0.5)
  end
  return ("#%02x%02x%02x"):format(table.unpack(a))
end

for _, shade in ipairs(SHADES) do
  for i = 1, 8 do
    table.insert(KINDS, palette.mix(KINDS[i], shade[1], shade[2]))
  end
end

---The colour of a state or a series. Past eight come paler and darker shades; past 32, repeats.
---@param index integer
---@return string
function palette.kind(index) return KINDS[(index - 1) % #KINDS + 1] end

---@param fraction number Taken as 0 or 1 if beyond those.
---@return string
function palette.amount(fraction)
  local place = math.max(0, math.min(1, fraction)) * (#palette.ramp - 1)
  local below = math.min(math.floor(place), #palette.ramp - 2)
  return palette.mix(palette.ramp[below + 1], palette.ramp[below + 2], place - below)
end

---A colour for text that stands on this one.
---@param colour string
---@return string
function palette.ink_on(colour)
  local red, green, blue = palette.channels(colour)
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 and palette.ink or "#ffffff"
end

return palette
