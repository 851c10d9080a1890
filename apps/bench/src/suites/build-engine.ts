// The build engine: what a job costs in requests and time, and how soon it goes on after an outage.
import type { Benchmark } from "../benchmark.ts";
import { compareCheckout } from "../build-engine/checkout.ts";
import { sevenSteps, twelveSteps } from "../build-engine/jobs.ts";
import { afterDeadline, afterUnannounced } from "../build-engine/waits.ts";

const benchmark: Benchmark = async () => [
  ...(await sevenSteps()),
  ...(await twelveSteps()),
  ...(await compareCheckout()),
  await afterDeadline(),
  await afterUnannounced(false),
  await afterUnannounced(true),
];

export default benchmark;
