/** Told how much of the work is done, from 0 to 1, and what is being done now. */
export type Progress = (fraction: number, step: string) => void;

export const silent: Progress = () => {};

/** The progress of one stretch of a longer job. */
export function stretch(progress: Progress, from: number, to: number): Progress {
  return (fraction, step) => progress(Math.min(to, from + (to - from) * fraction), step);
}
