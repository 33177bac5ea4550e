// Made from the server's structs by `UPDATE_TYPES=1 cargo test --lib typescript`. Do not edit.

export type Color = "white" | "black";

export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;

/**
 * A piece's id in pieces.svg.
 */
export type Piece = `${"w" | "b"}${"K" | "Q" | "R" | "B" | "N" | "P"}`;

export type Diagram = { pieces: Partial<Record<Square, Piece>>, turn: Color, check: Square | null, };

/**
 * A move with the position after it, so that the page can show it without asking.
 */
export type Step = { uci: string, san: string, number: number, piece: Piece, from: Square, to: Square,
/**
 * The squares that the piece may be put on to make the move: castling can have two.
 */
targets: Array<Square>, promotion: Piece | null, captures: boolean, after: Diagram, };

export type Playback = { fen: string, start: Diagram, steps: Array<Step>, };

/**
 * How the page names a position.
 */
export type MovesFrom = { fen: string, moves: Array<string>, };

export type GameView = { run: number, revision: number,
/**
 * Another for each game of a run.
 */
id: number, line: Playback, legal: Array<Step>,
/**
 * While Ladya thinks: where each of the player's pieces might be able to go after her move.
 */
premoves: Partial<Record<Square, Square[]>>, player: Color,
/**
 * After a game in which she followed the player, the rating of the next.
 */
opponent: Opponent, follows: boolean, face: FaceView, tutor: boolean, blindfold: boolean, sound: boolean, opening: string | null, clock: ClockView | null, drill: DrillView | null, ending: EndingView | null, awaitsReply: boolean, canTakeBack: boolean,
/**
 * It practises an opening, a line or a repertoire.
 */
isExercise: boolean,
/**
 * The unfinished game that this one took the place of, until the player moves.
 */
leftGame: GameKey | null, hint: Step | null, warning: Verdict | null, talk: Array<TalkLine>,
/**
 * The id of the first line since the player last did something.
 */
exchange: number,
/**
 * Ladya's last line waits for a yes or a no.
 */
asksYesOrNo: boolean, unsaved: UnsavedView | null, pgn: string, };

/**
 * In milliseconds.
 */
export type ClockView = { white: number, black: number, running: Color | null, control: ClockChoice | null, };

export type DrillView = { pieces: Drill,
/**
 * The player's.
 */
moves: number,
/**
 * Perfect play never needs more moves.
 */
longestMate: number, isSolved: boolean, };

export type EndingView = { result: string, text: string, };

export type UnsavedView = { cause: string,
/**
 * Every game that the file lacks. Empty if only the player's record is at fault.
 */
pgn: string, };

export type TalkLine = { id: number, kind: LineKind, text: string, voice: string, };

export type LineKind = "player" | "routine" | "diagram" | "answer";

export type Command = { "do": "move", uci: string,
/**
 * The number of moves that the page had seen.
 */
ply: number, } | { "do": "say", words: string,
/**
 * What else a recogniser may have heard, the likeliest first.
 */
alternatives: Array<string>, } | { "do": "answer", yes: boolean, } | { "do": "takeBack",
/**
 * The player has agreed to that. Without it a game that is over stays as it is.
 */
erasesResult: boolean, } | { "do": "hint" } | { "do": "resign" } | { "do": "offerDraw" } | { "do": "keepMove" } | { "do": "tutor", on: boolean, } | { "do": "blindfold", on: boolean, } | { "do": "sound", on: boolean, } | { "do": "newGame", setup: Setup, } | { "do": "startOver" } | { "do": "resume", key: GameKey, };

export type Setup = {
/**
 * None is "follow me".
 */
opponent: Opponent | null,
/**
 * None is either.
 */
color: Color | null, clock: ClockChoice | null, start: Start,
/**
 * None keeps the present one.
 */
face: FaceChoice | null, };

export type Opponent = { "level": number } | { "rating": number };

export type ClockChoice = { seconds: number, increment: number, };

