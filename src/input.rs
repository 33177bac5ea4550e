//! Opening a file of games, plain or compressed, and naming the formats that are not PGN.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::pgn::{self, Foreign};

/// Enough to tell a file's format by.
const SIGNATURE_BYTES: u64 = 4096;

/// The content of a file, or of standard input for `-`, unpacked if it is compressed.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == "-" { unpacked(io::stdin()) } else { unpacked(File::open(path)?) }
}

/// Unpacks plain, gzipped or zstd-compressed input, known by its content. Other common formats are named in an error.
pub fn unpacked<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (head, input) = peek(input)?;
    let content: Box<dyn Read> = match infer::get(&head).map(|format| format.extension()) {
        Some("gz") => Box::new(Decoder { packer: "gzip", decoder: flate2::read::MultiGzDecoder::new(input) }),
        Some("zst") => Box::new(Decoder { packer: "zstd", decoder: zstd::Decoder::new(input)? }),
        Some(packer @ ("7z" | "bz2" | "rar" | "tar" | "xz" | "zip")) => {
            return Err(io::Error::other(Foreign::Packed(packer)));
        }
        Some(document @ ("doc" | "docx" | "odt" | "pdf" | "rtf")) => {
            return Err(io::Error::other(Foreign::Document(document)));
        }
        _ => Box::new(input),
    };
    let (head, content) = peek(content)?;
    if pgn::is_json(&head) { Err(io::Error::other(Foreign::Json)) } else { Ok(Box::new(content)) }
}

/// The first bytes, and the whole input.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), io::Cursor::new(head).chain(input)))
}

/// A decoder's own errors, such as "incomplete deflate stream", do not tell a user what happened.
struct Decoder<R> {
    packer: &'static str,
    decoder: R,
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let cause = format!("the {} data is cut short or damaged ({error}); download it again", self.packer);
            if error.raw_os_error().is_some() { error } else { io::Error::new(io::ErrorKind::InvalidData, cause) }
        })
    }
}
