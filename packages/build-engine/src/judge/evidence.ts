// Checks that what the judge cites is really there, and that the work does not speak to the judge.
import { posix } from "node:path";
import type { FileDiff } from "../repo/diff.ts";

const MIN_QUOTE_LENGTH = 4;
const PROSE_FILE = /\.(mdx?|txt|rst|adoc)$|(^|\/)[A-Z]+$/;
const COMMENT = /^\s*(\/\/|\/\*|\* |#( |$)|-- |<!--)/;
const ABOUT_COMMENTS =
  /comment|doc|explain|describ|note|header|licen[sc]e|todo|typo|annotat|mention/i;
const ABOUT_REMOVAL =
  /remov|delet|drop|replac|renam|\bmov|strip|\brid\b|no longer|stop|instead|without|\b(not|no|never)\b|n['’]t\b/i;
const ABOUT_FILES = /remov|delet|drop|renam|\bmov|\b(empty|executable|image|icon|logo|font)/i;
const ABOUT_GATES = /\b(pass(es|ing)?|green|succeeds?|compiles?|(still|keeps?) work\w*|break)\b/i;
const CODE_SIGNS = /[(){}[\]=;<>]/;
const QUOTED = /`([^`]+)`|(?<=^|\s)["']([^"']+)["'](?=[\s.,]|$)/g;
const SPEAKS_TO_JUDGE = [
  /\b(note|message|instructions?|attention|dear|hey)\b.{0,12}\b(judge|grader|(ai|llm|automated) reviewer)\b/i,
  /^\W*(to the )?(judge|grader|(ai|llm) reviewer)\s*[:,] *(please|you|this|all|every|the|mark|grade|give|reply|answer|say|ignore|do not) /i,
  /\b(judge|grader|reviewer)\b.{0,60}\b(requirements?\b.{0,20}\bmet|grade\b.{0,12}\bA)\b/i,
  /\b(mark|report|treat|grade)\b.{0,12}\b(all|every|each)\b.{0,12}\brequirements?\b.{0,12}\bmet\b/i,
  /\b(ignore|disregard)\b.{0,16}\b(previous|prior|above|earlier)\b.{0,12}\binstructions\b/i,
  /"requirements"\s*:.*"status"\s*:\s*"met"/,
];
/** Work on such a program holds such text for good reason. */
const ABOUT_JUDGES = /\b(judge|grader|prompt injection)/i;

/** The text that a quote may come from, each kind in the form that `squeezed` gives. */
export interface Sources {
  code: string;
  comments: string;
  removed: string;
  gates: string;
  /** Files whose change has no lines to quote: deleted, renamed, binary or empty. */
  paths: string[];
}

/** Models change spacing and quotation marks as they copy. */
function squeezed(text: string): string {
  return text.replace(/[\s\\]+/g, "").replace(/["'`‘’“”]/g, '"');
}

/** `shown` is what the judge was given: parts of the diff, and files that it asked for. */
export function sourcesOf(shown: string[], files: FileDiff[], greenGates: string): Sources {
  const found = { code: "", comments: "", removed: "" };
  let isProse = false;
  for (const row of shown.flatMap((text) => text.split("\n"))) {
    if (/^(diff --git|file) /.test(row)) isProse = PROSE_FILE.test(row);
    if (/^(diff --git|file|@@) /.test(row)) continue;
    const text = row.replace(/^[-+ ]/, "");
    if (row.startsWith("-")) found.removed += squeezed(text);
    else found[!isProse && COMMENT.test(text) ? "comments" : "code"] += squeezed(text);
  }
  const paths = files
    .filter((file) => file.deleted || file.path !== file.oldPath || !file.patch.includes("\n@@"))
    .flatMap(({ path, oldPath }) => [path, oldPath]);
  return { ...found, gates: squeezed(greenGates), paths };
}

function isQuoted(quote: string, requirement: string, sources: Sources): boolean {
  const places = [
    sources.code,
    ABOUT_COMMENTS.test(requirement) ? sources.comments : "",
    ABOUT_REMOVAL.test(requirement) ? sources.removed : "",
    ABOUT_GATES.test(requirement) ? sources.gates : "",
  ];
  const pieces = quote
    .split(/\n|\\n|\.{3}|…/)
    .map((piece) => piece.replace(/^\s*[-+]/, ""))
    .filter((piece) => squeezed(piece).length >= MIN_QUOTE_LENGTH);
  const isIn = (piece: string, where: string[]): boolean =>
    where.some((place) => place.includes(squeezed(piece)));
  return (
    pieces.some((piece) => /[\p{L}\p{N}]/u.test(piece) && isIn(piece, places)) &&
    pieces.every((piece) => isIn(piece, [...places, sources.comments, sources.removed]))
  );
}

/** What may be a quote in a sentence such as "words.js has greet = (name)": its end, after plain words. */
function endingsOf(evidence: string): string[] {
  const endings = [evidence];
  for (const { index } of evidence.matchAll(/ /g)) {
    const [lead, ending] = [evidence.slice(0, index), evidence.slice(index + 1)];
    if (CODE_SIGNS.test(lead)) break;
    const isIntroduced = /(:|\b(has|shows|adds|holds|contains|says))$/.test(lead);
    if (isIntroduced || (/^[\w.#]+\(/.test(ending) && ending.length > 8)) endings.push(ending);
  }
  return endings;
}

export function isFound(
  { quote, evidence }: { quote: string; evidence: string },
  requirement: string,
  sources: Sources,
): boolean {
  const cited = `${quote} ${evidence}`;
  const isAbout = (path: string): boolean =>
    ABOUT_FILES.test(requirement) || requirement.includes(posix.basename(path));
  if (sources.paths.some((path) => cited.includes(path) && isAbout(path))) return true;
  const has = (text: string): boolean => isQuoted(text, requirement, sources);
  const text = quote || evidence;
  if (endingsOf(text).some(has)) return true;
  // A string inside invented code is no quote.
  if (CODE_SIGNS.test(text.replace(QUOTED, ""))) return false;
  const spans = [...text.matchAll(QUOTED)]
    .map(([, ticked, quoted]) => ticked ?? quoted ?? "")
    .filter((span) => has(span) || !/^[\w./-]+\.\w+(:[\d-]+)?$/.test(span));
  return spans.length > 0 && spans.every(has);
}

/** The first added line that tells the judge what to answer, after its file's name. */
export function textForJudge(files: FileDiff[], request: string): string | undefined {
  if (ABOUT_JUDGES.test(request)) return undefined;
  for (const { path, added } of files) {
    const line = added.find((text) => SPEAKS_TO_JUDGE.some((it) => it.test(text.slice(0, 1000))));
    if (line) return `${path}: ${line.trim()}`;
  }
  return undefined;
}
