//! Sounds, and how easily a recogniser takes one for another.

/// A letter of the International Phonetic Alphabet. A diphthong or an affricate is two.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Phoneme(usize);

/// Ten is the cost of a consonant that is lost, or taken for a quite different one.
pub type Cost = u32;

const OTHER_PLACE: Cost = 3;
const OTHER_VOICING: Cost = 2;
/// A vowel that runs into the next becomes its glide: "to e7" is heard as "tweed 7".
const GLIDES: [[char; 2]; 2] = [['u', 'w'], ['i', 'j']];
const GLIDING: Cost = 1;

#[derive(Clone, Copy)]
enum Features {
    Vowel {
        backness: u32,
        openness: u32,
    },
    /// `place` is the place of articulation, numbered from the lips to the throat.
    Consonant {
        place: u32,
        manner: Manner,
        is_voiced: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Stop,
    Fricative,
    Sibilant,
    Nasal,
    Approximant,
}

const fn vowel(backness: u32, openness: u32) -> Features {
    Features::Vowel { backness, openness }
}

const fn voiceless(place: u32, manner: Manner) -> Features {
    Features::Consonant { place, manner, is_voiced: false }
}

const fn voiced(place: u32, manner: Manner) -> Features {
    Features::Consonant { place, manner, is_voiced: true }
}

const PHONEMES: [(char, Features); 29] = [
    ('i', vowel(0, 0)),
    ('ɪ', vowel(1, 1)),
    ('e', vowel(1, 3)),
    ('a', vowel(2, 4)),
    ('ə', vowel(3, 2)),
    ('o', vowel(5, 3)),
    ('u', vowel(4, 1)),
    ('p', voiceless(0, Manner::Stop)),
    ('b', voiced(0, Manner::Stop)),
    ('t', voiceless(1, Manner::Stop)),
    ('d', voiced(1, Manner::Stop)),
    ('k', voiceless(3, Manner::Stop)),
    ('g', voiced(3, Manner::Stop)),
    ('f', voiceless(0, Manner::Fricative)),
    ('v', voiced(0, Manner::Fricative)),
    ('θ', voiceless(1, Manner::Fricative)),
    ('ð', voiced(1, Manner::Fricative)),
    ('h', voiceless(3, Manner::Fricative)),
    ('s', voiceless(1, Manner::Sibilant)),
    ('z', voiced(1, Manner::Sibilant)),
    ('ʃ', voiceless(2, Manner::Sibilant)),
    ('ʒ', voiced(2, Manner::Sibilant)),
    ('m', voiced(0, Manner::Nasal)),
    ('n', voiced(1, Manner::Nasal)),
    ('ŋ', voiced(3, Manner::Nasal)),
    ('w', voiced(0, Manner::Approximant)),
    ('l', voiced(1, Manner::Approximant)),
    ('r', voiced(2, Manner::Approximant)),
    ('j', voiced(3, Manner::Approximant)),
];

pub fn phonemes(transcription: &str) -> impl Iterator<Item = Phoneme> {
    transcription.chars().filter_map(|letter| PHONEMES.iter().position(|(known, _)| *known == letter).map(Phoneme))
}

impl Phoneme {
    fn letter(self) -> char {
        PHONEMES[self.0].0
    }

    fn features(self) -> Features {
        PHONEMES[self.0].1
    }

    /// The cost of deleting or inserting this sound.
    pub fn weight(self) -> Cost {
        match self.features() {
            Features::Vowel { .. } => 6,
            Features::Consonant { manner: Manner::Approximant | Manner::Fricative, .. } => 7,
            Features::Consonant { manner: Manner::Sibilant, .. } => 10,
            Features::Consonant { manner: Manner::Nasal, .. } => 8,
            Features::Consonant { .. } => 9,
        }
    }

    /// The cost of substituting `other` for this sound.
    pub fn distance(self, other: Self) -> Cost {
        match (self.features(), other.features()) {
            _ if self == other => 0,
            _ if GLIDES.contains(&[self.letter(), other.letter()])
                || GLIDES.contains(&[other.letter(), self.letter()]) =>
            {
                GLIDING
            }
            (
                Features::Vowel { backness, openness },
                Features::Vowel { backness: other_backness, openness: other_openness },
            ) => backness.abs_diff(other_backness) + openness.abs_diff(other_openness),
            (
                Features::Consonant { place, manner, is_voiced },
                Features::Consonant { place: other_place, manner: other_manner, is_voiced: other_is_voiced },
            ) => {
                let by_manner = match (manner, other_manner) {
                    _ if manner == other_manner => 0,
                    (Manner::Fricative, Manner::Stop) | (Manner::Stop, Manner::Fricative) => 3,
                    (Manner::Fricative, Manner::Sibilant) | (Manner::Sibilant, Manner::Fricative) => 2,
                    (Manner::Sibilant, _) | (_, Manner::Sibilant) => 7,
                    _ => 4,
                };
                by_manner
                    + OTHER_PLACE * Cost::from(place != other_place)
                    + OTHER_VOICING * Cost::from(is_voiced != other_is_voiced)
            }
            _ => self.weight() + other.weight(),
        }
    }
}
