// Turns the page into the classroom when its address asks for it. It runs before the first paint, so no lab starts.
(function () {
  "use strict";
  const root = document.documentElement;
  const LOADING = { en: "Loading the classroom…", "zh-CN": "正在加载课堂…" };
  const hasOwnLessons = document.querySelector('meta[name="ashlab-lessons"]:not([content=""])') !== null;

  function wantsClassroom() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (link.has("lab")) return false;
    // A lesson's position alone means the first lab's, as a knob alone does.
    const namesLesson = link.has("lesson") && (hasOwnLessons || !/^\d+$/.test(link.get("lesson") || ""));
    return /^#class\b/.test(location.hash) || link.has("class") || link.has("lessons") || namesLesson || (hasOwnLessons && !location.hash);
  }

  /** The address that the reader left the labs at, which holds their settings. @param {string} [hash] */
  function labsAddress(hash) {
    try {
      if (hash !== undefined) sessionStorage.setItem("ashlab.labs", hash);
      return sessionStorage.getItem("ashlab.labs") || "";
    } catch (_error) {
      return "";
    }
  }

  const isClassroom = wantsClassroom();
  addEventListener("hashchange", (event) => {
    if (wantsClassroom() === isClassroom) return;
    event.stopImmediatePropagation();
    if (!isClassroom) labsAddress(new URL(event.oldURL).hash);
    location.reload();
  });
  if (!isClassroom) return;

  root.style.visibility = "hidden";
  // This comes once the page is parsed, and before its modules run.
  document.addEventListener("readystatechange", () => {
    const [bar, main] = [document.querySelector("header"), document.querySelector("main")];
    root.style.visibility = "";
    if (!bar || !main) return;
    bar.style.display = "none";
    document.body.style.padding = "0";
    const classroom = document.createElement("ash-class");
    classroom.setAttribute("loading", "eager");
    classroom.setAttribute("labs", labsAddress() || "#chapter-feedback");
    // It shows until the classroom starts. The page's sheet picks the language.
    const loading = Object.assign(document.createElement("p"), { className: "loading" });
    for (const [lang, textContent] of Object.entries(LOADING)) loading.append(Object.assign(document.createElement("span"), { lang, textContent }));
    classroom.append(loading);
    for (const button of document.querySelectorAll('[data-switch="theme"], [data-switch="language"]')) {
      button.slot = "switches";
      classroom.append(button);
    }
    main.replaceWith(classroom);
  }, { once: true });
})();
