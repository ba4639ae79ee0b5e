// Starts the playground's classroom, which runs labs of its own.
import { authorFile, download, locate } from "./files.js";
import { steerNumbers } from "./steer.js";

/** @param {any} glue @param {object} loader @param {HTMLElement} host @returns {Promise<import("./runtime.js").Starter>} */
export async function prepareClassroom(glue, loader, host) {
  const fetched = await Promise.all(glue._Classroom.files(loader).map((/** @type {string} */ name) => authorFile(locate(name))));
  const services = { equip: steerNumbers, download: (/** @type {string} */ name) => download(locate(name), "no-cache") };
  return () => new glue._Classroom(host, fetched, services);
}
