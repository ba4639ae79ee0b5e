// The playground's own switches and navigation. It runs before the first paint, and the labs follow the page.
// The build bundles it as a classic script, since a module would run too late.
import { readLink } from "./embed/hash.js";
import { wantsClassroom, watchForClassroom } from "./page/classroom.js";
import { root, sectionOf } from "./page/elements.js";
import { preloadWasm, prepareParts } from "./page/loading.js";
import { enter, keepScrolled, openAtTop, showLab, watchSections } from "./page/sections.js";
import { stored } from "./embed/storage.js";
import { useLanguage, watchSwitches } from "./page/switches.js";
import { lastVisit, resume, saveVisit } from "./page/visit.js";

const linked = readLink();
const visit = lastVisit();
if (!visit && !location.hash) openAtTop();
useLanguage((visit && visit.lang) || linked.get("lang") || stored("localStorage", "lang") || navigator.language);
root.dataset.theme = linked.get("theme") || stored("localStorage", "theme") || "auto";
preloadWasm(wantsClassroom());
if (!wantsClassroom()) prepareParts(linked);

addEventListener("DOMContentLoaded", () => {
  const opened = sectionOf(linked.get("lab"));
  const anchor = document.getElementById(location.hash.slice(1));
  const paragraph = document.getElementById(linked.get("at") || "");
  if (visit) resume(visit);
  else if (paragraph) keepScrolled(() => paragraph.scrollIntoView());
  else if (opened) showLab(opened);
  else if (anchor && anchor.matches("section")) enter(anchor);
});
addEventListener("pagehide", () => saveVisit(visit));
watchSwitches();
watchSections();
watchForClassroom();
