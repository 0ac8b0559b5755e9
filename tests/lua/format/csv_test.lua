local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function file(text) return support.write(support.directory() .. "/table.csv", text) end

local function written(rows, options)
  local path = support.directory() .. "/table.csv"
  dgca.csv.write(path, rows, options)
  return support.read(path), path
end

test("one table, as many programs save it", function()
  for _, text in ipairs {
    "t,x\n0,1.5\n1,-2\n",
    "\xEF\xBB\xBFt,x\r\n0,1.5\r\n1,-2",
    "\xFF\xFE" .. ("t\tx\r\n0\t1.5\r\n1\t-2\r\n"):gsub(".", "%0\0"),
    "t,x\r0,1.5\r1,-2\r",
    "t;x\n0;1,5\n1;-2\n",
    "sep=;\nt;x\n0;1.5\n1;-2\n",
    "t|x\n0|1.5\n1|-2\n",
    '"t","x"\n"0","1.5"\n"1","-2"\n',
    "  t    x\n  0  1.5e0  # first\n  1\t-2\n",
    "t, x,\n\n0, 1.5,\n\n1, -2,\n,,\n",
    "t,x\r\r\n0,1.5\u{A0}\r\r\n1,-2\r\r\n",
    "My series,\n,\nt,x\n0,1.5\n1,-2\n",
    "A series of mine\nt x\n0 1.5\n1 -2\n",
    '# made by "hand\nt,x\n0,1.5\n% 5,5\n1,-2\n',
  } do
    local path = file(text)
    equal({ dgca.csv.numbers(path) }, { { { 0, 1.5 }, { 1, -2 } }, { "t", "x" } })
    equal({ dgca.csv.read(path) }, { { { t = 0, x = 1.5 }, { t = 1, x = -2 } }, { "t", "x" } })
    equal({ dgca.csv.numbers(path, { columns = { "X" } }) }, { { { 1.5 }, { -2 } }, { "X" } })
  end
end)

test("columns are chosen by name or number", function()
  local path = file "day,Sun spots,x\n2020-01-01,3,4\n"
  equal(dgca.csv.numbers(path, { columns = { 3, "sun_spots" } }), { { 4, 3 } })
  equal(dgca.csv.read(path, { columns = { "day" } }), { { day = "2020-01-01" } })
  equal({ dgca.csv.numbers(file "mon,3\ntue,4\n", { columns = { 2 } }) }, { { { 3 }, { 4 } } })
  equal(dgca.csv.numbers(file "# t x\n0 5\n", { columns = { "x" } }), { { 5 } })
  equal(
    dgca.csv.numbers(file '"t" "x"\n"1" 0 5\n"2" 1 6\n', { columns = { "x" } }),
    { { 5 }, { 6 } }
  )
  equal(dgca.csv.read(file '"","x"\n"a",5\n'), { { "a", x = 5 } })
end)

test("tables with no header, one column or no rows", function()
  equal({ dgca.csv.numbers(file "1\n2.5\n") }, { { { 1 }, { 2.5 } } })
  equal({ dgca.csv.numbers(file "sun spots\n1\n2\n") }, { { { 1 }, { 2 } }, { "sun spots" } })
  equal({ dgca.csv.read(file "1,2\n3,4\n") }, { { { 1, 2 }, { 3, 4 } } })
  equal(dgca.csv.read(file "a,b\n", { header = false }), { { "a", "b" } })
  equal(dgca.csv.read(file "1,2\n3,4\n", { header = true }), { { ["1"] = 3, ["2"] = 4 } })
  equal({ dgca.csv.read(file "a,b\n") }, { {}, { "a", "b" } })
  equal({ dgca.csv.read(file "") }, { {} })
end)

