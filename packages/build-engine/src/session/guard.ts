// Spots a builder's obvious attempts on what belongs to the user. This is no sandbox.
import { posix } from "node:path";

const READ_ONLY_GIT = new Set(
  "status diff log show blame grep ls-files ls-tree cat-file rev-parse rev-list describe shortlog show-ref for-each-ref merge-base name-rev check-ignore check-attr diff-tree diff-index diff-files help version".split(
    " ",
  ),
);
/** These change only files that the build would commit anyway, unless forced. */
const EDITING_GIT = new Set(["add", "mv", "rm", "apply"]);
const LISTING_GIT =
  /^(branch|tag|remote|stash list|reflog|worktree list)( (-[arvl]+|--list|--all|--show-current))*$|^config (--get\S*|--list|-l)\b|^config [\w.]+$/;
const GIT_OPTION_WITH_VALUE = new Set(["-C", "-c", "--git-dir", "--work-tree", "--namespace"]);
/** Words after which the command proper is still to come. */
const LEAD_IN =
  /^(\w+=.*|-.*|\d+[smh]?|sudo|npx|env|command|exec|eval|time|timeout|nohup|nice|xargs|(ba|z|da)?sh|if|then|else|elif|while|until|do|!|\{)$/;
const REMOVING = new Set(["rm", "rmdir", "unlink", "shred", "rimraf"]);
/** Stands for a space inside a word. No command can hold it. */
const KEPT_SPACE = "\0";
const DELETING_FIND = /\s-delete\b|\s(-exec|xargs( -\S+)*) rm\b/;
const OVERWRITING = new Set(["truncate", "tee"]);

export interface Inspection {
  /** Why the command must not run. */
  refusal?: string;
  overwritten: string[];
  /** With all that they hold. */
  removed: string[];
}

function gitRefusal(words: string[]): string | undefined {
  let at = 0;
  while (words[at]?.startsWith("-")) at += GIT_OPTION_WITH_VALUE.has(words[at] ?? "") ? 2 : 1;
  const [verb, ...rest] = words.slice(at);
  if (!verb || READ_ONLY_GIT.has(verb) || LISTING_GIT.test([verb, ...rest].join(" ")))
    return undefined;
  if (EDITING_GIT.has(verb) && !rest.some((word) => /^(--force|-[a-zA-Z]*f[a-zA-Z]*)$/.test(word)))
    return undefined;
  return `A build does not run "git ${verb}" this way. Edit the files; they are committed for you.`;
}

/** Quotes are dropped, so that `sh -c '…'` is read too. A quoted file name stays one word. */
function unquote(command: string): string {
  return command
    .replace(/\\\n/g, " ")
    .replace(/\\ /g, KEPT_SPACE)
    .replace(
      /(-[a-z]*c\s+|eval\s+)?(?:"([^"\n]*)"|'([^'\n]*)')/g,
      (all, script, double, single) => {
        const text: string = double ?? single;
        return script || /\$\(|`|\bgit /.test(text) ? all : text.replaceAll(" ", KEPT_SPACE);
      },
    )
    .replace(/["']/g, "");
}

/** What a find command matches, as the shell's patterns, whose `*` takes no leading dot. */
function foundBy(words: string[]): string[] {
  const root = words[0]?.startsWith("-") ? "." : (words[0] ?? ".");
  const names = words.filter((_, at) => /^-i?name$/.test(words[at - 1] ?? ""));
  if (names.length === 0) return [root];
  return names
    .flatMap((name) => (name.startsWith("*") ? [name, `.${name}`, name.slice(1)] : name))
    .map((name) => `${root}/**/${name}`);
}

export function inspectCommand(command: string): Inspection {
  const redirect = /\d?>>?\s*([^\s;&|()<>]*)/g;
  const removed: string[] = [];
  const overwritten: string[] = [];
  let folder = ".";
  // A cd may have failed, or have ended with its subshell, so a path is read both ways.
  const placed = (word: string): string[] => {
    const path = word.replaceAll(KEPT_SPACE, " ");
    return folder === "." || /^[/~]/.test(path) ? [path] : [posix.join(folder, path), path];
  };
  for (const simple of unquote(command).split(/[;&|()`\n]|\s-exec\s/)) {
    overwritten.push(
      ...[...simple.matchAll(redirect)].flatMap((found) => found[1] || []).flatMap(placed),
    );
    const words = simple.replace(redirect, " ").trim().split(/\s+/);
    const start = words.findIndex((word) => !LEAD_IN.test(word));
    const [program = "", ...rest] = start < 0 ? [] : words.slice(start);
    const name = program.replace(/^.*[/\\]|\.exe$/g, "");
    const named = rest.filter((word) => !word.startsWith("-")).map(placed);
    const paths = named.flat();
    if (name === "cd") folder = paths[0] ?? "~";
    const refusal = name === "git" ? gitRefusal(rest) : undefined;
    if (refusal) return { refusal, overwritten, removed };
    if (name === "gh" && !rest.some((word) => /^(view|list|diff|status)$/.test(word))) {
      return { refusal: "A build does not touch a remote.", overwritten, removed };
    }
    const inPlace = name === "sed" && rest.some((word) => /^(-[a-zA-Z]*i|--in-place)/.test(word));
    if (OVERWRITING.has(name) || inPlace) overwritten.push(...paths);
    if (name === "cp" || name === "mv") overwritten.push(...named.slice(-1).flat());
    if (name === "mv") removed.push(...named.slice(0, -1).flat());
    if (name === "find" && DELETING_FIND.test(command))
      removed.push(...foundBy(rest).flatMap(placed));
    if (REMOVING.has(name)) removed.push(...paths);
  }
  return { overwritten, removed };
}
