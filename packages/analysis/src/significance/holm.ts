/** Holm's step-down correction, in the order given. */
export function holm(ps: readonly number[]): number[] {
  const corrected = [...ps];
  let floor = 0;
  [...ps.entries()]
    .sort((a, b) => a[1] - b[1])
    .forEach(([index, p], place) => {
      floor = Math.max(floor, Math.min(1, p * (ps.length - place)));
      corrected[index] = floor;
    });
  return corrected;
}
