// The entry point of the preview page.

import { queryElement } from "../dom.ts";
import { AreaSelector } from "./area-selector.ts";
import { createHost } from "./host.ts";
import { bindCommands, bindPointer } from "./input.ts";
import { MapView } from "./map-view.ts";
import { updatePanel } from "./panel.ts";
import { RouteToggle } from "./route-toggle.ts";

function main(): void {
  const host = createHost();
  const routeToggle = new RouteToggle(host);
  const view = new MapView(new AreaSelector(), routeToggle);
  bindPointer(view, (position) => host.revealPosition(position));
  bindCommands(view);
  host.subscribe({
    onModel(model) {
      view.setModel(model);
      routeToggle.setModel(model);
      updatePanel(model, (marker) => {
        view.panIntoView(marker.coordinates);
        host.revealPosition(marker.start);
      });
    },
    onCursor(cursor) {
      view.setCursor(cursor);
    },
    onError(message) {
      queryElement("#error", HTMLElement).textContent = message;
    },
  });
}

main();
