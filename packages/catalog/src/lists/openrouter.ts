// OpenRouter's list format. The evidence is an id that ends in ":free", and no charge of any kind.
// A zero price alone is not enough: some models at zero a token charge for each clip.
import { isRouter, type ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing, ThinkingMode } from "../listing.ts";
import { scoresFrom } from "../ranking/scores.ts";
import {
  chargeIn,
  distinct,
  type ListReader,
  lenient,
  levelOf,
  MAX_MODES,
  ModeName,
  paid,
  Score,
  Text,
  unverified,
  validRows,
} from "./fields.ts";
import { doubtAbout, GatewayRow, gatewayModel } from "./gateway.ts";

const Row = v.object({
  ...GatewayRow.entries,
  hugging_face_id: lenient(Text),
  reasoning: lenient(
    v.object({ mandatory: lenient(v.boolean()), supported_efforts: lenient(v.array(v.unknown())) }),
  ),
  // Its coding index has stopped, so the newest models have none.
  benchmarks: lenient(v.object({ artificial_analysis: v.object({ intelligence_index: Score }) })),
});
type Row = v.InferOutput<typeof Row>;

function modesOf({ reasoning }: Row): ThinkingMode[] {
  const efforts = validRows(ModeName, reasoning?.supported_efforts?.slice(0, MAX_MODES) ?? []);
  const off = efforts.length > 0 && reasoning?.mandatory === false ? ["none"] : [];
  return [...new Set([...off, ...efforts])].map((effort) => ({
    name: effort,
    level: levelOf(effort),
    fields: { reasoning: effort === "none" ? { enabled: false } : { effort } },
  }));
}

function listing(row: Row, service: ServiceProfile): Listing {
  const { name, free } = service;
  const reason = `${name} marks it free, and every charge that it lists is zero.`;
  const model = { ...gatewayModel(row, service, reason), modes: modesOf(row) };
  const charge = chargeIn(row.pricing);
  if (!free?.ids.test(row.id)) {
    return charge
      ? paid(model, `At ${name}, ${charge}.`)
      : unverified(model, `${name} lists no charge for it, but does not mark it ":free".`);
  }
  const doubt = isRouter(row.id)
    ? "It is a router, and costs what the model that it picks does."
    : doubtAbout(row, model, name);
  return doubt ? unverified(model, doubt) : model;
}

export function openrouterReader(service: ServiceProfile): ListReader {
  return ({ list = [] }) => {
    const rows = validRows(Row, list);
    const scored = rows.map(({ id, hugging_face_id: alias, benchmarks }) => ({
      id,
      alias,
      score: benchmarks?.artificial_analysis.intelligence_index,
    }));
    return {
      models: distinct(rows.map((row) => listing(row, service))),
      oddRows: list.length - rows.length,
      scores: scoresFrom(`Artificial Analysis's intelligence index, from ${service.name}`, scored),
    };
  };
}
