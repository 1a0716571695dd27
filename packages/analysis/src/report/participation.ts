import { group } from "d3-array";
import { commonest } from "../counting.ts";
import { barChart } from "../figures/row-charts.ts";
import { type Cell, type Column, formatNumber, type Table } from "../tables/table.ts";
import type { Answers, Campaign, CampaignTeam } from "./campaign.ts";
import type { Block } from "./document.ts";

function countryName(country: string | undefined): string | undefined {
  if (!country || !/^[a-z]{2}$/i.test(country)) return country;
  return new Intl.DisplayNames("en", { type: "region" }).of(country.toUpperCase());
}

/** The teams that sent a run. A column that none of them filled is left out. */
export function teamBlocks({ teams, boards }: Campaign): Block[] {
  const entries = boards.flatMap(({ subtask, runs }) =>
    runs.flatMap(({ team }) => (team === null ? [] : { subtask, team })),
  );
  const entriesOf = group(entries, (entry) => entry.team);
  const details = new Map(teams.map((team) => [team.name, team]));
  const active = [...entriesOf]
    .map(([name, own]) => ({ ...details.get(name), name, own }))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const link = ({ paper }: CampaignTeam): Cell =>
    paper ? { value: paper, href: /^https?:/i.test(paper) ? paper : undefined } : null;
  const columns: [Column, (team: (typeof active)[number]) => Cell | undefined][] = [
    [{ header: "Team", namesRow: true }, (team) => team.name],
    [{ header: "Affiliation" }, (team) => team.affiliation],
    [{ header: "Country" }, (team) => countryName(team.country)],
    [{ header: "Sector" }, (team) => team.sector],
    [{ header: "Sub-tasks" }, ({ own }) => [...new Set(own.map((entry) => entry.subtask))].join(", ")],
    [{ header: "Runs", format: "integer" }, ({ own }) => own.length],
    [{ header: "Paper" }, link],
  ];
  const filled = columns.filter(([, cellOf]) => active.length === 0 || active.some(cellOf));
  const idle = teams.filter(({ name }) => !entriesOf.has(name)).length;
  const table: Table = {
    caption: "The teams that took part",
    columns: filled.map(([column]) => column),
    rows: active.map((team) => ({ cells: filled.map(([, cellOf]) => cellOf(team) || null) })),
    notes: idle > 0 ? [`Teams that registered and sent no run: ${formatNumber(idle)}.`] : [],
    empty: "No team has sent a run.",
  };
  return [{ name: "teams", table }];
}

/** An answer that is a list of short things, such as libraries, counts for each of them. */
function itemsOf(answer: string, isChoice: boolean): string[] {
  const items = answer
    .split(/[,;\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
  const isList = !isChoice && items.every((item) => item.split(/\s+/).length <= 4);
  return [...new Map((isList ? items : [answer.trim()]).map((item) => [item.toLowerCase(), item])).values()];
}

function questionBlocks(campaign: Campaign, who: "Teams" | "Runs", all: (Answers | undefined)[]): Block[] {
  const given = all.flatMap((answers) => Object.entries(answers ?? {})).filter(([, answer]) => answer.trim());
  return [...new Set(given.map(([question]) => question))].flatMap((question, index): Block[] => {
    const answers = given.filter(([asked]) => asked === question).map(([, answer]) => answer);
    const items = answers.flatMap((answer) => itemsOf(answer, campaign.choices?.includes(answer) ?? false));
    const bars = commonest(items, (item) => item.toLowerCase()).map(([, [name = "", ...more]]) => ({
      name,
      count: 1 + more.length,
    }));
    const caption = `Answers to “${question}”, from ${answers.length} of ${all.length} ${who.toLowerCase()}`;
    const columns: Column[] = [{ header: "Answer" }, { header: who, format: "integer" }];
    const name = `${who}-question-${index + 1}`;
    return [
      { name, table: { caption, columns, rows: bars.map((bar) => ({ cells: [bar.name, bar.count] })) } },
      { name: `${name}-chart`, figure: barChart({ caption, unit: who, bars: bars.slice(0, 20) }) },
    ];
  });
}

export function answerBlocks(campaign: Campaign): Block[] {
  const runs = campaign.boards.flatMap((board) => board.runs).filter((run) => run.team !== null);
  return [
    ...questionBlocks(
      campaign,
      "Teams",
      campaign.teams.map((team) => team.answers),
    ),
    ...questionBlocks(
      campaign,
      "Runs",
      runs.map((run) => run.answers),
    ),
  ];
}
