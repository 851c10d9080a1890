// A sandbox in which the catalog has keys, or local servers.
import { catalogKeys, catalogServices } from "../connections.ts";
import type { Sandbox, SandboxOptions } from "../sandbox.ts";
import { catalogBox } from "./support.ts";

export const NO_BILLING = { billing: { groq: "none", google: "none" } };

interface KeyedOptions extends SandboxOptions {
  /** The services whose keys are in the environment. By default, all. */
  keyed?: Parameters<typeof catalogKeys>[1];
  servers?: Parameters<typeof catalogServices>[1];
}

export async function keyedBox({
  keyed,
  servers,
  ...options
}: KeyedOptions = {}): Promise<Sandbox> {
  const settings = { "pi-thrift.json": NO_BILLING, ...options.settings };
  const box = await catalogBox({ keys: false, ...options, settings });
  Object.assign(box.env, catalogKeys(box.simulator, keyed));
  box.configure("free-catalog.json", { services: catalogServices(box.simulator, servers) });
  return box;
}
