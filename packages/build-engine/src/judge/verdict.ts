// Makes one result of the judge's answers on each part of a diff. In doubt, nothing is met.
import { plainLine } from "@pi-thrift/extension-kit";
import type { Review, Verdict } from "../engine/events.ts";
import type { Finding, ResultAnswer } from "./answers.ts";
import { ALSO_SAID, forbiddenPath, forbidsChange } from "./requirements.ts";

const MAX_FINDINGS = 12;

type Requirement = Verdict["requirements"][number];

export interface Facts {
  /** Whether the finding cites something that is really there. */
  isFound(finding: Finding, requirement: string): boolean;
  changedPaths: string[];
}

/** A phase is as good as its worst part. */
export function combineReviews(parts: Review[]): Review {
  const worstFirst = parts.toSorted((a, b) => b.grade.localeCompare(a.grade));
  const findings = [...new Set(worstFirst.flatMap((part) => part.findings))];
  return { grade: worstFirst[0]?.grade ?? "F", findings: findings.slice(0, MAX_FINDINGS) };
}

function wordsOf({ quote, evidence }: Finding): string {
  return plainLine([evidence, !evidence.includes(quote) && quote].filter(Boolean).join(": "), 400);
}

/** Undefined for a clause of the request that turns out to ask for nothing more. */
function decide(text: string, found: Finding[], facts: Facts): Requirement | undefined {
  const having = (status: Finding["status"]): Finding[] =>
    found.filter((it) => it.status === status);
  const unsure = (evidence: string): Requirement => ({ text, met: false, unsure: true, evidence });
  const [[denied], [doubted], [claimed]] = [having("unmet"), having("unknown"), having("met")];
  const touched = forbiddenPath(text, facts.changedPaths);
  if (touched) return { text, met: false, evidence: `${plainLine(touched)} was changed` };
  if (denied) return { text, met: false, evidence: wordsOf(denied) || "the judge gave no reason" };
  if (doubted) return unsure(wordsOf(doubted) || "the judge cannot tell");
  if (forbidsChange(text)) return { text, met: true, evidence: "no part of the diff does so" };
  const shown = having("met").find((finding) => facts.isFound(finding, text));
  if (shown) return { text, met: true, evidence: wordsOf(shown) };
  const isBackground = having("background").length > 0;
  if (text.startsWith(ALSO_SAID))
    return claimed || isBackground ? undefined : unsure("nothing in the diff shows it");
  if (claimed) return unsure(`the judge's evidence is not in the code: ${wordsOf(claimed)}`);
  if (isBackground) return unsure("the judge did not check it");
  return { text, met: false, evidence: "nothing in the diff shows it" };
}

/** A requirement is met when some part shows it and none speaks against it. */
export function combineResults(texts: string[], parts: ResultAnswer[], facts: Facts): Verdict {
  const byNumber = Map.groupBy(
    parts.flatMap((part) => part.requirements),
    ({ number }) => number,
  );
  const requirements = texts.flatMap(
    (text, at) => decide(text, byNumber.get(at + 1) ?? [], facts) ?? [],
  );
  const reviews = parts.flatMap(({ grade, findings }) => (grade ? { grade, findings } : []));
  return { requirements, ...(reviews.length > 0 && { review: combineReviews(reviews) }) };
}

/** The numbers that an answer calls met on evidence that is not there. */
export function unproven(texts: string[], answer: ResultAnswer, facts: Facts): number[] {
  return answer.requirements
    .filter((finding) => {
      const text = texts[finding.number - 1] ?? "";
      const needsProof = !forbidsChange(text) && !text.startsWith(ALSO_SAID);
      return finding.status === "met" && needsProof && !facts.isFound(finding, text);
    })
    .map(({ number }) => number);
}
