import { expect, test } from "vitest";
import { readMoment } from "./moment.ts";

test.each([
  ["2027-03-15 AoE", "2027-03-16T12:00:00Z"],
  ["2027-12-31 aoe", "2028-01-01T12:00:00Z"],
  ["2027-03-15 23:59 AoE", "2027-03-16T11:59:00Z"],
  ["2027-03-27 09:00 Europe/Madrid", "2027-03-27T08:00:00Z"],
  ["2027-03-28 09:00 Europe/Madrid", "2027-03-28T07:00:00Z"],
  ["2027-10-31 03:00 Europe/Madrid", "2027-10-31T02:00:00Z"],
  ["2027-3-1 9:00 america/new_york", "2027-03-01T14:00:00Z"],
  ["2027-01-20 12:00 UTC", "2027-01-20T12:00:00Z"],
  ["2027-01-20 24:00 UTC", "2027-01-21T00:00:00Z"],
  ["2027-01-20T12:00:30.250Z", "2027-01-20T12:00:30.250Z"],
  ["2027-01-20T12:00:00+05:30", "2027-01-20T06:30:00Z"],
  ["2027-01-20 12:00 -0330", "2027-01-20T15:30:00Z"],
  ["2027-01-20 12:00 UTC-12", "2027-01-21T00:00:00Z"],
  ["9999-12-31 AoE", "9999-12-31T23:59:59Z"],
])("%s is %s", (written, expected) => {
  expect(readMoment(written)).toEqual({ time: Date.parse(expected) });
});

test.each([
  ["2027-03-15", "no time zone"],
  ["2027-03-15 09:00", "no time zone"],
  ["01/02/2027 09:00 UTC", "year first"],
  ["2027-03-15 09:00 CET", "does not name one time zone"],
  ["2027-03-15 09:00 Europe/Atlantis", "does not name one time zone"],
  ["2027-03-15 Europe/Madrid", "start of that day or its end"],
  ["0027-03-15 AoE", "Check the year"],
  ["2027-02-30 AoE", "not on the calendar"],
  ["2027-03-28 02:30 Europe/Madrid", "clocks go forward"],
  ["2027-10-31 02:30 Europe/Madrid", "happens twice"],
])("%s is refused: %s", (written, fault) => {
  expect(readMoment(written).fault).toContain(fault);
});
