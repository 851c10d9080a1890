// A long job in simulated time, done three ways on the same requests and the same outages.
import { HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import {
  CUT_TO_FIT,
  type SimulatedPool,
  serviceOf,
  simulatePool,
} from "@pi-thrift/e2e/free-pool/simulated-pool";
import { seededRandom } from "@pi-thrift/simulator";

const REQUESTS = 330;
const REFUSAL_MS = 300;
/** Each service is up for an hour and then down for a quarter of one, on average. */
const MEAN_UP_MS = HOUR_MS;
const MEAN_DOWN_MS = 15 * MINUTE_MS;
const HORIZON_MS = 500 * HOUR_MS;
const FIXED_COOLDOWN_MS = MINUTE_MS;
const PROBE_EVERY_MS = 20 * MINUTE_MS;
const ORACLE_STEP_MS = 250;
const GROQ_TOKENS = 8000;
const LEAST_OUTPUT_TOKENS = 1024;

const OVH_YEARLY = {
  status: 429,
  headers: { "retry-after": String(40 * 24 * 3600) },
  body: { message: "API rate limit exceeded" },
};

export interface Job {
  members: string[];
  seed: number;
  outages: boolean;
  /** Replies take this share of their usual time. */
  replyShare?: number;
  /** OVHcloud refuses with a wait of over a month, as it has been seen to. */
  ovhYearly?: boolean;
}

export interface Tally {
  tookMs: number;
  sent: number;
  answered: number;
  /** Refused by a limit on requests or tokens, rather than by an outage. */
  limited: number;
}

type Router = (
  simulated: SimulatedPool,
  members: string[],
) => (inputTokens: number) => Promise<void>;

function outagesOf(seed: string, startMs: number): [number, number][] {
  const random = seededRandom(seed);
  const spans: [number, number][] = [];
  for (let at = startMs; at < startMs + HORIZON_MS; ) {
    const from = at - MEAN_UP_MS * Math.log(1 - random());
    at = from - MEAN_DOWN_MS * Math.log(1 - random());
    spans.push([from, at]);
  }
  return spans;
}

/** The other two are given for nothing what the pool has to learn: how to fit a request to Groq. */
function callFitted(simulated: SimulatedPool, model: string, inputTokens: number): boolean {
  const { contextWindow = 0 } = simulated.deps.lookup(model)?.model ?? {};
  const room = (serviceOf(model) === "groq" ? GROQ_TOKENS : contextWindow) - LEAST_OUTPUT_TOKENS;
  const answered =
    simulated.call(model, Math.min(inputTokens, room), LEAST_OUTPUT_TOKENS).status === 200;
  if (answered) simulated.now += simulated.latency.answerMs;
  return answered;
}

export const pool: Router = (simulated, members) => {
  simulated.deps.shaping = CUT_TO_FIT;
  return async (inputTokens) => {
    for (;;) {
      const result = await simulated.ask({ members }, inputTokens);
      if (result.kind === "answered") return;
      if (result.kind !== "outage") throw new Error(`The pool ended in "${result.kind}".`);
      // As the build engine does, ask again at the moment that the pool names.
      simulated.now = Math.max(simulated.now, result.readyAtMs ?? 0);
    }
  };
};

/** A minute's cooldown for any refusal, and a probe every 20 minutes once all are down. */
export const fixedCooldowns: Router = (simulated, members) => {
  const cooling = new Map<string, number>();
  return async (inputTokens) => {
    for (;;) {
      const model = members.find((each) => (cooling.get(each) ?? 0) <= simulated.now);
      if (!model) simulated.now += PROBE_EVERY_MS;
      else if (callFitted(simulated, model, inputTokens)) return;
      else {
        simulated.now += REFUSAL_MS;
        cooling.set(model, simulated.now + FIXED_COOLDOWN_MS);
      }
    }
  };
};

/** The bound: refusals cost it nothing, so it sends the moment that any service would accept. */
export const oracle: Router = (simulated, members) => async (inputTokens) => {
  while (!members.some((model) => callFitted(simulated, model, inputTokens))) {
    simulated.sent.length = 0;
    simulated.now += ORACLE_STEP_MS;
  }
};

/** Sends requests until `isOver`, which is given how many have been answered and the time so far. */
export async function runJob(
  { members, seed, outages, replyShare = 1, ovhYearly }: Job,
  router: Router,
  isOver = (answered: number, _tookMs: number): boolean => answered >= REQUESTS,
): Promise<Tally> {
  const random = seededRandom(seed);
  const startMs = Date.UTC(2027, 0, 4) + Math.floor(random() * 24 * HOUR_MS);
  const simulated = simulatePool(startMs);
  const down = new Map(
    members.map(serviceOf).map((name) => [name, outagesOf(`${seed} ${name}`, startMs)]),
  );
  simulated.fault = (model, now) => {
    if (ovhYearly && serviceOf(model) === "ovh") return OVH_YEARLY;
    const span = outages ? down.get(serviceOf(model))?.find(([, until]) => now < until) : undefined;
    return span && span[0] <= now
      ? simulated.services[serviceOf(model)].refusals.overload
      : undefined;
  };
  const ask = router(simulated, members);
  // A conversation grows by up to 1,500 tokens a step, and a new one starts every 20 steps or so.
  let answered = 0;
  for (let inputTokens = 3000; !isOver(answered, simulated.now - startMs); answered++) {
    simulated.latency = {
      answerMs: Math.round((2000 + random() * 10_000) * replyShare),
      refusalMs: REFUSAL_MS,
    };
    await ask(inputTokens);
    inputTokens =
      random() < 0.05 ? 3000 : Math.min(60_000, inputTokens + Math.floor(random() * 1500));
  }
  const limited = simulated.sent.filter(({ status }) => status === 429 || status === 413).length;
  return { tookMs: simulated.now - startMs, sent: simulated.sent.length, answered, limited };
}
