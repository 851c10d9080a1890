// The public page. It is whole without its script, which only filters the table.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  describeChange,
  describeThinking,
  explainState,
  tokens,
  yesNo,
} from "@pi-thrift/catalog/evidence/describe";
import type { SourceRecord } from "@pi-thrift/catalog/evidence/service-record";
import { isUsable } from "@pi-thrift/catalog/listing";
import { type ModelRow, rowsOf } from "@pi-thrift/catalog/screens/rows";
import { plural } from "@pi-thrift/extension-kit";
import { html, raw } from "hono/html";
import type { Collected } from "../collect.ts";

type Markup = ReturnType<typeof html>;

const MAX_CHANGES_SHOWN = 50;
const HEADINGS = [
  "Model",
  "Service",
  "Context",
  "Output",
  "Tools",
  "Images",
  "Thinking",
  "Trains on prompts",
  "State",
];

function moment(atMs: number): Markup {
  const iso = new Date(atMs).toISOString();
  return html`<time datetime="${iso}">${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC</time>`;
}

function modelRow({ name, service, model, state, text, tags }: ModelRow): Markup {
  const { key, terms } = service.catalog;
  const note = state === "free" ? "" : html`<small>${explainState(model, state)}</small>`;
  return html`<tr data-text="${name.toLowerCase()} ${text}" data-tags="${tags}">
<td><code>${name}</code>${model.name === model.id ? "" : html`<small>${model.name}</small>`}</td>
<td>${service.name}${key ? html`<small><a href="${key.url}">needs a free key</a>. ${terms}</small>` : ""}</td>
<td>${tokens(model.contextTokens)}</td>
<td>${tokens(model.outputTokens)}</td>
<td>${yesNo(model.tools)}</td>
<td>${yesNo(model.images)}</td>
<td>${describeThinking(model)}</td>
<td>${model.mayTrain ? html`<span class="warn">may</span>` : yesNo(model.mayTrain)}</td>
<td>${state}${note}</td>
</tr>`;
}

function recentChanges(collected: Collected[]): Markup {
  const changes = collected
    .flatMap(({ service, record }) => record.history.map((change) => ({ service, change })))
    .filter(({ change }) => change.free)
    .sort((a, b) => b.change.atMs - a.change.atMs)
    .slice(0, MAX_CHANGES_SHOWN);
  if (changes.length === 0) return html`<p class="muted">None seen yet.</p>`;
  const items = changes.map(
    ({ service, change }) =>
      html`<li>${moment(change.atMs)} <code>${service.provider}/${change.id}</code> ${describeChange(change)}</li>`,
  );
  return html`<ul id="changes">${items}</ul>`;
}

function sourceItem(title: string, { rows, readAtMs, failure }: SourceRecord): Markup {
  const read =
    readAtMs === undefined
      ? "never read"
      : html`${plural(rows.length, "row")}, read ${moment(readAtMs)}`;
  const stale = failure ? html` <strong class="warn">stale (${failure.why})</strong>` : "";
  return html`<li>${title}: ${read}${stale}</li>`;
}

/** An inline file, and the policy source that lets it, and nothing else, run. */
function asset(file: string): { text: Markup; source: string } {
  // Browsers hash a line ending as LF, whatever the checkout has made of it.
  const text = readFileSync(join(import.meta.dirname, file), "utf8").replaceAll("\r\n", "\n");
  return { text: raw(text), source: `'sha256-${hash("sha256", text, "base64")}'` };
}

export function renderPage(collected: Collected[], now: number): string {
  const services = collected.map(({ service }) => service);
  const records = new Map(collected.map(({ service, record }) => [service.provider, record]));
  const rows = rowsOf(services, records, new Map(), now).filter(({ state }) => isUsable(state));
  const sources = collected.flatMap(({ service, record }) =>
    Object.entries(record.sources).map(([name, it]) => sourceItem(`${service.name} ${name}`, it)),
  );
  const [style, script] = [asset("page.css"), asset("search.js")];
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${style.source}; script-src ${script.source}">
<title>Free models · pi-thrift</title>
<style>${style.text}</style>
</head>
<body>
<h1>Free models</h1>
<p>Chat models that cost nothing, by the services' own evidence, from the lists that anyone can read. Updated ${moment(now)}.
Pi can read the same evidence from <a href="latest.json">latest.json</a>.</p>
<input type="search" aria-label="Search models" placeholder="Search: a name, tools, images, thinking, no-training">
<p><output>${plural(rows.length, "model")}</output></p>
<div class="scrolls"><table>
<thead><tr>${HEADINGS.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(modelRow)}</tbody>
</table></div>
<h2>Recent changes</h2>
${recentChanges(collected)}
<h2>Sources</h2>
<ul id="sources">${sources}</ul>
<script>${script.text}</script>
</body>
</html>
`);
}
