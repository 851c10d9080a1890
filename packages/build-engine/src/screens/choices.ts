// The row of choices under the plan. It may open while the user is typing, so typing chooses nothing.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { decodeKittyPrintable, matchesKey, truncateToWidth } from "@mariozechner/pi-tui";
import type { Pager } from "@pi-thrift/extension-kit/pager";

export const CHOICES = ["Approve", "Change", "Edit", "Cancel"] as const;
export type Choice = (typeof CHOICES)[number];

const LETTERS = ["a", "c", "e", "x"];
/** A letter counts once this long has passed with no other after it. */
const LONE_LETTER_MS = 700;
/** A letter that comes sooner than this after other text is part of that text. */
const TYPING_MS = 1_500;

export async function chooseByKeys(
  ctx: ExtensionContext,
  pager: Pager,
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const unsent = ctx.ui.getEditorText();
  let [typed, letter] = ["", ""];
  const choice = await ctx.ui.custom<Choice | undefined>((tui, theme, _keys, done) => {
    // Nothing is selected at first, so an Enter that was meant for the editor approves nothing.
    let at = -1;
    let typedAtMs = unsent ? Date.now() : 0;
    let timer: NodeJS.Timeout | undefined;
    const leave = (): void => done(undefined);
    signal.addEventListener("abort", leave);

    function type(text: string): void {
      const isTyping = letter !== "" || Date.now() - typedAtMs < TYPING_MS;
      at = isTyping ? -1 : LETTERS.indexOf(text.toLowerCase());
      if (at < 0) {
        [typed, letter, typedAtMs] = [typed + letter + text, "", Date.now()];
        return;
      }
      letter = text;
      // Someone who has been typing may only have stopped to think, so they confirm with Enter.
      if (typedAtMs === 0) timer = setTimeout(() => done(CHOICES[at]), LONE_LETTER_MS);
    }
    const button = (label: string, index: number): string =>
      index === at
        ? theme.bold(theme.fg("accent", `▶[${LETTERS[index]} ${label}]`))
        : `  ${theme.bold(LETTERS[index] ?? "")} ${label} `;

    return {
      capturesViewportInput: true,
      render(width) {
        const hint = at < 0 ? "Press a letter, or ←→" : `Enter: ${CHOICES[at]}`;
        return [
          theme.fg("border", "─".repeat(width)),
          truncateToWidth(CHOICES.map(button).join(""), width),
          theme.fg("dim", truncateToWidth(`${hint} · Esc: decide later`, width)),
          theme.fg("border", "─".repeat(width)),
        ];
      },
      handleInput(data) {
        clearTimeout(timer);
        const text = decodeKittyPrintable(data) ?? data;
        if (!/\p{Cc}/u.test(text)) type(text);
        else if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c")) leave();
        else if (matchesKey(data, "enter") && at >= 0) done(CHOICES[at]);
        else {
          letter = "";
          if (matchesKey(data, "right") || matchesKey(data, "tab")) at = (at + 1) % CHOICES.length;
          else if (matchesKey(data, "left")) at = (at > 0 ? at : CHOICES.length) - 1;
          else pager.handleInput(data);
        }
        tui.requestRender();
      },
      invalidate() {},
      dispose() {
        clearTimeout(timer);
        signal.removeEventListener("abort", leave);
      },
    };
  });
  if (unsent && typed) ctx.ui.setEditorText(unsent + typed);
  return choice;
}
