-- dgca.program: another program as a function.
local effects = require "dgca.parallel.effects"
local files = require "dgca.parallel.files"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local engine = require "dgca.internal.parallel"
local lists = require "dgca.support.lists"

---By the list of their words. Being weak, this is in no function's reach.
---@type table<string[], { process: dgca.internal.Coprocess?, paths: string[], version: integer }>
local running = setmetatable({}, { __mode = "k" })

---A replay's copy stands in only for a file that has changed, since an original may need its neighbours.
---@param words string[]
---@return string[] command
---@return string[] paths Of the files among the words.
local function resolve(words)
  local command, paths = lists.copy(words), {}
  for i, word in ipairs(words) do
    local option = word:match "^%-.-=" or ""
    local path = word:sub(#option + 1)
    local copy = files.stand_in(path)
    if (i > 1 or path:find "/") and disk.file_size(copy) then
      paths[#paths + 1] = path
      if disk.file_digest(copy) ~= disk.file_digest(path) then command[i] = option .. copy end
    end
  end
  return command, paths
end

---Tells of the files as inputs.
---@param paths string[]
---@return integer version
local function read(paths)
  local version = 0
  for _, path in ipairs(paths) do
    effects.hear("read_file", path)
    version = 3 * version + (disk.file_digest(files.stand_in(path)) or 0)
  end
  return version
end

---@param held table
local function stop(held)
  local _ <close> = held.process
  held.process = nil
end

---Answers are kept under the files' digests, so they must come from a program that read those files.
---@param held table
---@param name string
local function follow_files(held, name)
  local version = read(held.paths)
  if version == held.version then return end
  if not (files.has_unknown_input or lists.find(held.paths, files.has_written)) then
    check.fail("a file of '%s' has been changed while the script runs", name)
  end
  stop(held)
  held.version = version
end

---@param words string[]
---@param name string
---@param value any
---@return any
local function call(words, name, value)
  local line, is_declared = codec.to_json(value) .. "\n", effects.will_talk_to(name)
  local held = running[words]
  if is_declared then follow_files(held, name) end
  if not (held.process and held.process:is_ready()) then
    stop(held)
    local command = resolve(words)
    held.process = engine.start_program(command, command[1] ~= words[1])
  end
  local answer, said, problem = held.process:ask(name, line)
  if answer then
    local result, flaw = codec.from_json(answer)
    if not flaw then return result end
    problem = ("answered %s, which is not JSON (%s)"):format(check.describe(answer), flaw)
  end
  stop(held)
  local last_words = said:match "([^\n]*%S)%s*$"
  problem = ("'%s' %s"):format(name, problem:match "^.*%S")
  check.fail(last_words and ("%s. Its last words: %s"):format(problem, last_words) or problem)
end

---@param given string[]
---@return fun(value: any): any
return function(given)
  local words = lists.copy(check.strings(given, "command"))
  if not words[1] then check.fail "'command' must list a program and its arguments" end
  local _, paths = resolve(words)
  running[words] = { paths = paths, version = read(paths) }
  local name = words[1] -- with its script, but no other word, which may be a secret
  if paths[1] and paths[1] ~= name then name = name .. " " .. paths[1] end
  return function(value)
    return (call(words, name, value)) -- a tail call would hide that this function is running
  end
end