export type Start = { "kind": "usual" } | { "kind": "chess960", number: number | null, } | { "kind": "odds", piece: Odds, fromLadya: boolean, } | { "kind": "mate", pieces: Drill, } | { "kind": "fen", fen: string, } | { "kind": "opening", name: string, } | { "kind": "line" } & MovesFrom;

export type Odds = "queen" | "rook" | "knight" | "pawn";

/**
 * What mates a lone king. The names are those in the `Ladya` tag.
 */
export type Drill = "queen" | "twoRooks" | "rook" | "twoBishops" | "bishopAndKnight";

/**
 * What the page's form has to offer.
 */
export type Menu = {
/**
 * The rating that each level plays like, if it plays like a person.
 */
levelRatings: Array<number | null>, openings: Array<string>, characters: Array<Character>, };

export type Listing = { games: Array<Listed>, hasMore: boolean, };

export type Listed = {
/**
 * None for a game that is not in the library.
 */
number: number | null, white: string, black: string, date: string | null, result: string, opening: string | null, moves: number,
/**
 * The side that the user played, if that is known.
 */
player: Color | null,
/**
 * The user's, once the game is reviewed.
 */
accuracy: number | null,
/**
 * For an unfinished game of the archive.
 */
resume: GameKey | null, isRemovable: boolean, rival: Rival | null, };

/**
 * Names one game of the file for as long as no move is made in it.
 */
export type GameKey = { number: number | null, moves: number, };

/**
 * What the page shows around the list.
 */
export type Overview = {
/**
 * The user's.
 */
names: Array<string>,
/**
 * One of them may be the user, who has not been asked yet.
 */
candidates: Array<Namesake>, headway: Headway,
/**
 * Of games in the archive.
 */
faults: Array<string>, };

export type Namesake = { name: string, games: number, };

/**
 * How far the review of the user's games has come.
 */
export type Headway = { reviewed: number, left: number, };

/**
 * What one step of the background's work came to.
 */
export type Advance = { headway: Headway, isDone: boolean,
/**
 * The game that was reviewed, and the user's accuracy. None if the step gave way to other work.
 */
game: [number, number] | null, };

/**
 * What the user says of who they are.
 */
export type Claim = { "is": "named", name: string, } | { "is": "notNamed", name: string, } | { "is": "noCandidate" } | { "is": "side", game: number, side: Color, };

export type Uploaded = { added: Array<number>,
/**
 * The games that the library had already.
 */
known: Array<number>,
/**
 * As PGN, if there was a position and no game.
 */
position: string | null, unread: number,
/**
 * Only the first of each.
 */
faults: Array<string>, repairs: Array<string>, };

export type FaceChoice = { style: Style, imitated: ShelfId | null, repertoire: ShelfId | null, };

export type FaceView = { character: Character | null, imitated: Imitated | null, repertoire: Repertoire | null,
/**
 * Levels 1, 2 and 20 play as nobody.
 */
isInForce: boolean, };

export type Style = "usual" | "attacker" | "gambiteer" | "solid" | "trader" | "pusher";

/**
 * Names a file on the shelf beside the games. It is a checksum of the content.
 */
export type ShelfId = number;

export type Character = { style: Style, name: string, line: string, };

export type Imitated = { id: ShelfId, name: string, rating: number,
/**
 * If not, it was judged from the moves.
 */
isRatingTagged: boolean, games: number, };

/**
 * The imitated player of a saved game, as a new game names them.
 */
export type Rival = { opponent: Opponent, face: FaceChoice, };

export type Person = { name: string, rating: number,
/**
 * If not, it was judged from the moves.
 */
isRatingTagged: boolean, games: number, };

export type Repertoire = { id: ShelfId, moves: number, };

export type ScoutingEvent = { "tree": Tree } | { "weakness": Weakness } | { "progress": number };

