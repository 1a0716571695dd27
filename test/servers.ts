import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { ServerAddresses } from "@goldrun/backends/testing";

const run = promisify(execFile);
const HOST = "127.0.0.1";
const START_MS = 90_000;
const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** A real server on loopback, with a temporary folder. */
export interface Server {
  /** `kill -9`. */
  kill(): Promise<void>;
  /** SIGSTOP makes it hang, until SIGCONT. */
  signal(name: NodeJS.Signals): void;
  /** Starts it again, on the same port and data, and waits until it answers. */
  start(): Promise<void>;
  /** Kills it and removes its data. */
  stop(): Promise<void>;
}

export interface Servers {
  /** For `freshEnvironment("servers", addresses)`. */
  addresses: ServerAddresses;
  postgres: Server;
  redis: Server;
  s3: Server;
  stop(): Promise<void>;
}

type User = { uid?: number; gid?: number };

export function findProgram(name: string): string {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
  ];
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`These tests need \`${name}\` on the PATH. .ci/run shows how to install it.`);
  return found;
}

export async function freePorts(count: number): Promise<number[]> {
  const holders = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(holders.map((holder) => once(holder, "listening")));
  const ports = holders.map((holder) => (holder.address() as AddressInfo).port);
  await Promise.all(holders.map((holder) => once(holder.close(), "close")));
  return ports;
}

