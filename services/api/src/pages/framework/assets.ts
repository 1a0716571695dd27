import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { installedPath } from "@goldrun/backends";
import type { FastifyInstance } from "fastify";

const TYPES = {
  "site.css": "text/css; charset=utf-8",
  "site.js": "text/javascript; charset=utf-8",
  "icon.svg": "image/svg+xml",
};

declare module "fastify" {
  interface FastifyInstance {
    /** The address of each file that the build put in `dist/assets`. */
    assets: Record<keyof typeof TYPES, string>;
  }
}

/** An address holds its content's hash, so a browser may keep it for ever. */
export async function serveAssets(app: FastifyInstance): Promise<void> {
  const addresses: Record<string, string> = {};
  for (const [name, type] of Object.entries(TYPES)) {
    const plain = await readFile(installedPath(`dist/assets/${name}`));
    const packed = await promisify(gzip)(plain);
    const hash = createHash("sha256").update(plain).digest("hex").slice(0, 12);
    const address = `/assets/${name.replace(".", `-${hash}.`)}`;
    addresses[name] = address;
    app.get(address, { config: { access: "anyone" }, logLevel: "warn" }, (request, reply) => {
      reply.type(type).headers({ "cache-control": "public, max-age=31536000, immutable", vary: "accept-encoding" });
      const takesGzip = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
      return takesGzip ? reply.header("content-encoding", "gzip").send(packed) : reply.send(plain);
    });
  }
  app.decorate("assets", addresses as FastifyInstance["assets"]);
}
