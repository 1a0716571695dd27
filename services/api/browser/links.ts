/** A site with no public address gives its links as paths. Only the browser knows how the site is really reached. */
export function completeLinks(): void {
  for (const code of document.querySelectorAll("[data-link] code")) {
    code.textContent = new URL(code.textContent ?? "", location.origin).href;
  }
}
