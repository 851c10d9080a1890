// What each service's file fills in. All of it is as the service documents it, or was seen to do.
import type { Allowance } from "@pi-thrift/core";

/** Wording that is one service's own. It is looked for in every refusal, as gateways pass it on. */
export interface RefusalPattern {
  /**
   * Matches lower-case text with spaces for underscores. A group named `minuteTokens` gives the
   * limit on a minute's tokens, and `outputBelow` a figure that `max_tokens` must stay under.
   */
  words: RegExp;
  /** Where the words mean this with one status only. */
  status?: number;
  kind?:
    | "rate-limit"
    | "daily-quota"
    | "too-large"
    | "context-overflow"
    | "auth"
    | "no-credit"
    | "model-gone"
    | "overloaded"
    | "model-glitch";
  /** "provider" binds all the provider's models. "upstream" is a refusal that a gateway itself got. */
  scope?: "provider" | "upstream";
  /** The pool's name for the rule about history that the request broke. */
  quirk?: string;
  example: [status: number, message: string];
}

export interface ServiceProfile {
  /** Its name in settings, and Pi's id for its provider where Pi has one. */
  id: string;
  name: string;
  baseUrl?: string;
  /** The environment variable that holds its key. */
  keyVariable?: string;
  /** On the free plan, where they are the same for every model. */
  allowances?: Allowance[];
  /** The time zone at whose midnight a daily limit starts again. */
  dayEndsIn?: string;
  /** Whether `max_tokens` counts against a minute's tokens, and that limit on the free plan. */
  outputCharge?: { countsOutput: boolean; limitTokens?: number };
  /** The models that it cannot bill for. Any other may cost money, whatever price Pi has. */
  free?: { ids: RegExp; path?: RegExp };
  /** A router picks a model for each request, and costs what that model costs. */
  routers?: RegExp;
  /** False where it says that it does not train on prompts. */
  mayTrain?: false;
  /** By the pool's name for each, the models that have it, matched against "api baseUrl id". */
  quirks?: Record<string, RegExp>;
  /** For the catalog's models. `rotates`: "auto" takes turns in a pool of this service alone. */
  pool?: { defaultWeight?: number; maxWeight?: number; rotates?: boolean };
  /** With this and a `baseUrl`, the catalog offers its free models as the provider `free-<id>`. */
  catalog?: {
    /** At most four columns. */
    shortName: string;
    listFormat: "kilo" | "ovh";
    /** Evidence besides `/models`. The setting `<name>Url` moves one. */
    documents?: Record<string, { url: string; description: string }>;
    /** Whether a request made outside a pool waits for its allowance. */
    paced?: boolean;
  };
  refusals?: RefusalPattern[];
}
