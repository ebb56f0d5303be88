import { queryElement } from "../dom.ts";
import type { Host } from "./host.ts";
import type { PreviewModel, RouteUpdate, Shape } from "./model.ts";
import { updateRouteLegend } from "./panel.ts";

/** The checkbox that shows routes and territory. They are requested from the host only while it is checked. */
export class RouteToggle extends EventTarget {
  readonly #checkbox = queryElement("#routes", HTMLInputElement);
  readonly #host: Host;
  #file: string | undefined;
  #shapes: Shape[] = [];
  #isOutdated = false;
  #isRequestPending = false;

  /** The instance dispatches a `change` event whenever its shapes change. */
  constructor(host: Host) {
    super();
    this.#host = host;
    this.#checkbox.addEventListener("change", () => {
      this.#showUpdate(null);
      void this.#requestRoutes();
    });
  }

  get shapes(): Shape[] {
    return this.#shapes;
  }

  /** Requests the routes of `model`. Those of the file's previous revision stay until then, which avoids flicker. */
  setModel({ file }: PreviewModel): void {
    if (file !== this.#file) this.#showUpdate(null);
    this.#file = file;
    void this.#requestRoutes();
  }

  /** Keeps at most one request pending. The calls during a request are coalesced into one more. */
  async #requestRoutes(): Promise<void> {
    this.#isOutdated = true;
    if (this.#isRequestPending) return;
    this.#isRequestPending = true;
    while (this.#isOutdated && this.#checkbox.checked) {
      this.#isOutdated = false;
      const file = this.#file;
      const update = await this.#host.fetchRoutes();
      if (this.#checkbox.checked && file === this.#file) this.#showUpdate(update);
    }
    this.#isRequestPending = false;
  }

  #showUpdate(update: RouteUpdate | null): void {
    this.#shapes = update?.overlay.shapes ?? [];
    updateRouteLegend(update);
    this.dispatchEvent(new Event("change"));
  }
}
