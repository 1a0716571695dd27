import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram, freePorts, newFolder, server } from "../servers.ts";

const CADDYFILE = fileURLToPath(new URL("../../infra/Caddyfile", import.meta.url));

/** Caddy with the project's own file, on loopback. Its certificate is from an authority of its own, in its folder. */
export async function startProxy(apis: string[]) {
  const [[plain, secure], folder] = [await freePorts(2), await newFolder("proxy")];
  const [url, secureUrl] = [`http://127.0.0.1:${plain}`, `https://127.0.0.1:${secure}`];
  const authority = join(folder, "caddy/pki/authorities/local/root.crt");
  const options = [
    "local_certs",
    "skip_install_trust",
    "auto_https disable_redirects",
    "ocsp_stapling off",
    "default_bind 127.0.0.1",
  ];
  const env = {
    ...Object.fromEntries(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map((name) => [name, folder])),
    GOLDRUN_PUBLIC_URL: `${secureUrl}, ${url}`,
    GOLDRUN_UPSTREAMS: apis.map((api) => new URL(api).host).join(" "),
    GOLDRUN_PROXY_OPTIONS: options.join("\n"),
  };
  const ask = () =>
    Promise.all([fetch(`${url}/healthz`), readFile(join(folder, "caddy/certificates/local/127.0.0.1/127.0.0.1.crt"))]);
  const caddy = server(findProgram("caddy"), ["run", "--config", CADDYFILE], folder, ask, { env });
  await caddy.start();
  return { url, secureUrl, authority, stop: caddy.stop };
}
