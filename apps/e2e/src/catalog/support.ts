// What the catalog's tests share.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SimModel } from "@pi-thrift/simulator";
import * as v from "valibot";
import { catalogServices } from "../connections.ts";
import type { PiEvent, Rpc } from "../rpc.ts";
import { createSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";

export const CODER = "free-kilo/acme/coder:free";
export const OSS = "free-ovh/gpt-oss-120b";
export const HELLO = "Hello from the simulator.";

export function catalogBox(options: SandboxOptions = {}): Promise<Sandbox> {
  return createSandbox({ extensions: ["catalog"], ...options });
}

/** Adds to the simulator's addresses in free-catalog.json. */
export function configureCatalog(box: Sandbox, settings: object): void {
  box.configure("free-catalog.json", { services: catalogServices(box.simulator), ...settings });
}

export function kiloModel(box: Sandbox, id = "acme/coder:free"): SimModel {
  const model = box.simulator.services.kilo.models.find((each) => each.id === id);
  if (!model) throw new Error(`The simulator's Kilo has no ${id}.`);
  return model;
}

/** The paths of every request but inference. */
export function listReads({ simulator }: Sandbox): string[] {
  return simulator.requests.filter(({ method }) => method === "GET").map(({ path }) => path);
}

export function stateFileIn(box: Sandbox, file: string): string {
  return join(box.agentDir, "pi-thrift", file);
}

export function readIfThere(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

const Models = v.object({ models: v.array(v.object({ provider: v.string(), id: v.string() })) });

export async function freeModelsIn(pi: Rpc): Promise<string[]> {
  const { models } = v.parse(Models, await pi.send({ type: "get_available_models" }));
  const names = models.map(({ provider, id }) => `${provider}/${id}`);
  return names.filter((name) => name.startsWith("free-"));
}

const Ended = v.object({ message: v.object({ errorMessage: v.optional(v.string()) }) });

/** The error that a prompt ended with, if any. */
export function errorIn(events: PiEvent[]): string | undefined {
  const last = events.findLast(({ type }) => type === "message_end");
  return v.parse(Ended, last).message.errorMessage;
}

/** Writes an extension whose body is `code`, and gives the arguments that load it. */
export function extensionWith(box: Sandbox, code: string): string[] {
  const path = join(box.home, "other.ts");
  box.write(path, `export default function (pi) { ${code} }`);
  return ["-e", path];
}
