import { plainText, type Table, toTerminal } from "@goldrun/analysis/tables";
import { useColor } from "./terminal.ts";

/** Prints `value` for a script, or else the tables and sentences for a person. */
export function show({ json }: { json?: boolean }, value: unknown, parts: (Table | string)[]): void {
  const color = useColor();
  const print = (part: Table | string): string =>
    typeof part === "string" ? plainText(part) : toTerminal(part, { color }).trimEnd();
  console.log(json ? JSON.stringify(value, null, 2) : parts.map(print).join("\n\n"));
}
