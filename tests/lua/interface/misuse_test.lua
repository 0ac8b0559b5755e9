-- misuse_test.lua [TEXT]: misuses each public function whose name holds TEXT, one on each core.
local names = require "dgca.manual.names"
local support = require "support"
local quote = support.quote

local script = support.shell("pwd"):match "[^\n]+" .. "/tests/lua/interface/misuse.lua"

-- Given the interpreter, the script, the seconds allowed and a name. Each name has a folder.
local MISUSE = [[
mkdir "$4" && cd "$4" || exit
timeout "$3" "$1" --seed 1 "$2" "$4" >/dev/null 2>errors.txt </dev/null ||
  { echo "$4 ended with status $? at:"; cat latest.txt; echo; tail -n 30 errors.txt; } >>report.txt
]]

support.test("every public function answers misuse with a clear error", function()
  local folder, chosen = support.directory(), {}
  for _, name in ipairs(names) do
    local is_callable = type(name.value) == "function" or (getmetatable(name.value) or {}).__call
    if is_callable and name.name:find(arg[1] or "", 1, true) then
      table.insert(chosen, name.name)
    end
  end
  assert(chosen[1], "no function has that name")
  support.write(folder .. "/names.txt", table.concat(chosen, "\n"))
  local command = "cd %s && xargs -n 1 -P %d sh -c %s sh %s %s %d <names.txt && cat */report.txt"
  local problems, status = support.shell(
    command:format(
      quote(folder),
      dgca.workers "auto",
      quote(MISUSE),
      support.dgca,
      quote(script),
      support.sanitized and 300 or 60
    )
  )
  assert(status == 0 and problems == "", "\n" .. problems)
end)
