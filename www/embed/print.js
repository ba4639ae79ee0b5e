// A browser lays out a printout at once, so every lab must be able to start without waiting for the network.

const FETCH_AFTER_MS = 300;
const LONGEST_WAIT_MS = 15000;

/** Once the page has had the network to itself. @param {() => void} action */
export function afterPageLoad(action) {
  const later = () => setTimeout(action, FETCH_AFTER_MS);
  if (document.readyState === "complete") later();
  else addEventListener("load", later);
}

/** @param {() => (HTMLElement & { _start(): unknown, _demand(): void })[]} elements those on the page now */
export function readyForPrint(elements) {
  addEventListener("beforeprint", () => {
    elements().forEach((element) => element._start());
    // A lab that has only just started would miss the browser's own event.
    dispatchEvent(new Event("ashlab-paper"));
  });

  // A page that prints itself as it loads, as mdBook's does, would be ahead of any download.
  const printNow = window.print.bind(window);
  window.print = () => {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    const attempt = () => {
      const busy = elements().filter((element) => element.getAttribute("state") === "busy");
      if (busy.length === 0 || Date.now() > deadline) return printNow();
      busy.forEach((element) => element._demand());
      dispatchEvent(new Event("ashlab-print"));
      setTimeout(attempt, 50);
    };
    attempt();
  };
}
