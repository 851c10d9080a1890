import type { ExtensionAPI, ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import type { RefreshResult } from "../refresh/refresh.ts";
import type { Footer } from "../screens/footer.ts";
import type { RecordStore } from "../state/records.ts";
import type { Registry } from "../state/registry.ts";
import type { Selection } from "../state/selection.ts";
import type { ActiveSession } from "../state/session.ts";

export interface CommandDeps {
  pi: ExtensionAPI;
  session: ActiveSession;
  registry: Registry;
  footer: Footer;
  records(): Promise<RecordStore>;
  selection(): Promise<Selection>;
  refresh(): Promise<RefreshResult[]>;
}

export type RunCommand = (
  args: string,
  ctx: ExtensionCommandContext,
  deps: CommandDeps,
) => Promise<void>;
