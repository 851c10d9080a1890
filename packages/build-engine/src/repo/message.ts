// Words a commit as the repository words its own.
import { plainLine, plainText } from "@pi-thrift/extension-kit";
import { git, gitList, type Where } from "./git.ts";
import { entriesAt, type TreeEntry } from "./tree.ts";

const SUBJECT_LENGTH = 72;
const SHORT_SUBJECT_LENGTH = 50;
const CONVENTIONAL =
  /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\(([^)]+)\))?!?: /;
const TYPES: [type: string, title: RegExp][] = [
  ["fix", /^(?:fix|repair|correct|prevent|stop|mend)\b/i],
  ["test", /^(?:test|cover)\b|^(?:add|write|update)\b.{0,20}\btests?\b/i],
  ["docs", /^document\b|\b(?:readme|docs|documentation|changelog)\b/i],
  ["refactor", /^(?:refactor|rename|move|extract|split|simplify|remove)\b/i],
  ["chore", /^(?:bump|upgrade|keep|configure)\b/i],
];

export interface Convention {
  /** `type: subject`, as commitlint wants it. */
  conventional: boolean;
  lowerCase: boolean;
  /** The latest that the history has, for a hook that insists on one. */
  scope?: string;
  signOff?: string;
}

export interface Wording {
  title: string;
  body?: string;
  /** Tried first, as it is. */
  subject?: string;
}

async function usesCommitlint(where: Where, entries: TreeEntry[]): Promise<boolean> {
  if (entries.some(({ path }) => /^\.?commitlint/.test(path))) return true;
  const manifest = entries.find(({ path }) => path === "package.json");
  return manifest
    ? (await git(where, ["cat-file", "blob", manifest.id])).includes("commitlint")
    : false;
}

export async function conventionAt(where: Where, commit: string): Promise<Convention> {
  const [messages, entries] = await Promise.all([
    gitList(where, [
      "log",
      "-30",
      "-z",
      "--no-merges",
      "--no-show-signature",
      "--format=%B",
      commit,
      "--",
    ]),
    entriesAt(where, commit),
  ]);
  // The first commit is often a tool's, and follows no convention.
  const own = messages.filter((message) => !/^init(?:ial commit)?\s*$/i.test(message));
  const mostly = (pattern: RegExp): boolean =>
    own.filter((message) => pattern.test(message)).length > own.length / 2;
  const conventional = mostly(CONVENTIONAL) || (await usesCommitlint(where, entries));
  const signer = mostly(/^Signed-off-by: /m)
    ? await git(where, ["var", "GIT_COMMITTER_IDENT"])
    : undefined;
  return {
    conventional,
    lowerCase: conventional
      ? !mostly(/^\w+(?:\(.+\))?!?: [A-Z][a-z]/)
      : own.length >= 3 && mostly(/^[a-z]/),
    scope: own.map((message) => CONVENTIONAL.exec(message)?.[1]).find(Boolean),
    signOff: signer?.replace(/>[^>]*$/, ">"),
  };
}

function wrap(text: string): string {
  return text
    .replace(/(.{1,72})(?: +|$)|(.{72})/gmu, (_, words, long) => `${words ?? long}\n`)
    .replace(/\n\n/g, "\n");
}

function shorten(subject: string, length: number): string {
  if (subject.length <= length) return subject;
  return subject
    .slice(0, length + 1)
    .replace(/\W+\S*$|.$/u, "")
    .toWellFormed();
}

/** The likeliest first. The others are for a commit-msg hook that the history says nothing about. */
export function messagesFor(
  { title, body = "", subject }: Wording,
  convention: Convention,
): string[] {
  const plain = plainLine(title).replace(/\.+$/, "") || "Build step";
  const bare = plain.replace(CONVENTIONAL, "");
  const lower = bare.replace(/^\p{Lu}+/u, (start) => start.toLowerCase());
  const type =
    /^\w+/.exec(CONVENTIONAL.exec(plain)?.[0] ?? "")?.[0] ??
    TYPES.find(([, pattern]) => pattern.test(bare))?.[0] ??
    "feat";
  const worded = convention.lowerCase ? lower : bare;
  const subjects = [
    convention.conventional ? `${type}: ${worded}` : convention.lowerCase ? lower : plain,
    `${type}: ${lower}`,
    `${type}(${convention.scope ?? "build"}): ${lower}`,
    `chore: ${lower}`,
  ];
  const signOff = convention.signOff && `Signed-off-by: ${convention.signOff}`;
  const message = (...parts: string[]): string =>
    `${[...parts, signOff].filter(Boolean).join("\n\n")}\n`;
  const notes = wrap(plainText(body).trim()).trim();
  return [
    ...new Set([
      ...(subject ? [message(plainLine(subject))] : []),
      ...subjects.map((each) => message(shorten(each, SUBJECT_LENGTH), notes)),
      ...subjects.slice(0, 2).map((each) => message(shorten(each, SHORT_SUBJECT_LENGTH))),
    ]),
  ];
}
