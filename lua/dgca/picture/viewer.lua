-- run:view: a run as one page, which the scripts in viewer/ play.
local build = require "dgca.internal.build"
local legends = require "dgca.picture.legend"
local lists = require "dgca.support.lists"
local output = require "dgca.picture.output"
local read_options = require "dgca.picture.options"
local recording_of = require "dgca.picture.viewer.recording"
local text = require "dgca.picture.text"

local SWATCH = '<i style="background:%s"></i>%s'
local SCRIPTS = { "growth.js", "forces.js", "canvas.js", "controls.js", "pointers.js" }

---@param name string
---@return string
local function source(name) return (assert(build.bundled("lua/dgca/picture/viewer/" .. name))) end

---@param run dgca.Run
---@param path? string
---@param given? dgca.ViewOptions
return function(run, path, given)
  local out = output.open(path, { "html" })
  local options = read_options(given, { "title", "from", "to", "layout", "state_names", "edges" })
  local name = path and text.line(path:match "([^/]*)%.%w+$", "path")
  local title = options.title or name or "A run"
  local recording, present = recording_of(run, options)
  local legend = legends.of_states(present, options.state_names)
  local keys = { legend.name }
  for _, entry in ipairs(legend.entries) do
    keys[#keys + 1] = SWATCH:format(entry.colour, text.escape(entry.name))
  end
  out.write((source("page.html"):gsub("{{(%w+)}}", {
    title = text.escape(title),
    summary = text.escape(
      (tostring(run):match("^run: ([^\n]*)"):gsub("max_size (%d+)", "at most %1 nodes"))
    ),
    legend = table.concat(keys),
    run = recording,
    scripts = table.concat(lists.map(SCRIPTS, source), "\n"),
  })))
end