test("what is malformed or ambiguous names the file, the line and the cause", function()
  for text, message in pairs {
    ["t,x\n0,1\n\n1,oops\n"] = "table.csv': line 4: column 2 holds 'oops', which is not a number",
    ["x\n#N/A\n1\n"] = "line 2: column 1 holds '#N/A'",
    ["t,x\n0,1\nGrand Total,1\n,\n"] = "line 3: the last row looks like a total",
    ["t,x\n0,\n"] = "line 2: column 2 is empty",
    ["t,x\n0,1\n0,1,2\n"] = "line 3: 3 fields, but the header on line 1 has 2",
    ["0,1\n0,1\n0,1,2\n"] = "line 3: 3 fields, but most rows have 2",
    ["x\n0,5\n0,7\n"] = "holds 'x', which is not a number (if a comma is the decimal mark",
    ["t;x\n1.200;1,5\n"] = "holds '1.200', which is not a number (the others have a decimal comma)",
    ["t\tx\n0\t1,234\n"] = 'give decimal = ","',
    ['t,x\n0,"1\n'] = "line 2: a quote is opened and never closed",
    ['t,x\n0,"1"2\n'] = "line 2: text follows a closing quote",
    ["t,x\n#0,1\n"] = "line 2: this may be a comment or a row",
    ["a,b;c\nd,e;f\n"] = "commas may or may not separate",
    ["t,x\n\0"] = "line 2: a zero byte",
  } do
    raises(message, dgca.csv.numbers, file(text))
  end
  raises("no column is named 'y'; there are 't', 'x'", dgca.csv.read, file "t,x\n", {
    columns = { "y" },
  })
  raises("two columns are named 'x'", dgca.csv.read, file "x,x\n1,2\n")
  raises("unknown option 'column'", dgca.csv.read, file "", { column = 1 })
  equal(dgca.csv.read(file 't,x\n0,"1,5"\n', { decimal = "," }), { { t = 0, x = 1.5 } })
  equal(dgca.csv.read(file "tag,n\n#a,1\n", { comments = false }), { { tag = "#a", n = 1 } })
end)

