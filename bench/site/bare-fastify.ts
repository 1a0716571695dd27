import { readFileSync } from "node:fs";
import fastify from "fastify";

// The yardstick for a leaderboard: the same bytes, with no policy, database or headers behind them.
const bytes = readFileSync(process.argv[2] as string);
const app = fastify().get("/", (_request, reply) => reply.type("text/html").send(bytes));
process.send?.(await app.listen({ host: "127.0.0.1", port: 0 }));
