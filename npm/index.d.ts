/** A parameter such as `enemyHp`, or a card's number such as `cards.jab.damage`. */
export type Dial = string;
/** `p0`, `p1`… plays the card at that place in the hand, and `e` ends the turn. */
export type Action = string;
export type Player = "script" | "random" | "greedy" | "careful" | "planner" | "optimal";
/** `"all"` is every shuffle by its probability. A report on it has `exact: true`, and counts out of 1,000,000,000. */
export type Seeds = readonly number[] | { from: number; count: number } | "all";
export type Axis = { param: Dial; from: number; to: number; step?: number };
/** A 95% interval. */
export type Interval = [low: number, high: number];
export type Band = [low: number, high: number] | "all" | null;
export type TargetBand = { bandLo: number; bandHi: number };
export type Ending = "won" | "died" | "turnLimit" | "outOfActions";
export type Endings = Record<Ending, number>;
/** A notice or a soft warning, with its figures. */
export type Coded = { code: string; [figure: string]: unknown };
/** A lab's config, as in `config/`. */
export type Config = object;
export type Bytes = Uint8Array | ArrayBuffer;

/** What an engine returns. Its other integers are observables, and `ending` may say how a run was lost. */
export type EngineResult = { won: boolean };
/** Your own rules. Each call gets its own copy of the spec, with `seed` and the cell's dials set. */
export type Engine<S = any> = (spec: S & { seed: number }, actions: Action[] | null) => EngineResult;
/** The last argument that runs an analysis on your own engine. */
export type WithEngine<S = any> = { engine: Engine<S> };

/** What bad input throws. */
export interface AshlabError extends Error {
  code: string;
  path: string;
  /** Of a mistake in a formula or in JSON, or of an error in an engine, from 1. */
  line?: number;
  column?: number;
  /** Where an engine failed: its name, its own words, and the run. */
  engine?: string;
  engineMessage?: string;
  seed?: number;
  dials?: Record<Dial, number>;
}

export interface Card {
  id: string;
  name?: string;
  cost: number;
  damage?: number;
  block?: number;
  draw?: number;
  energy?: number;
  vulnerable?: number;
  exhaust?: boolean;
  /** The headings under which an import left something of this card unread. */
  unread?: readonly string[];
}

export interface Spec {
  id?: string;
  note?: string;
  seed: number;
  params: Record<"energyMax" | "handSize" | "playerHp" | "enemyHp" | "enemyAttack" | "turnLimit" | "rewardGold" | "punishHp", number>;
  cards?: readonly Card[];
  deck?: readonly string[];
  script?: readonly Action[];
  player?: Player;
  rules?: { discardHand?: boolean };
  enemy?: { pattern?: readonly number[]; growth?: number };
  /** With this, the analyses study a campaign of such battles. */
  campaign?: Partial<CampaignRules> & { fights: number };
}

export type ShopItem = { price: number } & ({ add: string } | { remove: string } | { raise: Dial; by?: number });
export type CampaignPreset = "noFeedback" | "snowball" | "catchUp" | "lateCatchUp" | "book";
export type Regime = "divergent" | "critical" | "convergent" | "unclear";

/** See `docs/guides/campaign.md`. */
export interface CampaignRules extends Record<"fights" | "startGold" | "loot" | "interest" | "enemyGrowth" | "catchUp" | "tax" | "delay", number> {
  shop: readonly ShopItem[];
}

export interface CampaignConfig extends Partial<CampaignRules> {
  seeds: Seeds;
  headStart?: number;
  shopClosed?: boolean;
  preset?: CampaignPreset;
  defaultPreset?: CampaignPreset;
  threeSeries?: boolean;
  player?: Player;
  map?: { row: Axis; col: Axis; seeds?: number; show?: boolean };
}

export interface CampaignReport extends Record<"worthSums" | "gapSums" | "meanWorths" | "meanGaps" | "wins" | "aheadWins", number[]> {
  preset: CampaignPreset | null;
  rules: CampaignRules & { headStart: number };
  seeds: number;
  gainPermille: number | null;
  gainInterval: Interval | null;
  regime: Regime;
  fightGains: (number | null)[];
  worthSpread: [low: number, high: number][];
  winPermille: number;
  endings: Endings;
  recurrence: { injection: number; xs: number[] } | null;
  typicalSeed: number;
  warnings: Coded[];
  series: { gainPermille: number; worths: number[]; xs: number[]; agrees: boolean }[];
  map: {
    rowParam: Dial;
    colParam: Dial;
    rowValues: number[];
    colValues: number[];
    seeds: number;
    gains: (number | null)[][];
    intervals: (Interval | null)[][];
    regimes: Regime[][];
    doubts: ("headStartRounded" | "gapStalled" | "worthCapped")[][][];
  } | null;
}

