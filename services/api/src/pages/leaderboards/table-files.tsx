import { type Table, toCsv, toJson, toLatex, toMarkdown } from "@goldrun/analysis/tables";
import { Download, invalid } from "@goldrun/platform";
import type { VNode } from "preact";
import type { Query } from "../addresses.ts";

const FORMATS = [
  { extension: "csv", title: "CSV", type: "text/csv", write: toCsv },
  { extension: "md", title: "Markdown", type: "text/markdown", write: toMarkdown },
  { extension: "tex", title: "LaTeX", type: "application/x-tex", write: toLatex },
  { extension: "json", title: "JSON", type: "application/json", write: toJson },
];

/** A view's table as the file that `?format=` asks for. */
export function tableFile(table: Table, name: string, extension: string): Download {
  const format = FORMATS.find((known) => known.extension === extension);
  if (!format) throw invalid("format", `Ask for one of: ${FORMATS.map((known) => known.extension).join(", ")}.`);
  return new Download(`${name}.${extension}`, async () => format.write(table), `${format.type}; charset=utf-8`);
}

export function TableFiles({ addressWith }: { addressWith: (change: Query) => string }): VNode {
  return (
    <p class="row quiet no-print">
      <span class="quiet">Download this view:</span>
      {FORMATS.map(({ extension, title }) => (
        <a href={addressWith({ format: extension })} rel="nofollow">
          {title}
        </a>
      ))}
    </p>
  );
}
