// A lab's `change` event carries its report, so the prose can quote it.
document.querySelector("ash-lab")?.addEventListener("change", (event) => {
  const report = /** @type {CustomEvent<{ refinedArea: number }>} */ (event).detail;
  document.getElementById("area")?.replaceChildren(String(report.refinedArea));
});

export {};
