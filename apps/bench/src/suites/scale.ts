// Every command and a whole request, at the usual size and at ten times it.
import { isOnPath } from "@pi-thrift/e2e/programs";
import { type Benchmark, median, ms, type Row, sample } from "../benchmark.ts";
import { type Figures, INTERFACES, MEMORY, timeVisits } from "../scale/interfaces.ts";
import { conversation, createWorld } from "../scale/world.ts";

const ROUNDS = 3;

async function measure(times: number): Promise<Figures> {
  await using box = await createWorld(times);
  const builds = await sample(1, async () => {
    const built = await box.run("--model", "sim-plain/a", "-p", "/build --yes Write the parts");
    if (built.exitCode !== 0) throw new Error(built.stdout + built.stderr);
  });
  const figures: Figures = { "A whole build (print)": median(builds) };
  const session = conversation(times, box.project);
  for (const through of INTERFACES.filter((name) => name !== "terminal" || isOnPath("tmux"))) {
    const rounds: Figures[] = [];
    while (rounds.length < ROUNDS) rounds.push(await timeVisits(box, through, session));
    for (const name of Object.keys(rounds[0] ?? {})) {
      figures[`${name} (${through})`] = median(rounds.map((round) => round[name] ?? Number.NaN));
    }
  }
  return figures;
}

const run: Benchmark = async () => {
  const [usual, large] = [await measure(1), await measure(10)];
  return Object.entries(large).map(([name, figure]): Row => {
    const base = usual[name] ?? Number.NaN;
    const show = name.startsWith(MEMORY) ? (mib: number): string => `${Math.round(mib)} MiB` : ms;
    const ratio = figure / base;
    return {
      measure: name,
      ours: show(figure),
      baseline: show(base),
      ratio,
      target: "at most 10×",
      met: ratio <= 10,
    };
  });
};

export default run;
