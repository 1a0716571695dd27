// The browser's script uses this too, to say the same in the reader's zone.
import { counted } from "./wording.ts";

/** Makes "15 Mar 2027, 23:59 UTC". With no zone it uses the machine's. */
export function timeSpeller(timeZone: string | undefined, seconds: boolean, named = true): (time: Date) => string {
  return new Intl.DateTimeFormat("en-GB", {
    timeZone,
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: seconds ? "2-digit" : undefined,
    timeZoneName: named ? "short" : undefined,
  }).format;
}

/** Rounded down, so that it never promises time that is not there. */
function spellDuration(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  const and = (count: number, unit: string): string => (count > 0 ? ` ${counted(count, unit)}` : "");
  if (days >= 7) return counted(days, "day");
  if (days > 0) return counted(days, "day") + and(hours % 24, "hour");
  if (hours > 0) return counted(hours, "hour") + and(minutes % 60, "minute");
  return minutes > 0 ? counted(minutes, "minute") : "under a minute";
}

export const spellTimeLeft = (milliseconds: number): string =>
  milliseconds > 0 ? `in ${spellDuration(milliseconds)}` : "passed";
