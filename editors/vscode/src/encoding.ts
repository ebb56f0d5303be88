/**
 * Maps are ASCII, Latin-1, UTF-8 or a mixture. The manifest makes VS Code decode a map as UTF-8 if its first bytes
 * contain UTF-8 text, and otherwise as Latin-1, which round-trips any bytes. Two cases would still lose data:
 *
 * - A file that was decoded as UTF-8 has invalid bytes. It is reopened as Latin-1.
 * - A Latin-1 document contains a character above U+00FF, which VS Code would save as `?`. It is saved as UTF-8.
 */

import { isAscii, isUtf8 } from "node:buffer";
import { Disposable, Range, type TextDocument, TextEdit, window, workspace } from "vscode";
import { applyEdits, isMapDocument, observeDocuments, splitLines } from "./documents.ts";
import { findGrid } from "./overtype/grid.ts";

const LATIN_1 = "iso88591";
const UTF_8 = "utf8";

const NON_LATIN_1_CHARACTER = /[\u{100}-\u{10FFFF}]/u;
const NON_ASCII_RUN = /\P{ASCII}+/gu;
/** A UTF-8 sequence that was decoded as Latin-1, or else one non-ASCII character. */
const NON_ASCII_SEQUENCE = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|\P{ASCII}/gu;

/** The last scheduled `correctEncoding` call of each document. A save waits for it. */
const encodingChecks = new WeakMap<TextDocument, Promise<void>>();
/** Latin-1 documents whose text has been replaced by its UTF-8 bytes, until they are reopened as UTF-8. */
const transcodedDocuments = new WeakSet<TextDocument>();

export function registerEncodingHandlers(): Disposable {
  return Disposable.from(
    observeDocuments(scheduleEncodingCheck),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // VS Code reloads a file that changed on disk with the encoding that the document already has.
      if (contentChanges.some((change) => change.text.includes("\uFFFD"))) {
        scheduleEncodingCheck(document);
      }
    }),
    workspace.onWillSaveTextDocument((event) => event.waitUntil(prepareSave(event.document))),
    workspace.onDidSaveTextDocument(completeSave),
  );
}

/** Saves `document` as UTF-8 without a byte-order mark. The API cannot set the encoding that a save uses. */
export async function saveAsUtf8(document: TextDocument): Promise<void> {
  if (document.isDirty && !(await document.save())) {
    return;
  }
  const text = document.getText();
  const bytes =
    document.encoding === LATIN_1
      ? Buffer.from(text.replace(/^\xEF\xBB\xBF/, "").replace(NON_ASCII_SEQUENCE, encodeUtf8), "latin1")
      : Buffer.from(text);
  await workspace.fs.writeFile(document.uri, bytes);
  await workspace.openTextDocument(document.uri, { encoding: UTF_8 });
  // The text may be unchanged, so only a save notifies the server that the bytes on disk differ.
  await workspace.save(document.uri);
}

async function prepareSave(document: TextDocument): Promise<TextEdit[]> {
  await encodingChecks.get(document);
  if (document.encoding !== LATIN_1) {
    return [];
  }
  if (hasUnencodableText(document) && !transcodedDocuments.has(document)) {
    transcodedDocuments.add(document);
    const path = workspace.asRelativePath(document.uri);
    void window.showInformationMessage(`${path} has characters outside Latin-1, so it is saved as UTF-8.`);
  }
  return transcodedDocuments.has(document) ? computeUtf8Edits(document) : [];
}

async function completeSave(document: TextDocument): Promise<void> {
  if (!hasUnencodableText(document) && !transcodedDocuments.has(document)) {
    return;
  }
  // A save omits the edits of `prepareSave` after a timeout or a concurrent keystroke, and in "Save without Formatting".
  if (hasUnencodableText(document)) {
    await applyEdits(document, await prepareSave(document));
  }
  if (document.isDirty) {
    await document.save();
  } else {
    scheduleEncodingCheck(document);
  }
}

function hasUnencodableText(document: TextDocument): boolean {
  return isMapDocument(document) && document.encoding === LATIN_1 && NON_LATIN_1_CHARACTER.test(document.getText());
}

