/** Importing this module defines `<ash-lab>`. */
export interface AshLabElement<Report = unknown> extends HTMLElement {
  /** The last good report, which a `change` event also carries as its `detail`. */
  readonly report: Report | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "ash-lab": AshLabElement;
  }
}
