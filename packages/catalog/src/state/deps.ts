// The parts that src/index.ts makes. Those behind a function load on first use.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Access } from "../access/access.ts";
import type { CatalogService } from "../services.ts";
import type { RecordStore, RefreshResult } from "./records.ts";
import type { Registry } from "./registry.ts";
import type { Selection } from "./selection.ts";
import type { ActiveSession } from "./session.ts";

export type Refresh = (options?: {
  /** For when Pi's start waits for it. */
  hurried?: boolean;
  /** For when the user asks. Nothing else looks for servers on this machine. */
  findsServers?: boolean;
  only?: CatalogService;
}) => Promise<RefreshResult[]>;

interface Parts {
  pi: ExtensionAPI;
  session: ActiveSession;
  registry: Registry;
  access: Access;
  records(): Promise<RecordStore>;
  selection(): Promise<Selection>;
  refresh: Refresh;
}

/** A module names the parts that it uses. */
export type CatalogDeps<Used extends keyof Parts = keyof Parts> = Pick<Parts, Used>;
