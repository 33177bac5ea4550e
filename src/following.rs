//! A sitting whose rating follows the player. The rating is the sitting's own, so it is saved with the game.

use std::io;

use crate::blindfold::{Dialogue, Message, Opponent, Sitting};
use crate::engine::Follower;
use crate::skill::Rating;

/// Within a game, a smaller change is not worth breaking the player's concentration for.
const CHANGE_TO_ANNOUNCE: i32 = 100;

pub struct Following {
    follower: Follower,
    /// The rating that the player last heard.
    announced: Rating,
}

impl Following {
    /// Starts from the sitting's strength, and turns that into a rating.
    pub fn start(sitting: &mut Sitting) -> io::Result<Self> {
        let rating = match sitting.player.opponent {
            Opponent::Rated(rating) => rating,
            level @ Opponent::Level(_) => level.settings(0).rating_in_force(),
        };
        let mut follower = Follower::new(rating).ok_or(io::ErrorKind::OutOfMemory)?;
        if sitting.ending().is_none() {
            follower.join(&sitting.game, !sitting.player.color);
        }
        sitting.player.opponent = Opponent::Rated(rating);
        Ok(Self { follower, announced: rating })
    }

    /// Takes in what has happened since the last call.
    pub fn update(&mut self, dialogue: &mut Dialogue) -> io::Result<()> {
        let sitting = &mut *dialogue.sitting;
        if sitting.player.opponent != Opponent::Rated(self.follower.rating()) {
            // The player has asked for another strength, so following goes on from there.
            let asked_for = sitting.player.opponent;
            *self = Self::start(sitting)?;
            if sitting.player.opponent != asked_for {
                dialogue.messages.push(Message::Status(sitting.player.color, sitting.player.opponent));
            }
        }
        if dialogue.began_new_game {
            self.announced = self.follower.rating();
        }
        match sitting.ending() {
            Some(ending) => self.follower.finish(ending.outcome().winner()),
            None if sitting.is_ladyas_turn() => self.follower.watch(&sitting.game, &|| true),
            None => self.follower.join(&sitting.game, !sitting.player.color),
        }
        let rating = self.follower.rating();
        sitting.player.opponent = Opponent::Rated(rating);
        if sitting.is_ladyas_turn() && (rating.number() - self.announced.number()).abs() >= CHANGE_TO_ANNOUNCE {
            self.announced = rating;
            dialogue.messages.push(Message::Status(sitting.player.color, sitting.player.opponent));
        }
        Ok(())
    }
}
