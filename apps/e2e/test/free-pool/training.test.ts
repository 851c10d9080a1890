import { expect, it } from "vitest";
import { A, B, modelsCalled, ON_POOL } from "../../src/free-pool/pooled.ts";
import { PAID, priced } from "../../src/free-pool/priced.ts";
import { createSandbox, until } from "../../src/index.ts";

const NEVER = { training: "never" };
const WITH_CATALOG = { extensions: ["catalog", "free-pool"] };

it("sends only to members that say that they do not train, and says why it skips the rest", async () => {
  const members = ["free-kilo/kilo-auto/free", A, "free-ovh/gpt-oss-120b"];
  await using box = await priced({ members }, NEVER, WITH_CATALOG);

  const { stderr } = await box.run(...ON_POOL, "-p", "Hello");

  expect(modelsCalled(box)).toEqual(["gpt-oss-120b"]);
  expect(stderr).toContain(
    'kilo-auto/free skipped: may train on prompts, and "training" is "never"',
  );
  expect(stderr).toContain("sim-plain/a skipped: does not say whether it trains");
});

it.each(["groq/model", "ollama/model"])("still uses %s", async (member) => {
  await using box = await priced({ members: [A, member] }, { ...NEVER, billing: { groq: "none" } });

  await box.run(...ON_POOL, "-p", "Hello");

  expect(modelsCalled(box)).toEqual(["model"]);
});

it("follows a project's file from the next request, in the error and on every screen", async () => {
  await using box = await priced({ members: [A, PAID] }, { training: "ask" });
  const pi = await box.rpc(...ON_POOL);
  await pi.prompt("One");
  box.write(".pi/pi-thrift.json", NEVER);

  const { message } = (await pi.prompt("Two")).findLast(({ type }) => type === "message_end");

  expect(modelsCalled(box)).toEqual(["a"]);
  const texts = [message.errorMessage];
  for (const verb of ["status", "preview"]) texts.push(await pi.command(`/free-pool ${verb}`));
  for (const text of texts) expect(text).toMatch(/sim-plain\/a: .*"training" is "never"/);
  const [dialogs, answers] = [[], ["Add a member", undefined, "Apply"]];
  pi.onDialog = (dialog) => {
    const answer = answers.shift();
    dialogs.push(dialog);
    return dialog.options?.find((option) => option.startsWith(answer));
  };
  await pi.command("/free-pool");
  expect(dialogs[1].options).toContainEqual(expect.stringContaining(`${B}: skipped: may train`));
  expect(dialogs[3].message).toContain(
    'Skipped: it may train on prompts, and "training" is "never"',
  );
});

it("ticks no service that may train, and says why", async () => {
  await using box = await createSandbox({ ...WITH_CATALOG, settings: { "pi-thrift.json": NEVER } });
  const pi = await box.rpc();
  const models = async () => JSON.stringify(await pi.send({ type: "get_available_models" }));
  await until(async () => /(?=.*free-kilo)(?=.*free-ovh)/.test(await models()));

  const answers = [false, "Services"];
  pi.onDialog = ({ options }) => {
    const answer = answers.shift();
    return options ? options.find((option) => option.startsWith(answer)) : answer;
  };

  await pi.command("/free-pool");

  const review = pi.events.find(({ method }) => method === "confirm").message;
  const list = pi.events.find(({ title }) => title?.startsWith("Free services")).options;
  expect(review).toContain("OVHcloud");
  expect(review).not.toMatch(/may train/i);
  expect(list.join("\n")).toMatch(/^Kilo: may train, and "training" is "never"/m);
});
