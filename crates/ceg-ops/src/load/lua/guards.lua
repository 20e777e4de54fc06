-- Makes Lua's own library safe for a stranger's code. The instruction hook cannot see inside a C
-- function, so each that can take long is charged for beforehand, or rewritten in Lua.
-- Only locals are used below, since a game's code can replace any global.

local host = ...
local charge, rehearse, caught, enter = host.charge, host.rehearse, host.caught, host.enter
local rawget, select, tonumber, type = rawget, select, tonumber, type
local native_next, native_pcall, native_tostring = next, pcall, tostring
local abs, format, sort, sub = math.abs, string.format, table.sort, string.sub

dofile, load, loadfile, module, newproxy, require = nil
coroutine, gcinfo, string.dump = nil

local function nothing() end
print, math.random, math.randomseed = nothing, nothing, nothing
collectgarbage = function() return 0 end

-- Errors.

local depth = 0

local function finish(outer_depth, ok, ...)
  depth = outer_depth
  if ok then return true, ... end
  return false, caught((...))
end

local function protected(...)
  return finish(depth, native_pcall(...))
end
pcall = protected

-- A real handler would run with the hook switched off, so this one runs after the unwinding.
local function handle(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, protected(handler, ...)))
end

function xpcall(body, handler)
  return handle(handler, protected(body))
end

local function leave(...)
  depth = depth - 1
  return ...
end

-- For calls that take much of the native stack, or that may go round in a circle.
local function nested(body, ...)
  depth = depth + 1
  enter(depth)
  return leave(body(...))
end

-- Strings.

local function length(value)
  return type(value) == "string" and #value or 32
end

local function charged(native, steps)
  return function(...)
    charge(steps(...))
    return native(...)
  end
end

local function by_length(text) return length(text) / 16 end
for _, name in ipairs({ "lower", "upper", "reverse", "format" }) do
  string[name] = charged(string[name], by_length)
end

string.rep = charged(string.rep, function(text, times)
  return (tonumber(times) or 0) * (1 + length(text)) / 64
end)

local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub

function string.find(text, pattern, start, plain)
  if plain then
    charge(length(text) * (1 + length(pattern) / 16) / 16)
  else
    rehearse("first", text, pattern, tonumber(start))
  end
  return find(text, pattern, start, plain)
end

function string.match(text, pattern, start)
  rehearse("first", text, pattern, tonumber(start))
  return match(text, pattern, start)
end

function string.gmatch(text, pattern)
  rehearse("each", text, pattern)
  return gmatch(text, pattern)
end
string.gfind = string.gmatch

-- Calling a function from Lua keeps the hook ticking, even if it is one of Lua's own.
local function in_lua(callback)
  if type(callback) ~= "function" then return callback end
  return function(...) return (callback(...)) end
end

function string.gsub(text, pattern, replacement, most)
  rehearse("replace", text, pattern, 1, length(replacement))
  return nested(gsub, text, pattern, in_lua(replacement), most)
end

-- The same on every run.

-- Addresses differ from run to run, so tables and functions are told apart by a number.
local serials, last_serial = setmetatable({}, { __mode = "k" }), 0

local function serial(object)
  if not serials[object] then
    last_serial = last_serial + 1
    serials[object] = last_serial
  end
  return serials[object]
end

local is_object = { table = true, ["function"] = true }

local function describe(value)
  local text = native_tostring(value)
  local kind = type(value)
  if is_object[kind] and type(text) == "string" and sub(text, 1, #kind + 2) == kind .. ": " then
    return format("%s: %08x", kind, serial(value))
  end
  return text
end
tostring = describe

local function comes_before(a, b)
  local kind = type(a)
  if kind ~= type(b) then return kind < type(b) end
  if kind == "boolean" then return b and not a end
  if is_object[kind] then return serial(a) < serial(b) end
  return a < b
end

-- Lua orders a table by its keys' addresses if any key is an object. Such a table is sorted instead.
local function sorted_successors(t)
  local key = native_next(t)
  while key ~= nil and not is_object[type(key)] do key = native_next(t, key) end
  if key == nil then return nil end
  local keys, after = {}, {}
  for key in native_next, t do keys[#keys + 1] = key end
  sort(keys, comes_before)
  for index = 2, #keys do after[keys[index - 1]] = keys[index] end
  return { first = keys[1], after = after }
end

local orders = setmetatable({}, { __mode = "k" })

local function ordered_next(t, key)
  if key == nil and type(t) == "table" then orders[t] = sorted_successors(t) end
  local order = orders[t]
  if not order then return native_next(t, key) end
  if key == nil then key = order.first else key = order.after[key] end
  while key ~= nil and rawget(t, key) == nil do key = order.after[key] end
  if key == nil then return nil end
  return key, rawget(t, key)
end
next = ordered_next

local native_pairs = pairs
function pairs(t)
  return ordered_next, select(2, native_pairs(t))
end

-- Tables.

local function size(t)
  return type(t) == "table" and #t or 0
end

local function distance_to_end(t, position)
  return abs(size(t) - (tonumber(position) or size(t))) / 4
end

table.concat = charged(table.concat, size)
table.remove = charged(table.remove, distance_to_end)
table.insert = charged(table.insert, function(t, ...)
  return select("#", ...) > 1 and distance_to_end(t, ...) or 0
end)
unpack = charged(unpack, function(t, first, last)
  return ((tonumber(last) or size(t)) - (tonumber(first) or 1)) / 4
end)

local function less(a, b) return a < b end

function table.sort(t, order)
  return nested(sort, t, in_lua(order) or less)
end

function table.maxn(t)
  local greatest = 0
  for key in native_next, t do
    if type(key) == "number" and key > greatest then greatest = key end
  end
  return greatest
end

function table.foreach(t, visit)
  for key, value in ordered_next, t do
    local result = visit(key, value)
    if result ~= nil then return result end
  end
end

local foreachi = table.foreachi
function table.foreachi(t, visit)
  return foreachi(t, in_lua(visit))
end

return { nested = nested, serial = serial, unwind = function() depth = 0 end }
