// Optional, for a page that embeds frame.html: keeps each iframe as tall as its lab.
(function () {
  "use strict";
  const TALLEST = 20000;
  const frames = () => Array.from(document.querySelectorAll("iframe"));

  addEventListener("message", (event) => {
    const height = event.data && event.data.ashlabHeight;
    const frame = frames().find((candidate) => candidate.contentWindow === event.source);
    if (frame && /frame\.html/.test(frame.src) && Number.isInteger(height) && height > 0) {
      frame.height = String(Math.min(height, TALLEST));
    }
  });
  frames().forEach((frame) => frame.contentWindow && frame.contentWindow.postMessage("ashlabHeight?", "*"));
})();
