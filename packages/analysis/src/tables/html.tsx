import type { ComponentChildren, VNode } from "preact";
import { alignment, type Column, cellText, columnGroups, type RichCell, richCell, type Table } from "./table.ts";

/** A table whose cells may hold a page's own elements. */
export type PageTable = Table<ComponentChildren>;

/** A link can come from a user, such as a team's paper, so one that would run a script is dropped. */
function isSafeLink(href: string): boolean {
  const base = "https://relative.invalid/";
  return URL.canParse(href, base) && ["http:", "https:", "mailto:"].includes(new URL(href, base).protocol);
}

function CellContent({ cell, column }: { cell: RichCell<ComponentChildren>; column: Column }): VNode {
  let content = cell.element ?? cellText(cell, column);
  if (cell.href && isSafeLink(cell.href)) content = <a href={cell.href}>{content}</a>;
  if (cell.emphasis === "best") content = <strong title="Best">{content}</strong>;
  if (cell.emphasis === "second") content = <u title="Second best">{content}</u>;
  return (
    <>
      {content}
      {cell.star && <span class="star">*</span>}
    </>
  );
}

function Head({ columns }: { columns: Column[] }): VNode {
  const groups = columnGroups(columns);
  return (
    <thead>
      {groups.length > 0 && (
        <tr>
          {groups.map(({ title, span }) =>
            title ? (
              <th scope="colgroup" colSpan={span} class="align-center">
                {title}
              </th>
            ) : (
              <td colSpan={span} />
            ),
          )}
        </tr>
      )}
      <tr>
        {columns.map((column) =>
          column.header ? (
            <th scope="col" class={`align-${alignment(column)}`} aria-sort={column.sorted}>
              <CellContent cell={{ value: column.header, href: column.href }} column={column} />
            </th>
          ) : (
            <td />
          ),
        )}
      </tr>
    </thead>
  );
}

/**
 * The page's style sheet sets the classes: `table-view`, `table-scroll`, `table-note`, `table-empty`, `star`,
 * `grid-of-numbers`, `align-left|right|center`, `row-<mark>` and `visually-hidden`.
 */
export function TableView({ table, hideCaption }: { table: PageTable; hideCaption?: boolean }): VNode {
  if (table.rows.length === 0 && table.empty) return <p class="table-empty">{table.empty}</p>;
  return (
    <div class="table-view">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard */}
      <section class="table-scroll" aria-label={table.caption} tabIndex={0}>
        <table class={table.dense ? "grid-of-numbers" : undefined}>
          <caption class={hideCaption ? "visually-hidden" : undefined}>{table.caption}</caption>
          {columnGroups(table.columns).map(({ span }) => (
            <colgroup span={span} />
          ))}
          <Head columns={table.columns} />
          <tbody>
            {table.rows.map((row) => (
              <tr class={row.mark && `row-${row.mark}`}>
                {table.columns.map((column, index) => {
                  const Tag = column.namesRow ? "th" : "td";
                  return (
                    <Tag scope={column.namesRow ? "row" : undefined} class={`align-${alignment(column)}`}>
                      <CellContent cell={richCell(row.cells[index])} column={column} />
                    </Tag>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {table.notes?.map((note) => (
        <p class="table-note">{note}</p>
      ))}
    </div>
  );
}
