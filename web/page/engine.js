// Asking the engine, which is a server or WebAssembly in workers.

/** @typedef {Record<string, any>} Report */

/**
 * @callback Ask
 * @param {object} request
 * @param {(positions: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */

const MOST_IDLE_WORKERS = 2;

const meta = /** @type {HTMLMetaElement} */ (
  document.querySelector("meta[name=engine]")
);
/** The word "server", or the address of the compressed WebAssembly. */
const source = meta.content;

/**
 * The server's answer is lines of JSON, of which each but the last is progress.
 * @type {Ask}
 */
async function askServer(request, onProgress, signal) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  const body = /** @type {ReadableStream} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done) throw new Error("the answer was cut off");
    const lines = (unfinishedLine + value).split("\n");
    unfinishedLine = lines.pop() ?? "";
    for (const line of lines) {
      const report = JSON.parse(line);
      if (!report.progress) return report;
      onProgress(report.progress.positions);
    }
  }
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idleWorkers = [];

async function compile() {
  const response = await fetch(source);
  const packed = /** @type {ReadableStream} */ (response.body);
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * A worker cannot be interrupted, so one that is cancelled is ended.
 * @type {Ask}
 */
async function askWorker(request, onProgress, signal) {
  // A download that failed is tried again by the next request.
  compiled ??= compile().catch((cause) => {
    compiled = undefined;
    throw cause;
  });
  const module = await compiled;
  signal.throwIfAborted();
  const worker = idleWorkers.pop() ?? new Worker(String(meta.dataset.worker));
  return new Promise((resolve, reject) => {
    function end() {
      worker.terminate();
      reject(new Error("the engine's worker stopped"));
    }
    signal.addEventListener("abort", end);
    worker.onerror = end;
    worker.onmessageerror = end;
    worker.onmessage = ({ data }) => {
      if (!data.report) {
        onProgress(data.positions);
        return;
      }
      signal.removeEventListener("abort", end);
      if (data.isWorn || idleWorkers.length >= MOST_IDLE_WORKERS) {
        worker.terminate();
      } else {
        idleWorkers.push(worker);
      }
      resolve(data.report);
    };
    worker.postMessage({ module, request });
  });
}

/**
 * The report for a request. It has `error` if there is no answer.
 * @type {Ask}
 */
export async function ask(request, onProgress, signal) {
  const isServer = source === "server";
  const askEngine = isServer ? askServer : askWorker;
  try {
    return await askEngine(request, onProgress, signal);
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    return {
      error: `the engine could not be reached (${message})`,
      kind: "connection",
      hint: isServer
        ? "is upstar serve still running?"
        : "from a folder, open upstar.html",
    };
  }
}