export type Tree = { person: Person,
/**
 * The player's games as White and as Black.
 */
games: [number, number], color: Color,
/**
 * It has no moves.
 */
start: Playback,
/**
 * Each comes after its parent, and after its commoner siblings.
 */
nodes: Array<TreeNode>, };

/**
 * A move, with the player's results in the games that had it in that position.
 */
export type TreeNode = { parent: number | null, step: Step, games: number, won: number, drawn: number, lost: number, };

export type Weakness = {
/**
 * More than one where move orders meet.
 */
nodes: Array<number>,
/**
 * The games in which the player had the position.
 */
occasions: number,
/**
 * The winning chances that it has lost in all its games. It orders the weaknesses.
 */
cost: number, verdict: Verdict, };

export type Findings = { all: ResultsRow,
/**
 * Inaccuracies, mistakes and blunders.
 */
judged: [number, number, number], ratingSentence: string | null, adviceHeading: string, habits: Array<Finding>, noHabit: string | null,
/**
 * That of the people whom the user is compared with.
 */
rating: number, themes: Array<[string, Array<Finding>]>, circumstances: Array<Finding>,
/**
 * The time left, the moves made with it, and the mistakes among them.
 */
clock: Array<[string, number, number]>,
/**
 * All the games with a colour, and its openings.
 */
colors: Array<[ResultsRow, Array<ResultsRow>]>, periods: Array<ResultsRow>, trendSentence: string | null, };

/**
 * A kind of mistake.
 */
export type Finding = { title: string,
/**
 * For a table whose heading gives the kind.
 */
name: string, evidence: string, games: number, occasions: number, usual: string,
/**
 * The costliest first.
 */
places: Array<Place>, };

export type Place = { game: number, ply: number, label: string, diagram: Diagram, played: Step, puzzle: Puzzle, };

export type ResultsRow = { label: string, games: number, tally: string, score: string, accuracy: number, };

export type ReviewEvent = { "game": Reviewed } | { "progress": number } | { "report": Report };

export type Reviewed = { listed: Listed, line: Playback, comments: Array<string>, };

export type Report = { id: string,
/**
 * White's winning chances in each position.
 */
chances: Array<number>, scores: Array<string>,
/**
 * For each move.
 */
verdicts: Array<Verdict | null>,
/**
 * None for a side that made no move.
 */
white: SideReport | null, black: SideReport | null,
/**
 * With the marks, as `ladya review --out` writes it.
 */
pgn: string, };

export type SideReport = { accuracy: number, rating: number, lessons: Array<LessonView>, };

export type LessonView = { ply: number, puzzle: Puzzle, };

export type Verdict = { judgement: Judgement | null, better: Array<Step>, punishment: Array<Step>,
/**
 * The sentence on how many people find a good move here.
 */
odds: string | null, reason: string,
/**
 * The part of the reason that does not give the better move away.
 */
harm: string,
/**
 * What the better move achieves.
 */
merit: string | null, };

export type Judgement = "inaccuracy" | "mistake" | "blunder";

export type Choices = { people: Array<PeoplesChoice>, engine: Array<EngineChoice>, };

export type PeoplesChoice = { step: Step, share: number, };

export type EngineChoice = { steps: Array<Step>, score: string, };

export type Gathered = { gamesLeft: number,
/**
 * Older games have not given their lessons.
 */
hasOlder: boolean, agenda: Agenda, };

export type Agenda = { next: PuzzleView | null, due: number, later: number, nextDay: string | null, };

export type PuzzleView = { puzzle: Puzzle, diagram: Diagram, legal: Array<Step>, played: Step, };

export type Puzzle = { fen: string,
/**
 * The mistake that was made.
 */
played: string,
/**
 * The move that the review showed instead.
 */
better: string,
/**
 * The player's.
 */
rating: number,
/**
 * Who played the game.
 */
source: string, };

export type JudgedAttempt = { isGood: boolean,
/**
 * On the move that was tried. None for the two moves that `lesson` is about.
 */
verdict: Verdict | null,
/**
 * On the mistake of the game.
 */
lesson: Verdict, };
