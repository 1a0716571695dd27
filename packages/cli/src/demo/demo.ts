import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installedPath, readSettings } from "@goldrun/backends";
import { SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { progressBar } from "../progress-bar.ts";
import { startSite } from "../site/start-site.ts";
import { untilStopped } from "../site/until-stopped.ts";
import { awaitBaselines, type Cast, OPEN, samplesFolder, stageFinishedTask, stageOpenTask } from "./campaigns.ts";
import { FINISHED, TEAMS } from "./finished-task.ts";

interface Account {
  email: string;
  password: string;
  token: string;
}

export interface Demo {
  url: string;
  finishedTask: string;
  openTask: string;
  organizer: Account;
  team: Account;
  samples: string;
}

const ORGANIZER = "organizer@example.org";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function populate(url: string, password: string, folder: string, goBack: Cast["goBack"]): Promise<Demo> {
  const visitor = new SiteClient(url);
  const signIn = async (email: string): Promise<Account & { site: SiteClient }> => {
    const { token } = await visitor.post<View<"createToken">>("/tokens", { email, password, name: "demo" });
    return { email, password, token, site: new SiteClient(url, token) };
  };
  const bar = progressBar(process.stderr);
  bar.show(0.3, "Inventing teams");
  const [{ site, ...organizer }, ...members] = await Promise.all([
    signIn(ORGANIZER),
    ...TEAMS.map(async (team) => {
      const email = `${team.name.toLowerCase()}@example.org`;
      await visitor.post("/accounts", { email, password, name: `A member of ${team.name}` });
      return { ...team, ...(await signIn(email)) };
    }),
  ]);
  const cast = { organizer: site, members, goBack };
  bar.show(0.5, "Scoring a finished task");
  await stageFinishedTask(cast, join(folder, FINISHED));
  bar.show(0.9, "Opening another");
  await stageOpenTask(cast);
  goBack(0);
  await awaitBaselines(cast);
  bar.clear();
  const { email, token } = members[0] as Account;
  return {
    url,
    finishedTask: FINISHED,
    openTask: OPEN,
    organizer,
    team: { email, password, token },
    samples: samplesFolder(),
  };
}

const welcome = ({ url, organizer, team, samples }: Demo): string => `The demo is at ${url}

  A finished task  ${url}/tasks/${FINISHED}
  An open task     ${url}/tasks/${OPEN}

Sign in at ${url}/sign-in, or sign up and register a team of your own.

  As a team        ${team.email}
  As organizer     ${organizer.email}
  Their password   ${team.password}

Files to upload to the open task, good and bad, are in ${samples}
To send one from another terminal, as the team:

  export GOLDRUN_URL=${url} GOLDRUN_TOKEN=${team.token}
  node "${installedPath("dist/goldrun.js")}" submit ${OPEN}/ner "${join(samples, "good.tsv")}"

Everything here is invented. Ctrl-C stops the demo and removes it.`;

export async function runDemo({ port, json }: { port: number; json?: boolean }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "goldrun-demo-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  // A signal with no listener would end the process without its exit.
  const leave = (): never => process.exit();
  for (const signal of SIGNALS) process.on(signal, leave);

  const password = `demo-${randomBytes(5).toString("hex")}`;
  // Not the environment, which may name a real site's database.
  const settings = readSettings({
    GOLDRUN_DATA: join(folder, "site"),
    GOLDRUN_ADMIN_EMAIL: ORGANIZER,
    GOLDRUN_ADMIN_PASSWORD: password,
    GOLDRUN_RATE_LIMIT: "off",
    GOLDRUN_LOG_LEVEL: "error",
  });
  let daysBack = 61;
  const clock = (): Date => new Date(Date.now() - daysBack * 86_400_000);
  const site = await startSite(settings, { listen: { host: "127.0.0.1", port }, worker: true, clock });
  try {
    const demo = await populate(site.url as string, password, folder, (days) => {
      daysBack = days;
    });
    process.off("SIGINT", leave).off("SIGTERM", leave);
    const stopped = untilStopped(site);
    console.log(json ? JSON.stringify(demo) : welcome(demo));
    await stopped;
  } finally {
    await site.close();
  }
}
