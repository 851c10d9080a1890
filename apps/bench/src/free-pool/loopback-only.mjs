// Loaded into the gateway, which has no setting for the address that it listens on.
import { Server } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function (...args) {
  this.once("listening", () => process.send?.(this.address()));
  return listen.call(
    this,
    { port: 0, host: "127.0.0.1" },
    args.findLast((arg) => typeof arg === "function"),
  );
};
