export function addCopyButtons(): void {
  // There is no clipboard on a site that is served without TLS.
  if (!navigator.clipboard) return;
  for (const block of document.querySelectorAll("[data-copy]:not(:has(button))")) {
    const text = block.textContent;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "button plain small",
      textContent: "Copy",
      ariaLive: "polite",
    });
    button.addEventListener("click", async () => {
      button.textContent = await navigator.clipboard.writeText(text).then(
        () => "Copied",
        () => "Not copied",
      );
      setTimeout(() => button.replaceChildren("Copy"), 2000);
    });
    block.append(button);
  }
}
