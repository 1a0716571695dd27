import { readSettings } from "@goldrun/backends";
import { freshEnvironment } from "@goldrun/backends/testing";
import { startWorker } from "@goldrun/worker";
import { startSite } from "../../packages/cli/src/site/start-site.ts";
import { hashPassword } from "../../packages/platform/src/accounts/passwords.ts";
import { hashSecret, newSecret } from "../../packages/platform/src/accounts/secrets.ts";
import { accounts, credentials } from "../../packages/platform/src/tables.ts";
import { startProxy } from "../deployment/proxy.ts";
import { Client, type Content, ok } from "./client.ts";
import { FILES, inventedTask } from "./invented-task.ts";

export const PASSWORD = "seven quiet herons";
const passwordHash = hashPassword(PASSWORD);

export type TestSite = Awaited<ReturnType<typeof testSite>>;
export type Person = Client & { email: string; accountId: string };

/** A whole site in this process, of the size under test, with a clock that moves only when told to. Start one a file. */
export async function testSite(env: Record<string, string> = {}) {
  const fresh = await freshEnvironment();
  const settings = readSettings({ GOLDRUN_LOG_LEVEL: "error", GOLDRUN_RATE_LIMIT: "off", ...fresh.env, ...env });
  let time = Date.parse("2030-01-01T00:00:00Z");
  const clock = {
    now: () => new Date(time),
    set(to: string) {
      time = Date.parse(to);
    },
    advance(minutes: number) {
      time += minutes * 60_000;
    },
    /** As a task file writes it. */
    inMinutes: (minutes: number) => new Date(time + minutes * 60_000).toISOString(),
  };
  const start = () => startSite(settings, { listen: { host: "127.0.0.1", port: 0 }, worker: false, clock: clock.now });
  const site = await start();
  const { context } = site;
  const sites = process.env.GOLDRUN_TEST_PROXY ? [site, await start()] : [site];
  const proxy = sites.length > 1 ? await startProxy(sites.map((each) => each.url as string)) : undefined;
  const url = proxy?.url ?? (site.url as string);
  const startWorkers = () => sites.map((each) => startWorker(each.context));
  const closeAll = (parts: { close(): Promise<void> }[]) => Promise.all(parts.map((part) => part.close()));
  let workers = startWorkers();
  let made = 0;

  /** Written straight to the tables, since hashing a password for each would take most of a test's time. */
  async function person(rights: { administrator?: boolean; mayCreateTasks?: boolean } = {}): Promise<Person> {
    const name = `person-${++made}`;
    const [email, token, createdAt] = [`${name}@example.org`, newSecret(), clock.now()];
    const [account] = await context.db
      .insert(accounts)
      .values({ email, name, passwordHash: await passwordHash, createdAt, ...rights })
      .returning();
    const accountId = account?.id as string;
    await context.db
      .insert(credentials)
      .values({ accountId, kind: "token", name, secretHash: hashSecret(token), createdAt });
    return Object.assign(new Client(url, token), { email, accountId });
  }

  async function team(slug: string, name = `team-${++made}`) {
    const member = await person();
    const { id } = ok(
      await member.post(`/tasks/${slug}/teams`, { name, affiliation: "An invented lab", country: "ES" }),
    );
    return Object.assign(member, { teamId: id as string, name });
  }

  /** Pushes the invented task under a new slug, with these keys in its phase and at its top. */
  async function task(phase: object = {}, more: object = {}, files: Record<string, Content> = {}) {
    const slug = `task-${++made}`;
    const organizer = await person({ mayCreateTasks: true });
    const push = (nextPhase = phase, nextMore = more, nextFiles = files) =>
      organizer.push(inventedTask(slug, nextPhase, nextMore), { ...FILES, ...nextFiles });
    ok(await push());
    const act = (action: string, name = "test") => organizer.post(`/tasks/${slug}/phases/${name}/${action}`);
    return {
      slug,
      organizer,
      push,
      act,
      path: `/tasks/${slug}`,
      board: `/tasks/${slug}/subtasks/ner`,
      team: (name?: string) => team(slug, name),
      async reach(...actions: string[]) {
        for (const action of actions) ok(await act(action));
      },
    };
  }

  return {
    ...site,
    url,
    /** The first API itself, where `url` is a proxy's. */
    apiUrl: site.url as string,
    apis: sites.map((each) => each.api),
    env: fresh.env,
    clock,
    visitor: new Client(url),
    person,
    team,
    task,
    /** Runs stay queued meanwhile. */
    async withoutWorker<Result>(act: () => Promise<Result>) {
      await closeAll(workers);
      try {
        return await act();
      } finally {
        workers = startWorkers();
      }
    },
    async close() {
      await proxy?.stop();
      await closeAll(workers);
      await closeAll(sites);
      await fresh.remove();
    },
  };
}
