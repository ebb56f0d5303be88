import { hash } from "node:crypto";
import { TextDocumentChangeReason } from "vscode";

/** Hashes of the texts around one correction. */
interface CorrectedChange {
  before: string;
  after: string | undefined;
}

/**
 * A paste or cut ends with an undo stop, so the uncorrected text becomes a state of the undo stack. This class
 * recognizes those states, so that undo and redo can skip them.
 */
export class CorrectionHistory {
  private readonly changesByUncorrectedHash = new Map<string, CorrectedChange>();
  private lastChange: CorrectedChange | undefined;

  recordStart(lines: readonly string[]): void {
    this.lastChange = { before: hashLines(lines), after: undefined };
  }

  recordUncorrected(lines: readonly string[]): void {
    if (this.lastChange) {
      this.changesByUncorrectedHash.set(hashLines(lines), this.lastChange);
    }
  }

  recordEnd(lines: readonly string[]): void {
    if (this.lastChange) {
      this.lastChange.after = hashLines(lines);
    }
  }

  /** The same text can also be a valid state elsewhere in the undo stack, so `previousLines` must match too. */
  isUncorrected(reason: TextDocumentChangeReason, previousLines: readonly string[], lines: readonly string[]): boolean {
    const change = this.changesByUncorrectedHash.get(hashLines(lines));
    if (!change) {
      return false;
    }
    const previousHash = hashLines(previousLines);
    const entryHash = reason === TextDocumentChangeReason.Undo ? change.after : change.before;
    return previousHash === entryHash || this.changesByUncorrectedHash.get(previousHash) === change;
  }
}

function hashLines(lines: readonly string[]): string {
  return hash("sha1", lines.join("\n"));
}
