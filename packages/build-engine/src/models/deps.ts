// What asking a model takes.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Config } from "../config.ts";

export interface ModelDeps {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  config: Config;
  /** The user's own model. */
  selected: Model<Api> | undefined;
  signal: AbortSignal;
  /** Whether a role may leave a plan that is spent. Undefined if no answer came. */
  askToMove?(question: string, signal: AbortSignal): Promise<boolean | undefined>;
}

/** What a role's work shows as it goes. Each `text` is plain, and may be a model's own words. */
export type RoleEvent =
  /** A request was answered. `model` is the one that wrote the reply. */
  | { type: "used"; model: string; input: number; output: number }
  /** The role has started on this model or pool, or has moved to it. */
  | { type: "model"; model: string; news?: string }
  /** A wait has begun. `long` is true once in an outage, when it is worth a push. */
  | { type: "outage"; text: string; long: boolean }
  /** The countdown, each second, and undefined when it is over. */
  | { type: "waiting"; text: string | undefined }
  | { type: "waited"; ms: number }
  | { type: "said"; text: string }
  /** A tool call has ended. `changes` is true if it succeeded and may have changed files. */
  | { type: "called"; text: string; changes: boolean }
  /** The start of that call's result. */
  | { type: "result"; text: string; failed: boolean };
