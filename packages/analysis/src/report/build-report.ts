import type { Reference, Source } from "@goldrun/scoring";
import { group } from "d3-array";
import { sharedErrorTables } from "../errors/across-teams.ts";
import { lineChart, precisionRecallChart } from "../figures/xy-charts.ts";
import { fullName, isRanked, teamOf } from "../leaderboard/entry.ts";
import { votingChart, votingTable } from "../voting/voting-blocks.ts";
import { analyseBoard, analyseExternalBoard, type BoardAnalysis } from "./board-analysis.ts";
import type { Campaign, CampaignBoard, CampaignRun } from "./campaign.ts";
import { type Block, type ReportDocument, reportDocument, type Section } from "./document.ts";
import { answerBlocks, teamBlocks } from "./participation.ts";
import { labelBlocks, resultBlocks, sliceBlocks, statisticsBlocks } from "./result-tables.ts";
import { significanceBlocks } from "./significance-blocks.ts";

/** Asked for one board's reference at a time, and for each of its runs once. */
export interface CampaignFiles {
  reference(board: CampaignBoard): Reference | Promise<Reference>;
  run(run: CampaignRun): Source | Promise<Source>;
}

function precisionRecallBlocks({ standings: { title, runs } }: BoardAnalysis): Block[] {
  const plotted = runs.filter(({ result: { metrics } }) => "precision" in metrics && "recall" in metrics);
  if (plotted.length < 2) return [];
  const series = [...group(plotted, teamOf)].map(([name, own]) => ({
    name,
    points: own.map((run) => {
      const { recall: x = 0, precision: y = 0 } = run.result.metrics;
      return { x, y, name: fullName(run), hollow: !isRanked(run) };
    }),
  }));
  const caption = `${title}: precision against recall. Dashed curves join points of equal F1.${plotted.every(isRanked) ? "" : " Baselines and unofficial runs are hollow."}`;
  return [{ name: "precision-recall", figure: precisionRecallChart({ caption, series }) }];
}

function candidateBlocks({ standings: { title, runs }, candidates }: BoardAnalysis): Block[] {
  const curves = runs
    .flatMap((run) => (candidates.has(run.id) ? { name: fullName(run), values: candidates.get(run.id) ?? [] } : []))
    .slice(0, 8);
  if (curves.length === 0) return [];
  // Past the last gain every curve is flat.
  const most = Math.max(5, ...curves.map(({ values }) => values.indexOf(values.at(-1) ?? 0) + 1));
  const series = curves.map(({ name, values }) => ({
    name,
    points: values.slice(0, most).map((y, index) => ({ x: index + 1, y })),
  }));
  const caption = `${title}: accuracy against the number of candidates, for ${curves.length > 1 ? "the best runs that give several" : curves[0]?.name}`;
  return [
    {
      name: "candidates",
      figure: lineChart({ caption, x: { title: "Candidates", type: "count" }, y: { title: "Accuracy" }, series }),
    },
  ];
}

function votingBlocks({ standings: { title }, votes, options }: BoardAnalysis): Block[] {
  if (!options || votes.length === 0) return [];
  const caption = `${title}: combining ${votes.length} runs by voting`;
  return [
    { name: "voting", table: votingTable(caption, options, votes) },
    { name: "voting-chart", figure: votingChart(caption, options, votes) },
  ];
}

function sharedErrorBlocks({ standings: { title }, sharedErrors }: BoardAnalysis): Block[] {
  if (!sharedErrors || sharedErrors.teams < 2) return [];
  const wholes = sharedErrorTables(sharedErrors);
  return sharedErrorTables(sharedErrors, 10).map((table, index) => ({
    name: index === 0 ? "missed-by-all" : "found-by-most",
    table: { ...table, caption: `${title}: ${table.caption.replace(/^./, (first) => first.toLowerCase())}` },
    whole: wholes[index],
  }));
}

async function boardSection(board: CampaignBoard, files: CampaignFiles): Promise<Section> {
  const nothing = { title: board.title, blocks: [{ text: "No run has been scored on this board." }] };
  if (board.runs.length === 0) return nothing;
  const analysis = board.external
    ? analyseExternalBoard(board, board.external)
    : await analyseBoard(board, await files.reference(board), (run) => files.run(run));
  const { standings, comparison } = analysis;
  if (standings.runs.length === 0) return nothing;
  const blocks = [
    ...resultBlocks(standings),
    ...statisticsBlocks(standings),
    ...precisionRecallBlocks(analysis),
    ...(comparison ? significanceBlocks(standings, comparison) : []),
    ...labelBlocks(standings),
    ...sliceBlocks(standings),
    ...candidateBlocks(analysis),
    ...votingBlocks(analysis),
    ...sharedErrorBlocks(analysis),
  ];
  return {
    title: board.title,
    blocks: blocks.map((block) => ("text" in block ? block : { ...block, name: `${board.name}-${block.name}` })),
  };
}

/** The overview paper's tables and figures, as plain JSON. It holds gold, so it is for organizers. */
export async function buildReport(campaign: Campaign, files: CampaignFiles): Promise<ReportDocument> {
  const sections: Section[] = [{ title: "Participation", blocks: teamBlocks(campaign) }];
  for (const board of campaign.boards) sections.push(await boardSection(board, files));
  sections.push({ title: "Answers to the organizers' questions", blocks: answerBlocks(campaign) });
  return reportDocument(campaign.title, sections);
}
