// The part of core that needs no running Pi. The edges have their own entries, such as "./host".
export * from "./contracts.ts";
export * from "./errors.ts";
export * from "./format.ts";
export * from "./lazy.ts";
export * from "./models.ts";
export * from "./text.ts";
