// The bounds on one conversation: requests, nudges, repairs and repeats.

const MAX_NUDGES = 3;
const MAX_REPAIRS = 3;
const MAX_REPEATS = 6;

export interface StepLimits {
  replied(): void;
  called(tool: string, input: unknown): void;
  nudged(reply: string): void;
  rejected(problem: string): void;
  /** Why to stop, once there is a reason. */
  spent(): string | undefined;
}

export function createStepLimits(maxRequests: number): StepLimits {
  const seen = new Set<string>();
  let [requests, nudges, repairs, repeats] = [0, 0, 0, 0];
  let reason: string | undefined;
  return {
    replied() {
      requests++;
    },
    called(tool, input) {
      const call = JSON.stringify([tool, input]);
      repeats = seen.has(call) ? repeats + 1 : 0;
      if (repeats === 0) nudges = 0;
      seen.add(call);
      if (repeats >= MAX_REPEATS) reason ??= "keeps repeating the same calls";
    },
    nudged(reply) {
      if (++nudges > MAX_NUDGES)
        reason ??= `keeps stopping without finishing. It last said: ${reply || "nothing"}`;
    },
    rejected(problem) {
      if (++repairs > MAX_REPAIRS) reason ??= `keeps getting its report wrong: ${problem}`;
    },
    spent: () =>
      reason ??
      (requests >= maxRequests ? `has used ${requests} requests without finishing` : undefined),
  };
}
