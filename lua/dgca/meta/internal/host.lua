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
---@field is_apple? true
---@field base64 fun(bytes: string): string
---@field hmac fun(key: string, text: string): string SHA-256, in hexadecimal.
---@field now fun(): integer, integer The seconds since 1970, and the microseconds.
---@field find_program fun(name: string): string?
---@field fork fun(): integer?, integer, integer The front gets the interpreter's output, its errors and the link.
---@field send fun(line: string) Returns once the front has taken the line.
---@field serve fun(answer: function, failure: function) Sends the line from `answer(task)`, or from `failure(problem)`, which cannot be interrupted.
---@field send_task fun(task: string, is_at_work: boolean) This and the rest are the front's.
---@field read fun(file: integer): string, boolean What waits there, and whether it is closed.
---@field interrupt fun()
---@field who_has_gone fun(): boolean, boolean Whether the interpreter has, and the front's parent.
---@field end_interpreter fun(): integer Its exit status.
---@field listen fun(kind: "router"|"reply"|"publish", address: string): integer
---@field receive_frames fun(socket: integer): string[] None if no message waits.
---@field send_frames fun(socket: integer, frames: string[])
---@field await fun(sockets: integer[], files: integer[], seconds: number): boolean Whether any can be read.
---@field close_sockets fun()

return host
