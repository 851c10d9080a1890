// The form of each of the judge's answers.
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import { Grade, type Review } from "../engine/events.ts";

/** How small models write an empty list. In a plan's review it would count as a gap. */
const NOTHING = /^(none|n\/a|nothing|no (gaps?|findings?|issues?|problems?))( found)?\.?$/i;
const STATUSES = ["met", "unmet", "elsewhere", "unknown", "background"] as const;
const OTHER_WORDS: Record<string, string> = {
  "not met": "unmet",
  "partly met": "unmet",
  "partially met": "unmet",
  partial: "unmet",
  "cannot tell": "unknown",
  "can't tell": "unknown",
  unsure: "unknown",
  unclear: "unknown",
  unverified: "unknown",
};

const Line = v.pipe(
  v.string(),
  v.transform((text) => plainLine(text, 400)),
);
/** One string stands for a list of one. */
const Lines = v.pipe(
  v.nullish(v.union([v.array(Line), Line]), []),
  v.transform((lines) => [lines].flat().filter((line) => line && !NOTHING.test(line))),
);
const Letter = v.pipe(
  v.string(),
  v.transform((text) => text.trim().toUpperCase().replace(/[+-]$/, "")),
  Grade,
);

export const ReviewAnswer: v.GenericSchema<unknown, Review> = v.pipe(
  v.object({ grade: Letter, findings: Lines }),
  v.check(({ grade, findings }) => grade < "D" || findings.length > 0, "a D or F needs a finding"),
);

export const RequirementsAnswer = v.object({
  requirements: v.pipe(Lines, v.nonEmpty("needs a requirement"), v.maxLength(100)),
});

const Finding = v.object({
  number: v.pipe(v.union([v.number(), v.string()]), v.transform(Number)),
  status: v.pipe(
    v.string(),
    v.transform((text) => text.trim().toLowerCase().replaceAll("_", " ")),
    v.transform((text) => OTHER_WORDS[text] ?? text),
    v.picklist(STATUSES),
  ),
  quote: v.nullish(v.string(), ""),
  evidence: v.nullish(Line, ""),
});
export type Finding = v.InferOutput<typeof Finding>;

export interface ResultAnswer {
  requirements: Finding[];
  grade?: Grade | null;
  findings: string[];
}

/** Every requirement must be answered: one that is passed over would otherwise go unnoticed. */
export function resultAnswer(count: number): v.GenericSchema<unknown, ResultAnswer> {
  const wanted = new Set(Array.from({ length: count }, (_, at) => at + 1));
  return v.pipe(
    v.object({ requirements: v.array(Finding), grade: v.nullish(Letter), findings: Lines }),
    v.check(
      ({ requirements }) =>
        wanted.symmetricDifference(new Set(requirements.map(({ number }) => number))).size === 0,
      `answer every requirement, by its number from 1 to ${count}`,
    ),
  );
}

export interface FileRequest {
  read: string[];
}

/** The answer, or else the files that the judge wants to see first. */
export function orFileRequest<Answer>(
  form: v.GenericSchema<unknown, Answer>,
): v.GenericSchema<unknown, Answer | FileRequest> {
  const Request = v.object({ read: v.pipe(Lines, v.nonEmpty()) });
  return v.lazy((input) => (v.is(Request, input) ? Request : form));
}
