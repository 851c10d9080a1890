export * from "./contracts.ts";
export * from "./errors.ts";
export * from "./free-models.ts";
export * from "./models.ts";
export * from "./pool-ending.ts";
export * from "./pool-request.ts";
export * from "./thinking.ts";
export * from "./time.ts";
