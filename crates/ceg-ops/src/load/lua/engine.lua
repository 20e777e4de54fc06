-- The globals that the engine and its base content give an effect file.
-- Only locals are used below, since a game's code can replace any global.

local host, guards, xpcall = ...
local compile_file, compile_text = host.compile_file, host.compile_text
local note_missing, note_error, lends = host.note_missing, host.note_error, host.lends
local nested, serial, unwind = guards.nested, guards.serial, guards.unwind
local ipairs, next, rawget, setfenv, setmetatable, type = ipairs, next, rawget, setfenv, setmetatable, type
local globals, gsub, lower, match = _G, string.gsub, string.lower, string.match

-- For each table, the number of the constructor that made it, or a table of one for each key.
local origins = setmetatable({}, { __mode = "k" })

local function origin(t, key)
  local known = origins[t]
  if type(known) == "table" then return known[key] end
  return known
end

local function new_table()
  local t = {}
  serial(t)
  origins[t] = {}
  return t
end

local function copy_table(from, deep)
  local copy = new_table()
  for key, value in next, from do
    copy[key] = deep and type(value) == "table" and copy_table(value, true) or value
    origins[copy][key] = origin(from, key)
  end
  return copy
end

local function merge_table(first, second, deep)
  local merged = copy_table(first, deep)
  for key, value in next, second do
    if not merged[key] then
      merged[key] = deep and type(value) == "table" and copy_table(value, true) or value
      origins[merged][key] = origin(second, key)
    elseif type(merged[key]) == "table" and type(value) == "table" then
      merged[key] = merge_table(merged[key], value, deep)
    end
  end
  return merged
end

local function lower_keys(t, seen)
  if seen[t] then return t end
  seen[t] = true
  for key, value in next, copy_table(t) do
    if type(key) == "string" and lower(key) ~= key then
      if rawget(t, lower(key)) == nil then t[lower(key)] = value end
      t[key] = nil
    end
    if type(value) == "table" then lower_keys(value, seen) end
  end
  return t
end

local environment

local function include(path, own_environment)
  local make, first_constructor = compile_file(path)
  local file = make(function(constructor, t)
    serial(t)
    origins[t] = first_constructor + constructor
    return t
  end)
  return nested(setfenv(file, type(own_environment) == "table" and own_environment or environment))
end

local function list_files(folder, glob, _, recursive)
  local literal = gsub(lower(glob or "*"), "[^%w*?]", "%%%0")
  local pattern = "^" .. gsub(gsub(literal, "%?", "."), "%*", ".*") .. "$"
  local found = {}
  for _, path in ipairs(host.list_files(folder, recursive)) do
    if match(lower(match(path, "[^/]*$")), pattern) then found[#found + 1] = path end
  end
  return found
end

local function nothing() end

function loadstring(code)
  local body, problem = compile_text(code)
  return body and setfenv(body, environment), problem
end

function lowerkeys(t) return lower_keys(t, {}) end
function reftable(base, t) return setmetatable(t or {}, { __index = base }) end

math.tau = 2 * math.pi
Shared = {}
Spring = { Echo = nothing, Log = nothing }
VFS = {
  Include = include, DirList = list_files,
  LoadFile = host.load_file, FileExists = host.file_exists, SubDirs = host.list_folders,
  RAW = "r", MOD = "M", GAME = "M", MAP = "m", BASE = "b", MENU = "e", ZIP = "Mmeb",
  RAW_FIRST = "rMmeb", ZIP_FIRST = "Mmebr", RAW_ONLY = "r", ZIP_ONLY = "Mmeb",
}

-- The engine lacks these. They stand in for a game's own.
local lent = {
  ["LOG"] = { DEBUG = 20, INFO = 30, NOTICE = 35, WARNING = 40, ERROR = 50, FATAL = 60 },
  ["Spring.Utilities"] = { CopyTable = copy_table, MergeTable = merge_table },
}

-- An engine or a game may have names that are not here. Reading one is noted, in case the file fails.
for prefix, t in next, {
  [""] = globals, ["Spring."] = Spring, ["Spring.Utilities."] = lent["Spring.Utilities"], ["VFS."] = VFS,
  ["math."] = math, ["string."] = string, ["table."] = table,
} do
  setmetatable(t, {
    __index = function(_, key)
      if type(key) ~= "string" then return end
      local name = prefix .. key
      if lent[name] and lends(name) then return lent[name] end
      note_missing(name)
    end,
  })
end

-- Each file has globals of its own, in front of the shared ones.
local function run(path)
  unwind()
  environment = setmetatable({ GetFilename = function() return path end }, { __index = globals })
  environment._G = environment
  return xpcall(function() return (include(path)) end, note_error)
end

return run, origins
