//! How players name openings in English, where the list names them otherwise.

pub const FILLERS: &str = "the opening game variation line";
pub const KINDS: &str = "defense attack gambit countergambit counterattack system";

/// What players say, and what they mean: a short form, or the best known of several openings with one name.
pub const NICKNAMES: &[(&str, &str)] = &[
    ("BDG", "Blackmar-Diemer"),
    ("Berlin", "Ruy Lopez Berlin"),
    ("Center Counter", "Scandinavian"),
    ("Chigorin", "Queen's Gambit Chigorin"),
    ("Falkbeer", "King's Gambit Falkbeer"),
    ("Fantasy", "Caro-Kann Maróczy"),
    ("Hippo", "Hippopotamus"),
    ("Jaenisch", "Ruy Lopez Schliemann"),
    ("KIA", "King's Indian Attack"),
    ("KID", "King's Indian Defense"),
    ("Leningrad", "Dutch Leningrad"),
    ("London", "Accelerated London"),
    ("Marshall Defense", "Queen's Gambit Marshall Defense"),
    ("Marshall", "Ruy Lopez Marshall Attack"),
    ("Max Lange", "Italian Max Lange Attack"),
    ("Nimzo", "Nimzo-Indian"),
    ("Orangutan", "Polish Opening"),
    ("Petroff", "Petrov"),
    ("QGA", "Queen's Gambit Accepted"),
    ("QGD", "Queen's Gambit Declined"),
    ("QID", "Queen's Indian Defense"),
    ("Rat", "Rat Defense"),
    ("Rossolimo", "Nyezhmetdinov-Rossolimo"),
    ("Russian", "Petrov"),
    ("Scandi", "Scandinavian"),
    ("Sokolsky", "Polish Opening"),
    ("Spanish", "Ruy Lopez"),
    ("Sveshnikov", "Lasker-Pelikan"),
    ("van 't Kruijs", "Van't Kruijs"),
    ("Volga", "Benko"),
];

/// Gives one stem for British and American spellings, for an umlaut with or without its e, and for a name and its
/// possessive.
pub fn stem(word: &str) -> String {
    let spellings = [("defence", "defense"), ("centre", "center"), ("ae", "a"), ("oe", "o"), ("ue", "u")];
    spellings.iter().fold(word.trim_end_matches('s').to_owned(), |word, (other, usual)| word.replace(other, usual))
}