/** A loop in the language of `docs/reference/formulas.md`. Its dials are its knobs' names. */
export interface FormulaSpec {
  id?: string;
  note?: string;
  formula: string;
  params?: Readonly<Record<string, number>>;
  seed?: number;
}

/** What the analyses study. */
export type SystemSpec = Spec | FormulaSpec;

export interface FormulaRun {
  /** Each stock at the start and after every turn. */
  stocks: Record<string, number[]>;
  /** The last turn completed. */
  turn: number;
  won: boolean;
  ending: "won" | "lost" | "turnLimit" | "overflow" | "undefined";
  /** The line that overflowed or was undefined. */
  line?: number;
}

export interface Battles {
  seeds: Seeds;
  script?: readonly Action[];
  player?: Player;
}

/** A mean of paired differences. `mean` and `interval` are in thousandths. */
export interface Estimate {
  sum: number;
  mean: number;
  interval: Interval | null;
  sign: "rises" | "falls" | "unclear" | "noneSeen";
}

export interface LongRun {
  kind: "fixed" | "cycle" | "drifts" | "diverges" | "alternates" | "periodic" | "split";
  at?: number;
  low?: number;
  high?: number;
  direction?: number;
}

export interface Curve {
  xs: number[];
  xEnd: number;
  fixedBand: Band;
  kind: "divergent" | "critical" | "convergent";
  longRun: LongRun;
  overflowAt: number | null;
}

export interface FeedbackReport {
  injection: number;
  turns: number;
  x0: number;
  regimes: (Curve & { regime: string; gainPermille: number; x0: number; ratios: (number | null)[]; ratioEndPermille: number | null; repelling: boolean })[];
}

export interface DelayCurve extends Curve {
  gain: number;
  delay: number;
  settle: number | null;
  startDistance: number | null;
  withinWindow: boolean;
  reversals: number;
  shape: "monotone" | "oscillatory";
  reachTurns: number | null;
  reachEventually: number | null;
  chains: LongRun[];
}

export interface DelayReport {
  injection: number;
  turns: number;
  threshold: number;
  history: number[];
  gains: number[];
  delays: number[];
  series: DelayCurve[];
}

/** By dial, then by observable. A row is `null` where the nudge leaves the dial's range. */
export type Matrix<Cell = number> = Record<Dial, Record<string, Cell> | null>;

export interface CouplingReport {
  exact?: true;
  /** Only for a formula. */
  notices?: Coded[];
  operatingPoint: Record<Dial, number>;
  step: number;
  /** How far each row was nudged. */
  steps: Record<Dial, number>;
  seeds: number;
  illustrative: boolean;
  strategyLength: number | null;
  base: Record<string, number>;
  baseSums: Record<string, number>;
  endings: Endings;
  winInterval: Interval;
  matrix: Matrix;
  matrixDown: Matrix;
  sumDelta: Matrix;
  sumDeltaDown: Matrix;
  permille: Matrix<number | null>;
  permilleDown: Matrix<number | null>;
  effects: Matrix<Estimate>;
  effectsDown: Matrix<Estimate>;
  zeroRows: Record<Dial, "inactive" | "unread" | "stepTooSmall">;
  hiddenRows: Dial[];
  mostSensitive: Dial | null;
  asymmetricRows: Dial[];
  silentColumns: string[];
  cells: number;
  runs: number;
}

export type Direction = "falling" | "rising";

export interface Slice {
  values: number[];
  winPermille: number[];
  intervals: Interval[];
  critical: number | null;
  direction: Direction;
  criticalRange: [from: number, to: number | null] | null;
}

export interface StepReport {
  rows: { coarseStep: number; cells: number; found: number; critical: (number | null)[] }[];
  maxCells: number;
  warnings: Coded[];
}

export interface ScanPoint {
  fixed: number;
  critical: number | null;
  bracket: [above: number, atOrBelow: number] | null;
  coarseCells: number;
  bisectRounds: number;
  probes: number[];
  miss: "tail" | "steppedOver" | "roundsOut" | null;
}

/** Several players on one map. A player's `critical` has, for each row, the first column below `level`. */
export interface Boundaries {
  level: number;
  rowValues: number[];
  players: { player: Player; abovePermille: number; critical: (number | null)[] }[];
  refused: { player: Player; error: Coded }[];
  /** The share of the map where some reach the level and some do not. */
  skillPermille: number;
}

