//! Reading records from files and from standard input.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
};

use crate::{
    formats::MAX_RECORD_BYTES,
    rules::{Record, RecordError, RecordErrorKind},
};

/// One byte over the maximum shows that an input is too large, without reading all of it.
const READ_LIMIT: u64 = MAX_RECORD_BYTES as u64 + 1;

pub const STDIN: &str = "-";

/// The next line, cut off at [`READ_LIMIT`]. It is empty at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(READ_LIMIT).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(READ_LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: io::Result<Vec<u8>>, path: &Path) -> Result<Record, RecordError> {
    Record::from_bytes(
        &bytes.map_err(|why| RecordErrorKind::Io(format!("cannot read {}: {why}", path.display())))?,
    )
}

/// The one record in a file, or on standard input.
pub fn read_record(path: &Path) -> Result<Record, RecordError> {
    parse(if path == STDIN { read_all(io::stdin()) } else { File::open(path).and_then(read_all) }, path)
}

/// The records on standard input, each with the number of its line. If the first line is a whole JSON value,
/// each line is a record; otherwise all the input is one.
pub fn records_on_stdin() -> impl Iterator<Item = (usize, Result<Record, RecordError>)> {
    let (mut input, mut number, mut ended) = (io::stdin().lock(), 0, false);
    std::iter::from_fn(move || {
        while !ended {
            number += 1;
            let mut bytes = read_line(&mut input);
            match &bytes {
                Ok(line) if number == 1 && !is_json(line) => {
                    (bytes, ended) = (read_all(line.chain(&mut input)), true);
                }
                Ok(line) if line.is_empty() => break,
                Ok(line) if line.trim_ascii().is_empty() => continue,
                Ok(line) if line.ends_with(b"\n") => {}
                // The line was cut off, or is the last.
                Ok(_) => ended = !matches!(input.skip_until(b'\n'), Ok(1..)),
                Err(_) => ended = true,
            }
            return Some((number, parse(bytes, Path::new(STDIN))));
        }
        None
    })
}

fn is_json(line: &[u8]) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(&encoding_rs::UTF_8.decode_with_bom_removal(line).0).is_ok()
}
