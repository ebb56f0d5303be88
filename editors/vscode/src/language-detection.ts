/**
 * Linkers and other games also write `.map` files. The manifest associates all of them with `xpilot`, so that a map
 * has its language's encoding and whitespace settings when it is first read. This module switches the files that set
 * no map option to plain text, and switches them back when an edit adds one.
 */

import { Disposable, languages, type TextDocument, workspace } from "vscode";
import { observeDocuments } from "./documents.ts";

const MAP_OPTION = /^[ \t]*map[ \t]*(data|width|height|name|author)[ \t]*:/im;

export function registerLanguageDetection(): Disposable {
  // A language change reopens the document. Checking it only once preserves a language that the user selects.
  const checkedDocuments = new WeakSet<TextDocument>();
  const unrelatedDocuments = new WeakSet<TextDocument>();
  return Disposable.from(
    observeDocuments(async (document) => {
      if (checkedDocuments.has(document)) {
        return;
      }
      checkedDocuments.add(document);
      if (document.languageId === "xpilot" && isUnrelatedFile(document)) {
        unrelatedDocuments.add(document);
        await languages.setTextDocumentLanguage(document, "plaintext");
      }
    }),
    workspace.onDidChangeTextDocument(async ({ document }) => {
      if (unrelatedDocuments.has(document) && document.languageId === "plaintext" && hasMapOption(document)) {
        unrelatedDocuments.delete(document);
        await languages.setTextDocumentLanguage(document, "xpilot");
      }
    }),
  );
}

function isUnrelatedFile(document: TextDocument): boolean {
  if (!document.fileName.toLowerCase().endsWith(".map")) {
    return false;
  }
  return /\S/.test(document.getText()) && !hasMapOption(document);
}

function hasMapOption(document: TextDocument): boolean {
  return MAP_OPTION.test(document.getText());
}
