import type { TextFile, Texts } from "@goldrun/scoring";
import { group } from "d3-array";
import { slug } from "../report/document.ts";
import { standalonePage } from "../report/report-view.tsx";
import { standaloneStyles } from "../report/styles.ts";
import { toCsv } from "../tables/csv.ts";
import { TableView } from "../tables/html.tsx";
import type { ErrorAnalysis } from "./analyse-errors.ts";
import { documentsTable, errorTables, findingsTable } from "./error-tables.ts";
import { markDocument } from "./marked-document.ts";
import { MarkedDocumentView } from "./marked-view.tsx";

/** A run's errors as a folder: a summary, every error as CSV, and a page for each document. */
export function errorFiles(run: string, analysis: ErrorAnalysis, texts?: Texts): TextFile[] {
  const documents = [...group(analysis.findings, (one) => one.document)];
  const pages = new Map(
    documents.map(([document], index) => [document, `document-${index + 1}-${slug(document)}.html`]),
  );
  const tables = [...errorTables(analysis, 30), documentsTable(analysis.documents, (document) => pages.get(document))];
  const summary = tables.map((table) => <TableView table={table} />);
  const documentPages = documents.map(([document, findings]) => {
    const text = texts?.get(document);
    const content = (
      <>
        <p>
          <a href="index.html">All errors of {run}</a>
        </p>
        {text !== undefined && <MarkedDocumentView marked={markDocument(document, text, findings)} />}
        <TableView table={findingsTable(findings)} />
      </>
    );
    return { name: pages.get(document) ?? "", text: standalonePage(document, content) };
  });
  return [
    { name: "index.html", text: standalonePage(`Errors of ${run}`, <div>{summary}</div>) },
    { name: "style.css", text: standaloneStyles },
    { name: "errors.csv", text: toCsv(findingsTable(analysis.findings)) },
    ...documentPages,
  ];
}
