// Usage: node score.mjs GOLD RUN. Prints the mean F1 of the words that each headline shares with the gold's.
import { readFileSync } from "node:fs";

function wordsById(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  const rows = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  return new Map(rows.map(({ id, headline }) => [id, new Set(headline.toLowerCase().match(/[\p{L}\p{N}]+/gu))]));
}

const [gold, run] = process.argv.slice(2).map(wordsById);
let sum = 0;
for (const [id, wanted] of gold) {
  const given = run.get(id) ?? new Set();
  sum += (2 * [...given].filter((word) => wanted.has(word)).length) / (given.size + wanted.size);
}
console.log(JSON.stringify({ word_f1: sum / gold.size }));
