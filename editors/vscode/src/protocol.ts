/** maplint's LSP extensions, and the messages exchanged with the preview page. */

import { RequestType, type TextDocumentIdentifier, type TextDocumentPositionParams } from "vscode-languageclient/node";

export const BLOCK_AT_REQUEST = new RequestType<TextDocumentPositionParams, { text: string } | null, void>(
  "maplint/blockAt",
);

export const PREVIEW_PAGE_REQUEST = new RequestType<Record<string, never>, { html: string }, void>(
  "maplint/previewPage",
);

/** The result is opaque to the extension, which forwards it to the preview page. */
export const SCENE_REQUEST = new RequestType<{ textDocument: TextDocumentIdentifier }, unknown, void>("maplint/scene");

export const ROUTES_REQUEST = new RequestType<{ textDocument: TextDocumentIdentifier }, unknown, void>(
  "maplint/routes",
);

export type HostMessage =
  | { type: "scene"; scene: unknown }
  | { type: "routes"; routes: unknown }
  | { type: "cursor"; line: number; character: number };

export type PageMessage = { type: "ready" } | { type: "routes" } | { type: "reveal"; line: number; character: number };
