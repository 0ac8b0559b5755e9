-- What the script has defined by name, such as a search method or a processor. Any function might come
-- to use one, so this table is part of every job's watch. The product's modules keep no other such state.

---@class dgca.internal.Definitions
---@field methods table<string, dgca.MethodDefinition>
---@field processors table<string, dgca.Processor> A file holds only the name, so the latest of each is kept.
return { methods = {}, processors = {} }
