import type { VNode } from "preact";
import { Choices } from "../components/index.ts";

// What both the form that starts a task and the later ones ask.

export const GOLD_SLOT = {
  hint: "A table (TSV, CSV or JSON Lines), or a zip of BRAT files. Teams get it only when you release it.",
};

export const TEXTS_SLOT = {
  label: "Test texts",
  hint: "A zip of .txt files, background texts too. Teams get them when the phase opens, without any annotations beside them.",
  optional: true,
};

export const DOCUMENTS_SLOT = {
  label: "Which texts are scored",
  hint: "Or upload a file with one name on each line. You must say where a gold table leaves some texts unnamed.",
  none: "Not said",
  keywords: { gold: "Those that the gold names", all: "All of them" },
  optional: true,
};

export function RegistrationChoice({ value }: { value: string }): VNode {
  const options = [
    { value: "approval", label: "You approve each team", hint: "before it can download or upload." },
    { value: "open", label: "Any team is admitted at once" },
  ];
  return <Choices name="registration" label="Who takes part" value={value} options={options} />;
}
