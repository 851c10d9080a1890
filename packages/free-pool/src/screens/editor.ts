// Edits a draft of one pool. Nothing is saved until its review is accepted.

import { isDeepStrictEqual } from "node:util";
import { find } from "@pi-thrift/core/contracts";
import { messageOf } from "@pi-thrift/core/errors";
import { plural } from "@pi-thrift/extension-kit/format";
import { pick } from "@pi-thrift/extension-kit/menu";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { trainingBar } from "../consent/terms.ts";
import type { Member } from "../settings.ts";
import { type Cursor, cursorOf } from "../state/ledger-notes.ts";
import { apply } from "./apply.ts";
import { describeMember } from "./describe.ts";
import { type Draft, newDraft, propose, whyNotOn } from "./draft.ts";
import { addMember, editMember } from "./members.ts";
import { optionRows, type Row } from "./options.ts";
import { showPreview } from "./preview.ts";
import type { Scene } from "./scene.ts";
import { describeCatch } from "./terms.ts";

const CLOSE = Symbol("close");

/** `leftOut` counts the models that would have been proposed but for `"training": "never"`. */
function proposal({ runtime, ctx, consent, name }: Scene): { members: Member[]; leftOut: number } {
  const catalog = find(runtime.host.pi.events, "freeModels")?.list() ?? [];
  const lookup = runtime.lookup(ctx);
  const isBarred = (model: string): boolean => {
    const connection = lookup(model);
    return connection !== undefined && trainingBar(connection, consent) !== undefined;
  };
  return {
    members: propose(
      name,
      catalog.filter((each) => !isBarred(each.name)),
      lookup,
    ),
    leftOut: propose(name, catalog, lookup).filter(({ model }) => isBarred(model)).length,
  };
}

/** A damaged ledger stops requests, but should not stop the user from editing. */
function savedCursor({ runtime, name }: Scene): Cursor | undefined {
  try {
    return cursorOf(runtime.ledger.read(), name);
  } catch {
    return undefined;
  }
}

function memberRows(scene: Scene, { pool }: Draft): Row[] {
  const lookup = scene.runtime.lookup(scene.ctx);
  const rows = pool.members.map((member, at) => {
    const connection = lookup(member.model);
    const notes = connection
      ? [describeCatch(connection, scene.consent), describeMember(member, pool)]
      : ["no longer listed"];
    return {
      label: `${at + 1}. ${member.model}`,
      detail: notes.filter(Boolean).join(", "),
      value: () => editMember(scene, pool, member),
    };
  });
  const members = rows.length === 0 ? proposal(scene).members : [];
  const proposed = {
    label: "Add the proposed models",
    detail: `${members.length} free, with tools`,
    value: () => Object.assign(pool, { members }),
  };
  const add = { label: "Add a member", value: () => addMember(scene, pool) };
  return [...rows, ...(members.length > 0 ? [proposed] : []), add];
}

function rowsFor(scene: Scene, draft: Draft): Row[] {
  const { runtime, ctx, name } = scene;
  const { pool } = draft;
  const cursor = savedCursor(scene);
  function toggle(): void {
    const problem = pool.enabled ? undefined : whyNotOn(pool, runtime.lookup(ctx));
    if (problem) warn(ctx, problem);
    else pool.enabled = !pool.enabled;
  }
  return [
    {
      label: "Apply",
      detail: "review, then save",
      value: async () => (await apply(scene, draft, cursor)) && CLOSE,
    },
    { label: "State", detail: pool.enabled ? "on" : "off", value: toggle },
    ...memberRows(scene, draft),
    ...optionRows(scene, draft, cursor),
    { label: "Preview", detail: "the coming visits", value: () => showPreview(scene, draft) },
    {
      label: "Reset the draft",
      detail: "back to what is saved",
      value: () => Object.assign(draft, newDraft(name, runtime.host.pools.get(name))),
    },
  ];
}

export async function edit(scene: Scene): Promise<void> {
  const { runtime, ctx, name } = scene;
  const { pools } = runtime.host;
  const draft = newDraft(name, pools.get(name));
  const { members, leftOut } = proposal(scene);
  if (leftOut > 0 && draft.pool.members.length === 0) {
    say(
      ctx,
      `The proposal leaves out ${plural(leftOut, "free model")} that may train on prompts, since "training" is "never".`,
    );
  }
  if (pools.size === 0 && members.length >= 2) {
    // A newcomer starts at the review, and reaches the editor by backing out of it.
    Object.assign(draft.pool, { members, enabled: true });
    if (await apply(scene, draft, undefined)) return;
  }
  for (let start: string | undefined; ; ) {
    const changed = !isDeepStrictEqual(draft, newDraft(name, runtime.host.pools.get(name)));
    const title = `Pool ${name}${changed ? " (draft, not saved)" : ""}`;
    const leave = changed ? "discard" : "close";
    const row = await pick(ctx, { title, items: rowsFor(scene, draft), start, escape: leave });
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
