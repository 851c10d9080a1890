// What the parts of a session share.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Count } from "../counting/counter.ts";
import type { SessionLedger } from "./ledger.ts";

export interface SessionDeps {
  pi: ExtensionAPI;
  budget(model: Model<Api>): number | undefined;
  budgets: Record<string, number>;
  foldModel: string | undefined;
  /** Undefined before the session starts and after it ends, when `pi` must not be used. */
  context(): ExtensionContext | undefined;
  ledger: SessionLedger;
  counter(): Promise<Count>;
}
