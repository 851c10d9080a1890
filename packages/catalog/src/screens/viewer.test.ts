import { visibleWidth } from "@mariozechner/pi-tui";
import { describe, expect, it } from "vitest";
import { KILO, kiloRecord, kiloRow, NOW, PAID, variants } from "../../test/fixtures.ts";
import { plainReport } from "./plain.ts";
import { rowsOf, search } from "./rows.ts";
import { createViewer } from "./viewer.ts";

const [DOWN, PAGE_DOWN, ESCAPE, ENTER, TAB] = ["\x1b[B", "\x1b[6~", "\x1b", "\r", "\t"];
const LIST = [
  kiloRow("acme/dear", PAID),
  kiloRow("acme/plain", { supported_parameters: [], mayTrainOnYourPrompts: false }),
  kiloRow("acme/unsure", { isFree: null, name: "模型".repeat(50) }),
  kiloRow("acme/Seer", { architecture: { input_modalities: ["image"] }, context_length: null }),
  kiloRow(`acme/${"long-".repeat(30)}`, variants({ instant: "none" })),
];

function rowsFrom(list, last) {
  return rowsOf([KILO], new Map([[KILO.provider, kiloRecord(list, last)]]), new Map(), NOW);
}

function open(rows, query = "") {
  const picks = [];
  const theme = { fg: (_colour, text) => text, bold: (text) => text };
  const done = (row) => picks.push(row?.name);
  const viewer = createViewer({ rows, query, theme, done, current: undefined, height: () => 24 });
  return {
    picks,
    press(...keys) {
      for (const key of keys) viewer.handleInput(key);
    },
    screen: (width = 80) => viewer.render(width).join("\n"),
  };
}

describe("search", () => {
  it.each([
    ["SEER", ["acme/Seer"]],
    ["$15", ["acme/dear"]],
    ["no-tools", ["acme/plain"]],
    ["no-training", ["acme/plain"]],
    ["tools images free", ["acme/Seer"]],
    ["unknown", ["acme/Seer"]],
    ["unverified", ["acme/unsure"]],
    ["free-kilo/acme/d", ["acme/dear"]],
    ["paid free", []],
    ["(.*", []],
  ])("for %s finds %j", (query, ids) => {
    expect(search(rowsFrom(LIST), query).map(({ model }) => model.id)).toEqual(ids);
  });
});

describe("the viewer", () => {
  it("keeps every column at 50, and stays inside any width", () => {
    const viewer = open(rowsFrom(LIST));
    expect(viewer.screen(50)).toMatch(/Svc +Ctx +Out +Tools Img Think Train State/);
    expect(viewer.screen(50)).toMatch(/Kilo 128K 8K +yes +no +no +may +unverified/);
    for (const key of [...LIST.flatMap(() => [TAB, TAB, DOWN])]) {
      viewer.press(key);
      for (const width of [4, 20, 50, 75, 80, 200]) {
        expect(Math.max(...viewer.screen(width).split("\n").map(visibleWidth))).toBeLessThanOrEqual(
          width,
        );
      }
    }
  });

  it("scrolls by line and by page, and selects with Enter", () => {
    const viewer = open(rowsFrom(Array.from({ length: 40 }, (_, at) => kiloRow(`m${at}`))));
    viewer.screen();
    viewer.press(DOWN, PAGE_DOWN);
    expect(viewer.screen()).toMatch(/12 of 40[\s\S]*→ m11 /);
    viewer.press(ENTER);
    expect(viewer.picks).toEqual(["free-kilo/m11"]);
  });

  it("types on from the query that it was opened with", () => {
    const viewer = open(rowsFrom(LIST), "se");
    viewer.press("e", "r");
    expect(viewer.screen()).toContain("1 of 1");
    viewer.press("z", ENTER, TAB);
    expect(viewer.screen()).toContain("No model matches.");
    expect(viewer.picks).toEqual([]);
  });

  it("shows why a model cannot be used, in place of selecting it", () => {
    const viewer = open(rowsFrom(LIST), "unsure");
    viewer.press(ENTER, ENTER);
    expect(viewer.screen()).toContain("Kilo does not say whether it is free.");
    viewer.press(ESCAPE);
    expect(viewer.picks).toEqual([]);
    viewer.press(ESCAPE);
    expect(viewer.picks).toEqual([undefined]);
  });
});

describe("the plain report", () => {
  it("gives reasons, and counts the paid models without listing them", () => {
    const report = plainReport(rowsFrom(LIST), "", NOW);
    expect(report).toContain("free-kilo/acme/unsure\n  Kilo does not say whether it is free.");
    expect(report).toContain('3 free chat models. "/free-catalog paid" lists 1 paid model.');
    expect(report).not.toContain("dear");
  });

  it("shows a single match with its evidence, history and sources", () => {
    const rows = rowsFrom(LIST, kiloRecord([kiloRow("acme/Seer", PAID)]));
    const report = plainReport(rows, "seer", NOW);
    expect(report).toContain("every charge that it lists is zero");
    expect(report).toContain("Context: unknown; 32,768 assumed");
    expect(report).toContain("12:00  paid → free");
    expect(report).toContain("Kilo list: 5 rows, read 12:00");
  });
});
