/** In a browser, importing this module defines `<ash-lab>`, `<ash-scope>` and the parts. */
export interface AshLabElement<Report = unknown> extends HTMLElement {
  /** The last good report, which a `change` event also carries as its `detail`. */
  readonly report: Report | null;
  /** Moves some knobs and keeps the reader's other changes. Text is written as the `set` attribute is. */
  set(overrides: string | Record<string, unknown>): void;
  /** Goes back to the starting values. */
  reset(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "ash-lab": AshLabElement;
    "ash-scope": AshLabElement;
  }
}
