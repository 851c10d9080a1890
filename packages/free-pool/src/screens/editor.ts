// Edits a draft of one pool. Nothing is saved until its review is accepted.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type FreeModels, find, messageOf } from "@pi-thrift/core";
import { pick } from "@pi-thrift/extension-kit/menu";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { STATUS_KEY } from "../runtime/waiting.ts";
import { OVH_POOL } from "../settings.ts";
import { cursorOf, type PoolCursor } from "../state/ledger-notes.ts";
import { apply, save } from "./apply.ts";
import { describeCaveat } from "./costs.ts";
import { describeMember } from "./describe.ts";
import { type Draft, newDraft, whyNotOn } from "./draft.ts";
import { addMember, editMember, editRanked } from "./members.ts";
import { type EditorRow, optionRows } from "./options.ts";
import type { ScreenDeps } from "./page.ts";
import { showPreview } from "./preview.ts";
import { chooseServices, serviceOffers } from "./services.ts";

const CLOSE = Symbol("close");
/** A service that is slower than this to answer is shown as it was last seen. */
const LOOK_MS = 4000;

/** A damaged ledger stops requests, but should not stop the user from editing. */
function savedCursor({ runtime, name }: ScreenDeps): PoolCursor | undefined {
  try {
    return cursorOf(runtime.ledger.read(), name);
  } catch {
    return undefined;
  }
}

function memberRows(deps: ScreenDeps, { pool }: Draft): EditorRow[] {
  const lookup = deps.runtime.lookup(deps.ctx);
  const rows = pool.members.map((member, at) => {
    const connection = lookup(member.model);
    const notes = connection
      ? [describeCaveat(connection, deps.consent), describeMember(member, pool)]
      : ["no longer listed"];
    return {
      label: `${at + 1}. ${member.model}`,
      detail: notes.filter(Boolean).join(", "),
      value: () => editMember(deps, pool, member),
    };
  });
  const { reasons } = deps.runtime.roster.membership(pool);
  const ranked = [...reasons].map(([model, detail], at) => ({
    label: `${rows.length + at + 1}. ${model}`,
    detail,
    value: () => editRanked(deps, pool, model),
  }));
  const excluded = pool.exclude.map((model) => ({
    label: `Left out: ${model}`,
    detail: "Enter takes it back",
    value: () => Object.assign(pool, { exclude: pool.exclude.filter((each) => each !== model) }),
  }));
  const add = { label: "Add a member", value: () => addMember(deps, pool) };
  return [...rows, ...ranked, ...excluded, add];
}

function catalogFor({ runtime, name }: ScreenDeps): FreeModels | undefined {
  return name === OVH_POOL.name ? undefined : find(runtime.extension.pi.events, "freeModels");
}

function serviceRows(deps: ScreenDeps, { pool }: Draft): EditorRow[] {
  const catalog = catalogFor(deps);
  if (!catalog) return [];
  const value = (): unknown => chooseServices(deps, catalog, pool, { done: "Done" });
  return [{ label: "Services", detail: pool.services.join(", ") || "none", value }];
}

function rowsFor(deps: ScreenDeps, draft: Draft): EditorRow[] {
  const { runtime, ctx, name } = deps;
  const { pool } = draft;
  const cursor = savedCursor(deps);
  function toggle(): void {
    const problem = pool.enabled ? undefined : whyNotOn(pool, runtime.lookup(ctx));
    if (problem) warn(ctx, problem);
    else pool.enabled = !pool.enabled;
  }
  return [
    {
      label: "Apply",
      detail: "review, then save",
      value: async () => (await apply(deps, draft, cursor)) && CLOSE,
    },
    { label: "State", detail: pool.enabled ? "on" : "off", value: toggle },
    ...serviceRows(deps, draft),
    ...memberRows(deps, draft),
    ...optionRows(deps, draft, cursor),
    { label: "Preview", detail: "the coming visits", value: () => showPreview(deps, draft) },
    {
      label: "Reset the draft",
      detail: "back to what is saved",
      value: () => Object.assign(draft, newDraft(name, runtime.extension.pools.get(name))),
    },
  ];
}

/** Over RPC a client may answer no question at all, and must not be asked for ever. */
async function mayDiscard({ ctx, name }: ScreenDeps): Promise<boolean> {
  const items = [
    { label: "Keep editing", value: false },
    { label: "Discard them", value: true },
  ];
  const chosen = await pick(ctx, { title: `The changes to pool ${name} are not saved`, items });
  const discards = chosen?.value ?? ctx.mode !== "tui";
  if (discards) say(ctx, `Pool "${name}" is unchanged.`);
  return discards;
}

/** A first pool, or one made of services, opens at its services. False goes on to the editor. */
async function setUp(deps: ScreenDeps, draft: Draft): Promise<boolean> {
  const { runtime, ctx } = deps;
  const { pool } = draft;
  const catalog = catalogFor(deps);
  const first = runtime.extension.pools.size === 0;
  if (!catalog || (!first && (pool.services.length === 0 || !pool.enabled))) return false;
  ctx.ui.setStatus(STATUS_KEY, "looking for free services…");
  await Promise.race([catalog.refresh(), sleep(LOOK_MS, undefined, { ref: false })]).finally(() =>
    ctx.ui.setStatus(STATUS_KEY, undefined),
  );
  if (first) {
    const found = (await serviceOffers(deps, catalog)).filter(({ usable }) => usable);
    Object.assign(pool, { enabled: true, services: found.map(({ id }) => id) });
    // A client with no screen of ours gets one question, and the editor if it says no.
    if (ctx.mode !== "tui" && found.length > 0) return apply(deps, draft);
  }
  const opened = structuredClone(pool);
  for (;;) {
    const choice = await chooseServices(deps, catalog, pool, {
      done: "Save",
      more: "Models and settings",
    });
    if (choice === "more") return false;
    if (
      choice ? await save(deps, draft) : isDeepStrictEqual(pool, opened) || (await mayDiscard(deps))
    )
      return true;
  }
}

export async function edit(deps: ScreenDeps): Promise<void> {
  const { runtime, ctx, name } = deps;
  const draft = newDraft(name, runtime.extension.pools.get(name));
  if (await setUp(deps, draft)) return;
  for (let start: string | undefined; ; ) {
    const changed = !isDeepStrictEqual(draft, newDraft(name, runtime.extension.pools.get(name)));
    const title = `Pool ${name}${changed ? " (draft, not saved)" : ""}`;
    const row = await pick(ctx, { title, items: rowsFor(deps, draft), start, escape: "close" });
    if (!row && (!changed || (await mayDiscard(deps)))) return;
    if (!row) continue;
    try {
      if ((await row.value()) === CLOSE) return;
    } catch (error) {
      // The draft outlives a screen that fails.
      warn(ctx, messageOf(error), "error");
    }
    // A member that has moved keeps the pointer.
    const model = row.label.replace(/^\d+\. /, "");
    const at = draft.pool.members.findIndex((member) => member.model === model);
    start = at < 0 ? row.label : `${at + 1}. ${model}`;
  }
}
