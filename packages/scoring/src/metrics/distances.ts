/// <reference path="./open-location-code.d.ts" />
import plusCodes from "open-location-code";
import type { Point } from "../reading/geonames.ts";
import type { Released } from "../released.ts";

const EARTH_RADIUS_KM = 6371.009;

export type Locate = (code: string) => Point | undefined;

/** Undefined where codes are not places, or the dump is not at hand. */
export function locator({ options, geonames }: Released): Locate | undefined {
  if (options.places === "pluscodes") return centreOfPlusCode;
  return options.places === "geonames" && geonames ? (code) => geonames.locate(code) : undefined;
}

function centreOfPlusCode(code: string): Point | undefined {
  const decoder = new plusCodes.OpenLocationCode();
  if (!decoder.isFull(code)) return undefined;
  const { latitudeCenter, longitudeCenter } = decoder.decode(code);
  return { latitude: latitudeCenter, longitude: longitudeCenter };
}

/** Great-circle distance. A place that is unknown is as far away as can be. */
export function errorInKm(from: Point | undefined, to: Point | undefined): number {
  if (!from || !to) return Math.PI * EARTH_RADIUS_KM;
  const { sin, cos } = Math;
  const radians = Math.PI / 180;
  const [a, b, across] = [from.latitude * radians, to.latitude * radians, (to.longitude - from.longitude) * radians];
  // This form, unlike the haversine, keeps its precision on the far side of the Earth.
  const sine = Math.hypot(cos(b) * sin(across), cos(a) * sin(b) - sin(a) * cos(b) * cos(across));
  return EARTH_RADIUS_KM * Math.atan2(sine, sin(a) * sin(b) + cos(a) * cos(b) * cos(across));
}
