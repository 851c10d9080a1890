// Puts refusals to each role of a build, in one Pi, and sees what the build does about each.
import type { Answer } from "@pi-thrift/simulator";
import { until } from "../until.ts";
import { GREETER_REQUEST } from "./greeter.ts";
import { buildBox, intercept, UNATTENDED } from "./harness.ts";
import { type Kind, kindOf } from "./script.ts";

export const REQUESTS = { planner: "plan", judge: "grade-plan", builder: "step" } as const;
export type Role = keyof typeof REQUESTS;

export interface Reaction {
  /** The bodies of the requests that were refused before the build waited or gave up. */
  requests: string[];
  /** Undefined if it gave up. To the precision that the user is shown. */
  waitMs: number | undefined;
}

export interface RefusedBuild extends AsyncDisposable {
  /** Refuses every request of the role. Once the builder is asked, no other role can be. The first
   * `skippedWaits` waits are passed over. */
  react(role: Role, refusal: (now: number) => Answer, skippedWaits?: number): Promise<Reaction>;
}

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
/** Long enough for a pool to forget all that it has learned. */
const FORGETTING_MS = 100 * UNIT_MS.d;

function waitIn(notice: string): number | undefined {
  const shown = /^Waiting ([\ddhms ]+) for/.exec(notice)?.[1];
  return shown
    ?.split(" ")
    .map((part) => Number.parseInt(part, 10) * UNIT_MS[part.at(-1) as keyof typeof UNIT_MS])
    .reduce((sum, ms) => sum + ms);
}

/** With `pooled`, the model is the first of a pool whose other member refuses in the same way. */
export async function refusedBuild(pooled: boolean): Promise<RefusedBuild> {
  const extensions = pooled ? ["free-pool", "build-engine"] : ["build-engine"];
  const pools = {
    auto: { enabled: true, schedule: "priority", members: ["sim-plain/a", "sim-plain/b"] },
  };
  const settings = { "free-pool.json": { pools } };
  const box = await buildBox({}, { extensions, settings, sharedClock: true });
  const { clock } = box.simulator;
  let refuse: { kind: Kind; with: Answer; requests: string[] } | undefined;
  intercept(box, (call) => {
    if (!refuse || kindOf(call) !== refuse.kind) return undefined;
    if (call.model === "a") refuse.requests.push(JSON.stringify(call.body));
    return { fault: { kind: "refuse", with: refuse.with } };
  });
  const pi = await box.rpc("--model", pooled ? "free-pool/auto" : "sim-plain/a");
  let building = false;
  return {
    async react(role, refusal, skippedWaits = 0) {
      clock.advance(FORGETTING_MS);
      const requests: string[] = [];
      const answer = refusal(clock.now());
      const headers = { ...answer.headers, date: new Date(clock.now()).toUTCString() };
      refuse = { kind: REQUESTS[role], with: { ...answer, headers }, requests };
      pi.events.length = 0;
      const start = role === "builder" ? UNATTENDED : `/build ${GREETER_REQUEST}`;
      await pi.command(building ? "/build resume" : start);
      building = role === "builder";
      let waitMs: number | undefined;
      for (let waits = 0; waits === 0 || (waitMs && waits <= skippedWaits); waits++) {
        clock.advance(waitMs ?? 0);
        const notice = await until(
          () => pi.notices().filter((text) => /^(Waiting \d|Build blocked)/.test(text))[waits],
          () => `a wait or a report, after:\n${pi.notices().join("\n")}\n${pi.stderr()}`,
        );
        waitMs = waitIn(notice);
      }
      const reaction = { requests: [...requests], waitMs };
      if (waitMs !== undefined) await pi.command("/build pause");
      if (!building) await pi.command("/build cancel");
      return reaction;
    },
    [Symbol.asyncDispose]: () => box[Symbol.asyncDispose](),
  };
}
