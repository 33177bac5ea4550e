//! Where a review goes: standard output, and the files that were asked for. A file appears only once it is whole.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::{Handle, is_same_file};

use super::game::Review;
use super::tally::Tally;
use super::words::Words;
use super::{Arguments, annotation, page, table};
use crate::coach::Judgement;
use crate::files::{self, named};

struct Draft {
    path: PathBuf,
    file: AtomicWriteFile,
}

pub struct Outputs {
    words: Words,
    pgn: Option<Draft>,
    page: Option<Draft>,
    table: Option<Draft>,
    pub tally: Tally,
}

impl Draft {
    fn open(path: &Path, input: &Handle, beginning: &str) -> Result<Self> {
        let is_input = path.is_file() && Handle::from_path(path).is_ok_and(|output| output == *input);
        ensure!(!is_input, "{}: it is the input, which is never overwritten", path.display());
        let mut draft = Self { path: path.to_owned(), file: files::draft(path).with_context(named(path))? };
        draft.write(beginning)?;
        Ok(draft)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).with_context(named(&self.path))
    }
}

/// Adds to a file, if it was asked for.
fn write(draft: &mut Option<Draft>, text: impl FnOnce() -> String) -> Result<()> {
    draft.as_mut().map_or(Ok(()), |draft| draft.write(&text()))
}

impl Outputs {
    pub fn open(arguments: &Arguments, input: &Handle, words: Words) -> Result<Self> {
        let paths: Vec<_> = [&arguments.out, &arguments.html, &arguments.table].into_iter().flatten().collect();
        for (index, path) in paths.iter().enumerate() {
            let is_same = |other: &&PathBuf| {
                path::absolute(path).ok() == path::absolute(other).ok()
                    || path.is_file() && other.is_file() && is_same_file(path, other).unwrap_or(false)
            };
            ensure!(!paths[..index].iter().any(is_same), "{}: it is named for two outputs", path.display());
        }
        let open = |path: &Option<PathBuf>, beginning: &str| {
            path.as_ref().map(|path| Draft::open(path, input, beginning)).transpose()
        };
        Ok(Self {
            words,
            pgn: open(&arguments.out, "")?,
            page: open(&arguments.html, &page::beginning(words))?,
            table: open(&arguments.table, table::HEADER)?,
            tally: Tally::default(),
        })
    }

    pub fn add(&mut self, review: &Review) -> Result<()> {
        let words = self.words;
        self.tally.add(review, words);
        write(&mut self.pgn, || annotation::annotated(review, words).to_string())?;
        let Some(analysis) = &review.analysis else { return Ok(()) };
        write(&mut self.page, || page::game(review, analysis, words))?;
        write(&mut self.table, || table::rows(review, analysis))?;

        let mut lines = vec![words.title(review.number, &review.record)];
        for side in &review.sides {
            lines.push(format!("  {}", words.side(&review.record, side)));
            lines.extend(Judgement::ALL.map(|judgement| format!("    {}", words.judged(analysis, side, judgement))));
            lines.push(format!("    {}", words.side_rating(side)));
            let lessons = side.lessons.iter().map(|lesson| words.lesson(analysis, lesson));
            lines.extend(lessons.chain(side.finds.iter().map(|find| words.find(find))).flat_map(indented("    ")));
        }
        lines.push(String::new());
        self.print(&lines)
    }

    pub fn finish(mut self, passed_over: usize) -> Result<()> {
        let (words, tally) = (self.words, &self.tally);
        write(&mut self.page, || page::end(tally, passed_over, words))?;
        for Draft { path, file } in [self.pgn.take(), self.page.take(), self.table.take()].into_iter().flatten() {
            file.commit().with_context(named(&path))?;
        }
        let mut lines = vec![words.overall(tally, passed_over)];
        lines.extend(tally.regulars().into_iter().map(|totals| words.totals(totals)).flat_map(indented("  ")));
        lines.extend(words.footnotes(tally).into_iter().map(str::to_owned));
        self.print(&lines)
    }

    /// A name cannot send codes to the terminal, and the files are finished even if no one reads on.
    fn print(&self, lines: &[String]) -> Result<()> {
        let text: String = lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect();
        let has_files = self.pgn.is_some() || self.page.is_some() || self.table.is_some();
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if has_files && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => Ok(other?),
        }
    }
}

fn indented(margin: &str) -> impl Fn((String, Vec<String>)) -> Vec<String> {
    move |(heading, sentences)| {
        let sentences = sentences.iter().map(|sentence| format!("{margin}  {sentence}"));
        std::iter::once(format!("{margin}{heading}")).chain(sentences).collect()
    }
}
