// The small helpers that need no running Pi. The rest have entries of their own.
export * from "./format.ts";
export * from "./json.ts";
export * from "./lazy.ts";
export * from "./text.ts";
