---@meta _
-- Processes: what the bindings give the product's own Lua for maps, searches and experiments.

---@class dgca.internal
---@field cluster? dgca.internal.Mpi Present in dgca-mpi with more than one rank.
---@field results_folder? string Fixed before the script ran, by the sandbox or a replay.
---@field replay? { old: string, new: string } The folders of a replay.
---@field sibling_records? table<string, dgca.ExperimentRecord> Another seed's, by the folders of this one.
---@field describe_code function For the reach: see lua/dgca/parallel/code.lua.
---@field show_progress? fun(text?: string, share?: number) A host's own progress bar; no text ends it.
local internal = require "dgca.internal"

---Calls the batch's function on its items from `first`, until `last` or the time is up, and puts what
---it returns into `results` and `data` from 1.
---@param batch dgca.Batch
---@param first integer
---@param last integer
---@param seconds number
---@param results any[]
---@param data? any[]
---@return integer reached
---@return { [1]: any, [2]: string }? failure The error that that item raised, and its traceback.
function internal.evaluate(batch, first, last, seconds, results, data) end

---Inside `evaluate`, a number that stands for the item and those round it.
---@return integer?
function internal.in_item() end

---A number that stands for this point among the script's maps and searches, or among an item's.
---@return integer
function internal.next_place() end

function internal.restart_places() end

---@param value any
---@param limit? number In bytes.
---@param reach? dgca.internal.Reach What it has is packed as a number.
---@return string bytes Nil if they would be over the limit.
function internal.pack(value, limit, reach) end

---@param bytes string
---@param reach? dgca.internal.Reach With the same digest as the one that they were packed with.
---@param start? integer
---@return any
function internal.unpack(bytes, reach, start) end

---See src/bind/values/reach.h.
---@class dgca.internal.Reach
---@field summary fun(self): integer, integer, integer, boolean Its digest, addresses, size and whether it is unordered.
---@field changed fun(self): string|dgca.Path|nil, function? These three give a name, and a path's function.
---@field unknown fun(self): string|dgca.Path|nil, function?
---@field bulk fun(self): string|dgca.Path|nil, function?
---@field has fun(self, value: any): boolean
---@field vouches_for fun(self, value: any): boolean

---@param list any[]
---@param first integer
---@param last integer
---@param name string What messages call these values.
---@param base? dgca.internal.Reach
---@param apart? any
---@return dgca.internal.Reach
function internal.reach(list, first, last, name, base, apart) end

---See src/bind/parallel/hooks.c.
---@param listener fun(name: string, ...): boolean?, ...
function internal.listen(listener) end

---The function with a hook on it.
---@param original function
---@param name string
---@param is_always_heard? boolean
---@return function
function internal.hook(original, name, is_always_heard) end

---@param closely any
function internal.listen_closely(closely) end

---@return file*
function internal.null_file() end

---@param path string
---@return integer? digest 0 if the file is missing, and nil for a device or a pipe.
function internal.file_digest(path) end

---@param path string
---@return integer? bytes Nil unless it is a plain file that may be read.
function internal.file_size(path) end

---@param path string
---@return string|false|nil path Nil if nothing is there, and false if it cannot be followed.
function internal.real_path(path) end

---@param text string
---@return integer
function internal.text_digest(text) end

---Stands for the sources, the compiler and the libraries.
---@return string
function internal.build_digest() end

---@param closure function From C.
---@return string? path, integer offset Of its library; nothing if it is Lua's or the product's.
function internal.foreign_library(closure) end

---@return table<string, string>
function internal.library_versions() end

---@return integer
function internal.cores() end

---Makes missing parents too.
---@param path string
---@return boolean made False if it was there already.
function internal.make_folder(path) end

---@param path string
---@return table<string, boolean> entries Whether each is a folder. A missing folder has none.
function internal.list_folder(path) end

function internal.flush_files() end

---@class dgca.internal.Journal
---@field next fun(self): string?, integer A record and its place.
---@field read fun(self, place: integer): string?
---@field append fun(self, record: string)
---@field flush fun(self)

---@param path string
---@param writing boolean
---@return dgca.internal.Journal
function internal.open_journal(path, writing) end

---See src/parallel/workers.h. Closing it kills the workers.
---@class dgca.internal.Workers
---@field offer fun(self, count: integer, first: integer, last: integer, bytes: string, helps: boolean): boolean False if too large.
---@field receive fun(self): string?, string?, integer?, integer? A message; or nil, how a worker died, and its items.
---@field await fun(self): string
---@field number fun(self): integer For tests.
---@field claim fun(self, least: integer, most: integer): integer?, integer?
---@field send fun(self, message: string)

---@param count integer
---@param serve fun(workers: dgca.internal.Workers) Runs in each worker, which then ends.
---@return dgca.internal.Workers
function internal.start_workers(count, serve) end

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
