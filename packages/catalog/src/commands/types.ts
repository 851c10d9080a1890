import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import type { Footer } from "../screens/footer.ts";
import type { CatalogDeps } from "../state/deps.ts";

export interface CommandDeps extends CatalogDeps {
  footer: Footer;
}

export type RunCommand = (
  args: string,
  ctx: ExtensionCommandContext,
  deps: CommandDeps,
) => Promise<void>;
