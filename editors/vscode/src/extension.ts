import { commands, type ExtensionContext, window } from "vscode";
import { BlockStatus } from "./block-status.ts";
import { registerClientCommands } from "./client-commands.ts";
import { registerEncodingHandlers } from "./encoding.ts";
import { registerLanguageDetection } from "./language-detection.ts";
import { OvertypeController } from "./overtype/controller.ts";
import { Preview } from "./preview.ts";
import { Server } from "./server.ts";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("maplint", { log: true });
  server = new Server(context.extensionPath, log);
  const preview = new Preview(server);
  context.subscriptions.push(
    log,
    server,
    preview,
    new BlockStatus(server),
    new OvertypeController(),
    registerEncodingHandlers(),
    registerLanguageDetection(),
    registerClientCommands(),
    commands.registerCommand("maplint.preview", () => preview.openPanel()),
    commands.registerCommand("maplint.restart", () => server?.restart()),
    commands.registerCommand("maplint.showLog", () => log.show()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