/** Returns the edits after which saving `document` as Latin-1 writes its text as UTF-8. */
function computeUtf8Edits(document: TextDocument): TextEdit[] {
  const lines = splitLines(document);
  return computeReplacements(document, NON_ASCII_SEQUENCE, (sequence, range) => {
    // In a grid one byte is one block, so a longer encoding would shift the rest of the row.
    const isGridByte = !NON_LATIN_1_CHARACTER.test(sequence) && findGrid(lines, range.start.line) !== undefined;
    return isGridByte ? sequence : encodeUtf8(sequence);
  });
}

/** Returns the UTF-8 bytes of `sequence`, one character per byte. A sequence that is already UTF-8 is unchanged. */
function encodeUtf8(sequence: string): string {
  const isEncoded = !NON_LATIN_1_CHARACTER.test(sequence) && isUtf8(Buffer.from(sequence, "latin1"));
  return isEncoded ? sequence : Buffer.from(sequence).toString("latin1");
}

function scheduleEncodingCheck(document: TextDocument): void {
  const check = Promise.resolve(encodingChecks.get(document))
    .then(() => correctEncoding(document))
    .catch((error: unknown) => console.warn(`Could not check the encoding of ${document.fileName}: ${error}`));
  encodingChecks.set(document, check);
}

/** Reopens `document` if its encoding does not match the bytes on disk. */
async function correctEncoding(document: TextDocument): Promise<void> {
  if (document.uri.scheme !== "file" || !isMapDocument(document)) {
    return;
  }
  const bytes = Buffer.from(await workspace.fs.readFile(document.uri));
  const encoding = selectEncoding(document, bytes);
  if (encoding === document.encoding || !isMapDocument(document)) {
    return;
  }
  try {
    await workspace.openTextDocument(document.uri, { encoding });
  } catch (error) {
    if (!document.isDirty) {
      throw error;
    }
  }
  if (document.encoding !== LATIN_1) {
    transcodedDocuments.delete(document);
  }
  // VS Code does not reload a document that is edited before or during the reopening.
  await redecodeText(document, bytes);
}

function selectEncoding(document: TextDocument, bytes: Buffer): string {
  if (document.encoding.startsWith(UTF_8) && !isUtf8(bytes)) {
    return LATIN_1;
  }
  // XPilot displays Latin-1, so new text in an ASCII block map is saved as Latin-1. The other formats use UTF-8.
  const prefersLatin1 = document.languageId === "xpilot" && isAscii(bytes);
  if (document.encoding === LATIN_1 && isUtf8(bytes) && !prefersLatin1) {
    return UTF_8;
  }
  return document.encoding;
}

/** Replaces each non-ASCII run that was decoded from `bytes` with the wrong encoding by its correct decoding. */
async function redecodeText(document: TextDocument, bytes: Buffer): Promise<void> {
  const latin1Runs = bytes.toString("latin1").match(NON_ASCII_RUN) ?? [];
  // Different invalid runs decode to the same U+FFFD characters, so each key has a queue in file order.
  const corrections = new Map<string, string[]>();
  const correctRuns = new Set<string>();
  for (const latin1Run of latin1Runs) {
    const runBytes = Buffer.from(latin1Run, "latin1");
    const isUtf8Run = document.encoding !== LATIN_1 && isUtf8(runBytes);
    const correctRun = isUtf8Run ? runBytes.toString() : latin1Run;
    const incorrectRun = isUtf8Run ? latin1Run : runBytes.toString();
    const queue = corrections.get(incorrectRun) ?? [];
    queue.push(correctRun);
    corrections.set(incorrectRun, queue);
    correctRuns.add(correctRun);
  }
  const edits = computeReplacements(document, NON_ASCII_RUN, (run) =>
    correctRuns.has(run) ? run : (corrections.get(run)?.shift() ?? run),
  );
  const { version } = document;
  if (edits.length > 0 && !(await applyEdits(document, edits)) && document.version !== version) {
    await redecodeText(document, bytes);
  }
}

function computeReplacements(
  document: TextDocument,
  pattern: RegExp,
  getReplacement: (text: string, range: Range) => string,
): TextEdit[] {
  const edits: TextEdit[] = [];
  for (const { 0: text, index } of document.getText().matchAll(pattern)) {
    const range = new Range(document.positionAt(index), document.positionAt(index + text.length));
    const replacement = getReplacement(text, range);
    if (replacement !== text) {
      edits.push(TextEdit.replace(range, replacement));
    }
  }
  return edits;
}
