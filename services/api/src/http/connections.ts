import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";

/**
 * Ends a connection on which the client has sent and read nothing for this long. Only silence counts, so an upload
 * may be as slow as it likes, and an answer may take as long as `?wait=` asks.
 */
export function endStalledConnections(server: Server, seconds: number): void {
  server.timeout = seconds * 1000;
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    response.on("timeout", () => {
      // Bytes that nobody has read yet mean that the client is waiting for the site.
      const sitesTurn = !response.headersSent && (request.complete || request.readableLength > 0);
      if (sitesTurn) request.socket.setTimeout(server.timeout);
      else request.socket.destroy();
    });
  });
}

/** Once the site is stopping, each connection ends as soon as it has no request in flight. */
export function releaseConnections(server: Server, stopping: AbortSignal): void {
  const inFlight = new Map<Socket, number>();
  const count = (socket: Socket, change: number): void => {
    if (socket.destroyed) return;
    const requests = (inFlight.get(socket) ?? 0) + change;
    inFlight.set(socket, requests);
    if (stopping.aborted && requests === 0) socket.destroySoon();
  };
  server.on("connection", (socket: Socket) => {
    count(socket, 0);
    socket.on("close", () => inFlight.delete(socket));
  });
  server.on("request", ({ socket }: IncomingMessage, response: ServerResponse) => {
    count(socket, 1);
    response.on("close", () => count(socket, -1));
  });
  stopping.addEventListener("abort", () => {
    for (const socket of inFlight.keys()) count(socket, 0);
  });
}
