---@meta dgca.internal.picture

---Layouts, and the programs that draw.
---@class dgca.internal.picture
local picture = {}

---Each node's place, with an edge about 1 long or more.
---@param graph dgca.Graph
---@param aspect number The width to aim at, over the height.
---@param spacing? number How far nodes keep apart, up to 1. Default 0.7.
---@return number[] xs
---@return number[] ys
function picture.layout(graph, aspect, spacing) end

---The places again, with those of the loose nodes moved to suit the graph.
---@param graph dgca.Graph
---@param xs number[]
---@param ys number[]
---@param loose integer[]
---@return number[] xs
---@return number[] ys
function picture.settle(graph, xs, ys, loose) end

---What gnuplot draws. A program that could do more than draw is refused.
---@param program string
---@return string? bytes, string? missing
function picture.gnuplot(program) end

---@param svg string
---@param format "png"|"pdf"
---@return string? bytes, string? missing
function picture.render(svg, format) end

---@param frame fun(number: integer): string, integer Each picture's SVG from 1, and the frames that it stays.
---@param count integer
---@param format "gif"|"mp4"|"webm"
---@param rate number Frames in a second.
---@return string? bytes, string? missing
function picture.film(frame, count, format, rate) end

return picture
