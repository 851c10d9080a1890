// `npm run screenshot`: redraws the README's picture from the real Pi, part-way through the demo.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@pi-thrift/e2e";
import { BUILD_REQUEST, createStory } from "@pi-thrift/e2e/story/story";
import { createColorPalette, type ParseToken, parseAnsiSequences } from "ansi-sequence-parser";

const [COLUMNS, ROWS] = [80, 34];
const CELL = { width: 8.4, height: 18 };
const MARGIN = 14;
const palette = createColorPalette();

function drawRow(tokens: ParseToken[], row: number): string[] {
  const y = MARGIN + row * CELL.height;
  let column = 0;
  return tokens.flatMap(({ value, foreground, background, decorations }) => {
    const x = (MARGIN + column * CELL.width).toFixed(1);
    const width = ([...value].length * CELL.width).toFixed(1);
    column += [...value].length;
    const text = value.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
    const fill = foreground ? palette.value(foreground) : "#d4d4d4";
    const weight = decorations.has("bold") ? ' font-weight="bold"' : "";
    const box =
      background &&
      `<rect x="${x}" y="${y}" width="${width}" height="${CELL.height}" fill="${palette.value(background)}"/>`;
    const words =
      value.trim() &&
      `<text x="${x}" y="${y + 13}" textLength="${width}" fill="${fill}"${weight}>${text}</text>`;
    return [box, words].flatMap((part) => part || []);
  });
}

function toSvg(screen: string): string {
  const rows: ParseToken[][] = [[]];
  for (const token of parseAnsiSequences(screen)) {
    for (const [at, value] of token.value.split("\n").entries()) {
      if (at > 0) rows.push([]);
      rows.at(-1)?.push({ ...token, value });
    }
  }
  const size = `width="${COLUMNS * CELL.width + 2 * MARGIN}" height="${ROWS * CELL.height + 2 * MARGIN}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">`,
    "<title>Pi building a plan on a pool of free models</title>",
    "<style>text { white-space: pre }</style>",
    `<rect ${size} rx="8" fill="#18181e"/>`,
    ...rows.flatMap(drawRow),
    "</svg>\n",
  ].join("\n");
}

await using box = await createStory(150);
box.env.COLORTERM = "truecolor";
box.configure("settings.json", { quietStartup: true, theme: "dark" });
const terminal = await box.terminal([], { columns: COLUMNS, rows: ROWS });
await terminal.waitFor("started on free-pool/auto");
await terminal.submit(`/build ${BUILD_REQUEST}`);
await terminal.waitFor("Approve");
await terminal.press("Right", "Enter");
await terminal.waitFor(/Phase 1.*: A.*Step 2\.1.* · .*\//s);
writeFileSync(join(ROOT, "docs/screen.svg"), toSvg(await terminal.screen(true)));