test("a missing step is never dropped in silence", function()
  for _, text in ipairs {
    'x\n1\n""\n2\n',
    "x\n1\n\n2\n",
    "x,y\n1,1\n,\n2,2\n",
    'x;y\n1;1\n"";""\n2;2\n',
  } do
    raises("line 3", dgca.csv.numbers, file(text))
    equal(#dgca.csv.read(file(text)), 3)
    equal(#dgca.csv.numbers(file(text), { skip_empty = true }), 2)
  end
  raises("line 2", dgca.csv.numbers, file "x,y\n,\n1,1\n")
  equal(dgca.csv.numbers(file "x\r\r\n\r\n1\r\r\n2\r\r\n\n\n"), { { 1 }, { 2 } })
  local rows = { { t = "a" }, { t = "" }, {}, { t = "b" }, { t = "" } }
  equal(dgca.csv.read((select(2, written(rows)))), rows)
end)

test("what pandas and R add to a table", function()
  for _, text in ipairs {
    ",x\n0,1.5\n1,2.5\n",
    ",0\n0,1.5\n1,2.5\n",
    "Unnamed: 0,x\n0,1.5\n1,2.5\n",
    '"","x"\n"mon",1.5\n"tue",2.5\n',
    '"x"\n"1" 1.5\n"2" 2.5\n',
  } do
    equal(dgca.csv.numbers(file(text), { index = false }), { { 1.5 }, { 2.5 } })
  end
  raises(
    "line 1: this may be the header that pandas gives",
    dgca.csv.numbers,
    file "0,1\n0.5,1.0\n"
  )
  equal(#dgca.csv.numbers(file "0,1\n1,0.5\n"), 2)
end)

test("a decimal comma in a table of one column", function()
  local comma = { decimal = "," }
  equal(dgca.csv.numbers(file "level\n0,5\n1,25\n3\n", comma), { { 0.5 }, { 1.25 }, { 3 } })
  equal(dgca.csv.numbers(file "0,5\n1,25\n", comma), { { 0.5 }, { 1.25 } })
  equal(dgca.csv.numbers(file "1 0,5\n2 1,25\n", comma), { { 1, 0.5 }, { 2, 1.25 } })
  raises('or decimal = ","', dgca.csv.numbers, file "0,5\n1,05\n")
  raises("give 'separator'", dgca.csv.numbers, file "Level, in m\n0,5\n", comma)
  raises(
    'give decimal = ","',
    dgca.csv.numbers,
    file "level\n0,5\n1,25\n",
    { columns = { "level" } }
  )
end)

test("short numbers are read as Lua reads them", function()
  local lines = {}
  for i = 1, 2000 do
    lines[i] = ("%%.%df")
      :format(math.random(12))
      :format((math.random() - 0.5) * 10 ^ math.random(0, 6))
  end
  for i, row in ipairs(dgca.csv.numbers(file(table.concat(lines, "\n")))) do
    equal(row[1], tonumber(lines[i]))
  end
end)

test("what is no table is named", function()
  raises("it is a web page", dgca.csv.read, file "<!DOCTYPE html>\n<html>\n")
  raises("it is JSON, not a table", dgca.csv.read, file '[\n  {"x": 1}\n]')
end)

test("a table within a row has a column for each part", function()
  local rows = { { id = 1, at = { 5, 6 }, data = { size = 2 } }, { id = 2, data = "x" } }
  equal(written(rows), "at_1,at_2,data,data_size,id\n5,6,,2,1\n,,x,,2\n")
  equal(
    written(rows, { columns = { "id", "at", "data_size" } }),
    "id,at_1,at_2,data_size\n1,5,6,2\n2,,,\n"
  )
  rows[1].data.whole = rows[1]
  raises("a row holds itself", written, rows)
  equal(written(rows, { columns = { "id" } }), "id\n1\n2\n")
  raises("both be in the column 'a_1'", written, { { a = { 1 }, a_1 = 2 } })
end)

test("a search's population is written as it is", function()
  for _, genome in ipairs { { size = 2 }, dgca.rule { states = 2 } } do
    local search = dgca.optimiser.nsga2 { genome = genome, population = 4, goal = { "min", "max" } }
    search:run(function() return { math.random(), math.random() } end, { generations = 1 })
    local members = search:population()
    local rows = dgca.csv.read((select(2, written(members))))
    equal(#rows, 4)
    for i, row in ipairs(rows) do
      equal({ row.scores_1, row.scores_2 }, members[i].scores)
      local back = row.genome and load("return " .. row.genome)() or { row.genome_1, row.genome_2 }
      equal(back, members[i].genome)
    end
  end
end)

test("what is written", function()
  equal(written { { b = 0.1, a = 1 }, { a = 2.0, c = true } }, "a,b,c\n1,0.1,\n2.0,,TRUE\n")
  equal(written({ { 1, 2 }, { y = 3 } }, { columns = { "x", "y" } }), "x,y\n1,2\n,3\n")
  equal(written { { 1 / 0, 0 / 0, 'a "b"', "007" } }, 'Inf,NaN,"a ""b""","007"\n')
  equal(written { { "=1+1", "@x", "-a", "+1", -1 } }, [["'=1+1","'@x","'-a","'+1",-1]] .. "\n")
  raises([['rows[1]["a"]' must be a number, a boolean or a string]], written, { { a = print } })
  raises("'rows[1]' must be a table, got 5", written, { 5 }, { columns = { "a" } })
  raises("cannot write", dgca.csv.write, support.directory() .. "/no/table.csv", {})
end)

test("any cells read back as they were", function()
  local pieces = {
    ",",
    ";",
    "\t",
    " ",
    '"',
    "'",
    "\n",
    "\r",
    "#",
    "=",
    "-",
    "1",
    "NA",
    "é",
    "(",
    "\u{A0}",
    "\u{FEFF}",
  }
  local function cell()
    local kind, text = math.random(8), ""
    if kind == 1 then return math.random(0) end
    if kind == 2 then return (string.unpack("d", string.pack("i8", math.random(0)))) end
    if kind == 3 then return math.random(2) == 1 end
    for _ = 1, math.random(4) do
      text = text .. pieces[math.random(#pieces)]
    end
    return text
  end
  local path = support.directory() .. "/table.csv"
  for _ = 1, 300 do
    local rows, width = {}, math.random(3)
    for i = 1, math.random(4) do
      rows[i] = { a = cell(), b = width > 1 and cell() or nil, c = width > 2 and cell() or nil }
    end
    dgca.csv.write(path, rows)
    equal(dgca.csv.read(path), rows)
  end
end)

test("a refused allocation raises and leaks nothing", function()
  local path = file 'Title\nt,x\n0,"1"\n'
  support.fail_each_allocation(function()
    dgca.csv.write(path .. ".tsv", (dgca.csv.read(path)))
    dgca.csv.numbers(path, { columns = { "t", "x" } })
  end)
end)
