// Exchanges messages with the page's host: a VS Code panel, or maplint's HTTP server.

import type { Position, PreviewModel, PreviewUpdate, RouteUpdate } from "./model.ts";

const RETRY_DELAY_MS = 2000;
const DISCONNECTED_MESSAGE = "maplint no longer sends this map. Restart the preview to reconnect.";

export interface HostListener {
  onModel(model: PreviewModel): void;
  onCursor(cursor: Position): void;
  /** `message` is empty if there is no error. */
  onError(message: string): void;
}

export interface Host {
  /** Starts delivering updates to `listener`. */
  subscribe(listener: HostListener): void;
  /** Asks the editor to move its cursor to `position`. */
  revealPosition(position: Position): void;
  /** Requests the routes of the latest revision, or `null` on failure. At most one request may be pending. */
  fetchRoutes(): Promise<RouteUpdate | null>;
}

interface VsCodeApi {
  postMessage(message: { type: "ready" } | { type: "routes" } | ({ type: "reveal" } & Position)): void;
}

/** `scene` is a `PreviewModel` as JSON. */
type VsCodeMessage =
  { type: "scene"; scene: string } | { type: "routes"; routes: RouteUpdate | null } | ({ type: "cursor" } & Position);

declare global {
  interface Window {
    /** Defined only in a VS Code webview. */
    acquireVsCodeApi?: () => VsCodeApi;
  }
}

export function createHost(): Host {
  const api = window.acquireVsCodeApi?.();
  return api ? createVsCodeHost(api) : createHttpHost();
}

function createVsCodeHost(api: VsCodeApi): Host {
  let resolveRoutes: ((routes: RouteUpdate | null) => void) | undefined;
  return {
    subscribe(listener) {
      addEventListener("message", ({ data }: MessageEvent<VsCodeMessage>) => {
        if (data.type === "scene") listener.onModel(JSON.parse(data.scene));
        if (data.type === "routes") resolveRoutes?.(data.routes);
        if (data.type === "cursor") listener.onCursor({ line: data.line, character: data.character });
      });
      api.postMessage({ type: "ready" });
    },
    revealPosition(position) {
      api.postMessage({ type: "reveal", ...position });
    },
    fetchRoutes() {
      return new Promise((resolve) => {
        resolveRoutes = resolve;
        api.postMessage({ type: "routes" });
      });
    },
  };
}

function createHttpHost(): Host {
  return {
    subscribe(listener) {
      void pollForUpdates(listener);
    },
    revealPosition({ line, character }) {
      // `pollForUpdates` reports a lost connection.
      fetch(`reveal/${line}/${character}`, { method: "POST" }).catch(() => {});
    },
    async fetchRoutes() {
      return (await fetchJson<RouteUpdate | null>("routes")) ?? null;
    },
  };
}

async function pollForUpdates(listener: HostListener): Promise<never> {
  let url = "next/0/0";
  while (true) {
    // Browsers allow six connections per server, so a hidden tab must not keep one open.
    if (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
    const update = await fetchJson<PreviewUpdate>(url);
    if (!update) {
      listener.onError(DISCONNECTED_MESSAGE);
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
      continue;
    }
    url = update.next;
    listener.onError(update.error ?? "");
    if (update.model) listener.onModel(update.model);
    if (update.cursor) listener.onCursor(update.cursor);
  }
}

/** Returns `undefined` if the request fails or the response is not JSON. */
async function fetchJson<T>(url: string): Promise<T | undefined> {
  try {
    const response = await fetch(url);
    return await response.json();
  } catch {
    return undefined;
  }
}
