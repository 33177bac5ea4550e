//! The command line: arguments in, one front end out.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};

use crate::blindfold::Opponent;
use crate::engine::LARGEST_SEED;
use crate::skill::{Level, Rating};
use crate::{terminal, tools, uci};

/// A chess engine for every strength. With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "ladya", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    strength: StrengthArguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args)]
struct StrengthArguments {
    /// Skill Level: 1 plays at random, 2 grabs material, 3 to 19 play like people, 20 is full strength
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Level::FULL.number())))]
    skill: Option<u8>,
    /// Play like a person with this Lichess rapid rating, 400 to 2800
    #[arg(long, value_name = "N", conflicts_with = "skill")]
    #[arg(value_parser = value_parser!(u16).range(i64::from(Rating::LOWEST)..=i64::from(Rating::HIGHEST)))]
    elo: Option<u16>,
    /// Seed: any but 0 makes levels 1 to 19 repeat their games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=i64::from(LARGEST_SEED)))]
    seed: u32,
}

#[derive(Subcommand)]
enum Command {
    /// Play blindfold chess by words, in Russian or English
    Play {
        #[command(flatten)]
        strength: StrengthArguments,
        #[command(flatten)]
        arguments: terminal::Arguments,
    },
    /// Serve the blindfold game as a skill for Yandex's Alice
    #[cfg(feature = "alice")]
    Alice(crate::alice::Arguments),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(tools::bench::Arguments),
    /// Count the lines of legal moves to a depth
    Perft(tools::perft::Arguments),
    /// Make training data and train the networks
    #[cfg(feature = "train")]
    #[command(subcommand)]
    Train(tools::train::Command),
}

/// Runs the `ladya` command line with this process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init();
    // The main thread's stack is too small for a search on some systems.
    let outcome = std::thread::Builder::new().stack_size(crate::search::STACK_BYTES).spawn(|| run(arguments));
    match outcome.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "ladya: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(Arguments { strength, command }: Arguments) -> io::Result<()> {
    match command {
        None => {
            let startup = uci::Startup { skill: strength.skill, elo: strength.elo, seed: strength.seed };
            uci::serve(io::stdin(), io::stdout().lock(), startup)
        }
        Some(Command::Play { strength, arguments }) => {
            let level = strength.skill.map(|level| Opponent::Level(Level::clamped(level.into())));
            let rating = strength.elo.map(|rating| Opponent::Rated(Rating::clamped(rating.into())));
            terminal::run(arguments, level.or(rating), strength.seed)
        }
        #[cfg(feature = "alice")]
        Some(Command::Alice(arguments)) => crate::alice::run(arguments),
        Some(Command::Bench(arguments)) => tools::bench::run(&arguments, &mut io::stdout()),
        Some(Command::Perft(arguments)) => tools::perft::run(&arguments, &mut io::stdout()),
        #[cfg(feature = "train")]
        Some(Command::Train(command)) => tools::train::run(command).map_err(io::Error::other),
    }
}
