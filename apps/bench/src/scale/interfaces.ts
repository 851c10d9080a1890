// Times each action through the terminal UI, RPC and print mode, in a Pi that resumed a long conversation.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "@pi-thrift/e2e";

interface Action {
  /** What the user types. */
  line: string;
  /** What the terminal shows when it is done. */
  shows: RegExp;
  /** What the table calls it, if not the line. */
  name?: string;
}

interface Visit {
  model: string;
  actions: Action[];
}

const message = (name: string, line: string): Action => ({
  name,
  line,
  shows: new RegExp(`${line}\\n.*Hello from the simulator`, "s"),
});

const VISITS: Visit[] = [
  {
    model: "free-pool/auto",
    actions: [
      message("First message, pooled", "One more thing"),
      message("Next message, pooled", "And another"),
      { line: "/free-pool", shows: /review, then save/ },
      { line: "/free-pool status", shows: /requests an hour/ },
      { line: "/free-pool preview", shows: /1 request/ },
      { line: "/free-ovh-pool", shows: /Pool ovh/ },
      { line: "/waterfall", shows: /Threshold: 95%/ },
      { line: "/shaping", shows: /Latest request to/ },
      { line: "/build status", shows: /\d+\/\d+ Many parts/ },
      { line: "/build report", shows: /build merge/ },
    ],
  },
  {
    model: "free-kilo/lab0/model-0:free",
    actions: [
      message("First message, no pool", "One more thing"),
      message("Next message, no pool", "And another"),
      { line: "/free-catalog", shows: /Type to search/ },
      { line: "/free-refresh", shows: /OVHcloud: 2 free chat models/ },
      { line: "/free-thinking", shows: /\bdefault\b.*\blow\b.*\bhigh\b/s },
      { line: "/free-footer", shows: /Free model counts/ },
      { line: "/free-export ../export.json", name: "/free-export", shows: /Wrote [\d,]+ models/ },
    ],
  },
];

export type Figures = Record<string, number>;
type Driver = (box: Sandbox, visit: Visit, args: string[]) => Promise<Figures>;

async function timeEach(
  { actions }: Visit,
  act: (action: Action) => Promise<unknown>,
  between: () => Promise<unknown> = async () => {},
): Promise<Figures> {
  const figures: Figures = {};
  for (const action of actions) {
    const start = performance.now();
    await act(action);
    figures[action.name ?? action.line] = performance.now() - start;
    await between();
  }
  return figures;
}

// Lets the catalog's background refresh finish, so that the first action is not charged for it.
const SETTLE_MS = 1500;

export const MEMORY = "Memory after all of them";

const DRIVERS: Record<string, Driver> = {
  async terminal(box, visit, args) {
    const screen = await box.terminal(args, { rows: 50 });
    await screen.waitFor("Kilo");
    await sleep(SETTLE_MS);
    const figures = await timeEach(
      visit,
      ({ line, shows }) => screen.submit(line).then(() => screen.waitFor(shows)),
      // A key straight after Escape would be read as Alt with that key.
      () =>
        sleep(200)
          .then(() => screen.press("Escape"))
          .then(() => sleep(600)),
    );
    await screen.close();
    return figures;
  },
  async RPC(box, visit, args) {
    const pi = await box.rpc(...args);
    await sleep(SETTLE_MS);
    const figures = await timeEach(visit, ({ line }) =>
      line.startsWith("/") ? pi.command(line) : pi.prompt(line),
    );
    const failure = pi.events.find((event) => event.notifyType === "error");
    if (failure) throw new Error(String(failure.message));
    const { rss } = JSON.parse(await pi.command("/probe-memory"));
    await pi.close();
    return { ...figures, [MEMORY]: rss / 2 ** 20 };
  },
  print: (box, visit, args) =>
    timeEach(visit, async ({ line }) => {
      const { exitCode, stderr } = await box.run(...args, "-p", line);
      if (exitCode !== 0) throw new Error(`${line}: ${stderr}`);
    }),
};

export const INTERFACES = Object.keys(DRIVERS);

export async function timeVisits(box: Sandbox, through: string, session: string): Promise<Figures> {
  const figures: Figures = {};
  const file = join(box.home, "session.jsonl");
  for (const visit of VISITS) {
    box.write(file, session);
    rmSync(join(box.home, "export.json"), { force: true });
    Object.assign(
      figures,
      await DRIVERS[through]?.(box, visit, ["--model", visit.model, "--session", file]),
    );
  }
  return figures;
}