export interface ScanReport {
  boundaries?: Boundaries;
  exact?: true;
  swept: Dial;
  fixedParam: Dial;
  seeds: number;
  scanPoints: ScanPoint[];
  fullPoints: { fixed: number; critical: number | null; direction: Direction; startsAbove: boolean; crossings: { at: number; direction: Direction }[] }[];
  slices: Slice[];
  agree: boolean;
  scanCells: number;
  scanRuns: number;
  fullCells: number;
  fullRuns: number;
  runRatioPermille: number;
  savedPermille: number;
  critical: (number | null)[];
  full2dCells: number;
  full2dRuns: number;
  budget: { maxCells: number; maxRuns: number };
  needSampling: boolean;
  overBudget: boolean;
  endings: Endings;
  robustness: StepReport;
  notices: Coded[];
}

/** Win rates by row and column. */
export interface RateMap {
  rowParam: Dial;
  colParam: Dial;
  rowValues: number[];
  colValues: number[];
  winPermille: number[][];
  intervals: Interval[][];
}

export interface SensitivityReport {
  gridRows: number;
  gridCols: number;
  gridUnits: number;
  largeFracPermille: number;
  widthRows: (TargetBand & { bandWidth: number; effectiveWidth: number; area: number; rows: number; fracPermille: number })[];
  seedRows: { seedCount: number; askedSeedCount: number; area: number; rows: number }[];
  warnings: Coded[];
}

export interface RegionReport extends RateMap {
  boundaries?: Boundaries;
  exact?: true;
  /** Only for a formula. */
  notices?: Coded[];
  target: TargetBand & { spreadMax: number };
  seeds: number;
  illustrative: boolean;
  certainty: ("in" | "out" | "cannotTell")[][];
  sureArea: number;
  unsureArea: number;
  totalCells: number;
  bandCells: number;
  bandFracPermille: number;
  stableCells: number | null;
  refinedRows: { rowValue: number; colFrom: number; colTo: number; width: number; touchesEdge: boolean }[];
  feasibleRows: number;
  /** Over the grid's own rows, with the columns at step 1. */
  refinedArea: number;
  stableArea: number | null;
  refineEvals: number;
  bisectionMisses: number[];
  bbox: { rowFrom: number; rowTo: number; colFrom: number; colTo: number } | null;
  endings: Endings;
  robustness: SensitivityReport;
}

export interface StabilityMap {
  gains: number[];
  delays: number[];
  /** By delay, then by gain. */
  cells: { class: "stable" | "tooSlow" | "notConvergent"; settle: number | null }[][];
}

export interface StabilityReport {
  injection: number;
  x0: number;
  turns: number;
  map: StabilityMap;
  stableCells: number;
  gain: number;
  gainScales: number[];
  scaled: StabilityMap;
  /** By delay of `scaled`. */
  robust: boolean[];
}

export type Fit = { from: number; to: number; points: number; slopePermille: number | null };

export interface CriticalReport {
  exact?: true;
  seeds: number;
  crossPermille: number;
  map: RateMap;
  sliceParam: Dial;
  slice: Slice;
  susceptibility: number[];
  /** The steepest step in the slice's direction. */
  largestDrop: { from: number; to: number; permille: number } | null;
  exponent: { critical: number | null; points: { delta: number; rise: number }[]; main: Fit; windows: Fit[]; cliff: boolean };
  pools: { offset: number; slice: Slice; slopePermille: number | null }[];
  warnings: Coded[];
  notices: Coded[];
}

export interface SynergyReport {
  exact?: true;
  /** Only for a formula. */
  notices?: Coded[];
  observable: string;
  seeds: number;
  illustrative: boolean;
  pairs: { a: Dial; b: Dial; effectA: number; effectB: number; synergy: Estimate; kind: "additive" | "reinforcing" | "cancelling" }[];
  prunable: Dial[];
  searchSize: number;
  prunedSearchSize: number;
}

export interface Solution {
  params: Record<Dial, number>;
  distance: number;
  winPermille: number;
  interval: Interval;
  freshWinPermille: number;
  freshInterval: Interval;
  holds: boolean;
}

export interface SeekReport {
  exact?: true;
  /** Only for a formula. */
  notices?: Coded[];
  target: TargetBand;
  seeds: number;
  freshSeeds: number;
  searched: number;
  /** The level of the spec as it stands, or `null` if that could not be measured. */
  currentWinPermille: number | null;
  matches: number;
  solutions: Solution[];
  closestMiss: Solution | null;
}

