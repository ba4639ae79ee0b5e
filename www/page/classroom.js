// Turns the page into the classroom when its address asks for it, before any lab can start.
import { LANGUAGES, SITE_WORDING } from "ashlab:build";
import { readLink } from "../embed/hash.js";
import { all, root } from "./elements.js";
import { stored } from "../embed/storage.js";

export function wantsClassroom() {
  const link = readLink();
  const hasOwnLessons = all('meta[name="ashlab-lessons"]:not([content=""])').length > 0;
  if (link.has("lab")) return false;
  // A lesson's position alone means the first lab's, as a knob alone does.
  const namesLesson = link.has("lesson") && (hasOwnLessons || !/^\d+$/.test(link.get("lesson") || ""));
  return /^#class\b/.test(location.hash) || link.has("class") || link.has("lessons") || namesLesson || (hasOwnLessons && !location.hash);
}

function becomeClassroom() {
  const [bar] = all("header");
  const [main] = all("main");
  root.style.visibility = "";
  bar.style.display = "none";
  document.body.style.padding = "0";
  const classroom = document.createElement("ash-class");
  classroom.setAttribute("loading", "eager");
  classroom.setAttribute("labs", stored("sessionStorage", "labs") || "#chapter-feedback");
  // It shows until the classroom starts. The page's sheet picks the language.
  const loading = Object.assign(document.createElement("p"), { className: "loading" });
  for (const lang of LANGUAGES) {
    const line = Object.assign(document.createElement("span"), { lang, textContent: SITE_WORDING[lang].LOADING_CLASSROOM });
    line.dataset.shownIn = lang;
    loading.append(line);
  }
  classroom.append(loading);
  for (const button of all('[data-switch="theme"], [data-switch="language"]')) {
    button.slot = "switches";
    classroom.append(button);
  }
  main.replaceWith(classroom);
}

export function watchForClassroom() {
  const isClassroom = wantsClassroom();
  addEventListener("hashchange", (event) => {
    if (wantsClassroom() === isClassroom) return;
    event.stopImmediatePropagation();
    // The address that the reader leaves the labs at holds their settings.
    if (!isClassroom) stored("sessionStorage", "labs", new URL(event.oldURL).hash);
    location.reload();
  });
  if (!isClassroom) return;
  root.style.visibility = "hidden";
  // This comes once the page is parsed, and before its modules run.
  document.addEventListener("readystatechange", becomeClassroom, { once: true });
}
