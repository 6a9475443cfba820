// Asking the engine, which is a server or WebAssembly in workers, and showing how that is going.

import { box, button, fill, h } from "./dom.js";

/** @typedef {Record<string, any>} Report */
/** @typedef {(request: object, progress: (positions: number) => void, signal: AbortSignal) => Promise<Report>} Ask */

const { content: source, dataset } = /** @type {HTMLMetaElement} */ (
  document.querySelector("meta[name=engine]")
);

/** Each line but the last is progress. @type {Ask} */
async function askServer(request, progress, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("api", {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  });
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let text = "", read; !(read = await reader.read()).done;) {
    const lines = (text + read.value).split("\n");
    text = lines.pop() ?? "";
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (!report.progress) return report;
      progress(report.progress.positions);
    }
  }
  throw new Error("the answer was cut off");
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];
const MOST_IDLE = 2;

async function compile() {
  const packed = /** @type {ReadableStream} */ ((await fetch(source)).body);
  return WebAssembly.compile(
    await new Response(
      packed.pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer(),
  );
}

/** A worker cannot be interrupted, so one that is cancelled is ended. @type {Ask} */
async function askWorker(request, progress, signal) {
  const module = await (compiled ??= compile());
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(String(dataset.worker));
  return new Promise((resolve, reject) => {
    const end = () => {
      worker.terminate();
      reject(new Error("the engine's worker stopped"));
    };
    signal.addEventListener("abort", end);
    worker.onerror = worker.onmessageerror = end;
    worker.onmessage = ({ data }) => {
      if (!data.report) return progress(data.positions);
      signal.removeEventListener("abort", end);
      if (data.isWorn || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
      resolve(data.report);
    };
    worker.postMessage({ module, request });
  });
}

/** The report for a request. It has `error` if there is no answer. @type {Ask} */
export function ask(request, progress, signal) {
  const failure = (/** @type {Error} */ cause) => ({
    error: `the engine could not be reached (${cause.message})`,
    hint:
      source === "server"
        ? "is upstar serve still running?"
        : "from a folder, open upstar.html",
  });
  return (source === "server" ? askServer : askWorker)(
    request,
    progress,
    signal,
  ).catch(failure);
}

/** @param {Report} failure */
function errorBox({ error, hint, source, span }) {
  const sentence = (/** @type {string} */ text) =>
    text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  const piece = (/** @type {number} */ from, /** @type {number} */ to) =>
    [...source].slice(Math.max(0, from), to).join("");
  const place =
    span &&
    h(
      "code",
      {},
      piece(span[0] - 40, span[0]),
      h("mark", {}, piece(span[0], Math.min(span[1], span[0] + 80)) || " "),
      piece(span[1], span[1] + 40),
    );
  return h(
    "div",
    { class: "error", role: "alert" },
    h("strong", {}, sentence(error)),
    place,
    hint && h("p", {}, sentence(hint)),
  );
}

/** One request at a time, with its progress, its Cancel button and its error. A new one takes the place of the old. */
export class Job {
  /** @type {Set<Job>} */
  static running = new Set();
  status = h("div", { class: "stack", role: "status" });
  #controller = new AbortController();

  /** @param {HTMLElement} [output] What goes out of date while it runs. */
  constructor(output) {
    this.output = output;
  }

  cancel() {
    this.#controller.abort();
    Job.running.delete(this);
    this.#markStale(false);
    fill(this.status);
  }

  /** @param {boolean} isStale */
  #markStale(isStale) {
    this.output?.classList.toggle("stale", isStale);
    this.output?.setAttribute("aria-busy", String(isStale));
  }

  /** Says why there is no answer, and clears the old one away. @param {Child} message */
  #end(message) {
    this.cancel();
    fill(this.status, message);
    if (this.output) fill(this.output);
  }

  /** @param {string} error */
  refuse(error) {
    this.#end(errorBox({ error }));
  }

  /** @param {object} request @param {(report: Report) => unknown} show */
  async run(request, show) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const [start, words] = [
      Date.now(),
      h("span", { class: "grow", "aria-live": "off" }, "Working…"),
    ];
    const stop = () =>
      this.#end(
        box(
          "working",
          h("span", { class: "grow" }, "Cancelled."),
          button("Try again", () => this.run(request, show)),
        ),
      );
    const timer = setTimeout(
      () =>
        signal.aborted ||
        fill(this.status, box("working", words, button("Cancel", stop))),
      400,
    );
    Job.running.add(this);
    this.#markStale(true);
    const report = await ask(
      request,
      (positions) =>
        fill(
          words,
          `Working: ${Math.round((Date.now() - start) / 1000)} s`,
          positions > 0 && `, ${positions.toLocaleString("en")} positions`,
        ),
      signal,
    );
    clearTimeout(timer);
    if (signal.aborted) return;
    if (report.error) return this.#end(errorBox(report));
    this.cancel();
    show(report);
  }
}

/** @typedef {import("./dom.js").Child} Child */
