-- What was settled before the script began, for the experiments that it will start.

---@class dgca.internal.Orders
---@field seed_was_given? boolean Whether the command line had `--seed`.
---@field results_folder? string Fixed by the sandbox or a replay.
---@field replay? { old: string, new: string } The folders of a replay.
---@field seed_folder? string Among several seeds, this one's results folder.
---@field sibling_manifests? table<string, dgca.Manifest> Another seed's, by the folders of this one.
return {}
