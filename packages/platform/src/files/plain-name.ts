/** The last part of a path, fit to show and to offer as a download's name. */
export function plainName(path: string): string {
  const last = path.split(/[/\\]/).findLast((part) => part !== "") ?? "";
  const name = Array.from(last.replace(/[\p{Cc}\p{Cs}\p{Cf}]/gu, "").trim())
    .slice(-200)
    .join("");
  return /^\.*$/.test(name) ? "file" : name;
}
