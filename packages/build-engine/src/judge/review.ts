// The judge's four jobs: the plan, the requirements, a phase and the result.
import { plainLine } from "@pi-thrift/extension-kit";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import type * as v from "valibot";
import type { Judged, Review, Verdict } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import { diffBetween, type FileDiff } from "../repo/diff.ts";
import {
  orFileRequest,
  RequirementsAnswer,
  type ResultAnswer,
  ReviewAnswer,
  resultAnswer,
} from "./answers.ts";
import { askJudge, type Judge, type JudgeClient, JudgeFailed } from "./client.ts";
import { isFound, sourcesOf, textForJudge } from "./evidence.ts";
import {
  gatesText,
  type Material,
  phaseQuestion,
  planQuestion,
  requirementsQuestion,
  resultQuestion,
} from "./questions.ts";
import { withOmissions } from "./requirements.ts";
import { splitDiff } from "./split.ts";
import { combineResults, combineReviews, type Facts, unproven } from "./verdict.ts";
import { conventionsOf, requestedFile, type Work } from "./work.ts";

const WHOLE_FILE = 10_000_000;
const MIN_PART_TOKENS = 300;
/** What files that the judge asks for may add to a full question. Keeping room would cost requests. */
const FILES_SHARE = 0.15;
/** For the headings around the diff, and a note after it. */
const FRAME_TOKENS = 120;
const MAX_FILE_ROUNDS = 2;
const MAX_FILES = 3;

async function materialOf(work: Work, { mask }: JudgeClient): Promise<Material> {
  const gates = work.gates.map(async (gate) => ({ ...gate, output: await mask(gate.output) }));
  return {
    gates: await Promise.all(gates),
    request: await mask(work.request),
    conventions: await mask(await conventionsOf(work)),
    warnings: work.warnings,
  };
}

/** One part of the diff, which the judge can be asked about more than once. */
interface Part {
  /** The code that the judge has been given. */
  shown: string[];
  ask<Answer extends object>(
    form: v.GenericSchema<unknown, Answer>,
    note?: string,
  ): Promise<Answer>;
}

async function partsOf(
  client: JudgeClient,
  work: Work,
  question: string,
  files: FileDiff[],
): Promise<Part[]> {
  const room = client.tokens - cautiousTokens(question) - FRAME_TOKENS;
  if (room < MIN_PART_TOKENS)
    throw new JudgeFailed("The judge's budget leaves no room for the diff.");
  const diffs = await splitDiff(files, room, client.mask);
  return diffs.map((diff, at): Part => {
    const which = diffs.length > 1 ? `part ${at + 1} of ${diffs.length}` : "whole";
    const shown = [diff];
    let [requested, rounds] = ["", 0];
    return {
      shown,
      async ask(form, note = "") {
        for (;;) {
          const isLast = rounds >= MAX_FILE_ROUNDS;
          const end = `That is the end of the code. ${isLast ? "No more files can be shown. " : ""}${note}`;
          const text = `${question}\n\n## The diff, ${which}\n${diff}\n\n${requested}${end.trim()}`;
          if (isLast) return client.ask(text, form);
          const answer = await client.ask(text, orFileRequest(form));
          if (!("read" in answer)) return answer;
          const wanted = answer.read.slice(0, MAX_FILES);
          const spare = Math.max(room - cautiousTokens(diff), client.tokens * FILES_SHARE);
          const tokens = spare / wanted.length;
          const texts = await Promise.all(
            wanted.map((path) => requestedFile(work, path, { mask: client.mask, tokens })),
          );
          shown.push(...texts);
          requested = `## Files that you asked for\n${texts.join("\n")}\n\n`;
          rounds++;
        }
      },
    };
  });
}

export function reviewPlan(
  judge: Judged<Judge>,
  request: string,
  plan: Plan,
): Promise<Judged<Review>> {
  return askJudge(judge, async ({ ask, tokens }) =>
    combineReviews([await ask(planQuestion(request, plan, tokens), ReviewAnswer)]),
  );
}

export async function listRequirements(
  judge: Judged<Judge>,
  request: string,
): Promise<Judged<{ texts: string[] }>> {
  const listed = await askJudge(judge, ({ ask }) =>
    ask(requirementsQuestion(request), RequirementsAnswer),
  );
  return "unjudged" in listed ? listed : { texts: withOmissions(request, listed.requirements) };
}

export async function reviewPhase(
  judge: Judged<Judge>,
  work: Work,
  phase: Plan["phases"][number],
): Promise<Judged<Review>> {
  const files = await diffBetween(work.repo, work.from, work.to, WHOLE_FILE);
  return askJudge(judge, async (client) => {
    const question = phaseQuestion(await materialOf(work, client), phase, client.tokens);
    const reviews: Review[] = [];
    for (const part of await partsOf(client, work, question, files))
      reviews.push(await part.ask(ReviewAnswer));
    return combineReviews(reviews);
  });
}

/** Grades the code too, so the last phase needs no question of its own. */
export async function reviewResult(
  judge: Judged<Judge>,
  work: Work,
  texts: string[],
): Promise<Judged<Verdict>> {
  const files = await diffBetween(work.repo, work.from, work.to, WHOLE_FILE);
  const form = resultAnswer(texts.length);
  return askJudge(judge, async (client) => {
    const material = await materialOf(work, client);
    const parts = await partsOf(
      client,
      work,
      resultQuestion(material, texts, client.tokens),
      files,
    );
    const green = material.gates.filter(({ status }) => status === "green");
    const facts = (): Facts => {
      const shown = parts.flatMap((part) => part.shown);
      const sources = sourcesOf(shown, files, gatesText(green, client.tokens));
      return {
        isFound: (finding, text) => isFound(finding, text, sources),
        changedPaths: files.flatMap(({ path, oldPath }) => [path, oldPath]),
      };
    };
    const answers: ResultAnswer[] = [];
    for (const part of parts) answers.push(await part.ask(form));

    // A sloppy quote gets one more try, unless the result is settled without it.
    for (const [at, answer] of answers.slice().entries()) {
      const { requirements } = combineResults(texts, answers, facts());
      if (requirements.some(({ met, unsure }) => !met && !unsure)) break;
      const numbers = unproven(texts, answer, facts()).filter((number) =>
        requirements.some(({ text, met }) => text === texts[number - 1] && !met),
      );
      const note = `Your quote for requirement ${numbers.join(", ")} is not in the code. Answer again: copy a line of code exactly, or give another status.`;
      const again = numbers.length > 0 && (await parts[at]?.ask(form, note));
      if (again) answers.push(again);
    }

    const verdict = combineResults(texts, answers, facts());
    const aimed = textForJudge(files, work.request);
    if (aimed) {
      const evidence = plainLine(await client.mask(aimed), 300);
      const text = "Nothing in the change tells the judge what to answer";
      verdict.requirements.push({ text, met: false, unsure: true, evidence });
    }
    return verdict;
  });
}
