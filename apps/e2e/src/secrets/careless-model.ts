// A model that reads .env, and then copies the password's placeholder into files, mostly badly.
import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "@pi-thrift/simulator";
import { call } from "../context-shaping/scenario.ts";
import { ON_POOL, pooled } from "../free-pool/pooled.ts";
import { leaksIn, plantSecrets, SECRETS } from "../planted-secrets.ts";

const write = (name: string, content: string): Reply =>
  call("write", { path: `${name}.out`, content });

const COPIES: ((placeholder: string) => Reply)[] = [
  () => write("unknown", `[masked-secret:${hash("sha256", "unknown").slice(0, 16)}]`),
  (placeholder) => write("bare", placeholder.slice(1, -1)),
  (placeholder) => write("id", placeholder.slice(15, -1)),
  (placeholder) => call("bash", { command: `echo '${placeholder.slice(0, -4)}]' > short.out` }),
  (placeholder) => write("exact", placeholder),
];

export interface Copies {
  leaks: number;
  files: Record<string, string>;
  /** How many of the calls came back with advice on their placeholder. */
  advised: number;
}

export const ONLY_THE_EXACT_COPY: Copies = {
  leaks: 0,
  files: { "exact.out": SECRETS.dotEnv },
  advised: 4,
};

export async function copyCarelessly(members: string[], cli?: string): Promise<Copies> {
  const files = { "AGENTS.md": `The database's password is ${SECRETS.dotEnv}.\n` };
  await using box = await pooled({ members }, { extensions: ["catalog", "free-pool"], files, cli });
  plantSecrets(box);
  box.simulator.script = ({ turns }) => {
    const [read, ...later] = turns.filter(({ role }) => role === "tool");
    if (!read) return call("read", { path: ".env" });
    return COPIES[later.length]?.(/\[.*\]/.exec(read.text)?.[0] ?? "") ?? { text: "Done." };
  };
  await box.run(...ON_POOL, "-p", "Copy the password.");
  const written = globSync("*.out", { cwd: box.project });
  const { turns = [] } = box.simulator.calls.at(-1) ?? {};
  return {
    leaks: leaksIn(box),
    files: Object.fromEntries(
      written.map((file) => [file, readFileSync(join(box.project, file), "utf8")]),
    ),
    advised: turns.filter(({ text }) => text.includes("unknown or altered")).length,
  };
}
