//! Tests from outside: the real binary through pipes and sockets, and the UCI session in process.

#[cfg(feature = "alice")]
mod alice;
mod board;
mod book;
mod command_line;
mod conversations;
mod following;
mod hostile_input;
mod judgement;
mod levels;
mod lines;
mod play;
mod reading;
mod released;
mod review;
mod saved_games;
mod shared_data;
mod shared_file;
mod support;
#[cfg(feature = "train")]
mod train;
