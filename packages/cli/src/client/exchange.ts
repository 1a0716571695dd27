import { randomUUID } from "node:crypto";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { Readable } from "node:stream";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Payload } from "./payload.ts";
import { proxyFor } from "./proxy.ts";

export interface Body {
  type: string;
  size: number;
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const CONNECT_MS = 20_000;
/** Longer than the site ever waits for a worker before it answers. */
const SILENCE_MS = 330_000;

export function jsonBody(value: object): Body {
  const bytes = Buffer.from(JSON.stringify(value));
  return { type: "application/json", size: bytes.length, chunks: () => [bytes] };
}

/** Written here because `fetch` tells nothing of an upload's progress. */
export function formBody(file: Payload, onProgress: (fraction: number) => void): Body {
  const boundary = randomUUID();
  const name = file.name.replace(/["\\\p{Cc}]/gu, "_");
  const head = Buffer.from(
    `--${boundary}\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n` +
      "Content-Type: application/octet-stream\r\n\r\n",
  );
  const tail = Buffer.from(`\r\n--${boundary}--\r\n`);
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    size: head.length + file.size + tail.length,
    async *chunks() {
      yield head;
      let sent = 0;
      for await (const chunk of file.chunks()) {
        yield chunk;
        sent += chunk.length;
        onProgress(sent / file.size);
      }
      yield tail;
    },
  };
}

/** One request, on a connection of its own. It follows no redirect. The caller reads the answer, and destroys it. */
export function exchange(method: string, url: URL, token: string | undefined, body?: Body): Promise<IncomingMessage> {
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": body.type, "content-length": body.size }),
    // With `close`, a site that refuses an upload early would hang up before its reason could be read.
    connection: "keep-alive",
    "user-agent": "goldrun",
  };
  const [send, ProxyAgent] =
    url.protocol === "https:" ? [httpsRequest, HttpsProxyAgent] : [httpRequest, HttpProxyAgent];
  const proxy = proxyFor(url);
  const agent = proxy ? new ProxyAgent(proxy, { timeout: CONNECT_MS }) : false;
  return new Promise((resolve, reject) => {
    const request = send(url, { method, headers, agent, timeout: CONNECT_MS });
    const content = Readable.from(body?.chunks() ?? [], { objectMode: false });
    request
      .setTimeout(SILENCE_MS)
      .on("timeout", () => request.destroy(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" })))
      .on("error", reject)
      .on("close", () => content.destroy())
      .on("response", (response) => resolve(response.on("close", () => request.destroy())));
    content.on("error", (error) => request.destroy(error)).pipe(request);
  });
}
