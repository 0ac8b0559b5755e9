---@meta dgca.internal
-- What the bindings give the product's own Lua. Scripts must not rely on it.

---@class dgca.internal
---@field types table<string, table> Each type's metatable, with its `methods` and `fields`.
---@field motif { settle: function, profile: function }
---@field run { events: function, apply: function, forget: function } The first two are a run's
---  methods with actions as text. The last empties the cache of recent runs, for tests.
---@field default_path string
---@field default_cpath string
---@field seed_was_given boolean Whether the command line had `--seed`.
local internal = {}

---@param path string
---@return string
function internal.read_file(path) end

---Atomic.
---@param path string
---@param contents string
function internal.write_file(path, contents) end

---@param stream "stdin"|"stdout"|"stderr"
---@return boolean
function internal.is_terminal(stream) end

---A bundled file's contents; with no path, the list of paths.
---@param path string
---@return string?
---@overload fun(): string[]
function internal.bundled(path) end

---Renews the copy of the globals that the product's modules see.
function internal.adopt_globals() end

---The text that dgca.save would write.
---@param value any
---@return string
function internal.encode(value) end

---@param text string
---@return any
function internal.decode(text) end

---For tests: refuses the nth engine allocation from now. Returns what was left of the last count.
---@param nth integer
---@return integer
function internal.fail_allocation(nth) end

---See graph_count_alike in src/graph/isomorphism.h.
---@param graph dgca.Graph
---@param count integer
---@param distance integer
---@return integer
function internal.count_alike(graph, count, distance) end

---See ks_distance in src/stats/ks.h.
---@param a number[]
---@param b number[]
---@param name string Of both, in errors.
---@param tolerance number
---@return number
function internal.sample_distance(a, b, name, tolerance) end

---Numbers graphs from 1, up to isomorphism.
---@class dgca.internal.Archive
---@field add fun(self: dgca.internal.Archive, graph: dgca.Graph): integer
---@field find fun(self: dgca.internal.Archive, graph: dgca.Graph): integer 0 for a new one.

---@return dgca.internal.Archive
function internal.new_archive() end

---Whether an error is Ctrl-C, which whatever catches errors must pass on.
---@param problem any
---@return boolean
function internal.is_interrupt(problem) end

---These three are for lua/dgca/support/types.lua.
---@param metatable table
function internal.define_type(metatable) end

---@param metatable table
---@param record table
---@return any
function internal.new_object(metatable, record) end

---@param metatable table
---@param value any
---@return table?
function internal.record_of(metatable, value) end

---Interpreter only. The line typed, false after Ctrl-C, or nil at the end of input.
---@param prompt string
---@param completer fun(before_cursor: string, word: string): string[]
---@return string|false|nil
function internal.read_line(prompt, completer) end

---Interpreter only. Starts the sandbox, for good.
---@param readable string
---@param writable string
function internal.confine(readable, writable) end

---Each check takes a value and its name, and returns the value or raises at the user's line.
internal.check = {}

---@param value any
---@param name string
---@param low? integer
---@param high? integer
---@return integer
function internal.check.integer(value, name, low, high) end

---@param value any
---@param name string
---@param low? number
---@param high? number
---@return number
function internal.check.number(value, name, low, high) end

---@param value any
---@param name string
---@param choices string[]
---@return any
function internal.check.choice(value, name, choices) end

---@param value any
---@param name string
---@return any[]
function internal.check.list(value, name) end

---@param value any
---@param name string
---@param type string A Lua type, or a `__name` such as "dgca.Graph".
---@return any
function internal.check.type(value, name, type) end

---Nil becomes an empty table.
---@param options any
---@param keys string[]
---@return table
function internal.check.options(options, keys) end

---@param message string
function internal.check.fail(message) end

---@param value any
---@return string
function internal.check.describe(value) end

---@param given string
---@param names string[]
---@return string
function internal.check.suggest(given, names) end

return internal
