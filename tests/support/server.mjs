import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { assetsIn } from "../../scripts/site/assets.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
/** Never the root, since GitHub Pages serves a project under a sub-path. */
export const BASE = "/some/where/";

/** The hashed files of each wasm in the built site. */
export const assets = () => assetsIn(DIST);

/** The bytes of a built file on the wire, from a host that compresses text. */
export function transferSize(name) {
  const content = readFileSync(join(DIST, name));
  return (name.endsWith(".gz") ? content : gzipSync(content)).length;
}

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * A static host on loopback, with the CORS header that GitHub Pages sends unless `cors` is turned off.
 * `mounts` maps URL prefixes to folders. `files` overrides a path with text, `null` (404), or a function of the URL.
 */
export async function serve(mounts = { [BASE]: DIST }) {
  const host = { mounts, files: {}, headers: {}, types: { ...TYPES }, requests: [], cors: true, compressesText: false };
  const find = async (url, path) => {
    const given = typeof host.files[path] === "function" ? await host.files[path](url) : host.files[path];
    if (given !== undefined) return given;
    const prefix = Object.keys(mounts).find((known) => path.startsWith(known));
    return prefix ? readFile(join(mounts[prefix], path.slice(prefix.length))).catch(() => null) : null;
  };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, host.origin);
    const path = url.pathname.replace(/\/$/, "/index.html");
    if (path === "/favicon.ico") return response.writeHead(204).end();
    host.requests.push(path + url.search);
    const body = await find(url, path);
    const type = host.types[extname(path)] ?? "application/octet-stream";
    const cors = host.cors ? { "access-control-allow-origin": "*" } : {};
    const isZipped = host.compressesText && body !== null && /^text|json|svg/.test(type);
    const encoding = isZipped ? { "content-encoding": "gzip" } : {};
    response.writeHead(body === null ? 404 : 200, { "content-type": type, ...cors, ...encoding, ...host.headers });
    response.end(isZipped ? gzipSync(body) : (body ?? ""));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  host.origin = `http://127.0.0.1:${server.address().port}`;
  host.url = host.origin + BASE;
  host.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return host;
}

// Gzipped bytes: an alarm for a dependency or a build setting gone wrong. If plain code reaches it, raise it and say why.
// The first three cover all that one embedded lab fetches with that wasm. `page` is the playground's HTML, styles and script.
export const DOWNLOAD_ALARMS = { "ashlab-loops": 680_000, "ashlab-chapters": 1_270_000, ashlab: 1_590_000, "ashlab-template": 275_000, page: 115_000 };
