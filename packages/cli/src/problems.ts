import { type Problem, problemLine } from "@goldrun/scoring/library";

/** Each problem as `file:line: message`, with its first places below it. */
export function formatProblems(problems: readonly Problem[]): string {
  const lines = problems.flatMap((problem) => {
    const { severity, code, message, places = [], count = places.length } = problem;
    const below = places.map(({ excerpt = "", found, ...place }) =>
      problemLine({ ...place, message: found === undefined ? excerpt : `${excerpt}   (the document has "${found}")` }),
    );
    if (places.length > 0 && count > places.length) below.push(`and ${count - places.length} more`);
    return [
      problemLine({ ...problem, message: `${severity}: ${message} [${code}]` }),
      ...below.map((line) => `    ${line}`),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}
