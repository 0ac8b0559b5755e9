---Tells the user something, on standard error.
---@param message string
---@param ... any Fill it in, as for `string.format`.
return function(message, ...) io.stderr:write("dgca: " .. message:format(...) .. "\n") end
