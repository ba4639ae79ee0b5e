// The playground's own switches and navigation. It runs before the first paint, and the labs follow the page.
// The site's build joins this file and those that it imports into one classic script.
import { hasSettings, readLink } from "./page/address.js";
import { watchForClassroom } from "./page/classroom.js";
import { root, sectionOf } from "./page/elements.js";
import { enter, hold, openAtTop, showLab, watchSections } from "./page/sections.js";
import { stored } from "./page/storage.js";
import { useLanguage, watchSwitches } from "./page/switches.js";
import { lastVisit, resume, saveVisit } from "./page/visit.js";

const [linked, visit] = [readLink(), lastVisit()];
if (!visit && !location.hash) openAtTop();
// Until the labs start, the text has the book's numbers and not the link's.
root.toggleAttribute("data-unread-link", hasSettings(linked));
addEventListener("change", () => root.removeAttribute("data-unread-link"), { once: true });
useLanguage((visit && visit.lang) || linked.get("lang") || stored("localStorage", "lang") || navigator.language);
root.dataset.theme = linked.get("theme") || stored("localStorage", "theme") || "auto";

addEventListener("DOMContentLoaded", () => {
  const [opened, anchor] = [sectionOf(linked.get("lab")), document.getElementById(location.hash.slice(1))];
  const paragraph = document.getElementById(linked.get("at") || "");
  if (visit) resume(visit);
  else if (paragraph) hold(() => paragraph.scrollIntoView());
  else if (opened) showLab(opened);
  else if (anchor && anchor.matches("section")) enter(anchor);
});
addEventListener("pagehide", () => saveVisit(visit));
watchSwitches();
watchSections();
watchForClassroom();
