// The catalog: how reading a list grows with its length, and a keystroke in the viewer.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { styleText } from "node:util";
import { fuzzyFilter } from "@mariozechner/pi-tui";
import type { ServiceRecord } from "@pi-thrift/catalog/evidence/service-record";
import { updateRecord } from "@pi-thrift/catalog/evidence/update-record";
import { kiloReader } from "@pi-thrift/catalog/lists/kilo";
import { readBody } from "@pi-thrift/catalog/refresh/sources";
import { rowsOf } from "@pi-thrift/catalog/screens/rows";
import { createViewer } from "@pi-thrift/catalog/screens/viewer";
import { servicesIn } from "@pi-thrift/catalog/services";

import { CatalogSettings } from "@pi-thrift/catalog/settings";
import { createServices } from "@pi-thrift/simulator";
import * as v from "valibot";
import { type Benchmark, median, ms, percentile, type Row, sample } from "../benchmark.ts";

const USUAL_ROWS = 361;
const VIEWER_MODELS = 5000;
const FRAME_MS = 16;
const QUERIES = ["free tools", "coder", "$3 images", "no-training", "zzz"];
const [BACKSPACE, DOWN, PAGE_DOWN, TAB] = ["\x7f", "\x1b[B", "\x1b[6~", "\t"];

const List = v.object({ data: v.array(v.looseObject({ id: v.string() })) });
type List = v.InferOutput<typeof List>;

/** The list's rows over and over, each with an id of its own. */
function bodyOf({ data }: List, length: number): string {
  const rows = Array.from({ length }, (_, at) => {
    const row = data[at % data.length];
    return { ...row, id: `${row?.id}-${at}` };
  });
  return JSON.stringify({ data: rows });
}

function read(body: string, last?: ServiceRecord): ServiceRecord {
  return updateRecord(
    last,
    { list: readBody(body, Date.now()) },
    kiloReader({ id: "kilo", name: "Kilo" }),
    Date.now(),
  );
}

async function result(list: List): Promise<Row[]> {
  // The usual list is read ten times in a sample, so that both meet as much garbage collection.
  const lists = [1, 10].map((scale) => {
    const body = bodyOf(list, scale * USUAL_ROWS);
    const times: number[] = [];
    return { body, last: read(body), reads: 10 / scale, times };
  });
  for (let round = 0; round < 30; round++) {
    for (const { body, last, reads, times } of lists) {
      const each = await sample(reads, () => read(body, last));
      times.push(each.reduce((total, time) => total + time) / reads);
    }
  }
  const [usual = 0, large = 0] = lists.map(({ times }) => median(times));
  return [
    {
      measure: `Parse, judge and compare ${10 * USUAL_ROWS} rows, beside ${USUAL_ROWS}`,
      ours: ms(large),
      baseline: ms(usual),
      ratio: large / usual,
      target: "about 10×, at most 12×",
      met: large / usual <= 12,
    },
  ];
}

async function typing(list: List): Promise<Row[]> {
  const services = servicesIn(v.parse(CatalogSettings, {}));
  const records = new Map([["free-kilo", read(bodyOf(list, VIEWER_MODELS))]]);
  const rows = rowsOf(services, records, new Map(), Date.now());
  const paint = (text: string): string => styleText("cyan", text, { validateStream: false });
  const theme = { fg: (_colour: string, text: string) => paint(text), bold: paint };
  const viewer = createViewer({
    rows,
    query: "",
    current: undefined,
    theme,
    height: () => 50,
    done() {},
  });
  const keys = QUERIES.flatMap((query) => [
    ...[...query, DOWN, PAGE_DOWN, TAB, TAB],
    ...Array.from(query, () => BACKSPACE),
  ]);
  const times = await sample(5 * keys.length, (run) => {
    viewer.handleInput?.(keys[run % keys.length] ?? "");
    viewer.render(120);
  });
  const typed = QUERIES.flatMap((query) => Array.from(query, (_, at) => query.slice(0, at + 1)));
  const pis = await sample(typed.length, (run) =>
    fuzzyFilter(rows, typed[run] ?? "", (row) => row.name),
  );
  const slow = percentile(times, 0.99);
  return [
    {
      measure: `Keystroke and redraw at ${VIEWER_MODELS} models, median, beside Pi's fuzzy filter alone`,
      ours: ms(median(times)),
      baseline: ms(median(pis)),
    },
    {
      measure: "The same, 99th percentile",
      ours: ms(slow),
      target: `${FRAME_MS} ms`,
      met: slow <= FRAME_MS,
    },
  ];
}

const run: Benchmark = async ({ data }) => {
  const document = data
    ? JSON.parse(readFileSync(join(data, "kilo-models.json"), "utf8"))
    : createServices().kilo.documents["/models"]?.(0);
  const list = v.parse(List, document);
  return [...(await result(list)), ...(await typing(list))];
};

export default run;
