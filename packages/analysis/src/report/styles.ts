/** For marked documents, on light and dark pages. A site adds this to its own style sheet. */
export const markedDocumentStyles = `
.marked-text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2; max-width: 80ch; }
.marked-text mark, .marked-key mark { color: inherit; background: none; border-radius: 2px; padding: 2px 0; }
mark.in-gold { box-shadow: 0 2px currentColor; }
mark.in-gold:not(.in-run):not(.is-correct) { background: #d1700c38; }
mark.in-run:not(.is-correct) { background: #c8489b38; }
mark.in-gold.in-run:not(.is-correct) { background: #2f7ed838; }
mark.in-gold.is-correct { background: #1b947038; }
.marked-tag { display: inline-block; line-height: 1.4; font-size: 0.72em; border: 1px solid #868e96; border-radius: 3px; margin: 0 0.3em; padding: 0 0.3em; }
.marked-key { margin-bottom: 1em; }
.marked-key mark { margin-right: 0.75em; padding: 2px 4px; display: inline-block; margin-bottom: 0.4em; }
`;

export const standaloneStyles = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 3rem; border-bottom: 1px solid #868e9666; }
.table-view, .figure-view { margin: 2rem 0; }
.table-scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; border-block: 2px solid; }
caption { text-align: left; font-weight: 600; padding-bottom: 0.4rem; min-width: min(30rem, 85vw); }
th, td { padding: 0.2rem 0.6rem; vertical-align: baseline; }
thead { border-bottom: 1px solid; }
tbody th { font-weight: inherit; }
tbody tr:nth-child(even) { background: #868e9614; }
th[scope="colgroup"] { border-bottom: 1px solid #868e96; }
.align-left { text-align: left; }
.align-center { text-align: center; }
.align-right { text-align: right; white-space: nowrap; }
.row-baseline { font-style: italic; }
.row-total { border-top: 1px solid #868e96; }
.table-note, figcaption { font-size: 0.85rem; margin: 0.4rem 0; max-width: 44rem; }
.figure-view svg { max-width: 100%; height: auto; }
@media (width <= 40rem) { .figure-view .wide { display: none; } }
@media (width > 40rem) { .figure-view .narrow { display: none; } }
${markedDocumentStyles}`;
