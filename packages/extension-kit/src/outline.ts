// A source file's symbols and their lines. The parser is large, so it is loaded on first use.
import { createRequire } from "node:module";
import { extname } from "node:path";
import type { Language, Node } from "@vscode/tree-sitter-wasm";
import { plainLine } from "./text.ts";

export interface SourceSymbol {
  name: string;
  /** From 1, and `endLine` is included. */
  line: number;
  endLine: number;
  /** 0 at the top level, 1 for a method, and so on. */
  depth: number;
  /** The line that declares it. */
  text: string;
}

type TreeSitter = typeof import("@vscode/tree-sitter-wasm");

/** A longer file is generated or minified, and parsing it would hold up the screen. */
const MAX_LENGTH = 1_000_000;
const GRAMMARS: Record<string, string> = {
  typescript: ".ts .mts .cts",
  tsx: ".tsx",
  javascript: ".js .mjs .cjs .jsx",
  python: ".py .pyi",
  go: ".go",
  rust: ".rs",
  java: ".java",
  cpp: ".c .h .cc .cpp .cxx .hh .hpp",
  "c-sharp": ".cs",
  ruby: ".rb",
  php: ".php",
  bash: ".sh .bash",
};
const FUNCTION =
  /^((generator_)?function|method|constructor)_(declaration|definition|item)$|^(singleton_)?method$/;
const TYPE =
  /^((abstract_)?class|interface|enum|struct|union|record|trait|namespace|mod|impl|type(_alias)?)_(declaration|definition|item|specifier|spec)$|^(class|module|internal_module)$/;
const VALUE = /^(variable_declarator|(public_)?field_definition|(const|static)_(item|spec)|pair)$/;
const LAMBDA = /^(arrow_function|function_expression|generator_function)$/;
/** What stands in front of a declaration, and belongs to it. */
const WRAPPER =
  /^(export_statement|decorated_definition|template_declaration|(lexical|variable)_declaration)$/;
const TEST_CALL = /^(describe|suite|it|(\w?t\.)?test)\b/;

let library: Promise<TreeSitter> | undefined;
const languages = new Map<string, Promise<Language>>();

async function parserFor(grammar: string): Promise<InstanceType<TreeSitter["Parser"]>> {
  // Node's own loader, since the library finds its WebAssembly by its own path.
  const require = createRequire(import.meta.url);
  library ??= (async () => {
    const loaded: TreeSitter = require("@vscode/tree-sitter-wasm");
    await loaded.Parser.init();
    return loaded;
  })();
  const { Language, Parser } = await library;
  const language =
    languages.get(grammar) ??
    Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
  languages.set(grammar, language);
  return new Parser().setLanguage(await language);
}

function nameOf(node: Node): Node | null {
  const declarator = node.childForFieldName("declarator");
  if (declarator) return nameOf(declarator) ?? declarator;
  const fields = ["name", "property", "key", "left", "type"];
  return fields.map((field) => node.childForFieldName(field)).find(Boolean) ?? null;
}

/** The name that this node declares, if it is worth a line in an outline. */
function declared(node: Node, topLevel: boolean): Node | null {
  const { type } = node;
  if (FUNCTION.test(type)) return nameOf(node);
  if (TYPE.test(type))
    return type.endsWith("_specifier") && !node.childForFieldName("body") ? null : nameOf(node);
  if (VALUE.test(type) || type === "assignment" || type === "assignment_expression") {
    const value = node.childForFieldName("value") ?? node.childForFieldName("right");
    const isConstant = topLevel && type !== "pair" && type !== "assignment_expression";
    // A short callback in an object is part of an expression.
    const isInline = type === "pair" && node.startPosition.row === node.endPosition.row;
    return isConstant || (LAMBDA.test(value?.type ?? "") && !isInline) ? nameOf(node) : null;
  }
  if (type !== "call_expression") return null;
  const title = node.childForFieldName("arguments")?.firstNamedChild;
  const isTest = title?.type.endsWith("string") && TEST_CALL.test(node.firstChild?.text ?? "");
  return isTest ? (title?.firstNamedChild ?? null) : null;
}

