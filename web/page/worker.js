// Runs the engine as WebAssembly, off the page's thread.

/**
 * What the module exports. A request and its report pass through one buffer.
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer Gives the buffer a length, and returns its address.
 * @property {() => number} respond Answers the request there, and returns the report's length.
 */

const REPORT_MILLISECONDS = 250;
/** Memory is never given back, so a worker that has taken this many bytes is replaced. */
const MOST_KEPT = 256 << 20;
/** The engine traps when its stack or its memory runs out. */
const TRAPPED = {
  error: "this is too deep or too large for a browser",
  kind: "size limit",
  hint: "the upstar command can go further",
};

/** @type {Engine | undefined} */
let engine;
let nextReport = 0;

/** @param {number} positions */
function progress(positions) {
  if (Date.now() < nextReport) return;
  nextReport = Date.now() + REPORT_MILLISECONDS;
  postMessage({ positions });
}

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  const instance = await WebAssembly.instantiate(module, {
    page: { progress },
  });
  return /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
}

/**
 * WebAssembly's integers reach JavaScript with a sign.
 * @param {number} integer
 */
function unsigned(integer) {
  return integer >>> 0;
}

/**
 * @param {Engine} engine
 * @param {number} length
 */
function bytesOf(engine, length) {
  // This may grow the memory, and so must come before the memory is looked at.
  const address = unsigned(engine.buffer(length));
  return new Uint8Array(engine.memory.buffer, address, length);
}

/**
 * @param {Engine} engine
 * @param {object} request
 */
function respond(engine, request) {
  const text = new TextEncoder().encode(JSON.stringify(request));
  bytesOf(engine, text.length).set(text);
  nextReport = Date.now() + REPORT_MILLISECONDS;
  const length = unsigned(engine.respond());
  return JSON.parse(new TextDecoder().decode(bytesOf(engine, length)));
}

onmessage = async ({ data: { module, request } }) => {
  try {
    engine ??= await instantiate(module);
    const report = respond(engine, request);
    postMessage({
      report,
      isWorn: engine.memory.buffer.byteLength > MOST_KEPT,
    });
  } catch {
    postMessage({ report: TRAPPED, isWorn: true });
  }
};
