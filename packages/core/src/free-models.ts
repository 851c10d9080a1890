// What the catalog knows of free services and their models.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

/** So many requests in a window, as a service documents it. */
export interface Allowance {
  requests: number;
  /** The tokens that those requests may have between them. */
  tokens?: number;
  windowMs: number;
  /** Whether each model has its own, or all the provider's models share one. */
  scope: "model" | "provider";
  /** Whether it comes back continuously, and not as each use leaves the window. */
  refills?: boolean;
}

export interface FreeModel {
  /** "provider/id", as registered with Pi. */
  name: string;
  /** The service's display name. */
  service: string;
  /** The service's name in settings, such as "kilo". */
  serviceId: string;
  tools: boolean;
  /** Undefined where the service does not say. */
  mayTrain: boolean | undefined;
  /** Whether it runs on this machine. */
  local: boolean;
  /** A published score, higher for a stronger model. All are one field of one download. */
  score: number | undefined;
  /** The most input that a request should have, where a limit on tokens is tighter than the window. */
  budgetTokens: number | undefined;
  /** The service's own names for the model's thinking modes. */
  thinkingModes: string[];
  allowances: Allowance[];
}

/**
 * "needs-billing": it has a key, and pi-thrift.json does not say `"none"` for it under `billing`.
 * "not-found": no list has been read, or no server answers. "off": free-catalog.json leaves it out.
 * "stopped": its key was refused, or showed a paid plan.
 */
export type ServiceState =
  "ready" | "needs-key" | "needs-billing" | "not-found" | "off" | "stopped";

export interface FreeService {
  /** Its name in settings, under `services` and `billing`. */
  id: string;
  name: string;
  /** The provider of its models in Pi. */
  provider: string;
  state: ServiceState;
  /** For any state but "ready": why, and what to do, in sentences. */
  why: string | undefined;
  local: boolean;
  /** How many of the registered models are its own and have tools. */
  models: number;
  /** An estimate for a coding session's requests. Infinite if local, undefined if none is known. */
  requestsPerDay: number | undefined;
  /** True if any of its models may. Otherwise undefined if it does not say so of all. */
  mayTrain: boolean | undefined;
  /** What the user must be told before it joins a pool. */
  terms: string | undefined;
  /** Where to get a free key. Undefined for a service that needs none. */
  keyUrl: string | undefined;
}

/** From the catalog. */
export interface FreeModels {
  /** The registered chat models: those with tools first, then by score, then as each service ranks. */
  list(): FreeModel[];
  get(name: string): FreeModel | undefined;
  /** Every service that the catalog knows, usable or not. */
  services(): Promise<FreeService[]>;
  /** Looks again at keys, `billing` and this machine's servers, and reads the lists. */
  refresh(): Promise<void>;
  /**
   * Asks for a service's key in a dialog of the catalog's, saves it with Pi's other keys, and reads
   * the service's list. False if the user gave none. Throws a `UserError` for a key that will not do.
   */
  askForKey(serviceId: string, ctx: ExtensionContext): Promise<boolean>;
}

export interface RankedModel {
  /** "provider/id". */
  name: string;
  /** In a few words, such as "score 28.9; 41 of 43 replies were good". */
  reason: string;
}

/** From the free pool. */
export interface Ranking {
  /** The catalog's models, strongest first. The catalog ranks any that are left out after these. */
  ranked(): RankedModel[] | Promise<RankedModel[]>;
}
