/**
 * Overtype mode for the grid rows of a block map.
 *
 * No key is intercepted: VS Code applies each edit as usual, and a correction follows it. So no keystroke is delayed or
 * reordered, and the `type` command remains available to Vim extensions. VS Code rejects a correction for an outdated
 * document version; the one for the latest version then covers all keystrokes so far.
 */

import {
  commands,
  Disposable,
  Range,
  type Selection,
  type TextDocument,
  type TextDocumentChangeEvent,
  TextDocumentChangeReason,
  type TextDocumentContentChangeEvent,
  TextEdit,
  type TextEditor,
  TextEditorSelectionChangeKind,
  window,
  workspace,
} from "vscode";
import { applyEdits, observeDocuments, splitLines } from "../documents.ts";
import { Correction } from "./correction.ts";
import { type Edit, getLine } from "./edit.ts";
import { findGrid } from "./grid.ts";
import { CorrectionHistory } from "./history.ts";

/** Routes editor events to the state of each open block map. */
export class OvertypeController implements Disposable {
  private readonly states = new WeakMap<TextDocument, OvertypeState>();
  private readonly subscriptions: Disposable;
  private isOvertyping = false;

  constructor() {
    this.subscriptions = Disposable.from(
      observeDocuments((document) => {
        if (document.languageId === "xpilot") {
          this.states.set(document, new OvertypeState(document));
        }
      }),
      workspace.onDidCloseTextDocument((document) => this.states.delete(document)),
      workspace.onDidChangeTextDocument((event) => this.states.get(event.document)?.handleDocumentChange(event)),
      workspace.onWillSaveTextDocument((event) => {
        const state = this.states.get(event.document);
        if (state) {
          event.waitUntil(state.lastCorrection);
        }
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        this.states.get(textEditor.document)?.handleSelectionChange(textEditor, kind);
        this.updateContextKey();
      }),
      window.onDidChangeActiveTextEditor(() => this.updateContextKey()),
      workspace.onDidChangeConfiguration(() => this.updateContextKey()),
    );
    this.updateContextKey();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** While the key is set, the manifest binds Tab and Shift+Tab to cursor movement, as indenting would shift rows. */
  private updateContextKey(): void {
    const editor = window.activeTextEditor;
    const isOvertyping = editor !== undefined && this.states.get(editor.document)?.isOvertyping(editor) === true;
    if (isOvertyping !== this.isOvertyping) {
      this.isOvertyping = isOvertyping;
      void commands.executeCommand("setContext", "maplint.isOvertyping", isOvertyping);
    }
  }
}

class OvertypeState {
  /** Resolves when VS Code has processed the last correction. A save waits for it. */
  lastCorrection: Promise<void> = Promise.resolve();
  /** The text as of the last change event. An event does not include the text that it replaces. */
  private lines: string[];
  /** Set while the document differs from the overtype result. */
  private correction: Correction | undefined;
  /** Whether `correction` is deferred until the next selection event identifies the source of the edit. */
  private isCorrectionDeferred = false;
  /** The text before the last keystroke that was not an IME update. */
  private linesBeforeComposition: readonly string[] = [];
  private readonly history = new CorrectionHistory();

  constructor(private readonly document: TextDocument) {
    this.lines = splitLines(document);
  }

  isOvertyping(editor: TextEditor): boolean {
    return this.isEnabled() && findGrid(this.lines, editor.selection.start.line) !== undefined;
  }

  handleDocumentChange({ contentChanges, reason }: TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) {
      return;
    }
    const previousLines = this.lines;
    const pendingCorrection = this.correction;
    this.lines = splitLines(this.document);
    this.correction = undefined;
    this.isCorrectionDeferred = false;

