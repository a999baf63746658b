// Calls a JavaScript answer. The protocol is described in execution/driver_session.py and execution/function_runner.py.
// Preloaded before a full program, it only defines the I/O functions of browsers and shells.
"use strict";
const { readSync, readFileSync, writeSync } = require("fs");
const { stringify } = JSON;
const { Map, Number, Object, Set, String } = globalThis; // an answer may reuse any global name
const evaluate = eval;

let unreadLines;
function readline() {
  unreadLines = unreadLines || readFileSync(0, "utf8").match(/.*\n|.+/g) || [];
  return unreadLines.length ? unreadLines.shift().replace(/\n$/, "") : null;
}
const print = (...values) => console.log(values.map(String).join(" "));
Object.assign(globalThis, { readline, print, prompt: () => readline(), alert: (value = "") => print(value) });
if (require.main !== module) return;

const ARGUMENTS = process.argv.slice(2);
const ANONYMOUS_NAME = "golfcheck_entry";
const MAX_ITEM_COUNT = +process.env.GOLFCHECK_OUTPUT_LIMIT || 1 << 20;
const RESETS_STDIN = process.env.GOLFCHECK_RESET_STDIN;
const STRICT_DIRECTIVE = /^(\s|\/\/.*\n|\/\*([^*]|\*(?!\/))*\*\/)*(["'])use strict\3\s*[;\n]/;
const [DELIMITER, REQUEST_FD, RESPONSE_FD] = ARGUMENTS.slice(-3);
const functions = new Map();

function writeAll(fd, data) {
  const bytes = Buffer.from(data);
  for (let offset = 0; offset < bytes.length; ) offset += writeSync(fd, bytes, offset);
}

const sendRecord = (json, terminator = DELIMITER) => writeAll(+RESPONSE_FD, DELIMITER + json + terminator);

// Output must reach the pipe before the result does, and Node's own streams may buffer it.
function createUnbufferedStream(fd) {
  const stream = new (require("stream").Writable)();
  stream.write = (data) => (writeAll(fd, data), true);
  return stream;
}
Object.defineProperty(process, "stdout", { value: createUnbufferedStream(1) });
globalThis.console = new (require("console").Console)(process.stdout, createUnbufferedStream(2));
Object.assign(globalThis, { require, module: { exports: {} }, exports: {} });

// Accessing these counts as reading input, so it consumes the stdin probe byte.
for (const [key, value] of [["stdin", undefined], ["argv", ["node", "answer.js"]]]) {
  Object.defineProperty(process, key, { get: () => (readSync(0, Buffer.alloc(1), 0, 1, null), value) });
}

function takeItems(values) {
  const items = [];
  for (const value of values) if (items.push(value) >= MAX_ITEM_COUNT) break;
  return items;
}

const isIterable = (value) => typeof value == "object" && value != null && value[Symbol.iterator];

function encodeJson(value) {
  if (value == null) return "null";
  if (typeof value == "string") return stringify(value);
  // A large number would print with its last digits rounded.
  if (typeof value == "bigint" || (Number.isInteger(value) && !Number.isSafeInteger(value))) {
    return `{"hex":"${BigInt(value).toString(16)}"}`;
  }
  if (typeof value == "number" || typeof value == "boolean") return String(value);
  if (value instanceof String || value instanceof Number) return encodeJson(value.valueOf());
  if (value instanceof Map) return `{"pairs":${encodeJson(takeItems(value))}}`;
  if (isIterable(value)) return `[${takeItems(value).map(encodeJson).join()}]`;
  if ([Object.prototype, null].includes(Object.getPrototypeOf(value)))
    return `{"pairs":${encodeJson(Object.entries(value))}}`;
  return `{"opaque":${stringify(String(value).slice(0, 200))}}`;
}

const RESULT_CONVERTERS = {
  truth: Boolean,
  flags: (value) => (isIterable(value) ? takeItems(value).map(Boolean) : null),
  value: (value) => value,
  changed: (_, args) => args,
  some: ([first, second, third]) => [first, second, third],
  stream: (values) => {
    for (const value of values) writeAll(1, encodeJson(value) + "\n");
  },
  printed: () => null,
};

function seedRandom(seed) {
  const { createHash } = require("crypto");
  let block = Buffer.alloc(0), count = 0;
  Math.random = () => {
    if (block.length < 6) block = createHash("sha512").update(`${seed} ${count++}`).digest();
    const bits = block.readUIntBE(0, 6);
    block = block.subarray(6);
    return bits / 2 ** 48;
  };
}

const initialGlobals = new Set(Object.getOwnPropertyNames(globalThis));
const findIdentifiers = (text) => text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) || [];

function lookUpName(name) {
  try {
    return globalThis.golfcheck_peek(name);
  } catch (error) {} // a keyword, or a name that is only local
}

// `seed` is unused: the interpreter gets it on its command line.
function loadSource(bytes, seed, requestedName) {
  const code = Buffer.from(bytes, "latin1").toString().replace(/^#!/, "//");
  for (const name of Object.keys(globalThis)) if (!initialGlobals.has(name)) delete globalThis[name];
  functions.clear();
  globalThis[ANONYMOUS_NAME] = undefined; // strict code may assign only to a name that exists
  const directive = STRICT_DIRECTIVE.test(code) ? '"use strict";' : "";
  // The closure is the only way to reach the answer's own let and const.
  const lastValue =
    evaluate(directive + "globalThis.golfcheck_peek=golfcheck_name=>eval(golfcheck_name);void 0;" + code);
  for (const name of new Set([...findIdentifiers(code), ...Object.keys(globalThis)])) {
    if (initialGlobals.has(name) || name == "debugger" || name == "golfcheck_peek") continue;
    if (typeof lookUpName(name) == "function") functions.set(name, lookUpName(name));
  }
  if (typeof lastValue == "function" && ![...functions.values()].includes(lastValue) && !functions.has(ANONYMOUS_NAME)) {
    functions.set(ANONYMOUS_NAME, lastValue);
  }
  if (requestedName && requestedName.includes(".")) addMethod(requestedName);
  const usesEval = /eval|Function/.test(code);
  sendRecord(encodeJson([...functions].map(([name, value]) => describeFunction(name, String(value), usesEval))));
}

function addMethod(qualifiedName) {
  const [ownerName, name] = qualifiedName.split(".");
  let owner = lookUpName(ownerName);
  if (typeof owner == "function" && !owner[name] && owner.prototype) owner = new owner();
  if (owner && typeof owner[name] == "function") functions.set(qualifiedName, owner[name].bind(owner));
}

// The parser does not see a function that `eval` defined, so the names in its text are reported.
function describeFunction(name, text, mayBeEvaluated) {
  const isUserDefined = !/\[native code\]|^class\b/.test(text);
  const isNullary = /^class\b|^(async\s*)?(function[\s*]*[\w$]*\s*)?\(\s*\)/.test(text) && !text.includes("arguments");
  return [name, isUserDefined, isNullary, null, isUserDefined && mayBeEvaluated ? findIdentifiers(text) : []];
}

function runCalls(name, resultMode, curried, calls, seeds) {
  // A function may overwrite its own name.
  const getEntryPoint =
    lookUpName(name) !== undefined && !name.includes(".") ? lookUpName("()=>" + name) : () => functions.get(name);
  calls.forEach((values, index) => {
    if (seeds) seedRandom(seeds[index]);
    if (RESETS_STDIN) unreadLines = undefined;
    const entry = getEntryPoint();
    const result = curried ? values.reduce((partial, args) => partial(...args), entry) : entry(...values);
    sendRecord(encodeJson(RESULT_CONVERTERS[resultMode](result, values)));
  });
}

function describeError(exception) {
  const isStackOverflow = exception instanceof RangeError && exception.message.startsWith("Maximum call stack");
  return [isStackOverflow ? "stack" : "raised", String(exception).slice(0, 300) || "uncaught exception"];
}

function readRequestLine() {
  const chunks = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const size = readSync(+REQUEST_FD, chunk, 0, chunk.length, null);
    if (!size) return null;
    chunks.push(chunk.subarray(0, size));
    if (chunk[size - 1] == 10) return String(Buffer.concat(chunks));
  }
}

// As the resident driver (see execution/program_runner.py), it runs a full program in a new context for each call.
// Only the common I/O functions are emulated. If the program accesses anything else, it needs a real process.
function runProgram(file, code, [stdin, ...programArguments]) {
  const vm = require("vm"), { format } = require("util");
  let needsProcess = false, isRead = false, lines;
  const requireProcess = () => {
    needsProcess = true;
    throw new Error("unsupported in the resident driver");
  };
  const restrictObject = (members) =>
    new Proxy(members, { get: (_, key) => (Object.keys(members).includes(key) ? members[key] : requireProcess()),
      set: requireProcess, has: requireProcess, ownKeys: requireProcess });
  const readInput = (encoding) =>
    (isRead ? requireProcess() : ((isRead = true), encoding ? stdin.toString(encoding) : stdin));
  const log = (...values) => writeAll(1, format(...values) + "\n");
  const write = (data, ...rest) =>
    (typeof data == "string" && !rest.length ? (writeAll(1, data), true) : requireProcess());
  const readFile = (path, encoding) =>
    ([0, "/dev/stdin"].includes(path) && typeof encoding != "object" ? readInput(encoding) : requireProcess());
  const listeners = [];
  const on = (event, listener) =>
    void (event == "data" && stdin.length < 1 << 16 ? listeners.push(listener) : requireProcess());

  // Without this constant, which older versions lack, global variables are slow.
  const context = vm.createContext((vm.constants || {}).DONT_CONTEXTIFY);
  const [contextGlobal, ContextArray] = vm.runInContext("[globalThis, Array]", context);
  const argv = ContextArray.from([process.execPath, file, ...programArguments.map(String)]);
  const emulatedGlobals = {
    console: restrictObject({ log }),
    process: restrictObject({ argv, stdout: restrictObject({ write }),
      stdin: restrictObject({ on: (...args) => on(...args) || restrictObject({}) }) }),
    print: (...values) => log(values.map(String).join(" ")),
    alert: (value = "") => log(String(value)),
    readline: () => {
      lines = lines || readInput("utf8").match(/.*\n|.+/g) || [];
      return lines.length ? lines.shift().replace(/\n$/, "") : null;
    },
  };
  Object.assign(contextGlobal, emulatedGlobals, { prompt: () => emulatedGlobals.readline() });
  for (const name of initialGlobals) {
    if (!(name in contextGlobal))
      Object.defineProperty(contextGlobal, name, { get: requireProcess, set: requireProcess });
  }
  const startUsage = process.cpuUsage();
  let errorMessage = "";
  try {
    const contextRequire = (name) =>
      (/^(node:)?fs$/.test(name) ? restrictObject({ readFileSync: readFile }) : requireProcess());
    vm.compileFunction(code, ["require"], { parsingContext: context })(contextRequire);
    if (listeners.length > 1) requireProcess();
    if (listeners.length && stdin.length) listeners[0](readInput());
  } catch (exception) {
    errorMessage = String(exception).slice(0, 300) || "uncaught exception";
  }
  if (needsProcess || /^(Range|Syntax|Reference)Error/.test(errorMessage)) throw new Error();
  const { user, system } = process.cpuUsage(startUsage);
  sendRecord(encodeJson([errorMessage ? 1 : 0, (user + system) / 1e6, errorMessage]));
}

function runPrograms(line) {
  const file = ARGUMENTS[1], code = readFileSync(file, "utf8").replace(/^#!/, "//");
  for (const call of line.trim().split(";")) runProgram(file, code, call.split(",").map((digits) => Buffer.from(digits, "hex")));
}

function handleProgramRequest(line) {
  try {
    runPrograms(line);
    return [0, null];
  } catch (error) {
    return [0, ["raised", ""]];
  }
}

function handleFunctionRequest(line) {
  const [command, ...parameters] = evaluate(line);
  const startUsage = process.cpuUsage();
  let error = null;
  try {
    (command == "load" ? loadSource : runCalls)(...parameters);
  } catch (exception) {
    error = describeError(exception);
  }
  const { user, system } = process.cpuUsage(startUsage);
  return [(user + system) / 1e6, error];
}

// After the last request, whatever the answer has left for the event loop runs.
const handleRequest = ARGUMENTS[0] == "--resident" ? handleProgramRequest : handleFunctionRequest;
for (let line; (line = readRequestLine()); )
  sendRecord(encodeJson(handleRequest(line)), [...DELIMITER].reverse().join(""));
