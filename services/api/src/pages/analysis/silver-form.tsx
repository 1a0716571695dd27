import type { VNode } from "preact";
import { type BoardPlace, onBoard } from "../addresses.ts";
import { Button, Field, Select } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import type { View } from "../views.ts";

const FORMATS: Record<string, string> = { table: "A table", brat: "BRAT", pubannotation: "PubAnnotation JSON" };
const DOCUMENTS = [
  { value: "background", label: "Background only" },
  { value: "all", label: "Background and scored" },
];

export function SilverForm({ place, voting }: { place: BoardPlace; voting: View<"getVoting"> }): VNode {
  const { query } = useVisit();
  const most = voting.voters.length;
  const formats = voting.formats.map((value) => ({ value, label: FORMATS[value] ?? value }));
  return (
    <form method="get" action={onBoard(place, "/silver")} class="choosing">
      <input type="hidden" name="phase" value={place.phase} />
      <Field
        name="votes"
        type="number"
        label={`Votes needed, of ${most}`}
        min={1}
        max={most}
        value={query.votes || Math.floor(most / 2) + 1}
      />
      <Select name="documents" label="Documents" options={DOCUMENTS} value={query.documents} />
      <Select name="format" label="Format" options={formats} value={query.format} />
      <Button look="plain">Make the corpus</Button>
    </form>
  );
}
