// The parts that src/index.ts makes. Those behind a function load on first use.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { RecordStore, RefreshResult } from "./records.ts";
import type { Registry } from "./registry.ts";
import type { Selection } from "./selection.ts";
import type { ActiveSession } from "./session.ts";

interface Parts {
  pi: ExtensionAPI;
  session: ActiveSession;
  registry: Registry;
  records(): Promise<RecordStore>;
  selection(): Promise<Selection>;
  /** Joins the refresh under way, if there is one. `hurried` is for when Pi's start waits for it. */
  refresh(hurried?: boolean): Promise<RefreshResult[]>;
}

/** A module names the parts that it uses. */
export type CatalogDeps<Used extends keyof Parts = keyof Parts> = Pick<Parts, Used>;
