import { basename } from "node:path";
import {
  Disposable,
  Position,
  Range,
  type TextDocument,
  type TextEditor,
  ViewColumn,
  type WebviewPanel,
  window,
} from "vscode";
import { coalesceCalls } from "./coalesce.ts";
import { isMapDocument } from "./documents.ts";
import { type HostMessage, type PageMessage, PREVIEW_PAGE_REQUEST, ROUTES_REQUEST, SCENE_REQUEST } from "./protocol.ts";
import type { Server } from "./server.ts";

/** Opens the preview. There is one panel, which shows the active map. */
export class Preview implements Disposable {
  private panel: PreviewPanel | undefined;

  constructor(private readonly server: Server) {}

  async openPanel(): Promise<void> {
    const editor = [window.activeTextEditor, ...window.visibleTextEditors].find(
      (candidate) => candidate && isMapDocument(candidate.document),
    );
    if (!editor) {
      void window.showInformationMessage("Open a map to preview it.");
      return;
    }
    const page = await this.server.sendRequest(PREVIEW_PAGE_REQUEST, {});
    if (!page) {
      void window.showErrorMessage('The maplint/previewPage request failed. Run "maplint: Show Log" for the cause.');
      return;
    }
    this.panel ??= new PreviewPanel(this.server, page.html, editor, () => {
      this.panel = undefined;
    });
    this.panel.showEditor(editor);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}

/** Sends scenes and cursor positions to the preview page, and handles the page's messages. */
class PreviewPanel {
  private readonly webviewPanel: WebviewPanel;
  private readonly updateScene = coalesceCalls(() => this.sendScene());
  private isDisposed = false;

  constructor(
    private readonly server: Server,
    html: string,
    private editor: TextEditor,
    onClose: () => void,
  ) {
    this.webviewPanel = window.createWebviewPanel(
      "maplint.preview",
      formatTitle(editor.document),
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      // `retainContextWhenHidden` preserves the pan and zoom while another tab is active.
      { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true },
    );
    const subscriptions = Disposable.from(
      this.webviewPanel.webview.onDidReceiveMessage((message: PageMessage) => this.handleMessage(message)),
      this.webviewPanel.onDidChangeViewState(() => this.updateScene()),
      server.onDidSync((document) => document === this.editor.document && this.updateScene()),
      window.onDidChangeActiveTextEditor(
        (active) => active && isMapDocument(active.document) && this.setEditor(active),
      ),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor === this.editor && this.sendCursorPosition(),
      ),
    );
    this.webviewPanel.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
      onClose();
    });
    this.webviewPanel.webview.html = html;
  }

  showEditor(editor: TextEditor): void {
    this.webviewPanel.reveal(undefined, true);
    this.setEditor(editor);
  }

  dispose(): void {
    this.webviewPanel.dispose();
  }

  private setEditor(editor: TextEditor): void {
    this.editor = editor;
    this.webviewPanel.title = formatTitle(editor.document);
    void this.updateScene();
  }

  private async handleMessage(message: PageMessage): Promise<void> {
    if (message.type === "ready") {
      await this.updateScene();
    } else if (message.type === "routes") {
      const textDocument = { uri: this.editor.document.uri.toString() };
      const routes = await this.server.sendRequest(ROUTES_REQUEST, { textDocument });
      this.postMessage({ type: "routes", routes: routes ?? null });
    } else if (message.type === "reveal") {
      const position = new Position(message.line, message.character);
      await window.showTextDocument(this.editor.document.uri, {
        viewColumn: this.editor.viewColumn ?? ViewColumn.One,
        selection: new Range(position, position),
      });
    }
  }

  private async sendScene(): Promise<void> {
    const { document } = this.editor;
    if (this.isDisposed || !this.webviewPanel.visible || document.isClosed) {
      return;
    }
    const scene = await this.server.sendRequest(SCENE_REQUEST, { textDocument: { uri: document.uri.toString() } });
    if (scene && document === this.editor.document) {
      this.postMessage({ type: "scene", scene });
      this.sendCursorPosition();
    }
  }

  private sendCursorPosition(): void {
    const { line, character } = this.editor.selection.active;
    this.postMessage({ type: "cursor", line, character });
  }

  private postMessage(message: HostMessage): void {
    if (!this.isDisposed) {
      void this.webviewPanel.webview.postMessage(message);
    }
  }
}

function formatTitle(document: TextDocument): string {
  return `Preview ${basename(document.fileName)}`;
}
