// Times mending on replies that are made to be slow, at two sizes, to show that its time is linear.
import { fauxAssistantMessage, type Message } from "@mariozechner/pi-ai";
import { createCodingTools } from "@mariozechner/pi-coding-agent";
import { createMender } from "@pi-thrift/replies/stream/mend-stream";
import { seededRandom, WRITTEN_CALLS } from "@pi-thrift/simulator";
import { ms, type Row, sample } from "../benchmark.ts";
import { eventsOf } from "./streamed.ts";

const SMALL_CHARS = 50_000;
const FACTOR = 8;
const history: Message[] = [
  { role: "system", content: "", timestamp: 0, toolsAdded: createCodingTools("/") },
];
const CALLS = Object.values(WRITTEN_CALLS).map((write) =>
  write([{ name: "write", arguments: { path: "a", content: "b" } }]),
);

/** Each gives the next piece of a reply. The digits keep it from being refused as repetition. */
const SHAPES: Record<string, (random: () => number) => string> = {
  ...Object.fromEntries(
    CALLS.flatMap(
      (call, at) =>
        [
          [`calls ${at}`, (random) => `${call}\n${random()}\n`],
          [`pieces ${at}`, (random) => `${call.slice(0, random() * call.length)}${random()}\n`],
        ] satisfies [string, (random: () => number) => string][],
    ),
  ),
  brackets: (random) => "{[\"'`<"[Math.floor(random() * 6)] ?? "",
  lines: (random) => `\n${"{["[Math.floor(random() * 2)]}`,
  wrappers: (random) => (random() < 0.5 ? "<tool_call>" : "[TOOL_CALLS]"),
  spaces: (random) => " \t\n"[Math.floor(random() * 3)] ?? "",
  "one word": (random) => String(random()).slice(2),
};

async function time(text: string): Promise<number> {
  const events = eventsOf(fauxAssistantMessage(text));
  async function* source(): AsyncGenerator<(typeof events)[number]> {
    yield* events;
  }
  const mend = (): Promise<unknown> =>
    Array.fromAsync(createMender({ history, sent: history, errorBody: () => "" }).mend(source()));
  return Math.min(...(await sample(2, mend)));
}

function grown(shape: (random: () => number) => string, chars: number): string {
  const random = seededRandom(1);
  let text = "";
  while (text.length < chars) text += shape(random);
  return text;
}

export async function hostileRows(): Promise<Row[]> {
  let worst = { name: "", smallMs: 0, largeMs: 0 };
  for (const [name, shape] of Object.entries(SHAPES)) {
    const text = grown(shape, SMALL_CHARS * FACTOR);
    const [smallMs, largeMs] = [await time(text.slice(0, SMALL_CHARS)), await time(text)];
    if (largeMs > worst.largeMs) worst = { name, smallMs, largeMs };
  }
  const ratio = worst.largeMs / worst.smallMs;
  const words = grown((random) => `${random()} `, 5_000_000);
  return [
    {
      measure: `The slowest of ${Object.keys(SHAPES).length} hostile replies (${worst.name}), at 400 kB against 50 kB`,
      ours: ms(worst.largeMs),
      baseline: ms(worst.smallMs),
      ratio,
      target: `about ${FACTOR}×, at most ${2 * FACTOR}×`,
      met: ratio <= 2 * FACTOR,
    },
    { measure: "Refusing a reply of 5 MB", ours: ms(await time(words)) },
  ];
}
