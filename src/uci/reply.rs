//! The text of replies. vampirc's writer holds a mate's distance in a byte and has no null move, so these are ours.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use shakmaty::{CastlingMode, Color, File, Position, Rank, Square};

use crate::board::{Game, Move, to_fen};
use crate::eval::{static_score, to_centipawns, wdl};
use crate::search::{Bound, Line, Progress, Report, score};
use crate::skill::{Rating, Strength};

/// How Stockfish shows a win from the tablebases, so clients know it.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;

pub struct Style {
    pub castling: CastlingMode,
    /// The game, if the chances of winning are to be shown.
    pub wdl_for: Option<Arc<Game>>,
}

pub fn info_lines(report: &Report, style: &Style) -> impl Iterator<Item = String> {
    let counts = counts(report.nodes, report.table_permille, report.tablebase_hits, report.elapsed);
    report.lines.iter().zip(1..).map(move |(line, rank)| {
        let (Line { depth, selective_depth, .. }, score) = (line, score_text(line, style));
        let mut text = format!("info depth {depth} seldepth {selective_depth} multipv {rank} score {score} {counts}");
        for (index, played) in line.moves.iter().enumerate() {
            let _ = write!(text, "{} {}", if index == 0 { " pv" } else { "" }, played.to_uci(style.castling));
        }
        text
    })
}

pub fn progress_line(progress: &Progress, castling: CastlingMode) -> String {
    let Progress { depth, current_move, nodes, elapsed, table_permille, tablebase_hits } = *progress;
    let current = current_move
        .map(|(played, number)| format!(" currmove {} currmovenumber {number}", played.to_uci(castling)))
        .unwrap_or_default();
    format!("info depth {depth}{current} {}", counts(nodes, table_permille, tablebase_hits, elapsed))
}

fn counts(nodes: u64, table_permille: usize, tablebase_hits: u64, elapsed: Duration) -> String {
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!("nodes {nodes} nps {speed} hashfull {table_permille} tbhits {tablebase_hits} time {}", elapsed.as_millis())
}

/// Whether the tablebases or the rules leave no chance to either side.
fn is_certain_draw(line: &Line, game: &Game) -> bool {
    let ends_dead = || {
        let end = line.moves.iter().fold(game.board().clone(), |board, &legal| board.after(legal));
        end.is_dead() || !end.in_check() && end.legal_moves().is_empty()
    };
    line.is_tablebase_draw
        || game.board().is_dead()
        || line.score == score::DRAW && line.bound == Bound::Exact && ends_dead()
}

fn score_text(line: &Line, style: &Style) -> String {
    let centipawns = if score::is_decisive(line.score) {
        line.score.signum() * (TABLEBASE_CENTIPAWNS - (score::TABLEBASE_WIN - line.score.abs()))
    } else {
        to_centipawns(line.score)
    };
    let value =
        score::moves_to_mate(line.score).map_or_else(|| format!("cp {centipawns}"), |moves| format!("mate {moves}"));
    let bound = match line.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact | Bound::None => "",
    };
    let chances = style.wdl_for.as_ref().map(|game| {
        if is_certain_draw(line, game) {
            [0, 1000, 0]
        } else {
            wdl::permille(centipawns, game.board().occupied().count())
        }
    });
    format!(
        "{value}{bound}{}",
        chances.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")).unwrap_or_default()
    )
}

pub fn best_move(line: &[Move], castling: CastlingMode) -> String {
    match line {
        [] => "bestmove (none)".to_owned(),
        [best] => format!("bestmove {}", best.to_uci(castling)),
        [best, expected, ..] => format!("bestmove {} ponder {}", best.to_uci(castling), expected.to_uci(castling)),
    }
}

/// The answer to `d`.
pub fn diagram(game: &Game) -> String {
    let position = game.position();
    let rule = " +---+---+---+---+---+---+---+---+\n";
    let mut text = rule.to_owned();
    for rank in Rank::ALL.into_iter().rev() {
        for file in File::ALL {
            let _ = write!(
                text,
                " | {}",
                position.board().piece_at(Square::from_coords(file, rank)).map_or(' ', |piece| piece.char())
            );
        }
        let _ = write!(text, " | {}\n{rule}", rank.char());
    }
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    let fen = to_fen(position);
    let key = game.board().key();
    format!("{text}   a   b   c   d   e   f   g   h\n\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}")
}

/// The answer to `eval`.
pub fn evaluation(game: &Game) -> String {
    if game.board().in_check() {
        return "Final evaluation: none (in check)".to_owned();
    }
    let for_white =
        to_centipawns(static_score(game.board())) * if game.board().turn() == Color::White { 1 } else { -1 };
    format!("Final evaluation {:+.2} (white side)", f64::from(for_white) / 100.0)
}

/// The answer to `policy`. Six decimals keep the rare moves apart from zero.
pub fn policy(chances: &[(Move, f32)], castling: CastlingMode) -> String {
    let pairs = chances.iter().map(|(legal, chance)| format!(" {} {chance:.6}", legal.to_uci(castling)));
    format!("policy{}", String::from_iter(pairs))
}

/// The `info string` that goes with MultiPV lines below full strength: how often people play each line's move.
pub fn shares(rating: Rating, shares: &[(Move, f32)], castling: CastlingMode) -> String {
    let text = |(legal, share): &(Move, f32)| format!("{} {:.1}%", legal.to_uci(castling), 100.0 * share);
    format!("people rated {} play {}", rating.number(), shares.iter().map(text).collect::<Vec<_>>().join(", "))
}

pub fn manner(strength: Strength) -> String {
    match strength {
        Strength::Random => "random moves".to_owned(),
        Strength::Material => "the most material one move ahead".to_owned(),
        Strength::Person(rating) => format!("like a person rated {}", rating.number()),
        Strength::Full => "full strength".to_owned(),
    }
}

/// Keeps a weak level's analysis from being taken for the engine's best.
pub fn whose_view(strength: Strength) -> String {
    let viewer = match strength {
        Strength::Random => "Skill Level 1, which moves at random".to_owned(),
        Strength::Material => "Skill Level 2, which counts material one move ahead".to_owned(),
        Strength::Person(rating) => format!("a person rated {}", rating.number()),
        Strength::Full => manner(strength),
    };
    format!(
        "this is the view of {viewer}; full strength is Skill Level 20, with UCI_LimitStrength and Follow Opponent off"
    )
}
