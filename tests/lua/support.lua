-- What the tests share. A test file calls `test(name, body)` for each case; the first failure ends it.
local support = {}

local directories = {}

dgca.seed(1) -- for what a file draws outside its cases

local function quote(word) return "'" .. tostring(word):gsub("'", "'\\''") .. "'" end
support.quote = quote

-- The interpreter under test: its path, absolute when CTest runs it, and that as a word for the shell.
support.program = os.getenv "DGCA" or "build/dgca"
support.dgca = support.program:find "[^%w_./-]" and quote(support.program) or support.program
support.sanitized = os.getenv "DGCA_SANITIZE" == "1"

-- Each case starts from the same seed, and its temporary folders go when it ends.
function support.test(name, body)
  dgca.seed(1)
  local ok, problem = xpcall(body, debug.traceback)
  while #directories > 0 do
    os.execute("rm -rf " .. quote(table.remove(directories)))
  end
  if not ok then error(("FAILED: %s\n%s"):format(name, problem), 0) end
  print("ok: " .. name)
end

local function difference(got, expected, path)
  if type(got) ~= "table" or type(expected) ~= "table" then
    if got == expected or (got ~= got and expected ~= expected) then return nil end
    return ("%s: expected %s, got %s"):format(path, expected, got)
  end
  for _, side in ipairs { got, expected } do
    for key in pairs(side) do
      local found = difference(got[key], expected[key], ("%s[%s]"):format(path, key))
      if found then return found end
    end
  end
end

-- Tables are compared by their contents.
function support.equal(got, expected)
  local found = difference(got, expected, "value")
  if found then error(found, 2) end
end

function support.near(got, expected, tolerance)
  if math.abs(got - expected) <= tolerance then return end
  error(("expected %s within %s, got %s"):format(expected, tolerance, got), 2)
end

-- The call must raise an error whose message holds `text`.
function support.raises(text, body, ...)
  local ok, problem = pcall(body, ...)
  if ok then error(("expected an error with %q"):format(text), 2) end
  if not tostring(problem):find(text, 1, true) then
    error(("expected %q in: %s"):format(text, problem), 2)
  end
end

-- Returns what a shell command wrote to both streams, and its exit status.
function support.shell(command)
  local pipe = assert(io.popen("(" .. command .. ") 2>&1"))
  local output = pipe:read "a"
  local _, how, status = pipe:close()
  return output, how == "signal" and 128 + status or status
end

function support.directory()
  directories[#directories + 1] = support.shell("mktemp -d"):match "[^\n]+"
  return directories[#directories]
end

function support.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

function support.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

-- What dgca.load gives for what dgca.save wrote.
function support.reloaded(value)
  local codec = require "dgca.internal.codec"
  return codec.decode(codec.encode(value))
end

function support.sum(list)
  local total = 0
  for _, number in ipairs(list) do
    total = total + number
  end
  return total
end

-- The same graph with its nodes in a random order.
function support.shuffled(graph) return graph:subgraph(dgca.random.sample(#graph)) end

-- Refuses each engine allocation of `body` in turn: each must raise an error and leak nothing.
function support.fail_each_allocation(body)
  local build = require "dgca.internal.build"
  local engine = require "dgca.internal.run"
  local function settled()
    engine.forget()
    collectgarbage()
    collectgarbage()
    return dgca.memory_used()
  end
  dgca.seed(1)
  body() -- lets reused workspaces reach their size
  local before = settled()
  for nth = 1, math.huge do
    dgca.seed(1)
    build.fail_allocation(nth)
    local ok, problem = pcall(body)
    if build.fail_allocation(0) > 0 then
      assert(ok, problem)
      assert(nth > 1, "nothing was allocated")
      assert(settled() <= before, "memory leaked")
      return
    end
    assert(ok or tostring(problem):find "memory", problem)
  end
end

return support
