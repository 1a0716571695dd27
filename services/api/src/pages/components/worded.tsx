import type { VNode } from "preact";

/** Only a pair that stands apart, so that a stray backtick, or a user's text between quotes, stays as it is. */
const NAME = /(?<=^|[\s(])`([^`\s][^`\n]*)`(?!\w)/;

/** One of the site's own messages, which put the name of a key or a field between backticks. It is not Markdown. */
export function Worded({ text }: { text?: string | null }): VNode {
  return <>{text?.split(NAME).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}
