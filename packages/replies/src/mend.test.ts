import { describe, expect, it } from "vitest";
import { ASK, call, callsIn, mend, reply, result, text, thinking } from "../test/support.ts";
import { LS_CALL, QUOTINGS, WRITTEN } from "../test/written.ts";
import { adviceFor } from "./advice.ts";

const LS = ["bash", { command: "ls -l" }];
const native = (name, given) => callsIn(mend([call(name, given)]))[0];
const raw = (name, text, rest) =>
  mend([call(name, {})], { raw: [{ id: "c1", name, text }], ...rest });

describe.each(WRITTEN)("a call written as %s", (_, written, ...calls) => {
  it("is made, alone, after words, or from the reasoning", () => {
    const led = mend(`I'll check the example file:\n\n${written}`);
    expect(callsIn(mend(written))).toEqual(calls);
    expect([callsIn(led), led.message.content[0].text, led.message.stopReason]).toEqual([
      calls,
      "I'll check the example file:",
      "toolUse",
    ]);
    expect(callsIn(mend([thinking(`Look first.\n${written}`)]))).toEqual(calls);
  });

  it("is not made when it is quoted or copied", () => {
    const made = Object.keys(QUOTINGS).filter((how) => mend(QUOTINGS[how](written)).mended);
    expect(made).toEqual([]);
    for (const source of [result("read", `1\t${written}`), { ...ASK, content: `Hm ${written}` }])
      expect(mend(written, { history: [ASK, source] }).mended).toBe(false);
    expect(callsIn(mend([thinking(written), text("No need.")]))).toEqual([]);
  });

  it("is never run with less than it would have had", () => {
    for (let end = 1; end < written.length; end++) {
      const verdict = mend(written.slice(0, end));
      const ran = (verdict.loss ? [] : callsIn(verdict)).filter(([, it]) => typeof it !== "string");
      expect(ran, written.slice(0, end)).toEqual(calls.slice(0, ran.length));
    }
  });
});

describe("text that is no call", () => {
  it.each([
    '{"name":"read","version":"1.0.0"}',
    '{"name":"Ada","arguments":{"a":1}}',
    '{"name":"read","parameters":{"type":"object","properties":{}}}',
    "[read(1)](https://example.invalid)",
    "body{color:red}",
    '<tools>\n<tool name="read"/>\n</tools>',
    "Wrap it in <tool_call>",
    "Use <think> and </think> around it.",
    "The closing tag is\n```\n</think>\n```\nas shown.",
  ])("leaves %s alone", (said) =>
    expect(mend(said)).toMatchObject({ mended: false, loss: undefined }),
  );

  it("shows a call to a user who asked to see one", () => {
    const history = [{ ...ASK, content: "What does a Qwen tool call look like?" }];
    expect(mend(LS_CALL, { history }).mended).toBe(false);
  });

  it("asks again for calls that are mixed with words", () => {
    const [[, error]] = callsIn(mend(`${LS_CALL}\nNext.\n${LS_CALL}`));
    expect(error).toContain('{"command": <string>');
  });

  it("asks again for a call in no known syntax", () => {
    const [[name, error]] = callsIn(mend("<tool_call>\nbash: ls -l\n</tool_call>"));
    expect([name, error]).toEqual(["bash", expect.stringContaining("could not be read")]);
  });

  it("takes bare JSON after a sentence that leads up to it, and no other", () => {
    const json = JSON.stringify({ name: "bash", arguments: LS[1] });
    expect(callsIn(mend(`Now the list: ${json}`))).toEqual([LS]);
    expect(mend(`The request was: ${json}`).mended).toBe(false);
  });

  it("drops a written copy of a call that also came as a call", () => {
    const { message } = mend([text(`Looking.\n${LS_CALL}`), call(...LS)]);
    expect(message.content).toEqual([text("Looking."), call(...LS)]);
  });
});

