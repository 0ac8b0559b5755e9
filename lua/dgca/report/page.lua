-- dgca.report: results folders as one page.
local contents_of = require "dgca.report.contents"
local dgca = require "dgca"
local find_runs = require("dgca.replicate.runs").find
local html = require "dgca.report.html"
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local output = require "dgca.picture.output"
local read_options = require "dgca.picture.options"
local shown = html.shown

---@param section any
---@param index integer
---@return string title, string html
local function section_of(section, index)
  check.type(section, ("sections[%d]"):format(index), "table")
  section = read_options(section, { "folder", "title", "text", "problem" })
  local folder, problem = check.type(section.folder, "folder", "string"), section.problem
  local groups, _, lost = find_runs { folder }
  if not (groups[1] or problem) then check.fail("'%s' is not a results folder", folder) end
  local manifest = groups[1] and groups[1].manifest or {}
  local title = shown(section.title or manifest.name or folder)
  local parts = {
    ('<section id="part%d"><h2>%s</h2>\n'):format(index, title),
    ("<p>%s</p>\n"):format(shown(section.text or manifest.about)),
    problem and html.problem(problem) or "",
    html.warning("These seeds failed to begin, or are gone", lost),
    contents_of(groups),
    "</section>\n",
  }
  return title, table.concat(parts)
end

---@param path? string
---@param sections dgca.ReportSection[]
---@param options? dgca.ReportOptions
return function(path, sections, options)
  local out = output.open(path, { "html" })
  options = read_options(options, { "title", "text" })
  local contents, parts = {}, {}
  for index, section in ipairs(check.list(sections, "sections")) do
    local title, part = section_of(section, index)
    contents[index], parts[index] = ('<li><a href="#part%d">%s</a></li>'):format(index, title), part
  end
  local page = assert(build.bundled "lua/dgca/report/page.html"):gsub("{{(%w+)}}", {
    title = shown(options.title or "Results"),
    text = shown(options.text),
    contents = table.concat(contents),
    sections = table.concat(parts),
    version = dgca.version,
  })
  local count = 0
  out.write((page:gsub("<span popover><button>", function()
    count = count + 1
    return ('<span popover id="figure%d"><button popovertarget="figure%d">'):format(count, count)
  end)))
end
