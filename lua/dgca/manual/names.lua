-- Every public name that exists, found by looking through the module itself.
local dgca = require "dgca"
local metatables = require "dgca.internal.types"

---@class dgca.manual.Name
---@field name string Such as "dgca.graph.ring", "dgca.Graph:edges" or "dgca.Run.class".
---@field value any
---@field owner? string For a method or a field: its type.
---@field is_field? boolean

---@type dgca.manual.Name[]
local names = {}

---@param path string
---@param namespace table
local function add_namespace(path, namespace)
  for key, value in dgca.pairs(namespace) do
    local name = path .. "." .. tostring(key)
    if path == "dgca" or type(value) == "function" then
      names[#names + 1] = { name = name, value = value }
    end
    if type(value) == "table" and value ~= dgca.zoo then add_namespace(name, value) end
  end
end

add_namespace("dgca", dgca)
for owner, meta in dgca.pairs(metatables) do
  for key, method in dgca.pairs(owner:find "^dgca%." and meta.methods or {}) do
    if type(method) == "function" and not key:find "^_" then
      names[#names + 1] = { name = owner .. ":" .. key, value = method, owner = owner }
    end
  end
  for key in dgca.pairs(meta.fields) do
    names[#names + 1] = { name = owner .. "." .. key, owner = owner, is_field = true }
  end
end
return names
