-- What the cursor stands in, from the text before it: a name, a call, a table of options.
local evaluate = require "dgca.cli.evaluate"
local source = require "dgca.cli.source"

local cursor = {}

---The name, such as "runs[1].final:ed", with which the text ends.
---@param text string
---@return string
function cursor.name(text)
  local backwards, at = source.masked(text):reverse(), 1
  repeat
    local stop = backwards:match("^%b][()", at)
      or backwards:match("^[%w_:]+()", at)
      or backwards:match("^%.%f[^.]()", at) -- `..` joins two
    at = stop or at
  until not stop
  return text:sub(#text - at + 2)
end

---The innermost call that is open.
---@param text string
---@return string? callee
---@return integer argument Which of its arguments the text ends in.
---@return string[]? keys If it ends in a table: those that lead there from the argument.
function cursor.call(text)
  local masked, open, keys = source.masked(text), {}, nil
  for at, sign in masked:gmatch "()([][(){},])" do
    if sign:find "[[({]" then
      open[#open + 1] = { at = at, sign = sign, argument = 1 }
    elseif sign ~= "," then
      open[#open] = nil
    elseif open[1] then
      open[#open].argument = open[#open].argument + 1
    end
  end
  for depth = #open, 1, -1 do
    local bracket = open[depth]
    local before = masked:sub(1, bracket.at - 1):match "^.*%S" or ""
    local callee = cursor.name(text:sub(1, #before))
    if bracket.sign ~= "{" then return callee, bracket.argument, keys end
    keys = keys or {}
    if callee ~= "" then return callee, 1, keys end
    local key = before:match "%f[%w_]([%w_]+)%s*=$"
    if key then table.insert(keys, 1, key) end
  end
  return nil, 0
end

---The options that can be named where the text ends. A method of an object that has not been made
---yet is known by its name alone.
---@param text string
---@return table<string, dgca.manual.Part>
function cursor.options(text)
  local callee, argument, keys = cursor.call(text)
  if not (callee and keys and source.masked(text):find "[{,;]%s*$") then return {} end
  local called = evaluate.value_of((callee:gsub(":", ".")))
  return require "dgca.manual.options"(called or callee:match ":[%w_]+$", argument, keys)
end

return cursor
