//! The way out to the client, with a copy of the conversation for `Debug Log File`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::transcript::Transcript;

pub struct Output<'a> {
    client: BufWriter<&'a mut dyn Write>,
    transcript: Option<Transcript>,
}

impl<'a> Output<'a> {
    pub fn new(client: &'a mut dyn Write) -> Self {
        Self { client: BufWriter::new(client), transcript: None }
    }

    pub fn send(&mut self, text: impl Display) -> io::Result<()> {
        self.record("<<", &text)?;
        writeln!(self.client, "{text}")
    }

    pub fn inform(&mut self, text: &str) -> io::Result<()> {
        self.send(format_args!("info string {}", text.replace(char::is_control, "?")))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.client.flush()
    }

    pub fn record(&mut self, direction: &str, text: &dyn Display) -> io::Result<()> {
        log::debug!("{direction} {text}");
        let written = self.transcript.as_ref().map(|transcript| transcript.add(format!("{direction} {text}\n")));
        if let Some(Err(error)) = written {
            self.transcript = None;
            self.inform(&format!("Debug Log File is closed, as it cannot be written: {error}"))?;
        }
        Ok(())
    }

    /// Adds to the file at `path`; an empty path ends the copy. On an error the old file stays in use.
    pub fn copy_to(&mut self, path: &str) -> io::Result<()> {
        self.transcript = (!path.is_empty()).then(|| Transcript::open(path)).transpose()?;
        Ok(())
    }
}