    if (reason !== undefined) {
      if (this.history.isUncorrected(reason, previousLines, this.lines)) {
        void commands.executeCommand(reason === TextDocumentChangeReason.Undo ? "undo" : "redo");
      }
      return;
    }
    if (this.matchesCorrection(pendingCorrection)) {
      this.history.recordEnd(this.lines);
      return;
    }
    const editor = window.activeTextEditor;
    if (editor?.document !== this.document || !this.isEnabled()) {
      return;
    }
    // The selection event follows the change event, so these are the selections before the edit.
    const selections = editor.selections.toSorted((left, right) => left.start.compareTo(right.start));
    const changes = contentChanges.toSorted((left, right) => left.rangeOffset - right.rangeOffset);
    if (
      changes.length !== selections.length ||
      !changes.every((change, index) => isAtSelection(change, selections[index]))
    ) {
      return;
    }

    const edits = changes.map(convertChange);
    const correction = pendingCorrection ?? new Correction(previousLines);
    if (editor.selection.isEmpty && changes.every(isCompositionUpdate)) {
      correction.replayComposition(edits, this.linesBeforeComposition);
    } else {
      this.linesBeforeComposition = [...correction.expectedLines];
      correction.replayEdits(edits);
    }
    if (this.matchesCorrection(correction)) {
      return;
    }
    if (!pendingCorrection) {
      this.history.recordStart(previousLines);
    }
    this.correction = correction;
    this.isCorrectionDeferred = !pendingCorrection && edits.every((edit) => restoresRowWidth(previousLines, edit));
    if (!this.isCorrectionDeferred) {
      this.lastCorrection = this.applyCorrection(editor, correction);
    }
  }

  /** A quick fix for a short row can insert at the cursor, and differs from a keystroke only in `kind`. */
  handleSelectionChange(editor: TextEditor, kind: TextEditorSelectionChangeKind | undefined): void {
    if (!this.correction || !this.isCorrectionDeferred) {
      return;
    }
    this.isCorrectionDeferred = false;
    if (kind === TextEditorSelectionChangeKind.Keyboard) {
      this.lastCorrection = this.applyCorrection(editor, this.correction);
    } else {
      this.correction = undefined;
    }
  }

  private isEnabled(): boolean {
    return workspace.getConfiguration("maplint", this.document).get("overtype", true);
  }

  private matchesCorrection(correction: Correction | undefined): boolean {
    return (
      correction?.expectedLines.length === this.lines.length &&
      correction.expectedLines.every((line, index) => line === this.lines[index])
    );
  }

  private async applyCorrection(editor: TextEditor, correction: Correction): Promise<void> {
    this.history.recordUncorrected(this.lines);
    const { version } = this.document;
    const edits = correction
      .computeEdits(this.lines)
      .map(
        ({ start, end, text }) => new TextEdit(new Range(start.line, start.character, end.line, end.character), text),
      );
    const isApplied = await applyInCurrentUndoStep(editor, edits);
    // `editor` accepts no edits if the user switched tabs directly after the keystroke.
    if (!isApplied && this.document.version === version) {
      await applyEdits(this.document, edits);
    }
  }
}

async function applyInCurrentUndoStep(editor: TextEditor, edits: readonly TextEdit[]): Promise<boolean> {
  try {
    return await editor.edit(
      (builder) => {
        for (const { range, newText } of edits) {
          builder.replace(range, newText);
        }
      },
      { undoStopBefore: false, undoStopAfter: false },
    );
  } catch {
    return false;
  }
}

function convertChange({ range, text }: TextDocumentContentChangeEvent): Edit {
  return { start: range.start, end: range.end, text: text.replaceAll("\r\n", "\n") };
}

/** Whether typing, deleting or pasting at `selection` can produce `change`. */
function isAtSelection(change: TextDocumentContentChangeEvent, selection: Selection | undefined): boolean {
  if (!selection?.isEmpty) {
    return selection?.isEqual(change.range) === true;
  }
  if (change.text === "") {
    return change.range.contains(selection);
  }
  return change.range.isSingleLine && change.range.end.isEqual(selection.active);
}

/** An IME replaces the text that it has composed so far, which ends at the cursor. */
function isCompositionUpdate(change: TextDocumentContentChangeEvent): boolean {
  return change.rangeLength > 0 && change.text !== "";
}

function restoresRowWidth(lines: readonly string[], { start, text }: Edit): boolean {
  return text !== "" && getLine(lines, start.line).length + text.length === findGrid(lines, start.line)?.width;
}
