// Reads any CSS colour, by having the browser paint it.

/** @type {Map<string, number | undefined>} */
const painted = new Map();

/** @param {string} color @returns {number | undefined} as 0xRRGGBB; nothing if it is mostly transparent, or no colour */
export function rgb(color) {
  const pen = painted.has(color) ? null : document.createElement("canvas").getContext("2d");
  if (pen) {
    pen.fillStyle = "transparent";
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
    // Some browsers add noise to pixels that are read back, so they are read only when the name is no help.
    const named = /^#(\w{6})$/.exec(pen.fillStyle);
    const [red, green, blue, alpha] = named || /, 0\)$/.test(pen.fillStyle) ? [0, 0, 0, 0] : pen.getImageData(0, 0, 1, 1).data;
    painted.set(color, named ? parseInt(named[1], 16) : alpha > 127 ? (red << 16) | (green << 8) | blue : undefined);
  }
  return painted.get(color);
}
