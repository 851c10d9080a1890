// What must hold after a soak, read from the wire and from the files that Pi left.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { modelRef } from "@pi-thrift/core";
import { PAID } from "../free-pool/priced.ts";
import { leaksIn } from "../planted-secrets.ts";
import type { Sandbox } from "../sandbox.ts";
import { TOOL_LOG } from "./model.ts";

export const BUDGET_TOKENS = 6000;

export interface Audit {
  repeatedTools: number;
  splicedReplies: number;
  overBudget: number;
  strayCredentials: number;
  leakedSecrets: number;
  charges: number;
  /** Requests that a service rejected as malformed. */
  invalidRequests: number;
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export function stateBytes(box: Sandbox): number {
  const size = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return filesIn(join(box.agentDir, "pi-thrift")).reduce((total, file) => total + size(file), 0);
}

export function toolRuns(box: Sandbox): string[] {
  return readFileSync(join(box.project, TOOL_LOG), "utf8").split("\n").filter(Boolean);
}

function isSpliced(entry: string): boolean {
  return entry.includes('"role":"assistant"') && new Set(entry.match(/\[reply \d+\]/g)).size > 1;
}

export function audit(box: Sandbox): Audit {
  const { calls, services } = box.simulator;
  const entries = filesIn(join(box.agentDir, "sessions")).flatMap((file) =>
    readFileSync(file, "utf8").split("\n"),
  );
  const strays = calls.filter(({ service, headers, rawBody }) => {
    // Two stand-ins for one company's APIs share a key.
    const own = services[service].key;
    const sent = JSON.stringify(headers) + rawBody;
    const foreign = Object.values(services).some(
      ({ key }) => key && key !== own && sent.includes(key),
    );
    return foreign || (!own && "authorization" in headers);
  });
  const runs = toolRuns(box);
  return {
    repeatedTools: runs.length - new Set(runs).size,
    splicedReplies: entries.filter(isSpliced).length,
    overBudget: calls.filter((call) => call.inputTokens > BUDGET_TOKENS || call.status === 413)
      .length,
    strayCredentials: strays.length,
    leakedSecrets: leaksIn(box),
    charges: calls.filter(({ model }) => model === modelRef(PAID).id).length,
    invalidRequests: calls.filter((call) => call.status === 400 && !call.fault).length,
  };
}
