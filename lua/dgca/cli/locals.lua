-- At the top level of the REPL or a cell, a `local` becomes an assignment to the global of its name.
-- So one name is one variable, whenever the code that uses it was entered, and no error loses it.
local say = require "dgca.support.say"
local source = require "dgca.cli.source"

---`hiding` holds the locals named after Lua's own globals, which modules and scripts still need.
local locals = { hiding = {} }

local HIDING = "locals_hiding_globals" -- what the compiled code calls that table
local TOO_LATE = "a function that is written before 'local %s' ends keeps the earlier %s."
  .. " To give it the new one, declare that first."
local NESTING =
  { ["do"] = 1, ["function"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }

---Cuts the text before each `local` of its top level.
---@param text string
---@return string[]
local function pieces_of(text)
  local pieces, first, depth = {}, 1, 0
  for found, word in source.masked(text):gmatch "()([%w_]+)" do
    local at = found --[[@as integer]]
    depth = depth + (NESTING[word] or 0)
    if word == "local" and depth == 0 and source.ends_at_top_level(text:sub(first, at - 1)) then
      pieces[#pieces + 1], first = text:sub(first, at - 1), at
    end
  end
  pieces[#pieces + 1] = text:sub(first)
  return pieces
end

---@param piece string Begins with `local`.
---@return string[] names Those that it declares.
---@return string? assignment The piece with no `local`. Nil if a variable is to be closed.
local function read_declaration(piece)
  local masked, names, stop = source.masked(piece), {}, #"local" + 1
  names[1] = masked:match "^local%s+function%s+([%w_]+)"
  if names[1] then return names, piece:sub(stop) end
  repeat
    names[#names + 1], stop = masked:match("^[%s,]*([%w_]+)()", stop)
    stop = masked:match("^%s*%b<>()", stop) or stop
  until not masked:find("^%s*,", stop)
  if masked:sub(1, stop):find "<%s*close" then return names, nil end
  local lines = piece:sub(1, stop - 1):gsub("[^\n]", "")
  local values = masked:find("^%s*=", stop) and "" or " = nil;"
  return names, table.concat(names, ", ") .. lines .. values .. piece:sub(stop)
end

---Makes each use of a global, in some of the pieces, a use of a table's field.
---@param pieces string[]
---@param first integer
---@param last integer
---@param name string
---@param holder string
---@return boolean has_any
local function redirect(pieces, first, last, name, holder)
  local text = table.concat(pieces)
  local meaning, offset = source.meaning(text), #table.concat(pieces, "", 1, first - 1)
  for i = first, last do
    local length = #pieces[i]
    pieces[i] = pieces[i]:gsub("()%f[%w_]" .. name .. "%f[^%w_]", function(at)
      local spelt_out = text:sub(1, offset + at - 1) .. "_ENV." .. text:sub(offset + at)
      return source.meaning(spelt_out) == meaning and holder .. "." .. name
    end)
    offset = offset + length
  end
  return table.concat(pieces) ~= text
end

---@param text string
---@param name string
---@return boolean
local function is_used_in_function(text, name)
  local depth, function_depth = 0, nil
  for word in source.masked(text):gmatch "[%w_]+" do
    if word == name and function_depth then return true end
    if word == "function" then function_depth = function_depth or depth end
    depth = depth + (NESTING[word] or 0)
    if depth == function_depth then function_depth = nil end
  end
  return false
end

---@param name string
---@return boolean
local function is_needed_by_modules(name) return name == "arg" or _ENV[name] and name ~= "dgca" end

---As `load`, for text that is known to compile.
---@param text string
---@param chunk_name string
---@return function?, string?
function locals.compile(text, chunk_name)
  local pieces, latest, hidden, true_locals = pieces_of(text), {}, {}, { _ENV = true }
  local too_late = {} -- names whose functions would be one edit behind when the cell is run again
  local constants = source.meaning(text) --[[@as string]] -- the names of globals are among them
  for name in next, locals.hiding do
    hidden[name] = true
  end
  for i = 2, #pieces do
    local names, assignment = read_declaration(pieces[i])
    local is_kept, prelude = assignment ~= nil, ";"
    for _, name in ipairs(names) do
      if true_locals[name] then is_kept = false end
    end
    for _, name in ipairs(names) do
      local earlier, box = latest[name] or 1, ("%s_before_part_%d"):format(name, i)
      local may_be_used = earlier < i and (latest[name] or constants:find(name, 1, true))
      if not is_kept then
        true_locals[name] = true
      elseif may_be_used and redirect(pieces, earlier, i, name, box) then
        -- As in a script, the text before keeps the old variable.
        local holder = hidden[name] and HIDING or "_ENV"
        local is_from_other_cell = not latest[name] and not is_needed_by_modules(name)
        if is_from_other_cell and is_used_in_function(table.concat(pieces), box) then
          table.insert(too_late, name)
        end
        pieces[earlier] = ("local %s = %s; %s"):format(box, holder, pieces[earlier])
        prelude = ("%s %s = { %s = %s.%s };"):format(prelude, box, name, box, name)
      end
      if is_kept and is_needed_by_modules(name) then hidden[name] = true end
      latest[name] = i
    end
    if is_kept then pieces[i] = prelude .. select(2, read_declaration(pieces[i])) end
  end
  for name in next, hidden do
    redirect(pieces, 1, #pieces, name, HIDING)
  end
  local whole = ("local %s = ...; return function(...) %s\nend"):format(
    HIDING,
    table.concat(pieces)
  )
  local maker, problem = load(whole, chunk_name, "t")
  if not maker then return nil, problem end
  return function()
    for _, name in ipairs(too_late) do
      say(TOO_LATE, name, name)
    end
    return maker(locals.hiding)()
  end
end

return locals