describe("names and arguments", () => {
  it.each([
    "BASH",
    " bash\n",
    "functions.bash",
    "functions_bash_3",
    "bash<|channel|>analysis",
    "bashjson",
    "default_api:bash",
    "tool_bash",
    "<tool_call>bash",
    "bash</arg_value>",
    "bashbash",
    "bash()",
    "run_shell_command",
    "execute_command",
    "assistant<|channel|>commentary to=functions.bash",
  ])("takes %j for bash", (name) => expect(native(name, LS[1])).toEqual(LS));

  it.each(["bsah", "github.read", "delete_file"])("does not guess at %s", (name) => {
    expect(mend([call(name, {})]).mended).toBe(false);
    expect(adviceFor([result(name, "not found", true)], undefined, ["read"])).toContain("read");
  });

  const edit = { path: "a", edits: [{ oldText: "x", newText: "" }] };
  it.each([
    ["read", { file_path: "a", start_line: "2" }, { path: "a", offset: 2 }],
    ["read", { path: "a", filePath: "a" }, { path: "a" }],
    ["read", { arguments: '{"path":"a"}' }, { path: "a" }],
    ["write", { path: "a", content: { b: 1 } }, { path: "a", content: '{\n  "b": 1\n}' }],
    ["edit", { file: "a", old_string: "x", new_string: "" }, edit],
    ["edit", { path: "a", edits: { old_str: "x", new_str: "" } }, edit],
    ["edit", { path: "a", edits: ['{"oldText":"x","newText":""}'] }, edit],
    ["edit", { path: "a", edits: "[{'oldText': 'x', 'newText': '',}]" }, edit],
  ])("fits %s %j to the schema", (name, given, wanted) =>
    expect(native(name, given)).toEqual([name, wanted]),
  );

  it.each([
    ["read", { path: "a", file_path: "b" }],
    ["shell", { command: "rm x", workdir: "sub" }],
    ["write_file", { path: "a", content: "b", append: true }],
  ])("refuses %s %j, and shows the form", (name, given) =>
    expect(native(name, given)[1]).toMatch(/not run.*of this form: \{"/),
  );

  it.each([
    "{command: 'ls -l',}",
    '"{\\"command\\":\\"ls -l\\"}"',
    '{"command":"ls -l"}}',
    '{}{"command":"ls -l"}',
    '{"command":"ls -l"}<|call|>',
    '```json\n{"command":"ls -l"}\n```',
  ])("reads the arguments %s", (given) => expect(callsIn(raw("bash", given))).toEqual([LS]));

  it("keeps a regex's backslashes through a repair", () =>
    expect(callsIn(raw("bash", '{"command":"grep \\d",}'))).toEqual([
      ["bash", { command: "grep \\d" }],
    ]));

  it.each(['{"command":"rm -r a', '{"command":"rm -r a"', '{"command":"a","timeout":1'])(
    "never completes %s",
    (given) => {
      expect(raw("bash", given).loss).toBe("cut-off-call");
      expect(callsIn(raw("bash", given, { stopReason: "length" }))[0][1]).toContain("cut off");
    },
  );

  it("gives each call an id of its own", () => {
    const { message } = mend([7, "", "a", "a"].map((id) => call(...LS, id)));
    expect(new Set(message.content.map(({ id }) => id.length > 0 && id)).size).toBe(4);
  });
});

describe("thinking tags", () => {
  it.each([
    "\n<think>Hm.</think>\n\nYes.",
    "<thinking>Hm.</thinking>Yes.",
    "Hm.\n</think>\nYes.",
    "[THINK]Hm.[/THINK]Yes.",
    "<|channel>thought\nHm.<channel|>Yes.",
    "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>",
  ])("become thinking in %j", (said) =>
    expect(mend(said).message.content).toEqual([thinking("Hm."), text("Yes.")]),
  );
});

describe("a reply past mending", () => {
  it.each([
    ["empty-reply", " \n"],
    ["empty-reply", "<|im_end|>\n"],
    ["cut-off-call", "Looking.\n<tool_call>\n<func"],
    ["only-thinking", "<think>Hm, and then"],
    ["repetition", "Let me see. ".repeat(400)],
    ["repetition", [thinking(`Start. ${"Wait, no. ".repeat(700)}`), text("Done.")]],
    ["reply-too-long", "<tool_call>".repeat(100_000)],
    ["cut-off-call", "<tool_call>\n<function=write>\n<parameter=path>\na"],
  ])("is %s", (loss, said) => expect(mend(said).loss).toBe(loss));

  it("is not a long list whose lines are alike", () => {
    const list = Array.from({ length: 3000 }, (_, at) => `- Line ${at} is fine.\n`).join("");
    expect(mend(list, { stopReason: "length" }).loss).toBeUndefined();
  });

  it("is one whose server counted far less than was sent", () => {
    const counted = (input, content) =>
      mend("Yes.", {
        history: [{ ...ASK, content }],
        usage: { input, cacheRead: 0, cacheWrite: 0 },
      }).loss;
    expect(counted(2048, "some word ".repeat(4000))).toBe("input-dropped");
    expect(counted(7900, "some word ".repeat(4000))).toBeUndefined();
    expect(counted(2048, `${" ".repeat(60)}x\n`.repeat(1000))).toBeUndefined();
  });

  const turns = (count, make, said = () => "same") =>
    Array.from({ length: count }, (_, at) => [
      reply([make(at)]),
      result(make(at).name, said(at)),
    ]).flat();
  const read = () => call("read", { path: "a" });
  const lossAfter = (history, next) => mend([next], { history: [ASK, ...history] }).loss;

  it("is the same call again, after the model has been told", () => {
    const advice = (count) => adviceFor(turns(count, read), undefined, ["read"]);
    expect([advice(2), lossAfter(turns(2, read), read())]).toEqual([undefined, undefined]);
    expect(advice(3)).toContain("Do not make it again");
    expect(lossAfter(turns(3, read), read())).toBe("repeated-call");
    expect(lossAfter(turns(3, read), call(...LS))).toBeUndefined();
  });

  it("is two calls in turn, or a wrong name with any arguments", () => {
    const inTurn = (at) => call("read", { path: `f${at % 2}` });
    const misspelt = (at) => call("raed", { path: `f${at}` });
    expect(lossAfter(turns(6, inTurn), inTurn(6))).toBe("repeated-call");
    expect(lossAfter(turns(3, misspelt, String), misspelt(3))).toBe("repeated-call");
  });

  it("is not polling, a changing result, or a call that the user asked for again", () => {
    const poll = () => call("bash", { command: "sleep 5; cat status" });
    expect(lossAfter(turns(50, poll), poll())).toBeUndefined();
    expect(lossAfter(turns(9, read, String), read())).toBeUndefined();
    expect(lossAfter([...turns(9, read), ASK], read())).toBeUndefined();
  });
});
