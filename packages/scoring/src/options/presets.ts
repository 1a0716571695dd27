import type { SpelledOptions } from "./options.ts";

const placeLabels = [
  "GPE_NOM",
  "GPE_GEN",
  "GEO_NOM",
  "GEO_GEN",
  "FAC_NOM",
  "FAC_GEN",
  "DEPARTAMENTO",
  "TRANSPORTE",
  "COMUNIDAD",
  "IDIOMA",
];
const placeClasses = ["ATENCION", "RESIDENCIA", "MOVIMIENTO", "LUGAR-NATAL", "OTHER"];

export const presets: Readonly<Record<string, SpelledOptions>> = {
  "pharmaconer/ner": {
    kind: "mentions",
    labels: ["NORMALIZABLES", "NO_NORMALIZABLES", "PROTEINAS"],
    dropLabels: ["UNCLEAR"],
  },
  "pharmaconer/indexing": { kind: "document-codes", dropLabels: ["UNCLEAR"] },
  "distemist/entities": { kind: "mentions", labels: ["ENFERMEDAD"], otherLabels: "drop" },
  "distemist/linking": {
    kind: "linked-mentions",
    labels: ["ENFERMEDAD"],
    otherLabels: "drop",
    outsideGazetteer: "drop-both",
  },
  "symptemist/ner": { kind: "mentions", labels: ["SINTOMA"] },
  "symptemist/linking": { kind: "given-codes" },
  "symptemist/multilingual": { kind: "given-codes" },
  "meddoplace/ner": { kind: "mentions", labels: placeLabels },
  "meddoplace/geonames": { kind: "given-codes", source: "GN", ignoreCode: "NOCODE", places: "geonames" },
  "meddoplace/pluscodes": { kind: "given-codes", source: "PC", ignoreCode: "NOCODE", places: "pluscodes" },
  "meddoplace/snomed": { kind: "given-codes", source: "SCTID", ignoreCode: "NOCODE" },
  "meddoplace/classification": { kind: "given-classes", labels: placeClasses },
  "meddoplace/end-to-end": {
    kind: "linked-mentions",
    labels: placeLabels,
    ignoreCode: "NOCODE",
    endToEnd: { classes: placeClasses },
  },
};
