//! Serde for the types of shakmaty that a performance holds.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "shakmaty::Color")]
pub enum Side {
    Black,
    White,
}

pub mod outcome {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use shakmaty::KnownOutcome;

    pub fn serialize<S: Serializer>(outcome: &Option<KnownOutcome>, serializer: S) -> Result<S::Ok, S::Error> {
        outcome.map(KnownOutcome::as_str).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<KnownOutcome>, D::Error> {
        Option::<String>::deserialize(deserializer)?.map(|text| text.parse().map_err(Error::custom)).transpose()
    }
}
