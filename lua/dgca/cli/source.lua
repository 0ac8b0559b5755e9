-- Questions about typed text. Those that decide what it means are put to Lua's own compiler.
local source = {}

---Whether the text ends between two statements, outside any block, string or comment.
---@param text string
---@return boolean
function source.ends_at_top_level(text)
  local _, problem = load(text .. " local _ end", "=text", "t")
  return tostring(problem):find "<eof> expected near 'end'$" ~= nil
end

---Equal for two texts that are the same program.
---@param text string
---@return string? bytecode Nil if it does not compile.
function source.meaning(text)
  local chunk = load(text, "=text", "t")
  return chunk and string.dump(chunk, true)
end

---@param text string
---@param at integer Of a quote, a `[` or a `-`.
---@return integer? stop Of the string or comment that begins there: beyond the text, if it is open.
local function end_of_prose(text, at)
  local level = text:match("^%-%-%[(=*)%[", at) or text:match("^%[(=*)%[", at)
  if level then return select(2, text:find("]" .. level .. "]", at, true)) or #text + 1 end
  if text:find("^%-%-", at) then return text:find("\n", at) or #text + 1 end
  if not text:find("^[\"']", at) then return nil end
  local signs = "[\\" .. text:sub(at, at) .. "]"
  local stop = text:find(signs, at + 1)
  while stop and text:sub(stop, stop) == "\\" do
    stop = text:find(signs, stop + 2)
  end
  return stop or #text + 1
end

---The text, with spaces for its comments and quotes for its strings, byte for byte.
---@param text string
---@return string masked
---@return integer? open Where a string or a comment begins that the text does not close.
function source.masked(text)
  local parts, done, open = {}, 0, nil
  for found in text:gmatch "()[\"'[-]" do
    local at = found --[[@as integer]]
    local stop = at > done and end_of_prose(text, at)
    if stop then
      local filler = text:sub(at, at) == "-" and " " or '"'
      parts[#parts + 1] = text:sub(done + 1, at - 1) .. filler:rep(math.min(stop, #text) - at + 1)
      done, open = stop, stop > #text and at or nil
    end
  end
  return table.concat(parts) .. text:sub(done + 1), open
end

return source
