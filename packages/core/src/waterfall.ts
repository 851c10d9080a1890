// What the waterfall tells a build: which plan to use, and what to do when one is spent.
import type { Api, Model } from "@mariozechner/pi-ai";

/** In `roles`, in place of a model's name. */
export const WATERFALL_ROLE = "waterfall";

export type Route =
  /** `news` is a sentence for the user, when this is a move. */
  | { kind: "send"; model: Model<Api>; news?: string }
  /** Ask again at `untilMs`. `offer` may be used at once, but only if the user says yes. */
  | { kind: "wait"; untilMs: number; why: string; offer?: Offer }
  /** No wait will help. */
  | { kind: "none"; why: string; offer?: Offer };

export interface Offer {
  model: Model<Api>;
  question: string;
}

/** A request that is over, as far as it was seen. `body` is set if it failed. */
export interface PlanResponse {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
  sentAtMs?: number;
}

/** A role's unattended work. */
export interface Work {
  /** The model that it used last. */
  on?: Model<Api>;
  /** The model that it would have with no waterfall. Undefined for `WATERFALL_ROLE`. */
  named?: Model<Api>;
  /** The user named that model for this work, so only their yes moves it. */
  stays?: boolean;
}

/** From the waterfall. */
export interface Waterfall {
  /** Where the work goes next. A model that is on no plan is its own route. */
  route(work: Work): Promise<Route>;
  /** Learns from a response. True if the plan is spent or refuses Pi, so that a retry is no use. */
  note(model: Model<Api>, response: PlanResponse): Promise<boolean>;
}
