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

/** What only an account with billing is ever told. */
export interface PaidSigns {
  /** In a refusal. */
  words?: RegExp;
  /** By a response's header, a figure that no free plan's is above. */
  above?: Record<string, number>;
}

interface CatalogProfile {
  /** At most four columns. */
  shortName: string;
  listFormat:
    | "kilo"
    | "ovh"
    | "openrouter"
    | "requesty"
    | "nvidia"
    | "zai"
    | "google"
    | "groq"
    | "llama.cpp"
    | "ollama"
    | "lmstudio";
  /** For a service that does not speak OpenAI's APIs. */
  api?: "google-generative-ai";
  /** The evidence at its own address, by the names that its reader knows. By default, `/models`. */
  paths?: Record<string, string>;
  /** Evidence at other addresses. The setting `<name>Url` moves one. */
  documents?: Record<string, { url: string; description: string }>;
  /** The field of its rows that holds others' scores, which have no licence to be published again. */
  scoreField?: string;
  /** Whether a request made outside a pool waits for its allowance. */
  paced?: boolean;
  /** For a service that needs a key. */
  key?: {
    /** Where a free one is given out. */
    url: string;
    /** Where it goes, if not in `authorization` as a bearer token. */
    header?: string;
    /** Whether its list is read without one. */
    publicList?: boolean;
    /** Where it reports the free requests that the key has used today. */
    usagePath?: string;
  };
  /** For a service that is free only while the account has no billing, which the user must say. */
  paidSigns?: PaidSigns;
  /** Put in every request, after other extensions have had their turn. */
  fields?: Record<string, unknown>;
  /** What the user must be told before anything is sent. */
  terms?: string;
  /** Stands in for a daily limit that is reported but not documented. It holds nothing back. */
  reportedPerDay?: number;
  /** For a program that the user runs. Its `baseUrl` ends in `/v1`, and `paths` start above that. */
  server?: {
    /** Whether it drops part of a request that is too long, and answers as if it had not. */
    truncates?: boolean;
    /** A POST there loads a model, which is the only way to learn its window. */
    loadPath?: string;
  };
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
  /** The models on the free plan, where each family has allowances of its own. */
  freePlan?: { ids: RegExp; allowances: Allowance[] }[];
  /** The time zone at whose midnight a daily limit starts again. */
  dayEndsIn?: string;
  /** Whether `max_tokens` counts against a minute's tokens, and that limit on the free plan. */
  outputCharge?: { countsOutput: boolean; limitTokens?: number };
  /** The models that it cannot bill for. Any other may cost money, whatever price Pi has. */
  free?: { ids: RegExp; path?: RegExp };
  /** A router picks a model for each request, and costs what that model costs. */
  routers?: RegExp;
  /** Whether it may train on the prompts of its free plan. Unset where it does not say. */
  mayTrain?: boolean;
  /** By the pool's name for each, the models that have it, matched against "api baseUrl id". */
  quirks?: Record<string, RegExp>;
  /** For the catalog's models. `rotates`: "auto" takes turns in a pool of this service alone. */
  pool?: { defaultWeight?: number; maxWeight?: number; rotates?: boolean };
  /** With this and a `baseUrl`, the catalog offers its free models as the provider `free-<id>`. */
  catalog?: CatalogProfile;
  refusals?: RefusalPattern[];
}
