import {
  type Disposable,
  type DocumentFilter,
  languages,
  type TextDocument,
  type TextEdit,
  WorkspaceEdit,
  workspace,
} from "vscode";

/** Other schemes hold read-only copies, such as the old side of a diff, whose diagnostics would be duplicates. */
export const MAP_SELECTOR = ["xpilot", "bitfighter", "xp2"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
) satisfies DocumentFilter[];

export function isMapDocument(document: TextDocument): boolean {
  return languages.match(MAP_SELECTOR, document) > 0;
}

/** Calls `listener` for the documents that are open, and for each that opens or changes language later. */
export function observeDocuments(listener: (document: TextDocument) => unknown): Disposable {
  workspace.textDocuments.forEach(listener);
  return workspace.onDidOpenTextDocument(listener);
}

/** Resolves to false if `document` changed before VS Code received `edits`. */
export function applyEdits(document: TextDocument, edits: TextEdit[]): Thenable<boolean> {
  const workspaceEdit = new WorkspaceEdit();
  workspaceEdit.set(document.uri, edits);
  return workspace.applyEdit(workspaceEdit);
}

export function splitLines(document: TextDocument): string[] {
  return document.getText().split(/\r?\n/);
}
