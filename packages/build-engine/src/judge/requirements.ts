// What can be told from a requirement's words, and what a list of them leaves out of the request.
import { plainLine } from "@pi-thrift/extension-kit";

/** Starts an item that the judge did not list. It may be only background. */
export const ALSO_SAID = "Also said: ";
const MAX_ADDED = 12;
const STEM_LENGTH = 4;

const CHANGE =
  "(chang|touch|modif|edit|alter|add|remov|delet|renam|mov|break|introduc|rewrit|refactor|reformat|upgrad|updat|bump|install|creat|commit)";
const FORBIDS = [
  `^(please )?(do not|don['’]t|never|avoid|without|(you )?must not) ${CHANGE}`,
  "^(must not change|(add |use |make )?no (new|other|extra|more|breaking|changes?)\\b)",
  `^(the |existing |all )?(\\S+ ){1,4}(must|should|may) ?(not|never|n['’]t) (change\\W*$|be ${CHANGE})`,
  "^(keep|leave) .*\\b(unchanged|untouched|alone|intact|the same|as (it is|they are|is))\\W*$",
  "^(\\S+ ){1,5}(stays?|remains?) (unchanged|untouched|intact|the same|as (it is|they are|is))\\W*$",
  "^(only (change|touch|modify|edit)|(change|touch|modify|edit) (only|nothing))\\b",
].map((pattern) => new RegExp(pattern, "i"));
/** A second clause may ask for something. */
const GOES_ON = /;|\. +\S|\b(but|instead)\b|, (and|then|just) /i;
const FILLER = new Set(
  "also that this with from please should must have make sure want would like need when then them they into each both some there thanks thank could will just user added later".split(
    " ",
  ),
);

/** Whether it asks only that some change is not made, so that no code can show it. */
export function forbidsChange(requirement: string): boolean {
  const text = requirement.replace(ALSO_SAID, "");
  return !GOES_ON.test(text) && FORBIDS.some((pattern) => pattern.test(text));
}

/** The changed path, if the requirement says no more than to leave that file or folder alone. */
export function forbiddenPath(requirement: string, changed: string[]): string | undefined {
  const named =
    /^(?:do not|don['’]t|never|must not change:) ?(?:change|touch|modify|edit)? `?([^\s`]+?)`?\.?$/i.exec(
      requirement.replace(ALSO_SAID, ""),
    )?.[1];
  if (!named) return undefined;
  return changed.find((path) => path === named || (named.endsWith("/") && path.startsWith(named)));
}

function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => word.length >= STEM_LENGTH && !FILLER.has(word))
    .map((word) => word.slice(0, STEM_LENGTH));
}

/** The list, and then each clause of the request whose words it mostly lacks. */
export function withOmissions(request: string, listed: string[]): string[] {
  const known = new Set(listed.flatMap(stemsOf));
  const omitted = request
    .replace(/```[\s\S]*?```/g, "")
    .split(/\n|(?<=[.!?;])\s|, (?:and )?| and /)
    .filter((clause) => {
      const stems = stemsOf(clause);
      return stems.filter((stem) => known.has(stem)).length < stems.length / 2;
    })
    .map((clause) => ALSO_SAID + plainLine(clause.replace(/^\s*([-*]|\d+[.)]) /, ""), 160));
  return [...new Set([...listed, ...omitted.slice(0, MAX_ADDED)])];
}
