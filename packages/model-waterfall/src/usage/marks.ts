// What refusals have shown, shared by every Pi process: a plan that is spent, or that bars Pi.
import { formatMoment } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import { lenientFile } from "./lenient-file.ts";

const Mark = v.object({
  kind: v.picklist(["spent", "barred"]),
  /** A hash that tells one login from another. */
  login: v.string(),
  /** When that login's token was due to be renewed. */
  renewAtMs: v.optional(v.number()),
  /** The id of the model that was refused. */
  model: v.string(),
  atMs: v.number(),
  untilMs: v.number(),
  /** The service gave no reset, so `untilMs` is only when it is worth another try. */
  guessed: v.optional(v.boolean()),
});
export type Mark = v.InferOutput<typeof Mark>;

/** Pi renews a token a little before it is due. */
const EARLY_RENEWAL_MS = 600_000;

export interface Marks {
  get(rung: string, login: string, now: number): Mark | undefined;
  /** With no mark, clears the rung's. */
  put(rung: string, mark: Mark | undefined): Promise<void>;
}

function isFor({ kind, login, renewAtMs = Infinity }: Mark, current: string, now: number): boolean {
  // Anthropic's login names no account, and a renewal replaces all of it. A spent plan needs no
  // such allowance, since its next reading shows it.
  return login === current || (kind === "barred" && now > renewAtMs - EARLY_RENEWAL_MS);
}

export function openMarks(path: string, onProblem: (message: string) => void): Marks {
  const file = lenientFile(path, 1, Mark, onProblem);
  // So that a file that cannot be written does not send a session round the same rungs for ever.
  const unsaved = new Map<string, Mark | undefined>();
  return {
    get(rung, login, now) {
      const mark = unsaved.has(rung) ? unsaved.get(rung) : file.get(rung);
      return mark && now < mark.untilMs && isFor(mark, login, now) ? mark : undefined;
    },
    async put(rung, mark) {
      unsaved.set(rung, mark);
      if ((await file.change(rung, () => mark)) && unsaved.get(rung) === mark) unsaved.delete(rung);
    },
  };
}

/** "Claude is spent until 17:03." */
export function spentText(
  name: string,
  { untilMs, guessed }: Pick<Mark, "untilMs" | "guessed">,
  now: number,
): string {
  const moment = formatMoment(untilMs, now);
  return guessed
    ? `${name} is spent and gave no reset time, so it is left alone until ${moment}.`
    : `${name} is spent until ${moment}.`;
}
