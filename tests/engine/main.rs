//! Tests of the engine from outside: the real binary through pipes, and the session in process.

mod command_line;
mod conversations;
mod hostile_input;
mod levels;
mod shared_data;
mod support;
