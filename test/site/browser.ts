import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { signInCookie } from "./page-client.ts";
import type { Person, TestSite } from "./test-site.ts";

const QUIET = ["background-networking", "component-update", "sync", "quic"].map((part) => `--disable-${part}`);

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("These tests need Chromium on the PATH.");
  return found;
}

export type TestBrowser = Awaited<ReturnType<typeof testBrowser>>;

/** Chromium, pointed at a test site. `close` fails if any page wrote an error to the console or asked another host. */
export async function testBrowser(site: TestSite | { url: string }) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...QUIET, "--no-first-run"],
    chromiumSandbox: process.getuid?.() !== 0,
  });
  const faults: string[] = [];
  const refused = new Set<string>();
  const failedLoads: string[] = [];

  return {
    /** A window with its own cookies, signed in as `person` if one is given. Addresses are relative to the site. */
    async open(person?: Person, options: BrowserContextOptions = {}): Promise<Page> {
      const context = await browser.newContext({
        baseURL: site.url,
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      context.setDefaultTimeout(30_000);
      if (person) await context.addCookies([{ ...(await signInCookie(site as TestSite, person)), url: site.url }]);
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => {
        if (!request.url().startsWith(site.url)) faults.push(`Asked another host: ${request.url()}`);
      });
      // Chromium logs a refused form as an error, though it is the answer that a test may be after.
      context.on("response", (response) => {
        const isPage = ["document", "xhr"].includes(response.request().resourceType());
        if (isPage && response.status() >= 400 && response.status() < 500) refused.add(response.url());
      });
      context.on("console", (message) => {
        if (message.type() !== "error") return;
        if (/^Failed to load resource.* status of 4/.test(message.text())) failedLoads.push(message.location().url);
        else faults.push(`${message.text()} (${message.location().url})`);
      });
      return context.newPage();
    },
    async close() {
      await browser.close();
      faults.push(...failedLoads.filter((url) => !refused.has(url)).map((url) => `Could not load ${url}`));
      if (faults.length > 0) throw new Error(`The browser's console had errors:\n${faults.join("\n")}`);
    },
  };
}

/**
 * Fails if axe finds anything serious, or if the page is wider than a phone. It needs JavaScript on.
 * With SCREENSHOTS set to a folder, it checks light and dark at both widths, and saves a picture of each there.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  const faults: string[] = [];
  const looks = [
    [375, "dark"],
    ...(folder
      ? ([
          [375, "light"],
          [1280, "dark"],
        ] as const)
      : []),
    [1280, "light"],
  ] as const;
  for (const [width, colorScheme] of looks) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const look = `${name}-${width}-${colorScheme}`;
    if (folder) await page.screenshot({ path: join(folder, `${look}.png`), fullPage: true });
    if (await page.evaluate<boolean>("document.documentElement.scrollWidth > innerWidth"))
      faults.push(`${look}: too wide`);
    if ((width === 375) !== (colorScheme === "dark")) continue;
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    for (const { impact, id, nodes } of violations) {
      if (impact === "serious" || impact === "critical") faults.push(`${look}: ${id}: ${nodes[0]?.html}`);
    }
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
}
