-- What Lua's table library lacks. None but `append` changes its arguments.
local check = require "dgca.internal.check"
local dgca = require "dgca"

local lists = {}

---What `change` makes of each item. A nil is left out.
---@generic T, U
---@param list T[]
---@param change fun(item: T, index: integer): U?
---@return U[]
function lists.map(list, change)
  local changed = {}
  for index, item in ipairs(list) do
    changed[#changed + 1] = change(item, index)
  end
  return changed
end

---What a check returns for each item of a user's list. An error names the item, as in 'sizes[3]'.
---@param list any
---@param name string
---@param how fun(item: any, name: string, ...): any
---@param ... any The check's last arguments.
---@return any[]
function lists.checked(list, name, how, ...)
  local items = {}
  for index, item in ipairs(check.list(list, name)) do
    items[index] = how(item, ("%s[%d]"):format(name, index), ...)
  end
  return items
end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T[]
function lists.filter(list, test)
  local kept = {}
  for _, item in ipairs(list) do
    if test(item) then kept[#kept + 1] = item end
  end
  return kept
end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T? first
function lists.find(list, test)
  for _, item in ipairs(list) do
    if test(item) then return item end
  end
end

---The largest of `least` and the items, or of their sizes.
---@generic T
---@param least number
---@param list T[]
---@param size? fun(item: T, index: integer): number
---@return any
function lists.max(least, list, size)
  for index, item in ipairs(list) do
    least = math.max(least, size and size(item, index) or item)
  end
  return least
end

---@generic T
---@param list T[]
---@param first? integer Default 1.
---@param last? integer Default: the end.
---@return T[]
function lists.copy(list, first, last) return table.move(list, first or 1, last or #list, 1, {}) end

---@generic T
---@param list T[] Gains the items of the others.
---@param ... T[]
---@return T[] list
function lists.append(list, ...)
  for _, more in ipairs { ... } do
    table.move(more, 1, #more, #list + 1, list)
  end
  return list
end

---The items from the least key to the greatest. Those with equal keys keep their order.
---@generic T
---@param list T[]
---@param key_of fun(item: T): number
---@return T[]
function lists.sorted_by(list, key_of)
  local keys, places = lists.map(list, key_of), lists.counting(#list)
  table.sort(places, function(a, b)
    if keys[a] == keys[b] then return a < b end
    return keys[a] < keys[b]
  end)
  return lists.map(places, function(place) return list[place] end)
end

---@param count integer
---@param first? number Default 1.
---@return any[] numbers
function lists.counting(count, first)
  local numbers = {}
  for i = 1, count do
    numbers[i] = (first or 1) + i - 1
  end
  return numbers
end

---@generic T
---@param count integer
---@param item T
---@return T[]
function lists.filled(count, item)
  local list = {}
  for i = 1, count do
    list[i] = item
  end
  return list
end

---@generic K
---@param map table<K, any>
---@return K[] sorted
function lists.keys(map)
  local keys = {}
  for key in dgca.pairs(map) do
    keys[#keys + 1] = key
  end
  return keys
end

---The set of what some lists hold.
---@param sources any[]
---@param list_of? fun(source: any): any[] If they are not the lists themselves.
---@return table<any, any>
function lists.union(sources, list_of)
  local set = {}
  for _, source in ipairs(sources) do
    for _, item in ipairs(list_of and list_of(source) or source) do
      set[item] = true
    end
  end
  return set
end

---@param words string With spaces between them.
---@return table<string, true>
function lists.set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

return lists
