// A client for `referee serve`, with no dependencies. It needs Node.js 18 or later.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export class Referee {
  #server;
  #pending = new Map();
  #lastId = 0;
  #gone = null;

  /** `flags` go to `referee serve`. Set REFEREE if the command is not on the PATH. */
  constructor(flags = []) {
    this.#server = spawn(process.env.REFEREE ?? "referee", ["serve", ...flags], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    createInterface({ input: this.#server.stdout }).on("line", (line) => this.#settle(line));
    this.#server.on("error", (error) => this.#fail(`cannot run referee: ${error.message}`));
    this.#server.on("close", (code, signal) => this.#fail(`referee ended (${signal ?? code})`));
    this.#server.stdin.on("error", () => {}); // "close" follows, and says more.
  }

  /** Resolves to the result, or rejects with an Error that has the server's `code` and `data`. */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#gone) return reject(this.#gone);
      const id = ++this.#lastId;
      const line = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      this.#pending.set(id, { resolve, reject });
      this.#server.stdin.write(line + "\n");
    });
  }

  /** The server answers what it has been sent, closes its matches and exits. */
  close() {
    this.#server.stdin.end();
  }

  #settle(line) {
    const { id, result, error } = JSON.parse(line);
    // A message that the server could not read has no id, but answers come in order.
    const asked = id ?? this.#pending.keys().next().value;
    const { resolve, reject } = this.#pending.get(asked);
    this.#pending.delete(asked);
    if (error) reject(Object.assign(new Error(error.message), error));
    else resolve(result);
  }

  #fail(reason) {
    this.#gone ??= new Error(reason);
    for (const { reject } of this.#pending.values()) reject(this.#gone);
    this.#pending.clear();
  }
}
