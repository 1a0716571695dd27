import { addCopyButtons } from "./copying.ts";
import { offerFolderPickers } from "./folder-picker.ts";
import { completeLinks } from "./links.ts";
import { countDown, showLocalTimes } from "./times.ts";

const REFRESH_MS = 1500;
let refreshing: number | undefined;
/** The page's words as the site sent them. */
let lastSeen: string | undefined;

export const parsePage = (html: string): Document => new DOMParser().parseFromString(html, "text/html");

export function enhance(): void {
  lastSeen = document.querySelector("main")?.textContent;
  showLocalTimes();
  countDown();
  completeLinks();
  addCopyButtons();
  offerFolderPickers();
  watch();
}

/** Puts another page's content in the place of this one's. */
export function showPage(page: Document): void {
  const main = page.querySelector("main");
  if (!main) return;
  document.querySelector("main")?.replaceWith(main);
  document.title = page.title;
  enhance();
}

function watch(): void {
  clearTimeout(refreshing);
  if (document.querySelector("main[data-waiting]")) refreshing = setTimeout(refresh, REFRESH_MS);
}

/** A page that waits for something is replaced when its words change, but never under somebody's hands. */
async function refresh(): Promise<void> {
  const html = await fetch(location.href).then(
    (response) => (response.status < 500 ? response.text() : ""),
    () => "",
  );
  const page = parsePage(html);
  const words = page.querySelector("main")?.textContent;
  const inUse = document.querySelector("main .confirm[open], main .field:focus-within");
  if (!words || words === lastSeen || inUse) return watch();
  showPage(page);
}
