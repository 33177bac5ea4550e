//! Tests from outside: the real binary through pipes and sockets, and the UCI session in process.

#[cfg(feature = "alice")]
mod alice;
mod book;
mod command_line;
mod conversations;
mod following;
mod hostile_input;
mod levels;
mod lines;
mod play;
mod released;
mod review;
mod saved_games;
mod shared_data;
mod shared_file;
mod support;
#[cfg(feature = "train")]
mod train;
