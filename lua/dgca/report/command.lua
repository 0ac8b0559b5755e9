-- dgca --report DIR.
local dgca = require "dgca"
local folder = require "dgca.experiment.folder"

---A single run's report goes beside its folder, which holds only what its script wrote.
---@param root string
---@return integer status
return function(root)
  root = folder.tidy(root)
  local path = root .. (folder.read(root) and "-report.html" or "/report.html")
  dgca.report(path, { { folder = root } })
  print("The report is " .. path)
  return 0
end
