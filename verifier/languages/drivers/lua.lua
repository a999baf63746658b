-- Calls a Lua answer. The protocol is described in execution/driver_session.py and execution/function_runner.py.
local ANONYMOUS_NAME = "golfcheck_entry"
local DELIMITER = arg[1]
local RESETS_STDIN = os.getenv("GOLFCHECK_RESET_STDIN")
local requests = assert(io.open("/dev/fd/" .. arg[2], "rb"))
-- An answer may reuse any global name.
local io, math, os, string, table, utf8, debug = io, math, os, string, table, utf8, debug
local error, ipairs, load, pairs, pcall, setmetatable, tostring, type =
  error, ipairs, load, pairs, pcall, setmetatable, tostring, type
local stdin, stdout, globals = io.stdin, io.stdout, _G
local initial_globals, anonymous_function = {}, nil

-- Accessing the arguments counts as reading input, so it consumes the stdin probe byte.
local function consume_stdin_probe() return stdin:read(1) and 0 or 0 end
arg = setmetatable({}, { __index = function() consume_stdin_probe() end, __len = consume_stdin_probe })
for name, value in pairs(globals) do initial_globals[name] = value end

local function send_record(json, terminator)
  stdout:write(DELIMITER, json, terminator or DELIMITER):flush()
end

local function encode_string(text)
  if not utf8.len(text) then text = string.gsub(text, "[\128-\255]", "\u{fffd}") end
  return '"' .. string.gsub(text, '["\\]', "\\%0") .. '"'
end

local function encode_array(values, convert)
  local items = {}
  for index = 1, #values do items[index] = convert(values[index]) end
  return "[" .. table.concat(items, ",") .. "]"
end

local function encode_json(value)
  if value == nil then return "null" end
  if type(value) == "string" then return encode_string(value) end
  if type(value) == "boolean" or math.type(value) == "integer" then return tostring(value) end
  if value ~= value then return "NaN" end
  if type(value) == "number" then return (string.gsub(string.format("%.17e", value), "inf", "Infinity")) end
  if type(value) ~= "table" then return '{"opaque":' .. encode_string(tostring(value)) .. "}" end
  local entries = {}
  for key, item in pairs(value) do entries[#entries + 1] = { key, item } end
  return #entries == #value and encode_array(value, encode_json) or '{"pairs":' .. encode_json(entries) .. "}"
end

local function encode_truthiness(value) return value and "true" or "false" end

local RESULT_ENCODERS = {
  truth = function(_, value) return encode_truthiness(value) end,
  flags = function(_, value) return type(value) == "table" and encode_array(value, encode_truthiness) or "null" end,
  value = function(_, value) return encode_json(value) end,
  multiple = function(_, ...) return encode_json({ ... }) end,
  changed = function(arguments) return encode_json(arguments) end,
  printed = function() return "null" end,
  stream = function(_, iterator)
    for item in iterator do stdout:write(encode_json(item), "\n"):flush() end
    return "null"
  end,
}

local function load_source(text, seed)
  for name in pairs(globals) do globals[name] = nil end
  for name, value in pairs(initial_globals) do globals[name] = value end
  math.randomseed(seed)
  local code = string.gsub(text, "[\194\195].", function(pair) return string.char(utf8.codepoint(pair)) end)
  code = string.gsub(code, "^#", "--")
  local chunk, syntax_error = load("return " .. code, "=answer.lua")
  if not chunk then chunk, syntax_error = load(code, "=answer.lua") end
  local last_value = (chunk or error(syntax_error, 0))()
  anonymous_function = type(last_value) == "function" and last_value or nil
  local functions = { [ANONYMOUS_NAME] = anonymous_function }
  for name, value in pairs(globals) do
    if type(value) == "function" and value ~= initial_globals[name] then functions[name] = value end
  end
  local descriptions = {}
  for name, value in pairs(functions) do
    local info = debug.getinfo(value)
    local is_nullary = info.nparams == 0 and not info.isvararg
    descriptions[#descriptions + 1] =
      string.format("[%s,%s,%s,null,[]]", encode_string(name), info.what ~= "C", is_nullary)
  end
  table.sort(descriptions)
  send_record(encode_array(descriptions, tostring))
end

local function run_calls(name, result_mode, curried, calls, seeds)
  for index, arguments in ipairs(calls) do
    if seeds then math.randomseed(seeds[index]) end
    -- It is looked up each time, since a function may overwrite its own name.
    local result = name == ANONYMOUS_NAME and anonymous_function or globals[name]
    local steps = curried and arguments or { arguments }
    for index = 1, #steps - 1 do result = result(table.unpack(steps[index])) end
    local json = RESULT_ENCODERS[result_mode](arguments, result(table.unpack(steps[#steps])))
    if RESETS_STDIN then stdin:read("a") stdin:seek("set") end
    send_record(json)
  end
end

for line in requests:lines() do
  local request = load("return " .. line)()
  local start_time = os.clock()
  local succeeded, message = pcall(request[1] == "load" and load_source or run_calls, table.unpack(request, 2, 6))
  message = string.sub(tostring(message), 1, 300)
  local cause = message == "not enough memory" and "memory" or string.find(message, "stack overflow$") and "stack"
  local fault = succeeded and "null" or encode_json({ cause or "raised", message })
  send_record(string.format("[%f,%s]", os.clock() - start_time, fault), string.reverse(DELIMITER))
end
