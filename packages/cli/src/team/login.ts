import { hostname } from "node:os";
import {
  checkedToken,
  isLoopback,
  originOf,
  readSavedSites,
  savedSitesPath,
  writeSavedSites,
} from "../client/saved-sites.ts";
import { isRefusal, SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { show } from "../show.ts";
import { ask, canAsk, readPipedLine } from "../terminal.ts";
import { WrongCall } from "../wrong-call.ts";

interface LoginFlags {
  email?: string;
  withToken?: boolean;
  json?: boolean;
}

function namedSite(url: string | undefined): string | undefined {
  const { GOLDRUN_URL } = process.env;
  if (url) return originOf(url, "The argument");
  return GOLDRUN_URL ? originOf(GOLDRUN_URL, "GOLDRUN_URL") : readSavedSites().current;
}

/** Never an option, which other users of the machine and the shell's history would see. */
const readSecret = (name: string): Promise<string> => (canAsk() ? ask(`${name}: `, { hidden: true }) : readPipedLine());

async function tokenFor(origin: string, flags: LoginFlags): Promise<string> {
  if (flags.withToken) {
    const token = checkedToken(await readSecret("Token"), "That");
    await new SiteClient(origin, token).get("/account");
    return token;
  }
  const email = flags.email ?? (canAsk() ? (await ask(`E-mail address at ${origin}: `)).trim() : undefined);
  if (!email) throw new WrongCall("Give --email and pipe the password in, or --with-token and pipe the token in.");
  const request = { email, password: await readSecret("Password"), name: `goldrun on ${hostname()}`.slice(0, 100) };
  if (!request.password) throw new WrongCall("No password was given.");
  return (await new SiteClient(origin).post<View<"createToken">>("/tokens", request)).token;
}

export async function login(url: string | undefined, flags: LoginFlags): Promise<void> {
  const origin = namedSite(url) ?? (canAsk() ? originOf(await ask("The site's address: "), "That") : undefined);
  if (!origin) throw new WrongCall("Give the site's address, as in `goldrun login https://tasks.example.org`.");
  if (origin.startsWith("http:") && !isLoopback(new URL(origin).hostname))
    console.error(`${origin} is not https, so anyone on the way can read your password and token.`);
  const { tokens } = readSavedSites();
  writeSavedSites({ current: origin, tokens: { ...tokens, [origin]: await tokenFor(origin, flags) } });

  const { GOLDRUN_URL, GOLDRUN_TOKEN } = process.env;
  const overruled = GOLDRUN_TOKEN || (GOLDRUN_URL && originOf(GOLDRUN_URL, "GOLDRUN_URL") !== origin);
  show(flags, { url: origin, saved: savedSitesPath() }, [
    `Signed in to ${origin}. The token is in ${savedSitesPath()}, which only you can read.`,
    ...(overruled ? ["GOLDRUN_URL and GOLDRUN_TOKEN come first. Unset them to use this login."] : []),
  ]);
}

export async function logout(url: string | undefined, flags: { json?: boolean }): Promise<void> {
  const origin = namedSite(url) ?? "";
  const { current, tokens } = readSavedSites();
  const { [origin]: token, ...others } = tokens;
  if (!token) return show(flags, { url: origin, revoked: false }, ["No token was saved for that site."]);
  writeSavedSites({ current, tokens: others });
  try {
    await new SiteClient(origin, token).post("/sign-out");
  } catch (error) {
    if (!(error instanceof WrongCall)) throw error;
    const advice = "The token is forgotten here, but still works. Revoke it on your account's page.";
    if (!isRefusal(error, "bad-token")) throw new WrongCall(`${error.message} ${advice}`, error.exitCode);
  }
  show(flags, { url: origin, revoked: true }, [`Signed out of ${origin}. Its token is revoked.`]);
}
