//! A game between two human-like players whose rules are on trial.

use anyhow::{Context, Result};
use shakmaty::{ByColor, Color, Position};

use crate::board::Game;
use crate::skill::{Dice, Person, Rule, Style};

/// Plays one game from the usual start to its end.
pub fn play(players: ByColor<(Rule, Style)>, mut dice: Dice) -> Result<Game> {
    let mut person = Person::new().context("there is not enough memory")?;
    let mut game = Game::default();
    while !game.is_drawn() {
        let (rule, style) = players[game.board().turn()];
        let Some(played) = person.try_rule(rule, style, &game, &mut dice) else { break };
        game.play(game.checked(played).expect("a level plays legal moves"));
    }
    Ok(game)
}

pub fn points(game: &Game, side: Color) -> f32 {
    game.position().outcome().winner().map_or(0.5, |winner| f32::from(winner == side))
}
