// Ends a run with plain counts. With NO_SKIPS set, as in .ci/run, a skipped test fails it.
import type { Reporter } from "vitest/node";

export const summary: Reporter = {
  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const count = (state: string): number =>
      tests.filter((test) => test.result().state === state).length;
    const broken = modules.filter((module) => module.errors().length > 0).length + errors.length;
    const skipped = count("skipped");
    console.log(
      `${count("passed")} passed, ${count("failed") + broken} failed, ${skipped} skipped`,
    );
    if (process.env.NO_SKIPS && skipped > 0) process.exitCode = 1;
  },
};
