// Inside the iframe: tells the page around it how tall the lab is. frame-resize.js listens there.

function report() {
  parent.postMessage({ ashlabHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
}

new ResizeObserver(report).observe(document.body);
// The helper asks, in case it loaded after the last change.
addEventListener("message", (event) => event.data === "ashlabHeight?" && report());

export {};