export function server(
  program: string,
  args: string[],
  folder: string,
  ask: () => Promise<unknown>,
  { stopSignal = "SIGKILL", ...options }: User & { stopSignal?: NodeJS.Signals; env?: Record<string, string> } = {},
): Server {
  let child: ChildProcess | undefined;
  let ended: Promise<unknown> = Promise.resolve();
  let log = "";
  const killNow = (): void => void child?.kill("SIGKILL");

  function launch(): void {
    child = spawn(program, args, { cwd: folder, stdio: ["ignore", "pipe", "pipe"], ...options });
    for (const output of [child.stdout, child.stderr]) {
      output?.on("data", (text) => {
        log = (log + text).slice(-2000);
      });
    }
    process.once("exit", killNow);
    // The pipes close only when PostgreSQL's own children have noticed and gone too.
    ended = once(child, "close").then(() => {
      process.off("exit", killNow);
      child = undefined;
    });
  }

  async function kill(): Promise<void> {
    killNow();
    await ended;
  }

  return {
    kill,
    signal: (name) => void child?.kill(name),
    async start() {
      for (const deadline = Date.now() + START_MS; Date.now() < deadline; await sleep(100)) {
        // It exits if its port is held for a moment by another program's outgoing connection.
        if (!child) launch();
        const [answer] = await Promise.allSettled([ask()]);
        if (answer.status === "fulfilled") return;
      }
      await kill();
      throw new Error(`${program} did not start:\n${log}`);
    },
    async stop() {
      child?.kill(stopSignal);
      await ended;
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export const newFolder = (name: string): Promise<string> => mkdtemp(join(tmpdir(), `goldrun-${name}-`));

/** PostgreSQL refuses to run as root. */
async function unprivilegedUser(): Promise<User> {
  if (process.getuid?.() !== 0) return {};
  const id = async (flag: string): Promise<number> => Number((await run("id", [flag, "nobody"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

async function postgres(port: string, password: string): Promise<Server> {
  const [program, initdb, isReady] = [findProgram("postgres"), findProgram("initdb"), findProgram("pg_isready")];
  const [folder, user] = [await newFolder("postgres"), await unprivilegedUser()];
  await writeFile(join(folder, "password"), password);
  await chown(folder, user.uid ?? -1, user.gid ?? -1);
  const setUp = "-D data -U goldrun --pwfile=password --auth=scram-sha-256 -E UTF8 --locale=C --no-sync";
  await run(initdb, setUp.split(" "), { cwd: folder, ...user });
  // The shared memory of the usual kinds would outlive a killed server.
  const settings = ["unix_socket_directories=", "max_connections=300", "dynamic_shared_memory_type=mmap"];
  const args = ["-D", "data", "-h", HOST, "-p", port, ...settings.flatMap((setting) => ["-c", setting])];
  // SIGQUIT stops it at once too, but lets it free that memory.
  return server(program, args, folder, () => run(isReady, ["-h", HOST, "-p", port]), {
    ...user,
    stopSignal: "SIGQUIT",
  });
}

async function redis(port: string): Promise<Server> {
  const [program, client] = [findProgram("redis-server"), findProgram("redis-cli")];
  const args = ["--bind", HOST, "--port", port, "--save", "", "--maxmemory-policy", "noeviction"];
  return server(program, args, await newFolder("redis"), () => run(client, ["-h", HOST, "-p", port, "ping"]));
}

async function seaweed(ports: number[], accessKey: string, secretKey: string): Promise<Server> {
  const [program, folder] = [findProgram("weed"), await newFolder("s3")];
  const identity = { name: "goldrun", credentials: [{ accessKey, secretKey }], actions: ["Admin"] };
  await writeFile(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));
  // A bucket takes several volumes as soon as it is written to, unless told otherwise.
  await writeFile(join(folder, "master.toml"), "[master.volume_growth]\ncopy_1 = 1\n");
  const args = [
    ...["server", `-dir=${folder}`, `-ip=${HOST}`, `-ip.bind=${HOST}`, "-master.telemetry=false"],
    ...[
      "-master.electionTimeout=500ms",
      "-master.volumeSizeLimitMB=1024",
      "-volume.max=1000",
      "-volume.minFreeSpace=0",
    ],
    ...["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.allowDeleteBucketNotEmpty"],
    ...["s3", "filer"].map((part) => `-${part}.localSocket=${join(folder, `${part}.sock`)}`),
    ...["s3", "master", "volume", "filer"].flatMap((part, index) => [
      `-${part}.port=${ports[2 * index]}`,
      `-${part}.port.grpc=${ports[2 * index + 1]}`,
    ]),
  ];
  // S3 answers before the master has heard from the volume server, and until then no blob can be read or written.
  async function ask(): Promise<void> {
    const get = async (port: number | undefined, path: string): Promise<string> =>
      (await fetch(`http://${HOST}:${port}${path}`, { signal: AbortSignal.timeout(2000) })).text();
    await get(ports[0], "/healthz");
    if (!(await get(ports[2], "/dir/status")).includes(`${HOST}:${ports[4]}`)) throw new Error("No volume server yet");
  }
  return server(program, args, folder, ask);
}

/**
 * Starts PostgreSQL, Redis and SeaweedFS (an S3 server) on free ports of loopback. SeaweedFS may hold back one early
 * write for some 15 seconds, so store a few blobs before timing anything.
 */
export async function startServers(): Promise<Servers> {
  const [postgresPort, redisPort, ...s3Ports] = await freePorts(10);
  const secret = randomBytes(16).toString("hex");
  const all = {
    s3: await seaweed(s3Ports, "goldrun", secret),
    redis: await redis(String(redisPort)),
    postgres: await postgres(String(postgresPort), secret),
  };
  async function stop(): Promise<void> {
    await Promise.all(Object.values(all).map((each) => each.stop()));
  }
  const starts = await Promise.allSettled(Object.values(all).map((each) => each.start()));
  const failure = starts.find((start) => start.status === "rejected");
  if (failure) {
    await stop();
    throw failure.reason;
  }
  const addresses = {
    DATABASE_URL: `postgres://goldrun:${secret}@${HOST}:${postgresPort}/postgres`,
    REDIS_URL: `redis://${HOST}:${redisPort}`,
    S3_ENDPOINT: `http://${HOST}:${s3Ports[0]}`,
    AWS_ACCESS_KEY_ID: "goldrun",
    AWS_SECRET_ACCESS_KEY: secret,
  };
  return { ...all, addresses, stop };
}
