// Shortens a failed command's output so that what failed comes first.
import { plainText } from "@pi-thrift/extension-kit";

const FAILING =
  /\b(?:fail(?:ed|ure|ing|s)?|errors?|panic(?:ked)?|fatal|exception|traceback|not ok|not found)\b|[a-z]Error\b|^\s*[✗✘✖×●]|^E {2,}/i;
/** A test that passes may have any word in its name, and a total may count no failures. */
const PASSING =
  /^\s*(?:[✓✔√]|ok\b|PASS|--- PASS|=== RUN|# Subtest)|(?:\bPASSED\b|\.\.\. ok$)|^\W*(?:0 (?:fail|error)\w*|fail 0)\W*$/;
/** What was expected, and where, usually follows the line that says so. */
const LINES_AFTER = 4;
const MAX_LINE = 300;
const SHORT_LINES = 8;

interface Output {
  /** Takes the output as it comes: a failure may be megabytes before the end. */
  add(text: string): void;
  text(end: string): string;
}

export function failuresFirst(maxLength: number): Output {
  const failing: string[] = [];
  let [length, wanted, unfinished] = [0, 0, ""];

  function add(text: string): void {
    if (length > maxLength / 2) return;
    const lines = (unfinished + text).split("\n");
    unfinished = (lines.pop() ?? "").slice(0, MAX_LINE);
    for (const raw of lines) {
      const line = plainText(raw.slice(0, MAX_LINE)).trimEnd();
      if (PASSING.test(line)) wanted = 0;
      else if (FAILING.test(line)) wanted = 1 + LINES_AFTER;
      if (!line || wanted === 0 || length > maxLength / 2) continue;
      wanted--;
      failing.push(line);
      length += line.length + 1;
    }
  }

  function text(end: string): string {
    add("\n");
    const all = plainText(end).trim();
    const isShort = all.length <= maxLength && all.split("\n").length <= SHORT_LINES;
    const first = isShort || length === 0 ? "" : `${failing.join("\n")}\n\nThe output ends:\n`;
    return (first + all.slice(first.length - maxLength)).toWellFormed();
  }

  return { add, text };
}