export type Bin = { from: number; to: number; won: number; lost: number };
export type Change = { winPermille: Estimate; playerHp: Estimate };

export interface DeckReport {
  /** Every player against the best. `solved` says whether the optimal player is among them. */
  gaps: { best: Player; solved: boolean; farBelow: boolean; players: { player: Player; winPermille: number; interval: Interval; gapPermille: number }[] };
  exact?: true;
  player: Player;
  seeds: number;
  winPermille: number;
  interval: Interval;
  endings: Endings;
  capped: number;
  turns: Bin[];
  health: Bin[];
  cards: { id: string; copies: number; plays: number; removed: Change | null; added: Change | null }[];
  neverPlayed: string[];
  players: { player: Player; winPermille: number; interval: Interval }[];
  cardsCompared: boolean;
  flips: { card: string | null; helps: Player; hurts: Player }[];
}

export type Sums = Record<"dealt" | "played" | "turn" | "playerHp", number>;

export function run_loop(gain: number, injection: number, turns: number, x0: number, delay?: number, history?: readonly number[]): number[];
export function fixed_band(gain: number, injection: number): Band;
export function run_spec(spec: Spec, actions?: readonly Action[]): Sums & { enemyHp: number; won: boolean; ending: Ending; notices?: Coded[] };
export function run_formula(spec: FormulaSpec): FormulaRun;
export function observe<S extends SystemSpec = Spec>(
  spec: S,
  options: Battles,
): { exact?: true; games: number; wins: number; sums: S extends FormulaSpec | { campaign: object } ? Record<string, number> : Sums; endings: Endings; winPermille: number; interval: Interval; notices: Coded[] };
export function win_plane(
  spec: SystemSpec,
  options: Battles & { row: Axis; col: Axis; intervals?: boolean },
): { exact?: true; rowValues: number[]; colValues: number[]; games: number; wins: number[][]; intervals?: Interval[][] };
export function feedback(spec: Spec, config: Config): FeedbackReport;
export function delay(spec: Spec, config: Config): DelayReport;
export function coupling_matrix(spec: SystemSpec, config: Config): CouplingReport;
export function coupling_matrix<S extends object>(spec: S, config: Config, last: WithEngine<S>): CouplingReport;
export function phase_scan(spec: SystemSpec, config: Config): ScanReport;
export function phase_scan<S extends object>(spec: S, config: Config, last: WithEngine<S>): ScanReport;
export function phase_scan_warn(spec: SystemSpec, config: Config): StepReport;
export function phase_scan_warn<S extends object>(spec: S, config: Config, last: WithEngine<S>): StepReport;
export function region_scan(spec: SystemSpec, config: Config): RegionReport;
export function region_scan<S extends object>(spec: S, config: Config, last: WithEngine<S>): RegionReport;
export function region_scan_warn(spec: SystemSpec, config: Config): SensitivityReport;
export function region_scan_warn<S extends object>(spec: S, config: Config, last: WithEngine<S>): SensitivityReport;
export function stability_map(spec: Spec, config: Config): StabilityReport;
export function critical_point(spec: SystemSpec, config: Config): CriticalReport;
export function critical_point<S extends object>(spec: S, config: Config, last: WithEngine<S>): CriticalReport;
export function synergy_matrix(spec: SystemSpec, config: Config): SynergyReport;
export function synergy_matrix<S extends object>(spec: S, config: Config, last: WithEngine<S>): SynergyReport;
export function goal_seek(spec: SystemSpec, options: Battles & { free: readonly Axis[]; target: TargetBand; observable?: string }): SeekReport;
export function goal_seek<S extends object>(spec: S, options: Battles & { free: readonly Axis[]; target: TargetBand; observable?: string }, last: WithEngine<S>): SeekReport;
export function deck_report(spec: Spec, options: { seeds: Seeds; compareCards?: boolean }): DeckReport;
export function campaign(spec: Spec, config: CampaignConfig): CampaignReport;
export function load_spec(bytes: Bytes): { spec: Spec; notices: Coded[] };
export function load_config(bytes: Bytes): { config: Config; notices: Coded[] };
export function import_deck(spec: Spec, bytes: Bytes, columns?: Record<string, Exclude<keyof Card, "unread"> | "copies" | "positions" | null>): { spec: Spec; notices: Coded[] };

/** `module` is the wasm's bytes, or a compiled module. Node needs no call. */
export function initSync(options: { module: object }): unknown;
/** A browser awaits this once, before any other function. Node needs no call. */
export default function init(options?: { module_or_path: string | object }): Promise<unknown>;
