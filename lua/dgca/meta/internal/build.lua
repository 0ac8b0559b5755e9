---@meta dgca.internal.build

---What is compiled in.
---@class dgca.internal.build
local build = {}

---A bundled file's contents; with no path, the list of paths.
---@param path string
---@return string?
---@overload fun(): string[]
function build.bundled(path) end

---For tests: refuses the nth engine allocation from now. Returns what was left of the last count.
---@param nth integer
---@return integer
function build.fail_allocation(nth) end

---Stands for the sources, the compiler and the libraries.
---@return string
function build.build_digest() end

---@param closure function From C.
---@return string? path, integer offset Of its library; nothing if it is Lua's or the product's.
function build.foreign_library(closure) end

---@return table<string, string>
function build.library_versions() end

return build
