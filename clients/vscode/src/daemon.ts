// The connection to the daemon. It needs nothing from VS Code, so any Node program can copy it.

import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  CancellationToken,
  createMessageConnection,
  type MessageConnection,
  ProgressType,
} from "vscode-jsonrpc/node";
import type { Params, Progress, Results } from "./protocol";

const PROGRESS = new ProgressType<Progress>();

interface Session {
  child: ChildProcess;
  connection: MessageConnection;
  /** Set once the process has ended. */
  death?: Error;
}

export interface JobOptions {
  /** A cancelled job still resolves, with the status "cancelled". */
  cancellation?: CancellationToken;
  onProgress?: (progress: Progress) => void;
}

/** Starts the daemon on first use, and again after it has died. */
export class Daemon {
  private session?: Promise<Session>;

  /** `configuredPath` is read at each start, so a corrected setting needs no reload. */
  constructor(private readonly configuredPath: () => string | undefined = () => undefined) {}

  async request<Method extends keyof Results>(
    method: Method,
    params: Params,
    { cancellation = CancellationToken.None, onProgress }: JobOptions = {},
  ): Promise<Results[Method]> {
    const session = await (this.session ??= this.start());
    const workDoneToken = randomUUID();
    const listener = onProgress && session.connection.onProgress(PROGRESS, workDoneToken, onProgress);
    try {
      const job = listener ? { ...params, workDoneToken } : params;
      return await session.connection.sendRequest(method, job, cancellation);
    } catch (error) {
      throw session.death ?? error;
    } finally {
      listener?.dispose();
    }
  }

  /** The daemon's process id, if it is running. */
  async pid(): Promise<number | undefined> {
    return (await this.session)?.child.pid;
  }

  /** Ends the daemon and its jobs. */
  dispose(): void {
    this.session?.then(
      ({ child }) => child.kill(),
      () => undefined, // It never started.
    );
  }

  private async start(): Promise<Session> {
    const binary = this.configuredPath() || process.env.PUZZLED_BIN || "puzzled";
    const child = spawn(binary, { windowsHide: true });
    try {
      await once(child, "spawn");
    } catch (cause) {
      this.session = undefined;
      throw new Error(`Cannot run "${binary}". Put puzzled on PATH, or set puzzled.path or PUZZLED_BIN.`, { cause });
    }

    const session: Session = { child, connection: createMessageConnection(child.stdout, child.stdin) };
    let lastLog = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (lastLog = (lastLog + text).slice(-500)));
    child.on("close", (code, signal) => {
      const how = signal ?? `exit code ${String(code)}`;
      session.death = new Error(`The daemon died (${how}). The next command starts a new one. ${lastLog}`.trim());
      this.session = undefined;
      session.connection.dispose(); // Rejects the requests in flight.
    });
    session.connection.listen();
    return session;
  }
}
