/** `found` was asked for with `limit + 1`, so that a row past the page tells that there is another. */
export function pageOf<Row extends { id: string }>(
  found: Row[],
  limit: number,
): [page: Row[], nextCursor: string | null] {
  return [found.slice(0, limit), (found.length > limit && found[limit - 1]?.id) || null];
}
