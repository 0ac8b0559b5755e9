---@meta dgca.internal.host

---What the program round the module gives: the interpreter, the kernel, or dgca-mpi.
---@class dgca.internal.host
---@field default_path string
---@field default_cpath string
---@field cluster? dgca.internal.Mpi In dgca-mpi with more than one rank.
---@field kernel dgca.internal.Kernel Nil in any program but dgca-kernel.
---@field only_checks_options? true For its --install.
---@field display? fun(media_type: "image/svg+xml"|"text/html"|"image/gif", bytes: string) Given each picture or page that is made with no path.
---@field show_progress? fun(text?: string, share?: number) In place of the progress bar; no text ends it.
local host = {}

---Renews the copy of the globals that the product's modules see.
function host.adopt_globals() end

---Interpreter only. The line typed, false after Ctrl-C, or nil at the end of input.
---@param prompt string
---@param completer fun(before_cursor: string, word: string): string[]
---@return string|false|nil
function host.read_line(prompt, completer) end

---Interpreter only. Calls a function that runs the coroutine, where Ctrl-C then arrives.
---@param thread thread
---@param run function
---@return any ...
function host.within(thread, run, ...) end

---Interpreter only. Starts the sandbox, for good.
---@param readable string
---@param writable string
function host.confine(readable, writable) end

---Interpreter only. Calls the function every few milliseconds, on top of whatever is running.
---@param take_sample? function Nil stops that.
function host.sample(take_sample) end

---@class dgca.internal.Mpi
---@field rank integer From 0.
---@field size integer
---@field broadcast fun(bytes: string): string Every rank calls it, and gets rank 0's.
---@field barrier fun()
---@field pause fun()
---@field order fun(rank: integer, first: integer, last: integer) From rank 0; a `first` of 0 dismisses.
---@field await_order fun(): integer?, integer?
---@field send fun(bytes: string) To rank 0, once the previous one has gone.
---@field has_sent fun(): boolean
---@field receive fun(wait: boolean): string?, integer The bytes, and who sent them.

---@class dgca.internal.Kernel
---@field send fun(line: string) Returns once the front has taken the line.
---@field serve fun(answer: function, failure: function)
---@field base64 fun(bytes: string): string

return host
