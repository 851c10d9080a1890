import { describe, expect, it } from "vitest";
import { GROQ, scenario, work } from "../../src/context-shaping/scenario.ts";
import { hasProgram } from "../../src/index.ts";

describe.runIf(hasProgram("tmux"))("in the terminal", () => {
  it.each([80, 50])(
    "shows the size in the footer and the report on /shaping, at %d columns",
    async (columns) => {
      await using box = await scenario({ replies: work(30) });
      const terminal = await box.terminal(["--model", GROQ, "Mend every file"], {
        columns,
        rows: 50,
      });
      await terminal.waitFor(/Done\..*shaped [\d.]+K\/7K/s);

      await terminal.submit("/shaping");

      const screen = await terminal.waitFor("Esc close");
      expect(screen).toMatch(/Working files +[\d.K]+ +█/);
      expect(screen).toMatch(/100% ┤.*31 in all, \d+ cut, 0 over budget/s);
    },
  );
});
