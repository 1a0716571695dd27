// Who may use each route, written from the table of who sees what and not from the code's own rules.

export const ROLES = ["visitor", "waiting", "owner", "rival", "outsider", "organizer"] as const;
export const STAGES = ["upcoming", "open", "closed", "published", "gold-released"] as const;
export type Role = (typeof ROLES)[number];
export type Stage = (typeof STAGES)[number];

type Audience = (role: Role, stage: Stage) => boolean;

const only =
  (...roles: Role[]): Audience =>
  (role) =>
    roles.includes(role);
const from =
  (first: Stage, audience: Audience): Audience =>
  (role, stage) =>
    role === "organizer" || (STAGES.indexOf(stage) >= STAGES.indexOf(first) && audience(role, stage));

const anyone = only(...ROLES);
const signedIn = only("waiting", "owner", "rival", "outsider", "organizer");
const members = only("waiting", "owner", "rival");
const admitted = only("owner", "rival", "organizer");
const organizer = only("organizer");
/** None of the roles is one. */
const administrator = only();

/**
 * A route is looked up without `/api/v1` or the prefix of a browser's download, with `T` for the task and `B` for a
 * board. A pattern must match all of it, so a new route fails the test until it is given a place here.
 */
const TABLE: [RegExp, Audience][] = [
  [/GET (\/|\/healthz|\/openapi.json|\/api|\/assets\/.*|\/tasks|\/site\/pause)/, anyone],
  [
    /\w+ \/(sign-in|sign-ins|sign-up|forgot-password|(reset|confirm|set-up|links\/:purpose|invitations)\/:secret)/,
    anyone,
  ],
  [/POST \/(accounts|tokens)/, anyone],
  [/\w+ \/(account(\/.*)?|invitations\/:secret\/accept)/, signedIn],
  [/\w+ \/(admin(\/.*)?|audit|accounts(\/.*)?|site\/(backup|imports|resume|mail|verification))/, administrator],
  [/GET \/new-task/, signedIn],
  [/POST \/(tasks|new-task)/, only("outsider", "organizer")],

  [/GET T(\/announcements|\/data|\/examples|\/leaderboards)?/, anyone],
  [/(POST T\/teams|\w+ T\/register)/, signedIn],
  [/\w+ T\/team(\/.*)?/, members],
  [/\w+ T\/(leave|invitations(\/:id)?)/, only("waiting", "owner", "rival", "organizer")],
  [/GET (T\/downloads|[TB]\/files\/:name)/, admitted],
  [/\w+ B\/(runs|upload|checks?)/, admitted],
  [/GET B\/(texts|mentions)/, from("open", admitted)],
  [/GET B\/(leaderboard|intervals|comparison|compare)/, from("published", anyone)],
  [/GET B\/gold/, from("gold-released", admitted)],

  [/\w+ \/runs\/:id(\/(file|withdraw|choose|parts(\/:part)?))?/, only("owner", "organizer")],
  [/GET \/runs\/:id\/errors(.csv|\/document)?/, from("gold-released", only("owner"))],
  [/\w+ \/runs\/:id\/(reject|retry|score|left-out)/, organizer],

  // These forms do for the owner's run what the owner may do anyway.
  [/POST T\/manage\/(upload|runs\/:id\/withdraw)/, only("owner", "organizer")],
  [/\w+ T\/manage(\/.*)?/, organizer],
  [/(PUT|DELETE) T/, organizer],
  [
    /\w+ T\/(overview|deletion|document|findings|audit|runs|organizers|agreements|export|report(.zip)?|analyses\/retry)/,
    organizer,
  ],
  [/\w+ T\/(teams|people|uploads|exports|correction|baselines|phases|announcements)(\/.*)?/, organizer],
  [/\w+ B\/(baselines|analysis|voting|silver(\/file)?|shared-errors(.csv)?)/, organizer],
];

/** Pages whose audience is not that of the REST route with the same path. */
const PAGES: [RegExp, Audience][] = [
  [/GET T\/runs/, admitted],
  [/POST \/sign-out/, anyone],
  [/POST \/invitations\/:secret/, signedIn],
];
const REST: [RegExp, Audience][] = [[/POST \/sign-out/, signedIn]];

export function audienceOf(method: string, url: string): Audience | undefined {
  const path = url
    .replace(/^\/(api\/v1|download)(?=\/)/, "")
    .replace("/tasks/:task/subtasks/:subtask", "B")
    .replace("/tasks/:task", "T");
  const table = [...(url.startsWith("/api/v1/") ? REST : PAGES), ...TABLE];
  return table.find(([pattern]) => new RegExp(`^(?:${pattern.source})$`).test(`${method} ${path}`))?.[1];
}
