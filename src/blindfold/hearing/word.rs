//! A word among its neighbours, which settle some of its senses.

use shakmaty::{File, Role};

use super::lexicon::{self, FILES_BEFORE_RANK, is_listed};
use super::numbers;
use super::runs::{Run, is_digits};
use super::tokens::{self, Case, Sense, Token};

const DIRECTIONS: &str = "вперед вверх назад вниз влево вправо налево направо forward* ahead up back* down left right";

pub struct Word<'a> {
    pub runs: &'a [Run],
    pub index: usize,
}

impl Word<'_> {
    pub fn senses(&self) -> Vec<Sense> {
        let (run, lower) = (&self.runs[self.index], self.neighbour(0));
        let mut senses = lexicon::senses(lower);
        let length = lower.chars().count();
        if is_digits(lower) {
            senses.push(Sense::plain(&lower.chars().take(4).map(tokens::digit).collect::<Vec<_>>()));
        } else if matches!(lower, "oo" | "ooo" | "оо" | "ооо") {
            senses.push(Sense::plain(&vec![Token::Zero; length]));
        } else if let Some(file) = self.file_before_rank() {
            senses = vec![Sense::plain(&[Token::File(file)])];
        } else if senses.is_empty() && lower != "he" || length == 1 && lower != "в" || lower == "de" {
            senses.extend(tokens::notation(&run.written));
        } else if run.joins_next && is_digits(self.neighbour(1)) && senses.iter().all(|sense| sense.tokens.is_empty()) {
            // `Nd2` and «Ка3» begin with what is otherwise a filler.
            senses = tokens::notation(&run.written);
        } else if lower == "be" && run.joins_next && !self.follows_a_piece() {
            // `Be2` is the bishop's move, although "be" names the b-file.
            senses = vec![Sense::plain(&[Token::Piece(Role::Bishop, Case::Plain), Token::File(File::E)])];
        }
        self.settle_course(&mut senses);

        let is_file = senses.iter().any(|sense| matches!(sense.tokens[..], [Token::File(_)]));
        let is_piece = |sense: &Sense| matches!(sense.tokens[..], [Token::Piece(..)]);
        if is_file
            && senses.iter().any(is_piece)
            && let Some(wanted) = self.letter_is_piece()
        {
            senses.retain(|sense| is_piece(sense) == wanted);
        }
        // «Опять» is a5 only beside a piece or a square, as in «а семь опять»; so too «едва» and "before".
        let is_adverb = matches!(lower, "опять" | "едва" | "before")
            && self.runs.iter().all(|other| other.lower == lower || is_mere_filler(&other.lower));
        senses.retain(|sense| if sense.tokens.is_empty() { self.may_be_dropped(is_file) } else { !is_adverb });
        if senses.is_empty() { vec![Sense::plain(&[Token::Unknown])] } else { senses }
    }

    /// Empty beyond either end.
    fn neighbour(&self, offset: isize) -> &str {
        self.index.checked_add_signed(offset).and_then(|at| self.runs.get(at)).map_or("", |run| &run.lower)
    }

    fn follows_a_piece(&self) -> bool {
        self.runs[..self.index].iter().any(|run| lexicon::piece(&run.lower).is_some())
    }

    fn file_before_rank(&self) -> Option<File> {
        let next = self.neighbour(1);
        let is_rank = numbers::term(next).is_some_and(|number| number <= 8) && !numbers::is_ordinal(next)
            || lexicon::is_rank(next) && self.neighbour(2).is_empty() && self.follows_a_piece();
        let is_count = is_listed("ход* move* th st nd rd й нуля ноля", self.neighbour(2));
        // These are far too common to be a file anywhere but in a move's last square.
        let ends_move = self.follows_a_piece() && self.neighbour(2).is_empty() && next != "one";
        if is_rank && ends_move && is_listed("the где до да", self.neighbour(0)) {
            return Some(File::D);
        }
        let found = FILES_BEFORE_RANK.iter().find(|(list, _)| is_listed(list, self.neighbour(0)));
        found.filter(|_| is_rank && !is_count).map(|&(_, file)| file)
    }

    /// Tells "left rook" from "rook left", a number of steps from a rank, and carrying a piece from taking one.
    fn settle_course(&self, senses: &mut Vec<Sense>) {
        let (before, word, after) = (self.neighbour(-1), self.neighbour(0), self.neighbour(1));
        let plain = |token| vec![Sense::plain(&[token])];
        if matches!(word, "left" | "right") {
            let is_which = lexicon::piece(after).is_some() && !self.follows_a_piece()
                || is_listed("one hand", after) && !is_listed("square* step* space*", self.neighbour(2))
                || is_listed("on from with", self.neighbour(-2)) && before == "the"
                || self.runs.len() <= 2 && lexicon::piece(before).is_none();
            senses.retain(|sense| matches!(sense.tokens[..], [Token::Which(_)]) == is_which);
            if word == "right" && (before == "all" || self.index == 0 && self.runs[0].ends_clause) {
                *senses = vec![Sense::plain(&[])];
            }
        } else if matches!(word, "for" | "за")
            && self.follows_a_piece()
            && [after, self.neighbour(2)].iter().any(|next| lexicon::piece(next).is_some())
        {
            *senses = plain(Token::Trades);
        } else if is_listed("second втор*", word) && lexicon::piece(after).is_some()
            || word == "back" && is_listed("rank row", after)
            || word == "time" && after == "to"
            || is_listed("my мой", before) && is_listed("next следующий", word)
        {
            *senses = vec![Sense::plain(&[])];
        } else if word == "a" && self.index == 0 && lexicon::piece(after).is_some() {
            senses.iter_mut().for_each(|sense| sense.far_fetched = sense.tokens.is_empty());
        } else if word == "off" && after.is_empty() && lexicon::piece(before).is_some() {
            *senses = plain(Token::Trades);
        } else if word == "it" && (is_listed("to on", after) || is_listed(DIRECTIONS, after)) {
            *senses = plain(Token::AnyPiece);
        } else if word.len() == 2 && word.starts_with('8') && self.follows_a_piece() {
            // "Rook a one" is written as "rook 81".
            senses.push(Sense::far_fetched(&[Token::File(File::A), tokens::digit(word.as_bytes()[1].into())]));
        } else if word == "take" && self.runs[self.index..].iter().any(|run| run.lower == "to") && after != "back" {
            senses.push(Sense::far_fetched(&[]));
        } else if let Some(steps @ 1..=7) = numbers::term(word).filter(|_| !numbers::is_ordinal(word)) {
            let is_file = |sense: &Sense| matches!(sense.tokens[..], [.., Token::File(_)]);
            let follows_file =
                lexicon::senses(before).iter().any(is_file) || self.index > 0 && self.runs[self.index - 1].joins_next;
            let units = if steps == 1 {
                "square space step клетк* поле шаг"
            } else {
                "squares spaces steps клетки клеток поля полей шага"
            };
            let is_led = is_listed(DIRECTIONS, before) || is_listed(DIRECTIONS, after) || before == "by";
            let is_led = is_led && self.neighbour(-2) != "the";
            let ends_push = after.is_empty() && lexicon::piece(before).is_some_and(|(role, _)| role == Role::Pawn);
            if is_listed(units, after) && !is_digits(word)
                || !follows_file && (is_led || ends_push || is_listed(units, after))
            {
                *senses = plain(Token::Steps(steps));
            }
        } else if is_listed("клетку клеточку шаг", word)
            && before == "на"
            && !self.runs.iter().any(|run| is_digits(&run.lower) || lexicon::is_rank(&run.lower))
        {
            *senses = plain(Token::Steps(1));
        }
    }

    /// B, С and Ф are pieces as well as files. `None` if it could be either.
    fn letter_is_piece(&self) -> Option<bool> {
        let (lower, next) = (self.neighbour(0), self.neighbour(1));
        let is_capital = self.runs[self.index].written != lower;
        match next {
            ":" | "x" if is_capital => Some(true),
            "" | "+" => None,
            _ if self.index == 0 && (is_capital || lower != "b" && !lexicon::is_rank(next) && !is_digits(next)) => None,
            _ => Some(false),
        }
    }

    fn may_be_dropped(&self, is_file: bool) -> bool {
        let (word, next) = (self.neighbour(0), self.neighbour(1));
        // «А», «б» and «же» are surely files before a rank, and «а» after a piece: without one another piece might move.
        let precedes_rank = is_digits(next) || lexicon::is_rank(next);
        let follows_piece = lexicon::piece(self.neighbour(-1)).is_some() && matches!(word, "а" | "a");
        let names_pawn = word == "a" && is_listed("the my", self.neighbour(-1));
        // "I'd like to play e4" is a move, and "I like e4" is not.
        let is_opinion = word == "like" && next != "to";
        !(is_opinion || is_file && (precedes_rank || follows_piece || names_pawn))
    }
}

fn is_mere_filler(word: &str) -> bool {
    let senses = lexicon::senses(word);
    !is_digits(word) && (senses.is_empty() || senses.iter().any(|sense| sense.tokens.is_empty()))
}
