import { closest, distance } from "fastest-levenshtein";

/** What to add to a message about a name that is not among `known`. */
export function nearestName(typed: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none yet.";
  const nearest = closest(typed.toLowerCase(), known);
  const isNear = distance(typed.toLowerCase(), nearest) <= Math.max(2, nearest.length / 3);
  return isNear ? `Did you mean ${nearest}?` : `Choose one of: ${known.slice(0, 30).join(", ")}.`;
}
