//! The command line: arguments in, one front end out.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};

use crate::engine::{LARGEST_SEED, set_up_allocator};
use crate::search::{STACK_BYTES, Signals};
#[cfg(feature = "blindfold")]
use crate::session::Opponent;
use crate::skill::{Level, Rating};
use crate::{tools, uci};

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

#[cfg(feature = "blindfold")]
impl StrengthArguments {
    fn opponent(&self) -> Option<Opponent> {
        let level = self.skill.map(|level| Opponent::Level(Level::clamped(level.into())));
        level.or(self.elo.map(|rating| Opponent::Rated(Rating::clamped(rating.into()))))
    }
}

#[derive(Subcommand)]
enum Command {
    /// Play, review your games and retry your mistakes in a browser
    #[cfg(feature = "board")]
    Board {
        #[command(flatten)]
        strength: StrengthArguments,
        #[command(flatten)]
        arguments: crate::browser::Arguments,
    },
    /// Play blindfold chess by words, in Russian or English
    #[cfg(feature = "play")]
    Play {
        #[command(flatten)]
        strength: StrengthArguments,
        #[command(flatten)]
        arguments: crate::terminal::Arguments,
    },
    /// Review the games of a PGN file, and pick the lessons that suit the player's rating
    #[cfg(feature = "review")]
    Review(crate::review::Arguments),
    /// Serve the blindfold game as a skill for Yandex's Alice
    #[cfg(feature = "alice")]
    Alice(crate::alice::Arguments),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(tools::bench::Arguments),
    /// Count the lines of legal moves to a depth
    Perft(tools::perft::Arguments),
    /// Print random openings, as OpenBench asks: genfens COUNT [seed N] [book None|FILE] [plies N] [chess960 true]
    Genfens {
        #[arg(required = true, allow_hyphen_values = true)]
        words: Vec<String>,
    },
    /// Print the search parameters as the input of an SPSA tuner
    #[cfg(feature = "tune")]
    Spsa,
    /// Make training data and train the networks
    #[cfg(feature = "train")]
    #[command(subcommand)]
    Train(tools::train::Command),
}

/// Runs the `ladya` command line with this process's arguments.
pub fn main() -> ExitCode {
    // The shells of Windows leave `*.pgn` to the program.
    let arguments = Arguments::parse_from(with_genfens_split(wild::args_os().collect()));
    if arguments.command.is_none() {
        set_up_allocator();
        exit_on_panic();
    }
    let _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init();
    // The main thread's stack is too small for a search on some systems.
    let outcome = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(arguments));
    let outcome = outcome.map_err(anyhow::Error::from);
    match outcome.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "ladya: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// OpenBench passes `"genfens 8 seed 1 book None" "quit"`: two UCI commands, each as one argument.
fn with_genfens_split(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if let Some(words) = arguments.get(1).and_then(|first| first.to_str()?.strip_prefix("genfens ")) {
        let split = ["genfens".into(), words.into()];
        arguments.pop_if(|last| last == "quit");
        arguments.splice(1..2, split);
    }
    arguments
}

/// A client can restart an engine that has ended, but waits for ever on one that has lost a thread.
fn exit_on_panic() {
    std::panic::set_hook(Box::new({
        let tell = std::panic::take_hook();
        move |panic| {
            tell(panic);
            std::process::exit(101);
        }
    }));
}

fn speak_uci(&StrengthArguments { skill, elo, seed }: &StrengthArguments) -> io::Result<()> {
    let is_typed = io::stdin().is_terminal();
    uci::serve(io::stdin(), io::stdout().lock(), uci::Startup { skill, elo, seed, uses_state_folder: true, is_typed })
}

fn run(Arguments { strength, command }: Arguments) -> anyhow::Result<()> {
    crate::eval::cpu::CodePath::asked_for()?;
    match command {
        None => speak_uci(&strength)?,
        #[cfg(feature = "board")]
        Some(Command::Board { strength, arguments }) => {
            crate::browser::run(arguments, strength.opponent(), strength.seed)?
        }
        #[cfg(feature = "play")]
        Some(Command::Play { strength, arguments }) => {
            crate::terminal::run(arguments, strength.opponent(), strength.seed)?
        }
        #[cfg(feature = "review")]
        Some(Command::Review(arguments)) => crate::review::run(arguments, crate::language::Language::of_locale())?,
        #[cfg(feature = "alice")]
        Some(Command::Alice(arguments)) => crate::alice::run(arguments)?,
        Some(Command::Bench(arguments)) => tools::bench::run(&arguments, &mut io::stdout())?,
        Some(Command::Perft(arguments)) => tools::perft::run(&arguments, &mut io::stdout())?,
        Some(Command::Genfens { words }) => {
            let order = uci::genfens::Order::parse(&words.join(" "))?;
            order.run(&Signals::starting_now(), &mut |line| writeln!(io::stdout(), "{line}"))?
        }
        #[cfg(feature = "tune")]
        Some(Command::Spsa) => {
            let lines: Vec<String> = crate::search::PARAMETERS.iter().map(|tuned| tuned.spsa_line()).collect();
            // OpenBench refuses an empty last line, so none goes to a pipe or a clipboard.
            let end = if io::stdout().is_terminal() { "\n" } else { "" };
            write!(io::stdout(), "{}{end}", lines.join("\n"))?
        }
        #[cfg(feature = "train")]
        Some(Command::Train(command)) => tools::train::run(command)?,
    }
    Ok(())
}
