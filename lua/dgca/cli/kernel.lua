-- dgca-kernel's command line: it registers the kernel, or forks into its front and its interpreter.
local attempt = require "dgca.support.attempt"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local json = require "dgca.cli.kernel.json"
local lists = require "dgca.support.lists"
local main = require "dgca.cli.main"

local USAGE = [[
usage: dgca-kernel --install [--prefix DIR] [options]   register the kernel with Jupyter
       dgca-kernel -f CONNECTION_FILE [options]         serve; Jupyter runs this
It is registered for this user, or else under DIR, such as a conda environment. The options
are dgca's own, such as -j auto, and hold for every notebook.
]]

---Removes a flag from the words, with its value if it has one. Returns the last word removed.
---@param words string[]
---@param flag string
---@param has_value? boolean
---@return string?
local function take(words, flag, has_value)
  for i, word in ipairs(words) do
    if word == flag and (words[i + 1] or not has_value) then
      if has_value then table.remove(words, i) end
      return table.remove(words, i)
    end
  end
end

---Where `jupyter --data-dir` points.
---@return string
local function data_folder()
  local function variable(name) return (os.getenv(name) or ""):match ".+" end
  local shared = not host.kernel.is_apple and variable "XDG_DATA_HOME"
  if variable "JUPYTER_DATA_DIR" then return variable "JUPYTER_DATA_DIR" end
  if shared then return shared .. "/jupyter" end
  local home = variable "HOME" or error("HOME is not set: give --prefix", 0)
  return home .. (host.kernel.is_apple and "/Library/Jupyter" or "/.local/share/jupyter")
end

---@param words string[]
---@return integer status
local function install(words)
  local prefix, program = take(words, "--prefix", true), host.kernel.find_program(words[0])
  take(words, "--user") -- what other kernels call the default
  if not program then error("start this by its full path to register it", 0) end
  local argv = lists.append({ program, "-f", "{connection_file}" }, words)
  host.only_checks_options = true
  local status = main(words)
  if status ~= 0 then return status end
  local flawed = lists.find(argv, function(word) return not utf8.len(word) end)
  if flawed then error(("Jupyter cannot take '%s', which is not UTF-8"):format(flawed), 0) end
  local folder = (prefix and prefix .. "/share/jupyter" or data_folder()) .. "/kernels/dgca"
  local spec = json.encode { argv = argv, display_name = "dgca", language = "lua" }
  disk.make_folder(folder)
  disk.write_file(folder .. "/kernel.json", spec .. "\n")
  print(('Registered the kernel "dgca" in %s/kernel.json'):format(folder))
  return 0
end

---@param words string[]
---@return integer status
local function obey(words)
  if take(words, "-h") or take(words, "--help") then
    io.write(USAGE)
    return 0
  end
  if take(words, "--install") then return install(words) end
  local connection_file = take(words, "-f", true)
  if not connection_file then
    io.stderr:write(USAGE)
    return 2
  end
  local output, errors, link = host.kernel.fork()
  if not output then return main(words) end
  return require "dgca.cli.kernel.front"(connection_file, { output, errors, link })
end

---@param words string[] From 0, as in C.
---@return integer status
return function(words)
  local status, problem = attempt(obey, words)
  if problem then io.stderr:write("dgca-kernel: ", problem, "\n") end
  return status or 1
end
