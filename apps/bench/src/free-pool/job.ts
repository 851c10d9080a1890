// A long job in simulated time, done three ways on the same requests and the same outages.
import { HOUR_MS, MINUTE_MS } from "@pi-thrift/core/time";
import {
  CUT_TO_FIT,
  type Rehearsal,
  rehearse,
  serviceOf,
} from "@pi-thrift/e2e/free-pool/rehearsal";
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

export interface Job {
  members: string[];
  seed: number;
  outages: boolean;
}

export interface Tally {
  tookMs: number;
  sent: number;
  /** Refused by a limit on requests or tokens, rather than by an outage. */
  limited: number;
}

type Router = (stage: Rehearsal, members: string[]) => (inputTokens: number) => Promise<void>;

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
function callFitted(stage: Rehearsal, model: string, inputTokens: number): boolean {
  const { contextWindow = 0 } = stage.world.lookup(model)?.model ?? {};
  const room = (serviceOf(model) === "groq" ? GROQ_TOKENS : contextWindow) - LEAST_OUTPUT_TOKENS;
  const answered =
    stage.call(model, Math.min(inputTokens, room), LEAST_OUTPUT_TOKENS).status === 200;
  if (answered) stage.now += stage.latency.answerMs;
  return answered;
}

export const pool: Router = (stage, members) => {
  stage.world.shaping = CUT_TO_FIT;
  return async (inputTokens) => {
    for (;;) {
      const result = await stage.ask({ members }, inputTokens);
      if (result.kind === "answered") return;
      if (result.kind !== "outage") throw new Error(`The pool ended in "${result.kind}".`);
      // As the build engine does, ask again at the moment that the pool names.
      stage.now = Math.max(stage.now, result.readyAtMs ?? 0);
    }
  };
};

/** A minute's cooldown for any refusal, and a probe every 20 minutes once all are down. */
export const fixedCooldowns: Router = (stage, members) => {
  const cooling = new Map<string, number>();
  return async (inputTokens) => {
    for (;;) {
      const model = members.find((each) => (cooling.get(each) ?? 0) <= stage.now);
      if (!model) stage.now += PROBE_EVERY_MS;
      else if (callFitted(stage, model, inputTokens)) return;
      else {
        stage.now += REFUSAL_MS;
        cooling.set(model, stage.now + FIXED_COOLDOWN_MS);
      }
    }
  };
};

/** The bound: refusals cost it nothing, so it sends the moment that any service would accept. */
export const oracle: Router = (stage, members) => async (inputTokens) => {
  while (!members.some((model) => callFitted(stage, model, inputTokens))) {
    stage.sent.length = 0;
    stage.now += ORACLE_STEP_MS;
  }
};

export async function runJob({ members, seed, outages }: Job, router: Router): Promise<Tally> {
  const random = seededRandom(seed);
  const startMs = Date.UTC(2027, 0, 4) + Math.floor(random() * 24 * HOUR_MS);
  const stage = rehearse(startMs);
  const down = new Map(
    members.map(serviceOf).map((name) => [name, outagesOf(`${seed} ${name}`, startMs)]),
  );
  stage.fault = (model, now) => {
    const span = outages ? down.get(serviceOf(model))?.find(([, until]) => now < until) : undefined;
    return span && span[0] <= now ? stage.services[serviceOf(model)].refusals.overload : undefined;
  };
  const ask = router(stage, members);
  // A conversation grows by up to 1,500 tokens a step, and a new one starts every 20 steps or so.
  for (let done = 0, inputTokens = 3000; done < REQUESTS; done++) {
    stage.latency = {
      answerMs: Math.round(2000 + random() * 10_000),
      refusalMs: REFUSAL_MS,
    };
    await ask(inputTokens);
    inputTokens =
      random() < 0.05 ? 3000 : Math.min(60_000, inputTokens + Math.floor(random() * 1500));
  }
  const limited = stage.sent.filter(({ status }) => status === 429 || status === 413).length;
  return { tookMs: stage.now - startMs, sent: stage.sent.length, limited };
}
