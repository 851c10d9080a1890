import * as v from "valibot";
import { describe, expect, it } from "vitest";
import entry from "../../samples/v1/session-entry.json" with { type: "json" };
import { Snapshot } from "../snapshot.ts";
import { footerText, noticeText } from "./notice.ts";
import { screenLines } from "./rungs.ts";

const snapshot = entry.data;
const NOW = snapshot.observedAt + 60_000;

describe("a snapshot", () => {
  it("opens whole as version 1 stored it", () => {
    expect(v.parse(Snapshot, snapshot)).toEqual(snapshot);
  });

  it("gives a notice of what was chosen and skipped", () => {
    expect(noticeText(snapshot, NOW).split("\n")).toEqual([
      "Waterfall: started on google-antigravity/antigravity-gemini-4-argon.",
      "  Skipped anthropic: weekly window 97% used, resets 2027-01-05 22:40.",
      "  Skipped openai: not signed in.",
    ]);
  });

  it("gives a footer only when there is something to say", () => {
    const footers = ["chosen", "none", "reading", "aside"].map((status) =>
      footerText({ ...snapshot, status }),
    );

    expect(footers).toEqual(["↓ google 40%", "↓ no rung", undefined, undefined]);
  });

  it("gives a screen with each rung's state, windows and age", () => {
    expect(screenLines(snapshot, NOW, 80).join("\n")).toMatchInlineSnapshot(`
      "Started on google-antigravity/antigravity-gemini-4-argon.
      Order: anthropic → openai → google → muse-code
      Threshold: 95% used

      ✕ anthropic exhausted  claude-opus-5-5 · read 1m 3s ago
        weekly window 97% used, resets 2027-01-05 22:40
        5-hour         ░░░░░░░░░░░░░░░░░░░░   0% not started
        weekly         ███████████████████░  97% resets 2027-01-05 22:40, in 3d 3h

      ○ openai disabled  gpt-6.1-sol
        not signed in

      ● google available  antigravity-gemini-4-argon · read 1m 3s ago
        5-hour         ██░░░░░░░░░░░░░░░░░░  12% resets 21:40, in 2h 59m
        weekly         ████████░░░░░░░░░░░░  40% resets 2027-01-05 22:40, in 3d 3h
        Argon weekly   █████░░░░░░░░░░░░░░░  25% resets 2027-01-05 22:40, in 3d 3h
        medium variant ██░░░░░░░░░░░░░░░░░░  12% resets 21:40, in 2h 59m

      ? muse-code unknown  muse-wonder-1.0 · read 1m 4s ago
        no valid figure for the weekly window
        session        ██░░░░░░░░░░░░░░░░░░   9% resets 21:40, in 2h 59m
        weekly         no figure"
    `);
  });

  it("keeps each bar on one line at 50 columns", () => {
    const bars = screenLines(snapshot, NOW, 50).filter((line) => /[█░]/.test(line));

    expect(bars).toHaveLength(7);
    expect(bars.filter((line) => line.length > 50)).toEqual([]);
  });

  it("says so when a window has reset since the reading", () => {
    const later = screenLines(snapshot, NOW + 30 * 86_400_000, 80).join("\n");

    expect(later).toContain("has reset");
    expect(later).not.toContain("resets");
  });

  it("shows text from a session file as text", () => {
    const text = "\u001b]0;title\u0007\u001b[2Jx";
    const windows = [{ label: text, scope: "shared", used: 1 }];
    const rung = { provider: text, model: text, state: "unknown", reason: text, windows };
    const odd = { ...snapshot, physical: { provider: text, id: text }, rungs: [rung] };

    expect(screenLines(odd, NOW, 80).join(" ")).not.toMatch(/\p{Cc}/u);
  });
});
