/** The commands that the server may attach to code actions and completions, for effects that a text edit cannot have. */

import { commands, Disposable, EndOfLine, TextEdit, Uri, WorkspaceEdit, workspace } from "vscode";
import type { StaticFeature } from "vscode-languageclient/node";
import { saveAsUtf8 } from "./encoding.ts";

const SET_LINE_ENDINGS = "maplint.setLineEndings";
const SET_ENCODING = "maplint.setEncoding";

/** Lists the commands in the client capability `experimental.commands.commands`. */
export const CLIENT_COMMANDS_FEATURE: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      ...capabilities.experimental,
      commands: { commands: [SET_LINE_ENDINGS, SET_ENCODING, "editor.action.triggerParameterHints"] },
    };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

export function registerClientCommands(): Disposable {
  return Disposable.from(
    commands.registerCommand(SET_LINE_ENDINGS, setLineEndings),
    commands.registerCommand(SET_ENCODING, setEncoding),
  );
}

async function setLineEndings(uri: string, _lineEnding: "lf"): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.set(Uri.parse(uri), [TextEdit.setEndOfLine(EndOfLine.LF)]);
  await workspace.applyEdit(edit);
}

async function setEncoding(uri: string, _encoding: "utf-8"): Promise<void> {
  await saveAsUtf8(await workspace.openTextDocument(Uri.parse(uri)));
}
