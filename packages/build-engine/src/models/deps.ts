// What asking a model takes.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Config } from "../config.ts";
import type { Phone } from "../phone/phone.ts";
import type { Log } from "../repo/log.ts";
import type { Display } from "../screens/display.ts";

export interface ModelDeps {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  config: Config;
  /** The user's own model. */
  selected: Model<Api> | undefined;
  signal: AbortSignal;
}

/** In a build, a request is also recorded, and an outage shown and pushed. */
export interface RoleDeps extends ModelDeps, Log {
  display: Display;
  phone: Phone;
}
