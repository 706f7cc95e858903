/* exported downloadPack */

/** The pack's files lie beside this script, wherever the page is. */
const PACK_ADDRESS = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/**
 * The lengths come from the pack, as a server that compresses does not tell them. The version keeps
 * a cache from mixing the files of two packs.
 * @type {(name: string, onBytes: (count: number) => void) => Promise<Uint8Array>}
 */
async function downloadFile(name, onBytes) {
  const response = await fetch(new URL(`${name}?${PACK.version}`, PACK_ADDRESS));
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  const reader = response.body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    onBytes(part.value.length);
  }
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  if (name !== "game.yaml" && bytes.length !== PACK.files[name]) {
    throw new Error(`it has ${bytes.length} bytes, and not ${PACK.files[name]}`);
  }
  return bytes;
}

/** @type {(onProgress: (share: number) => void) => Promise<Record<string, Uint8Array>>} */
async function downloadPack(onProgress) {
  if (PACK_ADDRESS.startsWith("file:")) {
    throw new Error("A browser plays this only from a web server. `tenon serve FOLDER` is one.");
  }
  const total = Object.values(PACK.files).reduce((sum, length) => sum + length);
  let done = 0;
  /** @param {number} count */
  const onBytes = (count) => onProgress(Math.min((done += count) / total, 1));
  const downloads = Object.keys(PACK.files).map((name) =>
    downloadFile(name, onBytes).then(
      (bytes) => [name, bytes],
      (error) => Promise.reject(new Error(`${name} could not be downloaded: ${error.message}`)),
    ),
  );
  return Object.fromEntries(await Promise.all(downloads));
}
