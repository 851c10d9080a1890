import { expect, it } from "vitest";
import { faultOf } from "./summary-check.ts";

const MATERIAL = "User: move the invoices to SQLite\nCalled edit store.ts → ok\n".repeat(40);
const GOOD =
  "The goal is to move invoices to SQLite. store.ts is done, and the migration script remains.";

it.each([GOOD, "目标是把发票迁移到 SQLite。store.ts 已经完成，还需要编写迁移脚本并运行测试。"])(
  "accepts %s",
  (summary) => {
    expect(faultOf(summary, MATERIAL)).toBeUndefined();
  },
);

it.each([
  "Done.",
  "Sure! Let me know if there is anything else that I can help you with today.",
  "I'm sorry, but I cannot summarize the invoices transcript that you have given me here.",
  `<tool_call>{"name":"read","arguments":{"path":"store.ts"}}</tool_call> to see the invoices and then go on`,
  "invoices and so on ".repeat(100),
])("rejects %s", (reply) => {
  expect(faultOf(reply, MATERIAL)).toMatch(/^its reply/);
});

it("rejects one line in place of a full summary", () => {
  expect(faultOf(GOOD, MATERIAL, GOOD.repeat(8))).toMatch(/earlier summary/);
});
