import { getProxyForUrl } from "proxy-from-env";
import { WrongCall } from "../wrong-call.ts";
import { isLoopback } from "./saved-sites.ts";

/** What `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` say of a site. A proxy's loopback is not this machine's. */
export function proxyFor(site: URL): URL | undefined {
  const found = isLoopback(site.hostname) ? "" : getProxyForUrl(site.href);
  if (found === "") return undefined;
  // The library gives a bare `host:port` the site's scheme. To curl and pip it is a plain proxy.
  const address = Object.values(process.env).includes(found) ? found : found.replace(/^https:/, "http:");
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // Not quoted, since it may hold a password.
  const variable = site.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  throw new WrongCall(
    `Set ${variable} to an HTTP proxy, such as http://proxy.example.org:3128, or add ${site.hostname} to NO_PROXY.`,
  );
}
