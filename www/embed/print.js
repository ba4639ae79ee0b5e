// A browser lays out a printout at once, so every lab must be able to start without waiting for the network.

const FETCH_AFTER_MS = 300;
const LONGEST_WAIT_MS = 15000;

/** @param {() => import("./elements.js").LiveElement[]} elements those on the page now */
export function readyForPrint(elements) {
  const fetchLater = () => setTimeout(() => elements().forEach((element) => element._load()), FETCH_AFTER_MS);
  if (document.readyState === "complete") fetchLater();
  else addEventListener("load", fetchLater);
  addEventListener("beforeprint", () => elements().forEach((element) => element._start()));

  // A page that prints itself as it loads, as mdBook's does, would be ahead of any download.
  const printNow = window.print.bind(window);
  window.print = () => {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    const attempt = () => {
      const busy = elements().filter((element) => element.getAttribute("state") === "busy");
      if (busy.length === 0 || Date.now() > deadline) return printNow();
      busy.forEach((element) => element._wake());
      dispatchEvent(new Event("ashlab-print"));
      setTimeout(attempt, 50);
    };
    attempt();
  };
}
