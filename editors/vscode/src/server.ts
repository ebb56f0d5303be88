import { join } from "node:path";
import {
  commands,
  Disposable,
  EventEmitter,
  type LogOutputChannel,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { LanguageClient, type RequestParam, type RequestType, State } from "vscode-languageclient/node";
import { CLIENT_COMMANDS_FEATURE } from "./client-commands.ts";
import { MAP_SELECTOR } from "./documents.ts";

const RESTART_SETTINGS = ["maplint.path", "maplint.targets"];

/** Manages the lifecycle of the language server process. */
export class Server implements Disposable {
  private client: LanguageClient | undefined;
  private lastTransition: Promise<void> = Promise.resolve();
  private readonly syncEmitter = new EventEmitter<TextDocument>();
  private readonly subscriptions: Disposable;

  /** Fires after a document's latest version has been sent to the server, so later requests refer to that version. */
  readonly onDidSync = this.syncEmitter.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: LogOutputChannel,
  ) {
    this.subscriptions = Disposable.from(
      this.syncEmitter,
      workspace.onDidChangeConfiguration((change) => {
        if (RESTART_SETTINGS.some((setting) => change.affectsConfiguration(setting))) {
          void this.restart();
        }
      }),
    );
  }

  restart(): Promise<void> {
    this.lastTransition = this.stop().then(() => this.start());
    return this.lastTransition;
  }

  stop(): Promise<void> {
    this.lastTransition = this.lastTransition.then(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose().catch((error: unknown) => this.log.warn(`The server did not stop cleanly: ${error}`));
    });
    return this.lastTransition;
  }

  /** Resolves to `undefined` when the server is not running or the request fails. A failure is logged. */
  async sendRequest<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R | undefined> {
    await this.lastTransition;
    try {
      return this.client?.state === State.Running ? await this.client.sendRequest(type, params) : undefined;
    } catch (error) {
      this.log.warn(`${type.method} failed: ${error}`);
      return undefined;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async start(): Promise<void> {
    // `maplint.path` is in `restrictedConfigurations`, so VS Code ignores an untrusted workspace's value.
    const settings = workspace.getConfiguration("maplint");
    const bundledPath = join(this.extensionPath, "bin", process.platform === "win32" ? "maplint.exe" : "maplint");
    const command = settings.get<string>("path") || bundledPath;
    try {
      this.client = this.createClient(command, settings.get<string[]>("targets", []));
      await this.client.start();
    } catch (error) {
      void showStartupError(`maplint could not start "${command}": ${error}`);
    }
  }

  private createClient(command: string, targets: string[]): LanguageClient {
    // A relative command is resolved against `cwd`, which defaults to the workspace directory.
    const options = workspace.isTrusted ? {} : { cwd: this.extensionPath };
    const client = new LanguageClient(
      "maplint",
      { command, args: ["server"], options },
      {
        documentSelector: MAP_SELECTOR,
        outputChannel: this.log,
        initializationOptions: { targets },
        middleware: {
          didOpen: (document, next) => next(document).then(() => this.syncEmitter.fire(document)),
          didChange: (change, next) => next(change).then(() => this.syncEmitter.fire(change.document)),
        },
      },
    );
    client.registerFeature(CLIENT_COMMANDS_FEATURE);
    return client;
  }
}

async function showStartupError(message: string): Promise<void> {
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "maplint.");
  }
}