function symbolsIn(root: Node, lines: string[]): SourceSymbol[] {
  const symbols: SourceSymbol[] = [];
  const pending = [{ node: root, depth: 0, level: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth, level } = next;
    const name = declared(node, depth === 0 && level <= 3);
    if (name) {
      let whole = node;
      while (whole.parent && WRAPPER.test(whole.parent.type)) whole = whole.parent;
      symbols.push({
        name: name.text,
        line: whole.startPosition.row + 1,
        endLine: whole.endPosition.row + (whole.endPosition.column > 0 ? 1 : 0),
        depth,
        text: plainLine(lines[name.startPosition.row] ?? "", 160),
      });
    }
    // What fits on one line holds nothing with lines of its own.
    if (name && node.startPosition.row === node.endPosition.row) continue;
    for (const child of node.namedChildren.toReversed()) {
      if (child) pending.push({ node: child, depth: name ? depth + 1 : depth, level: level + 1 });
    }
  }
  return symbols;
}

function headingsIn(lines: string[]): SourceSymbol[] {
  const symbols: SourceSymbol[] = [];
  const open: { symbol: SourceSymbol; level: number }[] = [];
  let fenced = false;
  for (const [at, text] of lines.entries()) {
    if (/^\s*(```|~~~)/.test(text)) fenced = !fenced;
    const [, marks, name] = (!fenced && /^(#{1,6}) +(\S.*)/.exec(text)) || [];
    if (!marks || !name) continue;
    const closed = open.findIndex(({ level }) => level >= marks.length);
    for (const { symbol } of closed < 0 ? [] : open.splice(closed)) symbol.endLine = at;
    const place = { line: at + 1, endLine: lines.length, depth: open.length };
    const symbol = { name: name.trim(), ...place, text: plainLine(text, 160) };
    symbols.push(symbol);
    open.push({ symbol, level: marks.length });
  }
  return symbols;
}

/** In the file's order, outer before inner. Empty for a language that is not known. */
export async function outline(path: string, text: string): Promise<SourceSymbol[]> {
  if (text.length > MAX_LENGTH) return [];
  const extension = extname(path).toLowerCase();
  const lines = text.replace(/^\uFEFF|\n$/g, "").split("\n");
  if (extension === ".md" || extension === ".mdx") return headingsIn(lines);
  const grammar = Object.keys(GRAMMARS).find((it) => GRAMMARS[it]?.split(" ").includes(extension));
  if (!grammar) return [];
  const parser = await parserFor(grammar);
  const tree = parser.parse(text);
  try {
    return tree ? symbolsIn(tree.rootNode, lines) : [];
  } finally {
    tree?.delete();
    parser.delete();
  }
}

/** The innermost symbol that holds the line. */
export function symbolAround(symbols: SourceSymbol[], line: number): SourceSymbol | undefined {
  return symbols.findLast((symbol) => symbol.line <= line && line <= symbol.endLine);
}

/** By its name, perhaps after its class's: "retry", "Client.retry", "Client::retry()". */
export function findSymbol(symbols: SourceSymbol[], name: string): SourceSymbol | undefined {
  const named = (wanted: string | undefined): SourceSymbol[] =>
    symbols.filter((symbol) => symbol.name.replace(/^#/, "") === wanted?.replace(/^#/, ""));
  const parts = name.replace(/\(.*\)$/, "").split(/\.#?|::|#| /);
  const [exact] = named(name).toSorted((a, b) => a.depth - b.depth);
  const members = named(parts.at(-1));
  const owners = named(parts.at(-2));
  const owned = members.find(({ line }) =>
    owners.some((owner) => owner.line <= line && line <= owner.endLine),
  );
  return exact ?? owned ?? members[0];
}
