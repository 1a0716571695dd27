import markdownIt from "markdown-it";
import type { VNode } from "preact";

// HTML stays text, and markdown-it drops links that would run a script. An image could only come from another host,
// which the content security policy forbids, so it is left as a link.
const markdown = markdownIt({ html: false, linkify: true }).disable("image");

markdown.core.ruler.push("fit-the-page", ({ tokens, env }) => {
  const headings = tokens.filter((token) => token.type.startsWith("heading_"));
  const highest = headings.reduce((least, { tag }) => Math.min(least, Number(tag[1])), 6);
  for (const heading of headings) heading.tag = `h${Math.min(Number(heading.tag[1]) - highest + Number(env.top), 6)}`;
  for (const token of tokens) {
    // An inline style would be blocked.
    const side = /text-align:(\w+)/.exec(String(token.attrGet("style")))?.[1];
    if (side) token.attrs = [["class", `align-${side}`]];
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    for (const child of token.children ?? []) if (child.type === "link_open") child.attrSet("rel", "nofollow ugc");
  }
});

/** An organizer's text. Its highest heading gets the level `top`. */
export function Markdown({ text, top = 2 }: { text: string; top?: number }): VNode {
  return <div class="prose" dangerouslySetInnerHTML={{ __html: markdown.render(text, { top }) }} />;
}
