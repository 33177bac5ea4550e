//! Makes page/types.d.ts from the structs that the server sends and takes.

use ts_rs::{Config, TS};

use super::choices::{Choices, EngineChoice, PeoplesChoice};
use super::command::Command;
use super::explanation::{Mark, VerdictView};
use super::faces::{CharacterView, FaceChoice, FaceView, Imitated, Person, Repertoire, Rival};
use super::findings::{Finding, Findings, Place, ResultsRow};
use super::game_view::{ClockView, DrillView, EndingView, GameView, UnsavedView};
use super::library::{Headway, Namesake};
use super::library_routes::{Advance, Claim};
use super::listing::{Listed, Listing, Overview};
use super::notation::{Diagram, MovesFrom, Piece, Playback, Side, Square, Step};
use super::puzzles::{Agenda, Gathered, JudgedAttempt, PuzzleView};
use super::retries::Puzzle;
use super::reviewing::{LessonView, Report, ReviewEvent, Reviewed, SideReport};
use super::scouting::{Node, ScoutingEvent, Tree, Weakness};
use super::setup::{ClockChoice, Menu, NamedOpponent, Odds, Setup, Start};
use super::transcript::{LineKind, TalkLine};
use super::upload::Uploaded;
use crate::session::archive::GameKey;
use crate::session::{Drill, ShelfId};
use crate::skill::Style;

const HEAD: &str = "// Made from the server's structs by `UPDATE_TYPES=1 cargo test --lib typescript`. Do not edit.\n";

macro_rules! declarations {
    ($($name:ty),* $(,)?) => {{
        let config = Config::new().with_large_int("number");
        [$(format!("\n{}export {}\n", <$name>::docs().unwrap_or_default(), <$name>::decl(&config))),*].concat()
    }};
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    let declarations = [
        declarations![Side, Square, Piece, Diagram, Step, Playback, MovesFrom],
        declarations![GameView, ClockView, DrillView, EndingView, UnsavedView, TalkLine, LineKind],
        declarations![Command, Setup, NamedOpponent, ClockChoice, Start, Odds, Drill, Menu],
        declarations![Listing, Listed, GameKey, Overview, Namesake, Headway, Advance, Claim, Uploaded],
        declarations![FaceChoice, FaceView, Style, ShelfId, CharacterView, Imitated, Rival, Person, Repertoire],
        declarations![ScoutingEvent, Tree, Node, Weakness],
        declarations![Findings, Finding, Place, ResultsRow],
        declarations![ReviewEvent, Reviewed, Report, SideReport, LessonView, VerdictView, Mark],
        declarations![Choices, PeoplesChoice, EngineChoice],
        declarations![Gathered, Agenda, PuzzleView, Puzzle, JudgedAttempt],
    ];
    let made: String =
        (HEAD.to_owned() + &declarations.concat()).lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/browser/page/types.d.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &made).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == made, "{HEAD}");
}
