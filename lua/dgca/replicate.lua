-- Replicates: one experiment under many seeds.

---@class dgca
local dgca = require "dgca"

---Gathers a table from many results folders into tidy rows. Each row gains its run's `seed`, `folder`
---and parameters. Where the table has such a column already, the run's value goes into `run_seed` and
---the like. A run that lacks the table is an error, as is a seed that comes twice with the same
---parameters: either would bias a comparison.
---```lua
---for seed = 1, 3 do
---  local ex = dgca.experiment { params = { nodes = 30 }, arguments = { "--out=runs/" .. seed, "--seed=" .. seed } }
---  ex:table("edges", { { edges = dgca.graph.random(ex.params.nodes, 0.1):edge_count() } })
---end
---for _, row in ipairs(dgca.collate("runs", "edges")) do print(row.seed, row.nodes, row.edges) end
---```
---@param folders string|string[] Results folders, or folders that hold them at any depth.
---@param name string The table's, as given to `ex:table`.
---@return table[] rows
function dgca.collate(folders, name) return require("dgca.replicate.collate").folders(folders, name) end
