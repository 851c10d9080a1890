// Making a checkout of a project with 30,000 ignored files, against git and cp.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openCheckouts } from "@pi-thrift/build-engine/checkouts/checkouts";
import { findRepo } from "@pi-thrift/build-engine/repo/git";
import { percentile, type Row } from "../benchmark.ts";

const [PACKAGES, FILES_EACH, ROUNDS] = [1_500, 20, 3];

async function seconds(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return (performance.now() - start) / 1000;
}

export async function compareCheckout(): Promise<Row[]> {
  const home = mkdtempSync(join(tmpdir(), "bench-checkout-"));
  const root = join(home, "app");
  const env = { PATH: process.env.PATH, HOME: home };
  const sh = (script: string): string =>
    execFileSync("sh", ["-ec", script], { cwd: root, env, encoding: "utf8" }).trim();
  try {
    for (let count = 0; count < PACKAGES; count++) {
      const folder = join(root, "node_modules", `package-${count}`);
      mkdirSync(folder, { recursive: true });
      for (let file = 0; file < FILES_EACH; file++)
        writeFileSync(join(folder, `${file}.js`), "x".repeat(4096));
    }
    const head = sh(`echo node_modules >.gitignore; git init -q; git add -A
      git -c user.name=Bench -c user.email=bench@example.com commit -qm Start; git rev-parse HEAD`);
    const repo = await findRepo(root, env);
    const times: Record<"made" | "reused" | "copied", number[]> = {
      made: [],
      reused: [],
      copied: [],
    };
    const checkouts = openCheckouts({ repo, buildId: "bench", shell: { path: "sh" }, setup: [] });
    const taken: Awaited<ReturnType<typeof checkouts.take>>[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.made.push(await seconds(async () => taken.push(await checkouts.take(head))));
      const copy = `git worktree add -q --detach ../${round}; cp -a node_modules ../${round}`;
      times.copied.push(await seconds(() => sh(copy)));
    }
    for (const checkout of taken) {
      if (readdirSync(join(checkout.root, "node_modules")).length !== PACKAGES)
        throw new Error("The checkout lacks dependencies.");
      checkouts.release(checkout);
      times.reused.push(await seconds(() => checkouts.take(head)));
    }
    await checkouts.close();
    const baseline = percentile(times.copied, 0.5);
    const row = (measure: string, ours: number): Row => ({
      measure,
      ours: `${ours.toFixed(2)} s`,
      baseline: `${baseline.toFixed(2)} s, git worktree add and cp -a`,
      ratio: baseline / ours,
    });
    return [
      row("A new checkout with 30,000 ignored files", percentile(times.made, 0.5)),
      row("The same checkout, for the next step", percentile(times.reused, 0.5)),
    ];
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
