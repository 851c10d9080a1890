// A scripted model does a generated job, and must read again whatever it needs and cannot see.
// With a large enough budget it never would, so the requests beyond that are the shaper's cost.
import type { JsonObject, Message } from "@mariozechner/pi-ai";
import { loadCounter } from "@pi-thrift/context-shaping/counting/counter";
import { seededRandom } from "@pi-thrift/simulator";
import type { Row } from "../benchmark.ts";
import { toolTurn, writer } from "./generated.ts";
import { createJudge, type Judge, see, tokensOf } from "./judge.ts";
import { shows } from "./measure.ts";
import type { Recording } from "./recording.ts";
import { pinningWindow, type Shaper, thrift } from "./shapers.ts";

const SEEDS = [11, 12, 13];
const FILES = 12;
const TASKS = 8;
const FILES_A_TASK = 3;
const EDITS_A_TASK = 8;
/** What the model asks for when the whole file did not show it the place. */
const PAGE_LINES = 60;
const MAX_READS = 4;

/** The requests that the job takes. The job depends on the seed alone. */
async function work(
  seed: number,
  shaperFor: (job: Recording) => Shaper,
  judge: Judge,
): Promise<number> {
  const { below, prose, code } = writer(seededRandom(seed));
  const files = Array.from({ length: FILES }, (_, at) => ({
    path: `src/part${at}.ts`,
    lines: code(40 + below(260)),
    /** Where the work in it is. */
    at: 0,
  }));
  const messages: Message[] = [];
  const shaper = shaperFor({ name: "job", cwd: "/project", messages, kindOf: () => "user" });
  let requests = 0;

  async function request(): Promise<Awaited<ReturnType<typeof see>>> {
    const sent = await see((await shaper.shape([...messages])) ?? [], judge);
    shaper.report?.(tokensOf(sent));
    requests++;
    return sent;
  }
  function call(name: string, input: JsonObject, output: string): void {
    messages.push(...toolTurn(messages.length, "Next.", name, input, output));
  }

  for (let task = 0; task < TASKS; task++) {
    messages.push({ role: "user", content: prose(20 + below(60)), timestamp: messages.length });
    const inHand = Array.from({ length: FILES_A_TASK }, () => files[below(FILES)]);
    for (const file of files) file.at = below(file.lines.length - 3);
    for (let step = 0; step < EDITS_A_TASK; step++) {
      const file = inHand[below(FILES_A_TASK)];
      if (!file) continue;
      const { path, lines } = file;
      file.at = Math.max(0, Math.min(lines.length - 3, file.at + below(61) - 30));
      const oldText = lines
        .slice(file.at, file.at + 3)
        .join("")
        .trimEnd();
      for (let reads = 0; !shows(await request(), oldText); reads++) {
        if (reads === MAX_READS) throw new Error(`Job ${seed} cannot see the lines that it reads.`);
        const from = reads === 0 ? 0 : Math.max(0, file.at - PAGE_LINES / 2);
        const range: JsonObject = reads === 0 ? {} : { offset: from + 1, limit: PAGE_LINES };
        const page = reads === 0 ? lines : lines.slice(from, from + PAGE_LINES);
        call("read", { path, ...range }, page.join("").trimEnd());
      }
      const added = code(2 + below(5));
      lines.splice(file.at, 3, ...added);
      call("edit", { path, edits: [{ oldText, newText: added.join("").trimEnd() }] }, "Done.");
      if (step % 2 === 0) continue;
      await request();
      call("bash", { command: "npm test" }, prose(20 + below(400)));
    }
  }
  return requests;
}

export async function rereadRows(budgets: number[]): Promise<Row[]> {
  const count = await loadCounter();
  const judge = createJudge("o200k");
  async function total(shaperFor: (job: Recording) => Shaper): Promise<number> {
    let requests = 0;
    for (const seed of SEEDS) requests += await work(seed, shaperFor, judge);
    return requests;
  }
  const least = await total(() => ({ shape: async (history) => history }));
  const rows: Row[] = [];
  for (const budget of budgets) {
    const ours = await total((job) => thrift(job, budget, count));
    const window = await total((job) => pinningWindow(job, budget, judge));
    rows.push({
      measure: `${budget / 1000}K: requests to finish, where ${least} is the least`,
      ours: `${ours} (${ours - least} extra)`,
      baseline: `${window} (${window - least} extra)`,
      ratio: (ours - least) / (window - least),
      target: "≤ 0.5× the extra",
      met: ours - least <= (window - least) / 2,
    });
  }
  return rows;
}
