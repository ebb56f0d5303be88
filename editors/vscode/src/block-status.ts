import { Disposable, StatusBarAlignment, window } from "vscode";
import { coalesceCalls } from "./coalesce.ts";
import { isMapDocument } from "./documents.ts";
import { BLOCK_AT_REQUEST } from "./protocol.ts";
import type { Server } from "./server.ts";

/** Higher than the priority of the built-in line and column item, so this item is to its left. */
const PRIORITY = 101;

/** The status bar item with the cursor's block and game coordinates. */
export class BlockStatus implements Disposable {
  private readonly item = window.createStatusBarItem("block", StatusBarAlignment.Right, PRIORITY);
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.item.name = "Map Block";
    this.item.tooltip = "The block at the cursor and its game coordinates. Click to open the preview.";
    this.item.command = "maplint.preview";
    const updateItem = coalesceCalls(() => this.updateItem());
    this.subscriptions = Disposable.from(
      this.item,
      window.onDidChangeActiveTextEditor(updateItem),
      window.onDidChangeTextEditorSelection(updateItem),
      server.onDidSync(updateItem),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async updateItem(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor || !isMapDocument(editor.document)) {
      this.item.hide();
      return;
    }
    const { line, character } = editor.selection.active;
    const textDocument = { uri: editor.document.uri.toString() };
    const block = await this.server.sendRequest(BLOCK_AT_REQUEST, { textDocument, position: { line, character } });
    if (block) {
      // The status bar renders an unescaped `$(name)` as an icon.
      this.item.text = block.text.replaceAll("$(", "\\$(");
      this.item.show();
    } else {
      this.item.hide();
    }
  }
}
