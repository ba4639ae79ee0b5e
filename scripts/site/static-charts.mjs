// A static chart is drawn for a phone and for a desktop, in both themes. The themes then share one drawing.

/** In pixels, by the class that www/page.css shows it by. */
const SIZES = { narrow: { width: 374, height: 296 }, wide: { width: 590, height: 400 } };
const THEMES = ["light", "dark"];
const PAINTS = ["fill", "stroke"];

/** Puts inside a chart one copy of it for each size and theme, for `check --write` to fill. @param {Element} chart */
export function requestVariants(chart) {
  const variants = Object.values(SIZES).flatMap((size) =>
    THEMES.map((theme) => {
      const variant = /** @type {Element} */ (chart.cloneNode());
      Object.entries({ ...size, theme }).forEach(([name, value]) => variant.setAttribute(name, String(value)));
      return variant;
    }),
  );
  const group = chart.ownerDocument.createElement("div");
  group.className = "variants";
  group.append(chart.cloneNode(), ...variants);
  chart.replaceWith(group);
}

/** Gives a class to each pair of a light and a dark colour. The content policy allows no inline style. */
export class ChartColors {
  /** @type {Map<string, string>} Each class, by its declaration for the dark theme. */
  #classes = new Map();

  /** @param {Element} light @param {Element} dark @returns {Element} the light one, which now has both themes */
  #mergeThemes(light, dark) {
    const shapes = Array.from(light.querySelectorAll("*"));
    const darkShapes = Array.from(dark.querySelectorAll("*"));
    if (shapes.length !== darkShapes.length) throw new Error(`the two themes of “${light.getAttribute("aria-label")}” have different shapes`);
    shapes.forEach((shape, index) => {
      const changed = PAINTS.filter((paint) => shape.getAttribute(paint) !== darkShapes[index].getAttribute(paint));
      const declaration = changed.map((paint) => `${paint}: ${darkShapes[index].getAttribute(paint)};`).join(" ");
      if (!declaration) return;
      const className = this.#classes.get(declaration) ?? `dark-${this.#classes.size}`;
      this.#classes.set(declaration, className);
      shape.classList.add(className);
    });
    // The first shape is the chart's own paper, and the page has another.
    shapes[0].remove();
    return light;
  }

  /** Undoes `requestVariants`, leaving in each chart one drawing for each size. @param {Element} section */
  mergeVariants(section) {
    for (const group of section.querySelectorAll(".variants")) {
      const [chart, ...variants] = Array.from(group.children);
      const drawings = Object.keys(SIZES).map((size, index) => {
        const [light, dark] = variants.slice(index * THEMES.length).map((variant) => variant.children[0]);
        const drawing = this.#mergeThemes(light, dark);
        drawing.classList.add(size);
        return drawing;
      });
      chart.replaceChildren(...drawings);
      group.replaceWith(chart);
    }
  }

  /** Paper is always light. */
  css() {
    const rules = (/** @type {string} */ root) => Array.from(this.#classes, ([declaration, name]) => `${root} .${name} { ${declaration} }`).join("\n");
    return `@media screen { ${rules('[data-theme="dark"]')} }
      @media screen and (prefers-color-scheme: dark) { ${rules(':root:not([data-theme="light"])')} }`;
  }
}
