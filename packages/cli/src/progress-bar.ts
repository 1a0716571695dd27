export interface ProgressBar {
  show: (fraction: number, step: string) => void;
  clear: () => void;
}

const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** One line that redraws itself on a terminal. A log or a pipe gets nothing. */
export function progressBar(stream: Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">): ProgressBar {
  const draw = (line: string): void => {
    // A line that wraps cannot be redrawn.
    if (stream.isTTY) stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
  };
  return {
    show(fraction, step) {
      const bar = "█".repeat(Math.round(fraction * WIDTH)).padEnd(WIDTH, "░");
      draw(`${bar} ${String(Math.floor(100 * fraction)).padStart(3)}% ${step}`);
    },
    clear: () => draw(""),
  };
}

/** The bar is gone before anything else is printed, an error too. */
export async function withProgress<Result>(work: (bar: ProgressBar) => Promise<Result>): Promise<Result> {
  const bar = progressBar(process.stderr);
  return work(bar).finally(bar.clear);
}
