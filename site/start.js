// The script of the Web Worker, which follows Go's wasm_exec.js. It starts the engine
// (engine/main.go) from the page's first message, and tells the page if the engine ends.

/** @param {MessageEvent<{engine: Blob, memory: number}>} message */
onmessage = async ({ data: { engine, memory } }) => {
  const ended = () => postMessage({ ended: true });
  const go = Object.assign(new Go(), { argv: ["engine", String(memory)], exit: ended });
  try {
    const code = engine.stream().pipeThrough(new DecompressionStream("gzip"));
    const response = new Response(code, { headers: { "Content-Type": "application/wasm" } });
    const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
    await go.run(instance);
  } catch (error) {
    console.warn(error);
    ended();
  }
};

/**
 * Returns a part of a blob, or null if its file cannot be read. In Go the exception would be a panic.
 * @param {Blob} blob
 * @param {number} start
 * @param {number} end
 */
globalThis.readBlob = (blob, start, end) => {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, end)));
  } catch {
    return null;
  }
};
