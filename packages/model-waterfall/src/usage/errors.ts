// Why a rung has no reading. Any other UserError makes it "unknown", with that message.
import { UserError } from "@pi-thrift/core";

/** The rung cannot be used as things are set up, whatever its quota. */
export class Disabled extends UserError {}

/** The user does not have this plan, so it is not worth a word at startup. */
export class NoPlan extends Disabled {}

/** The usage endpoint answered 429, which says nothing about the model's quota. */
export class Throttled extends Error {
  readonly retryAfterMs: number;

  constructor(retryAfterMs: number) {
    super("HTTP 429");
    this.retryAfterMs = retryAfterMs;
  }
}
