//! What must hold for any bytes at all.

use shakmaty::{Outcome, Position};

use super::{Fault, Reader, Record, Variation, sources};

fn streamed(bytes: &[u8], chunk: usize) -> Vec<Result<Record, Fault>> {
    Reader::new(bytes).with_chunk(chunk).map(Result::unwrap).collect()
}

/// Comments may be laid out anew, but their words and all else must last.
fn essence(line: &Variation) -> String {
    let words = |comments: &[String]| comments.concat().replace(|c: char| c.is_whitespace() || c.is_control(), "");
    line.plies.iter().fold(words(&line.comments), |text, ply| {
        let variations: Vec<String> = ply.variations.iter().map(essence).collect();
        text + &format!("{:?}{:?}{}{variations:?}", ply.played, ply.glyphs, words(&ply.comments))
    })
}

fn only_game(bytes: &[u8]) -> Record {
    let mut games = streamed(bytes, bytes.len() + 1);
    assert_eq!(games.len(), 1, "{}", bytes.escape_ascii());
    games.remove(0).unwrap_or_else(|fault| panic!("{fault} in {}", bytes.escape_ascii()))
}

/// The games do not depend on how the input arrives, and each can be written, amended and read again.
pub fn games(bytes: &[u8]) {
    let shown = |game: &Result<Record, Fault>| game.as_ref().map(Record::to_string).map_err(Fault::to_string);
    let whole = streamed(bytes, bytes.len() + 1);
    assert!(whole.iter().map(shown).eq(streamed(bytes, 7).iter().map(shown)));
    let openings: Vec<_> = Reader::new(bytes).with_game_to_a_line().with_chunk(7).map(Result::unwrap).collect();
    assert!(whole.is_empty() == openings.is_empty());
    for record in whole.iter().flatten() {
        let again = only_game(record.to_string().as_bytes());
        assert_eq!((&again.start, again.outcome), (&record.start, record.outcome));
        assert_eq!(essence(&again.main), essence(&record.main));
    }
    for source in sources(bytes) {
        let Ok(mut record) = source.read() else { continue };
        let kept = record.main.plies.len();
        record.main.plies.extend(record.position_after(kept).legal_moves().first().map(|&legal| legal.into()));
        record.outcome = Outcome::Unknown;
        record.tags.set(super::OWN_TAG, "");
        // A game from the middle of a file may begin with bytes that would pass for UTF-16's mark.
        let again = only_game(&[b"\n", &source.amended(&record, Some(kept))[..]].concat());
        assert!(again.moves().eq(record.moves()) && again.outcome == Outcome::Unknown);
    }
}
