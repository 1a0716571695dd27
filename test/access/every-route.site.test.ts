import { Refusal } from "@goldrun/platform";
import { afterAll, expect, test, vi } from "vitest";
import { ok, sha256 } from "../site/client.ts";
import { FILES, NER, runFinding } from "../site/invented-task.ts";
import { PageClient } from "../site/page-client.ts";
import { testSite } from "../site/test-site.ts";
import { audienceOf, ROLES, STAGES } from "./audiences.ts";

const site = await testSite();
afterAll(site.close);
const routes = site.api.routeList;

const subtasks = { ner: { ...NER, baselines: ["vocabulary-transfer"] } };
const task = await site.task(
  {},
  { registration: "approval", questions: ["Which tools?"], files: ["train.tsv"], subtasks },
);
const [waiting, owner, rival] = [await task.team(), await task.team(), await task.team()];
for (const team of [owner, rival]) ok(await task.organizer.post(`${task.path}/teams/${team.teamId}/approve`));
ok(await owner.send("PATCH", `${task.path}/team`, { answers: ["a private answer"] }));
const people = {
  visitor: undefined,
  waiting,
  owner,
  rival,
  outsider: (await site.task()).organizer,
  organizer: task.organizer,
};
const browsers = Object.fromEntries(
  await Promise.all(
    ROLES.map(async (role) => {
      const client = await PageClient.of(site, people[role]);
      return [role, { client, token: await client.formToken(), cookies: [...client.cookies] }];
    }),
  ),
);

/** The owner's run, and the rival's. There are none before the phase opens. */
let runs = [];

/** What only some may read. The run's recall is 5/6 and the baseline's F1 2/3; only the gold has "mareo". */
const SECRETS = [
  {
    what: "a score",
    pattern: /0\.83|0\.909|0\.66[67]/,
    audience: audienceOf("GET", "/tasks/:task/subtasks/:subtask/leaderboard"),
  },
  { what: "gold", pattern: /mareo/, audience: audienceOf("GET", "/tasks/:task/subtasks/:subtask/gold") },
  {
    what: "the owner's details",
    pattern: new RegExp(`${owner.email}|a private answer`),
    audience: (role) => ["owner", "organizer"].includes(role),
  },
];

const DENIALS = [
  "not-signed-in",
  "forbidden",
  "not-an-organizer",
  "no-team",
  "not-admitted",
  "not-open",
  "not-published",
  "not-released",
];

function addressOf({ url }) {
  const values = {
    ...{
      task: task.slug,
      subtask: "ner",
      phase: "test",
      action: "open",
      team: owner.teamId,
      name: "train.tsv",
      part: "0",
    },
    ...{ sha256: sha256(FILES["gold.tsv"]), account: owner.accountId, purpose: "password", secret: "unknown" },
  };
  const id = url.includes("/runs/:id") ? runs[0] : "00000000-0000-4000-8000-000000000000";
  const query = url.endsWith("/document")
    ? "name=note-3"
    : url.includes("compar")
      ? `a=${runs[0]}&b=${runs[1]}`
      : "votes=1";
  return `${url.replace(/:(\w+)/g, (_, name) => values[name] ?? id)}?${query}`;
}

/** Fits every use case's input, so that a refusal comes from the policy and not from the parser. */
const INPUT = {
  ...{
    name: "A name",
    affiliation: "A lab",
    country: "ES",
    reason: "A reason",
    title: "A title",
    text: "A text",
    slug: "another",
  },
  ...{
    email: "someone@example.org",
    password: "a wrong password",
    newPassword: "another password",
    closes: "2040-01-01 AoE",
  },
  ...{
    gold: sha256("x"),
    version: sha256("x"),
    primary: "f1",
    metrics: { f1: 1 },
    hashes: [],
    leftOut: true,
    document: {},
  },
  ...{ board: "test/ner", phase: "test", "closes:day": "2040-01-01", "closes:zone": "AoE", sha256: sha256("x") },
};

async function attempt(route, role) {
  const address = addressOf(route);
  if (route.url.startsWith("/api/v1/")) {
    const { status, body, bytes } = await (people[role] ?? site.visitor).send(
      route.method,
      address.slice(7),
      route.method === "GET" ? undefined : INPUT,
    );
    return { status, text: String(bytes), denied: [401, 403].includes(status) && DENIALS.includes(body.code) };
  }
  const { client, token, cookies } = browsers[role];
  for (const [name, value] of cookies) client.cookies.set(name, value);
  const fields = Object.entries({
    _csrf: token,
    _form: address,
    ...INPUT,
    ...(address.includes("/manage/") && { team: owner.teamId }),
  }).filter(([, value]) => typeof value !== "object");
  const { status, location, html } = await client.send(
    address,
    route.method === "GET" ? undefined : new URLSearchParams(fields),
  );
  // A confirmation link that is spent leads to the sign-in page too.
  const sentToSignIn = /^\/sign-(in|up)(\?next=|$)/.test(location ?? "") && !address.startsWith("/confirm/");
  return { status, text: html, denied: sentToSignIn || (status === 403 && !html.includes("not your password")) };
}

async function faultsOf(route, role, stage) {
  const { status, text, denied } = await attempt(route, role);
  const allowed = audienceOf(route.method, route.url)(role, stage);
  // Another team's run is a 404, as if it did not exist.
  const hidden = route.url.includes("/runs/:id") && status === 404 && /no such run/.test(text);
  return [
    status >= 500 && "fails",
    allowed && (denied || hidden) && "is refused",
    !allowed && !denied && !hidden && "is not refused",
    ...SECRETS.map(
      ({ what, pattern, audience }) =>
        !audience(role, stage) && !route.url.includes("assets") && pattern.test(text) && `shows ${what}`,
    ),
  ].flatMap((fault) => (fault ? `${route.method} ${route.url} as ${role}: ${fault} (${status})` : []));
}

async function tryAll(some, stage) {
  const faults = [];
  for (const route of some)
    faults.push(...(await Promise.all(ROLES.map((role) => faultsOf(route, role, stage)))).flat());
  return faults;
}

/** Every transaction runs to its end and is then rolled back, so that those who may change the task can try it too. */
async function changingNothing(act) {
  const { transaction } = site.context;
  const undone = vi.spyOn(site.context, "transaction").mockImplementation((work) =>
    transaction(async (tx) => {
      await work(tx);
      throw new Refusal(409, "rolled-back", "The test changes nothing.");
    }),
  );
  return act().finally(() => undone.mockRestore());
}

test("every route has an access rule, and a place in the table of audiences", () => {
  expect(routes.length).toBeGreaterThan(200);
  expect(routes.filter(({ method, url, access }) => !access || !audienceOf(method, url))).toEqual([]);
});

const STEPS = { open: "open", closed: "close", published: "publish", "gold-released": "release-gold" };

test.each(STAGES)(
  "each role gets from every route what it may, and no more: %s",
  async (stage) => {
    if (STEPS[stage]) await task.reach(STEPS[stage]);
    if (stage === "open") {
      const send = async (team, right) => ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(right))).id;
      runs = [await send(owner, 5), await send(rival, 1)];
    }
    const inTask = ({ url }) => /:task|\/runs\/:id/.test(url);
    // What is outside any task cannot depend on a phase, so once is enough.
    const tried = routes.filter((route) => (stage === "upcoming" ? !route.url.includes("/runs/:id") : inTask(route)));
    const [reads, writes] = [true, false].map((get) => tried.filter((route) => (route.method === "GET") === get));
    expect([...(await tryAll(reads, stage)), ...(await changingNothing(() => tryAll(writes, stage)))]).toEqual([]);
  },
  600_000,
);
