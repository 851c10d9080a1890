import { expect, it } from "vitest";
import { cleanOutput } from "./clean-output.ts";

it.each([
  ["colours", "\u001B[1;31mFAIL\u001B[0m a.ts", "FAIL a.ts"],
  [
    "a counter",
    "Receiving: 1%\rReceiving: 50%\rReceiving: 100%, done.\nok",
    "Receiving: 100%, done.\nok",
  ],
  ["a spinner", "⠋ build\u001B[2K\u001B[1G⠙ build\u001B[2K\u001B[1GBuilt", "Built"],
  [
    "a bar on many lines",
    "a [#         ] 10%\na [#####     ] 50%\na [##########] 100%",
    "a [##########] 100%",
  ],
])("removes %s", (_name, output, clean) => {
  expect(cleanOutput(output)).toBe(clean);
});

it.each([
  ["CRLF", "50% done\r\n60% done\r\n"],
  ["an old file's line ends", "alpha\rbeta\r1\r2"],
  ["a table with bars", "a.ts ████ 40%\nb.ts ██████ 60%"],
  ["a histogram", "1 ██ 20%\n2 ████ 40%"],
])("leaves %s alone", (_name, output) => {
  expect(cleanOutput(output)).toBe(output);
});
