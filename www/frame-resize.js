// Optional, for a page that embeds frame.html: keeps each iframe as tall as its lab.
(function () {
  "use strict";
  const TALLEST = 20000;
  const frames = () => Array.from(document.querySelectorAll("iframe"));

  addEventListener("message", (event) => {
    const height = event.data && event.data.ashlabHeight;
    const frame = frames().find((candidate) => candidate.contentWindow === event.source);
    if (frame && /frame\.html/.test(frame.src) && Number.isInteger(height) && height > 0) {
      // Under `border-box`, the frame's own border and padding come out of its height.
      const style = getComputedStyle(frame);
      const edges = frame.offsetHeight - frame.clientHeight + parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
      frame.height = String(Math.min(height, TALLEST) + (style.boxSizing === "border-box" ? Math.ceil(edges) : 0));
    }
  });
  frames().forEach((frame) => frame.contentWindow && frame.contentWindow.postMessage("ashlabHeight?", "*"));
})();
