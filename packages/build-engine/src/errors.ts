// The ways in which a build stops short.
import { UserError } from "@pi-thrift/core";

/** A stop that the user chose, so they need no push about it. */
export class Paused extends UserError {
  constructor(message = "Paused.") {
    super(message);
  }
}

export class Cancelled extends Paused {}

/** The model is getting nowhere, and a person may know why. */
export class Stuck extends UserError {}
