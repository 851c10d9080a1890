// Follows Markdown far enough to say whether a place in a text is quoted.

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}|~{3,})(.*)$/s;
const QUOTED_LINE = /^(?: {0,3}(?:>|\||#|[-*+] |\d{1,3}[.)] )| {4}|\t)/;
const HTML = /<(\/?)(?:pre|code|blockquote)\b|<!--|(-->)/g;
/** Only a line's start and its last character matter, and a line may be very long. */
const KEPT_CHARS = 256;

export interface Quoting {
  push(text: string): void;
  /** Whether what comes next is in a fence, a code span, a quotation, a list or indented code. */
  isQuoted(): boolean;
  atLineStart(): boolean;
  afterSentence(): boolean;
}

export function trackQuoting(): Quoting {
  let fence = "";
  let line = "";
  let last = "";
  /** The length of the run of backticks that opened a code span, and of the run being read. */
  let [span, run] = [0, 0];
  let inHtml = false;
  let inQuotation = false;

  const spanAfterRun = (): number => (span === 0 ? run : run === span ? 0 : span);
  const htmlAfterLine = (): boolean => {
    const tag = [...line.replace(/`[^`]*`/g, "").matchAll(HTML)].at(-1);
    return tag ? !tag[1] && !tag[2] : inHtml;
  };

  function endLine(): void {
    const [, mark = "", rest = ""] = FENCE.exec(line) ?? [];
    const blank = line.trim() === "";
    if (fence) {
      if (mark.startsWith(fence) && rest.trim() === "") fence = "";
    } else if (mark && !rest.includes("`")) fence = mark;
    else if (line.includes("<") || line.includes("-->")) inHtml = htmlAfterLine();
    if (fence || mark || blank) span = 0;
    // Markdown carries a quotation on to the lines that follow it with no blank line between.
    inQuotation = !blank && (inQuotation || /^ {0,3}>/.test(line));
    line = "";
  }

  return {
    push(text) {
      for (const char of text) {
        if (char === "`") run++;
        else if (run > 0) [span, run] = [spanAfterRun(), 0];
        if (char === "\n") endLine();
        else if (line.length < KEPT_CHARS) line += char;
        last = char;
      }
    },
    isQuoted: () =>
      fence !== "" ||
      inQuotation ||
      (run > 0 ? spanAfterRun() : span) > 0 ||
      /["'“‘«(]/.test(last) ||
      QUOTED_LINE.test(line) ||
      FENCE.test(line) ||
      htmlAfterLine(),
    afterSentence: () => line.length < KEPT_CHARS && /[.:!] $/.test(line),
    atLineStart: () => line.trim() === "",
  };
}
