// Drives a running Pi over its RPC protocol.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { until } from "./until.ts";

export interface PiEvent {
  type: string;
  [key: string]: unknown;
}

export interface Dialog extends PiEvent {
  method: string;
  title: string;
  message?: string;
  options?: string[];
}

export interface Rpc {
  child: ChildProcessWithoutNullStreams;
  /** Everything that Pi has written, in order. */
  events: PiEvent[];
  /** Answers dialogs: a string chooses or types, a boolean confirms, undefined cancels. */
  onDialog: (
    dialog: Dialog,
  ) => string | boolean | undefined | Promise<string | boolean | undefined>;
  /** Sends a command and gives its response's data. Throws if Pi refuses it. */
  send(command: PiEvent): Promise<unknown>;
  /** Sends a message, waits until Pi has settled, and gives the events in between. */
  prompt(message: string): Promise<PiEvent[]>;
  /** Runs a slash command to its end, and gives the notices that it showed. */
  command(line: string): Promise<string>;
  /** The text of every notice so far. */
  notices(): string[];
  stderr(): string;
  /** Ends Pi's input and gives its exit code. */
  close(): Promise<number | null>;
}

const DIALOGS = new Set<unknown>(["select", "confirm", "input", "editor"]);

function noticesIn(events: PiEvent[]): string[] {
  return events.filter((event) => event.method === "notify").map(({ message }) => String(message));
}

export function attachRpc(child: ChildProcessWithoutNullStreams): Rpc {
  const events: PiEvent[] = [];
  const waiters = new Set<(event: PiEvent) => void>();
  const closed = once(child, "close");
  let stderr = "";
  let unfinished = "";
  let sent = 0;
  const write = (line: object): boolean => child.stdin.write(`${JSON.stringify(line)}\n`);

  function next(matches: (event: PiEvent) => boolean): Promise<PiEvent> {
    return new Promise((resolve, reject) => {
      const waiter = (event: PiEvent): void => {
        if (matches(event) && waiters.delete(waiter)) resolve(event);
      };
      waiters.add(waiter);
      closed.then(() => reject(new Error(`Pi exited early.\n${stderr}`)));
    });
  }

  async function answer(dialog: Dialog): Promise<void> {
    const value = await rpc.onDialog(dialog);
    const given = typeof value === "boolean" ? { confirmed: value } : { value };
    const reply = value === undefined ? { cancelled: true } : given;
    write({ type: "extension_ui_response", id: dialog.id, ...reply });
  }

  // Writing to a Pi that a test has killed is not an error.
  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const event: PiEvent = JSON.parse(line);
      events.push(event);
      if (DIALOGS.has(event.method)) void answer(event as Dialog);
      for (const waiter of waiters) waiter(event);
    }
  });

  const rpc: Rpc = {
    child,
    events,
    onDialog: () => undefined,
    async send(command) {
      const id = `command-${sent++}`;
      write({ ...command, id });
      const response = await next((event) => event.type === "response" && event.id === id);
      if (!response.success) throw new Error(`Pi refused ${command.type}: ${response.error}`);
      return response.data;
    },
    async prompt(message) {
      const start = events.length;
      const settled = next((event) => event.type === "agent_settled");
      await Promise.all([rpc.send({ type: "prompt", message }), settled]);
      return events.slice(start);
    },
    async command(message) {
      const start = events.length;
      await rpc.send({ type: "prompt", message });
      return noticesIn(events.slice(start)).join("\n");
    },
    notices: () => noticesIn(events),
    stderr: () => stderr,
    async close() {
      child.stdin.end();
      await until(() => child.exitCode !== null || child.signalCode !== null);
      await closed;
      return child.exitCode;
    },
  };
  return rpc;
}
