import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { FigureView } from "../figures/svg.tsx";
import { TableView } from "../tables/html.tsx";
import type { Block, ReportDocument } from "./document.ts";

export function BlockView({ block }: { block: Block }): VNode {
  if ("text" in block) return <p>{block.text}</p>;
  return "table" in block ? <TableView table={block.table} /> : <FigureView figure={block.figure} />;
}

/** Every section under an `h2`, after a list of them. The page gives the title. */
export function ReportView({ report }: { report: ReportDocument }): VNode {
  return (
    <div class="report-view">
      {report.sections.length > 2 && (
        <nav aria-label="Sections of the report">
          <ol>
            {report.sections.map(({ title }, index) => (
              <li>
                <a href={`#section-${index + 1}`}>{title}</a>
              </li>
            ))}
          </ol>
        </nav>
      )}
      {report.sections.map(({ title, blocks }, index) => (
        <section id={`section-${index + 1}`}>
          <h2>{title}</h2>
          {blocks.map((block) => (
            <BlockView block={block} />
          ))}
        </section>
      ))}
    </div>
  );
}

/** For a page that is opened as a file, with `style.css` beside it. */
export function standalonePage(title: string, content: VNode): string {
  return `<!doctype html>\n${renderToString(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <link rel="stylesheet" href="style.css" />
      </head>
      <body>
        <main>
          <h1>{title}</h1>
          {content}
        </main>
      </body>
    </html>,
  )}\n`;
}
