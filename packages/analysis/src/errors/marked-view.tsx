import type { VNode } from "preact";
import type { MarkedDocument, Piece } from "./marked-document.ts";

const looks = {
  correct: { class: "in-gold in-run is-correct", name: "Correct" },
  gold: { class: "in-gold", name: "Only in the gold" },
  run: { class: "in-run", name: "Only in the run" },
  both: { class: "in-gold in-run", name: "In both, but not alike" },
};

function PieceView({ piece: { text, inGold, inRun, correct, tags } }: { piece: Piece }): VNode {
  const look = correct ? looks.correct : inGold && inRun ? looks.both : inGold ? looks.gold : looks.run;
  return (
    <>
      {inGold || inRun ? (
        <mark class={look.class} title={look.name}>
          {text}
        </mark>
      ) : (
        text
      )}
      {tags.map((tag) => (
        <small class="marked-tag">{tag}</small>
      ))}
    </>
  );
}

/** Gold is underlined and each error is named in words, so colour is never the only sign. Needs `markedDocumentStyles`. */
export function MarkedDocumentView({ marked }: { marked: MarkedDocument }): VNode {
  return (
    <div class="marked-document">
      <p class="marked-key">
        {Object.values(looks).map((look) => (
          <mark class={look.class}>{look.name}</mark>
        ))}
      </p>
      {marked.notes.length > 0 && (
        <ul>
          {marked.notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      )}
      <div class="marked-text" dir="auto">
        {marked.pieces.map((piece) => (
          <PieceView piece={piece} />
        ))}
      </div>
    </div>
  );
}
