//! Tests from outside: the real binary through pipes and sockets, and the UCI session in process.

#[cfg(feature = "alice")]
mod alice;
#[cfg(all(feature = "board", feature = "play"))]
mod board;
mod book;
mod command_line;
mod conversations;
mod faces;
mod following;
mod hostile_input;
#[cfg(feature = "review")]
mod judgement;
mod levels;
mod lines;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "review")]
mod reading;
mod released;
#[cfg(feature = "review")]
mod review;
#[cfg(feature = "play")]
mod saved_games;
mod shared_data;
#[cfg(feature = "play")]
mod shared_file;
mod support;
#[cfg(feature = "train")]
mod train;
