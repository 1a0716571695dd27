import { readFileSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import type { Client } from "../../test/site/client.ts";

/** Requests are logged, as they are by default. */
export const LOGGING = { GOLDRUN_LOG_LEVEL: "info" };

/** Does `work` for each number below `count`, `width` at a time. */
export async function inParallel(
  count: number,
  width: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (next < count) await work(next++);
    }),
  );
}

/** From Linux's own accounts. `VmHWM` is the peak since `forgetPeak`. */
export function mebibytesOf(pid: number, field: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

const withChildren = (pid: number): number[] => [
  pid,
  ...readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number),
];

/** A sandbox may end at any moment. */
function unlessGone(read: () => number): number {
  try {
    return read() || 0;
  } catch {
    return 0;
  }
}

export function forgetPeak(pid: number): void {
  for (const each of withChildren(pid)) unlessGone(() => Number(writeFileSync(`/proc/${each}/clear_refs`, "5")));
}

/** The peaks of a process and of its sandboxes, added up. */
export function peakWithChildren(pid: number): number {
  return withChildren(pid).reduce((sum, each) => sum + unlessGone(() => mebibytesOf(each, "VmHWM")), 0);
}

const agent = new Agent({ keepAlive: true });

/** `fetch` and `FormData` would take as much of the machine as the site does. Any status but 200 or 201 is an error. */
export function send(
  { url, token }: Client,
  path: string,
  file?: (string | Uint8Array)[],
  name = "run.tsv",
): Promise<string> {
  const parts = file && [
    `--edge\r\ncontent-disposition: form-data; name="file"; filename="${name}"\r\n\r\n`,
    ...file,
    "\r\n--edge--\r\n",
  ];
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(parts && { "content-type": "multipart/form-data; boundary=edge" }),
  };
  return new Promise((resolve, reject) => {
    const sending = request(url + path, { agent, headers, method: parts ? "POST" : "GET" }, (response) => {
      text(response).then(
        (body) => ((response.statusCode ?? 0) <= 201 ? resolve(body) : reject(new Error(`${path}: ${body}`))),
        reject,
      );
    });
    for (const part of parts ?? []) sending.write(part);
    sending.on("error", reject).end();
  });
}
