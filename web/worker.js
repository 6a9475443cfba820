// Runs the engine as WebAssembly, off the page's thread.

const BETWEEN_REPORTS = 250;
/** Memory is never given back, so a worker that has taken this much is replaced. */
const MOST_KEPT = 256 << 20;

/** @type {{memory: WebAssembly.Memory, buffer: (length: number) => number, respond: () => number} | undefined} */
let engine;
let due = 0;

/** @param {number} positions */
function progress(positions) {
  if (Date.now() < due) return;
  due = Date.now() + BETWEEN_REPORTS;
  postMessage({ positions });
}

onmessage = async ({ data: { module, request } }) => {
  try {
    const instance = engine
      ? undefined
      : await WebAssembly.instantiate(
          /** @type {WebAssembly.Module} */ (module),
          { page: { progress } },
        );
    const { memory, buffer, respond } = (engine ??= /** @type {any} */ (
      instance?.exports
    ));
    const bytes = (/** @type {number} */ length) => {
      const address = buffer(length) >>> 0;
      return new Uint8Array(memory.buffer, address, length);
    };
    const text = new TextEncoder().encode(JSON.stringify(request));
    bytes(text.length).set(text);
    due = Date.now() + BETWEEN_REPORTS;
    const report = JSON.parse(new TextDecoder().decode(bytes(respond() >>> 0)));
    postMessage({ report, isWorn: memory.buffer.byteLength > MOST_KEPT });
  } catch {
    const report = {
      error: "this is too deep or too large for a browser",
      kind: "size limit",
      hint: "the upstar command can go further",
    };
    postMessage({ report, isWorn: true });
  }
};
