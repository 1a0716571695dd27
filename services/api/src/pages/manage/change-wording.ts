import type { View } from "../views.ts";

export function changeInWords({ key, before, after }: View<"applyTask">["changes"][number]): string {
  if (after === null) return `${key}: removed (it was ${before})`;
  return before === null ? `${key}: ${after}` : `${key}: ${before} → ${after}`;
}
