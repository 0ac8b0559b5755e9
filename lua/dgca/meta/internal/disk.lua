---@meta dgca.internal.disk

---Files and folders.
---@class dgca.internal.disk
local disk = {}

---@param path string
---@return string
function disk.read_file(path) end

---Atomic.
---@param path string
---@param contents string
function disk.write_file(path, contents) end

---@param stream "stdin"|"stdout"|"stderr"
---@return boolean
function disk.is_terminal(stream) end

---@return file*
function disk.null_file() end

---@param path string
---@return integer? digest 0 if the file is missing, and nil for a device or a pipe.
function disk.file_digest(path) end

---@param path string
---@return integer? bytes Nil unless it is a plain file that may be read.
function disk.file_size(path) end

---@param path string
---@return string|false|nil path Nil if nothing is there, and false if it cannot be followed.
function disk.real_path(path) end

---Makes missing parents too.
---@param path string
---@return boolean made False if it was there already.
function disk.make_folder(path) end

---@param path string
---@return table<string, boolean> entries Whether each is a folder. A missing folder has none.
function disk.list_folder(path) end

function disk.flush_files() end

return disk
