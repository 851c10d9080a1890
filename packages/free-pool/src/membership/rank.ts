// Puts free models in order of strength: by their published score, and by how they have done here.
import type { FreeModel, RankedModel } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { repliesIn, type TrackRecord } from "../state/track-records.ts";

/** A model with no score gets this many replies near the top before it is judged. */
const TRIAL_REPLIES = 10;
/** Each rate starts as if from this many typical cases, so that one mishap decides nothing. */
const PRIOR_CASES = 8;
const TYPICAL = { replies: 0.9, edits: 0.85, steps: 0.7 };
/** A mended reply cost no request, but such a model also sends some that cannot be mended. */
const MENDED_WORTH = 0.8;
/** Below this a model loses rank, by at most `MOST_SLOWNESS`. */
const AMPLE_TOKENS_A_SECOND = 30;
const MOST_SLOWNESS = 0.5;

/** 1 for a typical rate of success. */
function against(typical: number, successes: number, cases: number): number {
  return (successes + typical * PRIOR_CASES) / (cases + PRIOR_CASES) / typical;
}

function tokensASecond({ outputTokens, durationMs }: TrackRecord): number | undefined {
  // The time of a few short replies is all spent before their first word.
  return outputTokens >= 500 && durationMs > 0 ? (outputTokens * 1000) / durationMs : undefined;
}

function performanceOf(record: TrackRecord | undefined): number {
  if (!record) return 1;
  const { good, mended, edits, failedEdits, passedSteps, failedSteps } = record;
  const speed = Math.min(
    1,
    (tokensASecond(record) ?? Number.POSITIVE_INFINITY) / AMPLE_TOKENS_A_SECOND,
  );
  return (
    against(TYPICAL.replies, good + mended * MENDED_WORTH, repliesIn(record)) ** 2 *
    against(TYPICAL.edits, edits - failedEdits, edits) *
    against(TYPICAL.steps, passedSteps, passedSteps + failedSteps) *
    (1 - MOST_SLOWNESS * (1 - speed))
  );
}

/** Empty for a model that has never been used. */
export function describeTrackRecord(record: TrackRecord | undefined): string {
  if (!record) return "";
  const { good, mended, lost, edits, failedEdits, passedSteps, failedSteps } = record;
  const [speed, steps] = [tokensASecond(record), passedSteps + failedSteps];
  const parts = [
    plural(good, "good reply", "good replies"),
    mended > 0 && `${mended} mended`,
    lost > 0 && `${lost} lost`,
    failedEdits > 0 && `${failedEdits} of ${plural(edits, "edit")} failed`,
    steps > 0 && `${passedSteps} of ${plural(steps, "step")} passed`,
    speed && `${plural(Math.round(speed), "token")} a second`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Strongest first, and local models last. Equals keep the order that they are given in. */
export function rank(models: FreeModel[], records: Record<string, TrackRecord>): RankedModel[] {
  const scores = models
    .flatMap(({ score, local }) => (local ? [] : (score ?? [])))
    .sort((a, b) => a - b);
  const median = scores[(scores.length - 1) >> 1] ?? 1;
  const isUntried = ({ name, score, local }: FreeModel): boolean => {
    const record = records[name];
    return !local && score === undefined && (!record || repliesIn(record) < TRIAL_REPLIES);
  };
  const ranked = models
    .map((model) => ({
      model,
      worth: (model.score ?? median) * performanceOf(records[model.name]),
    }))
    .sort((a, b) => Number(a.model.local) - Number(b.model.local) || b.worth - a.worth)
    .map(({ model }) => model);
  // One at a time, and after the best, so that trials never crowd out the models known to be good.
  const trial = ranked.find(isUntried);
  if (trial && ranked.indexOf(trial) > 1)
    ranked.splice(1, 0, ...ranked.splice(ranked.indexOf(trial), 1));
  return ranked.map((model) => {
    const { name, score, local } = model;
    const scored = score === undefined ? "no published score" : `score ${score}`;
    const basis = local
      ? "local, so the last resort"
      : model === trial
        ? `${scored}, on trial`
        : scored;
    return { name, reason: [basis, describeTrackRecord(records[name])].filter(Boolean).join("; ") };
  });
}
