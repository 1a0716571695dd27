import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";

export const momentNames = ["opens", "closes", "publishes", "releasesGold"] as const;
export type MomentName = (typeof momentNames)[number];

/** The time of a moment that has not been set. */
export const NEVER = Number.POSITIVE_INFINITY;

const WRITTEN = /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:T|\s+)(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?)?\s*(.*)$/i;
/** `9999-12-31 AoE` ends in a year of five digits, which the database does not take as JavaScript writes it. */
const LATEST = Date.parse("9999-12-31T23:59:59Z");
const EXAMPLES = "2027-03-01 09:00 Europe/Madrid, 2027-03-01 12:00 UTC or 2027-03-15 AoE";

function zoneNamed(name: string): Zone | undefined {
  if (/^aoe$/i.test(name)) return FixedOffsetZone.instance(-12 * 60);
  const offset = /^(?:z|utc|gmt)?\s*(?:([+-](?:0?\d|1[0-4])):?([0-5]\d)?)?$/i.exec(name);
  if (offset) return FixedOffsetZone.parseSpecifier(`UTC${offset[1] ?? "+0"}:${offset[2] ?? "00"}`);
  // Abbreviations such as CET, EST and IST are ambiguous, about the place or about summer time.
  return name.includes("/") && IANAZone.isValidZone(name) ? IANAZone.create(name) : undefined;
}

export type ReadMoment = { time: number; fault?: undefined } | { time?: undefined; fault: string };

/** A day with no time means its end: `2027-03-15 AoE` lasts as long as it is 15 March anywhere on Earth. */
export function readMoment(written: string): ReadMoment {
  const parts = WRITTEN.exec(written.trim());
  if (!parts) return { fault: `"${written}" is not a time. Write the year first, as in ${EXAMPLES}.` };
  const [, year, month, day, hour, minute, second, fraction, zoneName] = parts;
  if (!zoneName) return { fault: `"${written}" has no time zone. Add one, as in ${EXAMPLES}.` };
  // A browser's date field turns 27 into 0027, and a moment in the past happens at once.
  if (Number(year) < 1970) return { fault: `"${written}" is too long ago. Check the year.` };
  const zone = zoneNamed(zoneName);
  if (!zone) return { fault: `"${zoneName}" does not name one time zone. Write it as in ${EXAMPLES}.` };
  if (hour === undefined && !/^aoe$/i.test(zoneName)) {
    return { fault: `"${written}" could mean the start of that day or its end. Add a time, such as 00:00 or 23:59.` };
  }

  const wall = DateTime.fromObject(
    {
      year: Number(year),
      month: Number(month),
      day: Number(day),
      hour: Number(hour ?? 24),
      minute: Number(minute ?? 0),
      second: Number(second ?? 0),
      millisecond: Number((fraction ?? "").padEnd(3, "0").slice(0, 3)),
    },
    { zone: "utc" },
  );
  if (!wall.isValid) return { fault: `"${written}" is not on the calendar or the clock.` };
  const local = wall.setZone(zone, { keepLocalTime: true });
  if (local.hour !== wall.hour || local.minute !== wall.minute) {
    return { fault: `"${written}" does not exist: the clocks go forward then. Choose another time.` };
  }
  if (local.getPossibleOffsets().length > 1) {
    return { fault: `"${written}" happens twice, as the clocks go back. Write it in UTC, or choose another time.` };
  }
  return { time: Math.min(local.toMillis(), LATEST) };
}

/** For a form's three fields, which show no seconds. Each is empty where there is no such part. */
export function partsOfMoment(written = ""): { day: string; time: string; zone: string } {
  const [, year, month, day, hour, minute, , , zone = ""] = WRITTEN.exec(written.trim()) ?? [];
  const padded = (digits = ""): string => digits.padStart(2, "0");
  // A browser's field for a time would drop 24:00.
  if (hour === "24") {
    const next = DateTime.utc(Number(year), Number(month), Number(day)).plus({ days: 1 });
    return { day: next.toISODate() ?? "", time: "00:00", zone };
  }
  return {
    day: year ? `${year}-${padded(month)}-${padded(day)}` : "",
    time: hour ? `${padded(hour)}:${minute}` : "",
    zone,
  };
}

/** For a moment that the task file's schema has passed. */
export function timeOf(written: string | undefined, otherwise = NEVER): number {
  if (written === undefined) return otherwise;
  const { time, fault } = readMoment(written);
  if (time === undefined) throw new Error(fault);
  return time;
}

export function dateOrNull(time: number): Date | null {
  return Number.isFinite(time) ? new Date(time) : null;
}

/** For messages. */
export function spell(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
