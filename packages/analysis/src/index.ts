export {
  type Annotator,
  agreement,
  agreementTables,
  disagreementsTable,
  type PairAgreement,
} from "./corpus/agreement.ts";
export { type Corpus, type Loss, lossTable } from "./corpus/corpus.ts";
export { type CodeMapping, crossMap, crossMapTables, isNoCode } from "./corpus/cross-map.ts";
export { readConll } from "./corpus/read-conll.ts";
export { type CorpusStatistics, corpusStatistics, type Split } from "./corpus/statistics.ts";
export { statisticsBlocks } from "./corpus/statistics-blocks.ts";
export { type Translation, transferAnnotations, transferTables } from "./corpus/transfer.ts";
export { type CorpusFormat, corpusFormats, writeCorpus } from "./corpus/write-corpus.ts";
export type { Written } from "./corpus/write-standoff.ts";
export { AcrossTeams, type SharedErrors, sharedErrorTables } from "./errors/across-teams.ts";
export { analyseErrors, type ErrorAnalysis, type ErrorSummary } from "./errors/analyse-errors.ts";
export { diagnose } from "./errors/diagnose.ts";
export { errorFiles } from "./errors/error-files.tsx";
export { documentsTable, errorTables, findingsTable } from "./errors/error-tables.ts";
export { type Finding, type Verdict, verdictNames } from "./errors/finding.ts";
export { type MarkedDocument, markDocument } from "./errors/marked-document.ts";
export { MarkedDocumentView } from "./errors/marked-view.tsx";
export { InputError } from "./input-error.ts";
export { type Entry, entriesOn, fullName, isRanked, isSampled, markOf, teamOf } from "./leaderboard/entry.ts";
export {
  leaderboardTable,
  type Measure,
  metricMeasure,
  nameMeasure,
  rankMeasure,
  teamMeasure,
} from "./leaderboard/leaderboard-table.ts";
export { countedEntries, oneForEachTeam, type Placing, rankEntries } from "./leaderboard/ranking.ts";
export { scoringNote } from "./leaderboard/scoring-note.ts";
export {
  intervalColumn,
  metricColumn,
  metricFormat,
  metricsIn,
  metricTitle,
  shownMetrics,
  spellScore,
} from "./metric-columns.ts";
export { buildReport, type CampaignFiles } from "./report/build-report.ts";
export type { Campaign, CampaignBoard, CampaignRun, CampaignTeam } from "./report/campaign.ts";
export { type Block, type ReportDocument, reportDocument } from "./report/document.ts";
export { reportFiles } from "./report/report-files.tsx";
export { BlockView, ReportView } from "./report/report-view.tsx";
export { markedDocumentStyles } from "./report/styles.ts";
export { intervals } from "./significance/bootstrap.ts";
export {
  type ComparedPair,
  type ComparedRun,
  type Comparison,
  type Contender,
  compareRuns,
  pairOf,
  significanceLevel,
} from "./significance/compare.ts";
export {
  comparisonTables,
  intervalsNote,
  leadOf,
  rankRangeNote,
  testsNote,
  verdictOf,
} from "./significance/comparison-tables.ts";
export { testedAmong } from "./significance/tested.ts";
export { Ballot, scoresByVotes, type VotedAnnotation, type VoteScore } from "./voting/ballot.ts";
export { Pool, type Pooled } from "./voting/pool.ts";
export { votingChart, votingTable } from "./voting/voting-blocks.ts";
export { writeElected } from "./voting/write-elected.ts";
