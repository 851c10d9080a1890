// The build engine: what a job costs in tokens, and how soon it goes on after an outage.
import type { Benchmark } from "../benchmark.ts";
import { compareTokens } from "../build-engine/tokens.ts";
import { afterDeadline, afterUnannounced } from "../build-engine/waits.ts";

const benchmark: Benchmark = async () => [
  await compareTokens(10),
  await compareTokens(40),
  await afterDeadline(),
  await afterUnannounced(false),
  await afterUnannounced(true),
];

export default benchmark;
