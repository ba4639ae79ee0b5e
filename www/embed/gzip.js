/** Some hosts serve a `.gz` file with `Content-Encoding`, and the browser has then unzipped it. @param {Uint8Array<ArrayBuffer>} bytes */
export function unzipped(bytes) {
  if (bytes[0] !== 0x1f) return bytes;
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
