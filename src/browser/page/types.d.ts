// What the server sends and takes. src/browser builds and reads these shapes.

export type Color = "white" | "black";
export type Judgement = "inaccuracy" | "mistake" | "blunder";
export type Opponent = { level: number } | { rating: number };

export interface Diagram {
  /** A piece's name, such as `wK`, by its square. */
  pieces: Record<string, string>;
  turn: Color;
  check: string | null;
}

/** A move, with the position after it. */
export interface Step {
  uci: string;
  san: string;
  number: number;
  piece: string;
  from: string;
  to: string;
  /** The squares that the piece may be put on to make the move: castling can have two. */
  targets: string[];
  promotion: string | null;
  after: Diagram;
}

export interface Line {
  fen: string;
  start: Diagram;
  steps: Step[];
}

export interface TalkLine {
  id: number;
  kind: "player" | "routine" | "diagram" | "answer";
  text: string;
  voice: string;
}

export interface ClockView {
  white: number;
  black: number;
  running: Color | null;
}

export interface GameView {
  run: number;
  revision: number;
  line: Line;
  legal: Step[];
  player: Color;
  opponent: Opponent;
  follows: boolean;
  tutor: boolean;
  blindfold: boolean;
  opening: string | null;
  clock: ClockView | null;
  ending: { result: string; text: string } | null;
  awaitsReply: boolean;
  canTakeBack: boolean;
  hint: Step | null;
  warning: Verdict | null;
  talk: TalkLine[];
  /** The id of the first line since the player last did something. */
  exchange: number;
  unsaved: string | null;
  pgn: string;
}

export type Start =
  | { kind: "usual" }
  | { kind: "chess960"; number: number | null }
  | { kind: "odds"; piece: string; fromLadya: boolean }
  | { kind: "mate"; pieces: string }
  | { kind: "fen"; fen: string }
  | { kind: "opening"; name: string }
  | { kind: "line"; fen: string; moves: string[] };

export interface Setup {
  /** `null` is "follow me". */
  opponent: Opponent | null;
  /** `null` is either. */
  color: Color | null;
  clock: { seconds: number; increment: number } | null;
  start: Start;
}

export type Command =
  | { do: "move"; uci: string; ply: number }
  | { do: "say"; words: string }
  | { do: "takeBack" | "hint" | "resign" | "offerDraw" | "keepMove" }
  | { do: "tutor" | "blindfold"; on: boolean }
  | { do: "newGame"; setup: Setup };

export interface Listed {
  white: string;
  black: string;
  date: string | null;
  result: string;
  opening: string | null;
  moves: number;
  /** The side that the user played, if the game says. */
  player: Color | null;
  pgn: string;
}

export interface Listing {
  games: Listed[];
  faults: string[];
  hasMore: boolean;
}

export interface Verdict {
  judgement: Judgement | null;
  reason: string;
  better: Step[];
  punishment: Step[];
}

export interface Puzzle {
  fen: string;
  played: string;
  better: string;
  rating: number;
  source: string;
}

export interface SideReport {
  accuracy: number;
  rating: number;
  lessons: { ply: number; puzzle: Puzzle }[];
}

export interface Report {
  id: string;
  /** White's winning chances and the score, for each position. */
  chances: number[];
  scores: string[];
  /** For each move. */
  verdicts: (Verdict | null)[];
  /** `null` for a side that made no move. */
  white: SideReport | null;
  black: SideReport | null;
}

export interface Reviewed {
  listed: Listed;
  line: Line;
  comments: string[];
}

export type ReviewEvent = { game: Reviewed } | { progress: number } | { report: Report };

export interface Choices {
  people: { step: Step; share: number }[];
  engine: { steps: Step[]; score: string }[];
}

export interface PuzzleView {
  puzzle: Puzzle;
  diagram: Diagram;
  legal: Step[];
  played: Step;
}

export interface Agenda {
  next: PuzzleView | null;
  due: number;
  later: number;
  nextDay: string | null;
}

export interface Gathered {
  gamesLeft: number;
  agenda: Agenda;
}

export interface Attempt {
  isGood: boolean;
  verdict: Verdict;
}
