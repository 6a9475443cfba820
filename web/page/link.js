// A link is #view=state. The state is JSON: as it is if it is short, and otherwise as a tilde and
// its gzip in base64url. It may have been made by anybody.

const LONGEST_PLAIN = 2000;
/** Every browser opens a link of this length. */
const LONGEST_LINK = 60_000;
/** No request could carry a larger state. */
const MOST_UNPACKED_BYTES = 4 << 20;
const PACKED = "~";
/** It stands in the address for a state that no link can hold. */
const TOO_LARGE = "too-large";

/** @param {Blob} json */
async function pack(json) {
  const stream = json.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte));
  // Programs that find links in text tend to leave a final = behind.
  return btoa(binary.join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const chunks = [];
  let size = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    size += value.length;
    if (size > MOST_UNPACKED_BYTES) throw new Error("the state is too large");
    chunks.push(value);
  }
}

/**
 * The link to a state, if it is short enough to need no packing.
 * @param {string} name
 * @param {object} state
 */
export function plainLink(name, state) {
  const text = encodeURIComponent(JSON.stringify(state));
  return text.length <= LONGEST_PLAIN ? `#${name}=${text}` : undefined;
}

/**
 * The address for any state, and whether it would open that state elsewhere.
 * @param {string} name
 * @param {object} state
 */
export async function writeLink(name, state) {
  const plain = plainLink(name, state);
  if (plain) return { link: plain, isWhole: true };
  const json = new Blob([JSON.stringify(state)]);
  if (json.size <= MOST_UNPACKED_BYTES) {
    const link = `#${name}=${PACKED}${await pack(json)}`;
    if (link.length <= LONGEST_LINK) return { link, isWhole: true };
  }
  return { link: `#${name}=${TOO_LARGE}`, isWhole: false };
}

/**
 * The name of the view, with its state if one is given, or else why that cannot be read.
 * @param {string} hash
 * @returns {Promise<{name: string, state?: object, fault?: string}>}
 */
export async function readLink(hash) {
  const [name, ...rest] = hash.slice(1).split("=");
  const text = rest.join("=");
  if (!text) return { name };
  if (text === TOO_LARGE) {
    const fault =
      "What this address showed was too large for a link. Ask its sender for the file.";
    return { name, fault };
  }
  try {
    const plain = decodeURIComponent(text);
    const isPacked = plain.startsWith(PACKED);
    const json = isPacked ? await unpack(plain.slice(PACKED.length)) : plain;
    const state = JSON.parse(json);
    if (!(state instanceof Object)) throw new Error("this is no state");
    return { name, state };
  } catch {
    const fault =
      "This link is cut off or damaged, so what it held could not be opened.";
    return { name, fault };
  }
}
