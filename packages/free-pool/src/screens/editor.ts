// Edits a draft of one pool. Nothing is saved until its review is accepted.
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { pick } from "@pi-thrift/extension-kit/menu";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { trainingBlock } from "../consent/rules.ts";
import { cursorOf, type PoolCursor } from "../state/ledger-notes.ts";
import { apply } from "./apply.ts";
import { describeCaveat } from "./costs.ts";
import { describeMember } from "./describe.ts";
import { type Draft, newDraft, propose, whyNotOn } from "./draft.ts";
import { addMember, editMember } from "./members.ts";
import { type EditorRow, optionRows } from "./options.ts";
import type { ScreenDeps } from "./page.ts";
import { showPreview } from "./preview.ts";

const CLOSE = Symbol("close");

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
  const members = rows.length === 0 ? propose(deps) : [];
  const proposed = {
    label: "Add the proposed models",
    detail: `${members.length} free, with tools`,
    value: () => Object.assign(pool, { members }),
  };
  const add = { label: "Add a member", value: () => addMember(deps, pool) };
  return [...rows, ...(members.length > 0 ? [proposed] : []), add];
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

export async function edit(deps: ScreenDeps): Promise<void> {
  const { runtime, ctx, name } = deps;
  const { pools } = runtime.extension;
  const draft = newDraft(name, pools.get(name));
  const members = propose(deps);
  const lookup = runtime.lookup(ctx);
  const unrestricted = propose({ ...deps, consent: { ...deps.consent, training: "ask" } });
  const leftOut = unrestricted
    .flatMap(({ model }) => lookup(model) ?? [])
    .filter((connection) => trainingBlock(connection, deps.consent)).length;
  if (leftOut > 0 && draft.pool.members.length === 0) {
    say(
      ctx,
      `The proposal leaves out ${plural(leftOut, "free model")} that may train on prompts, since "training" is "never".`,
    );
  }
  if (pools.size === 0 && members.length >= 2) {
    // A newcomer starts at the review, and reaches the editor by backing out of it.
    Object.assign(draft.pool, { members, enabled: true });
    if (await apply(deps, draft)) return;
  }
  for (let start: string | undefined; ; ) {
    const changed = !isDeepStrictEqual(draft, newDraft(name, runtime.extension.pools.get(name)));
    const title = `Pool ${name}${changed ? " (draft, not saved)" : ""}`;
    const leave = changed ? "discard" : "close";
    const row = await pick(ctx, { title, items: rowsFor(deps, draft), start, escape: leave });
    if (!row) return changed ? say(ctx, `Pool "${name}" is unchanged.`) : undefined;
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
