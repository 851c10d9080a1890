// Drives a program's real screen, in a tmux server of its own.
import { x } from "tinyexec";
import { until } from "./until.ts";

export interface Terminal {
  /** What is on the screen; with `styled`, its colours too. */
  screen(styled?: boolean): Promise<string>;
  /** Waits for the text to be on the screen, and gives the screen. */
  waitFor(text: string | RegExp): Promise<string>;
  type(text: string): Promise<void>;
  /** Keys by tmux's names: "Enter", "Escape", "Down", "NPage", "C-c". */
  press(...keys: string[]): Promise<void>;
  /** Types a line and presses Enter. */
  submit(line: string): Promise<void>;
  close(): Promise<void>;
}

export interface TerminalOptions {
  socket: string;
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  columns: number;
  rows: number;
}

export async function openTerminal(options: TerminalOptions): Promise<Terminal> {
  const { socket, command, cwd, env, columns, rows } = options;
  async function tmux(...args: string[]): Promise<string> {
    return (await x("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args])).stdout;
  }
  const variables = Object.entries({ ...env, TERM: "tmux-256color" }).map((pair) => pair.join("="));
  await tmux(
    ...["set", "-s", "extended-keys", "on", ";", "set", "-g", "remain-on-exit", "on", ";"],
    ...["new-session", "-d", "-x", String(columns), "-y", String(rows), "-c", cwd],
    ...["env", "-i", ...variables, ...command],
  );
  const terminal: Terminal = {
    screen: (styled) => tmux("capture-pane", "-p", ...(styled ? ["-e", "-N"] : [])),
    waitFor(text) {
      let screen = "";
      return until(
        async () => {
          screen = await terminal.screen();
          return (typeof text === "string" ? screen.includes(text) : text.test(screen)) && screen;
        },
        () => `${text} on this screen:\n${screen}`,
      );
    },
    async type(text) {
      await tmux("send-keys", "-l", "--", text);
    },
    async press(...keys) {
      for (const key of keys) await tmux("send-keys", key);
    },
    async submit(line) {
      await terminal.type(line);
      await terminal.press("Enter");
    },
    async close() {
      await tmux("kill-server");
    },
  };
  return terminal;
}
