import { once } from "node:events";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** A browser keeps saved work by address, so the port stays the same from one day to the next where it can. */
export const DEFAULT_PORT = 4780;

const HOST = "127.0.0.1";

/** Browsers give shared memory only to pages that are served with these. */
export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const addressOf = (port: number): string => `http://${HOST}:${port}/`;

/** Serves a folder on loopback for as long as the process lives, and gives its address. Port 0 is any free one. */
export async function serve(folder: string, port: number): Promise<string> {
  // Loaded only here, since it would slow the start of every other command.
  const { createServer } = await import("node:http");
  const files = sirv(folder, {
    // Looks at the disk for each request, so that a running server outlasts a rebuild.
    dev: true,
    etag: true,
  });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(port, HOST), "listening");
  return addressOf((server.address() as AddressInfo).port);
}
