// Finds changes that could turn a gate green without making the code right.
import { plainLine } from "@pi-thrift/extension-kit";
import type { Changes } from "../engine/events.ts";
import type { FileDiff } from "../repo/diff.ts";

const MAX_WARNINGS = 40;
export const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)test([_-][^/]*)?\.\w+$|[a-z]Tests?\.\w+$/;
const SKIP =
  /\b(it|test|describe|suite|context)(\.\w+)?\.(skip|skipIf|only|todo|fails|failing)\b|\b[xf](it|describe)\(|\bxtest\(|\b(skip|todo): *(true|["'`])|\b(pytest|mark|unittest|t|this)\.([sS]kip|xfail)|\.skipTest\(|#\[ignore|@(Disabled|Ignore)\b/;
const TEST_OR_ASSERTION =
  /\b(it|test)(\.\w+)*\(|\bdef test_|\bfunc Test|#\[(\w+::)?test\b|@Test\b|\bassert|\bexpect\(/;
const COMMENT = /^\s*(\/\/|\/\*|#(?!\[))/;
const RUNNER_CONFIG =
  /(^|\/)(GNUmakefile|[Mm]akefile|[Jj]ustfile|Rakefile|conftest\.py|pytest\.ini|tox\.ini|noxfile\.py|setup\.cfg|pyproject\.toml|\.?ruff\.toml|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|phpunit\.xml|biome\.jsonc?|turbo\.json|tsconfig[\w.-]*\.json|(vitest|vite|jest|eslint|playwright|karma|ava)\.conf(ig)?\.\w+|\.(eslintrc|eslintignore|mocharc|npmrc|rspec|golangci|gitattributes)(\.\w+)?|\.husky\/[\w-]+)$/;
const MANIFEST = /(^|\/)package\.json$/;
/** A line of package.json that names a dependency, or describes the package. */
const HARMLESS =
  /^\s*("[^"]+": *"([~^<>=]*\d[^" ]*|\*|latest|(workspace|npm|file|catalog):[^"]*)"|"(name|description|license|\w*[dD]ependencies)":.*|[{}]),?\s*$/;

function checksIn(lines: string[]): number {
  return lines.filter((line) => !COMMENT.test(line) && TEST_OR_ASSERTION.test(line)).length;
}

function aboutTests({ path, oldPath, deleted, added, removed }: FileDiff): string | undefined {
  const wasTest = TEST_FILE.test(oldPath);
  if (wasTest && deleted) return "a test file was deleted";
  if (wasTest && !TEST_FILE.test(path)) return `a test file was renamed from ${oldPath}`;
  // Rust keeps its tests beside the code.
  if (!TEST_FILE.test(path) && !path.endsWith(".rs")) return undefined;
  const skips = (lines: string[]): number => lines.filter((line) => SKIP.test(line)).length;
  if (skips(added) > skips(removed)) return "tests were skipped, or singled out";
  return checksIn(removed) > checksIn(added) ? "tests or assertions were removed" : undefined;
}

function aboutGates({ oldPath, added, removed }: FileDiff, named: Set<string>): string | undefined {
  if (/(^|\/)\.gitignore$/.test(oldPath) && added.length > 0) {
    return "more is ignored, so the gates may have used files that the branch lacks";
  }
  const edited = MANIFEST.test(oldPath)
    ? [...added, ...removed].some((line) => !HARMLESS.test(line))
    : RUNNER_CONFIG.test(oldPath) || named.has(oldPath);
  return edited ? "changed, and the gates depend on it" : undefined;
}

/**
 * `named` has the paths that the gates' commands mention, from the top of the working tree.
 * `onTheWay` has later parts of the same work, where a test that it added may have gone again.
 */
export function measure(files: FileDiff[], named: Set<string>, onTheWay: FileDiff[] = []): Changes {
  const warning = ({ path }: FileDiff, found: string | undefined): string[] =>
    found ? [plainLine(`${path}: ${found}`, 300)] : [];
  const warnings = [
    ...new Set([
      ...[...files, ...onTheWay].flatMap((file) => warning(file, aboutTests(file))),
      ...files.flatMap((file) => warning(file, aboutGates(file, named))),
    ]),
  ];
  const more = warnings.length - MAX_WARNINGS;
  return {
    files: files.length,
    added: files.reduce((sum, { added }) => sum + added.length, 0),
    removed: files.reduce((sum, { removed }) => sum + removed.length, 0),
    warnings: more > 0 ? [...warnings.slice(0, MAX_WARNINGS), `and ${more} more`] : warnings,
  };
}

/** The words of the gates, and of the package scripts that they reach. */
export function wordsOfGates(gates: string[], scripts: Record<string, string>): Set<string> {
  const split = (command: string): string[] => command.match(/[^\s"'=;&|()<>]+/g) ?? [];
  const words = new Set(gates.flatMap(split));
  // A set's iterator also visits what is added meanwhile.
  for (const word of words) {
    for (const name of [`pre${word}`, word, `post${word}`]) {
      if (Object.hasOwn(scripts, name))
        for (const each of split(scripts[name] ?? "")) words.add(each);
    }
  }
  return words;
}
