import { connect } from "node:net";
import type { Client, Content } from "./client.ts";

const BOUNDARY = "a-boundary";

export const formPart = (name: string, fileName?: string) =>
  `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"${fileName === undefined ? "" : `; filename="${fileName}"`}\r\n\r\n`;
export const FORM_END = `\r\n--${BOUNDARY}--\r\n`;

export const formOf = (content: Content) =>
  Buffer.concat([formPart("file", "run.tsv"), content, FORM_END].map((piece) => Buffer.from(piece)));

/** Sends an upload's headers, and leaves its body to the test. With no `length` the body is chunked. */
export function beginUpload({ url, token }: Client, path: string, length?: number) {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname).setNoDelay();
  const head = [
    `POST /api/v1${path} HTTP/1.1`,
    `Host: ${hostname}:${port}`,
    `Authorization: Bearer ${token}`,
    `Content-Type: multipart/form-data; boundary=${BOUNDARY}`,
    length === undefined ? "Transfer-Encoding: chunked" : `Content-Length: ${length}`,
  ];
  socket.on("error", () => {}).write(`${head.join("\r\n")}\r\n\r\n`);
  return {
    socket,
    send: (piece: Content) =>
      new Promise<void>((resolve) => {
        if (length === undefined) socket.write(`${Buffer.byteLength(piece).toString(16)}\r\n`);
        socket.write(piece, () => resolve());
        if (length === undefined) socket.write("\r\n");
      }),
    /** The answer's status, or "closed" if the connection ends without one. */
    status: new Promise<number | "closed">((resolve) => {
      socket.on("data", (text) => resolve(Number(String(text).split(" ")[1]))).on("close", () => resolve("closed"));
    }),
  };
}
