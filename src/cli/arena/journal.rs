//! The file from which a match resumes: a line of settings, then a line for each finished round.

use std::{
    fs::{File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::rounds::Round;
use crate::cli::output::Failure;

const FORMAT: &str = "pinochle-arena";
const VERSION: u64 = 1;

pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or starts the journal of the match with these settings, and returns the rounds in it.
    pub fn open(path: &Path, settings: &Value) -> Result<(Journal, Vec<Round>), Failure> {
        let bad = |why: &dyn std::fmt::Display| Failure::Input(format!("{}: {why}", path.display()));
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(|why| bad(&why))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(bad(&"another match is writing to it"));
        }
        if !file.metadata().map_err(|why| bad(&why))?.is_file() {
            return Err(bad(&"not a plain file"));
        }
        let mut text = String::new();
        file.read_to_string(&mut text).map_err(|why| bad(&why))?;
        if text.is_empty() {
            let header = json!({"format": FORMAT, "version": VERSION, "settings": settings});
            file.write_all(format!("{header}\n").as_bytes()).map_err(|why| bad(&why))?;
            return Ok((Journal { file, path: path.into() }, Vec::new()));
        }
        // A match that was cut off may have left half a line.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut lines = whole.lines();
        check_header(lines.next().unwrap_or(""), settings).map_err(|why| bad(&why))?;
        let read =
            |(line, number)| serde_json::from_str(line).map_err(|why| bad(&format!("line {number}: {why}")));
        let rounds = lines.zip(2..).map(read).collect::<Result<_, _>>()?;
        file.set_len(whole.len() as u64).map_err(|why| bad(&why))?;
        Ok((Journal { file, path: path.into() }, rounds))
    }

    pub fn add(&mut self, round: &Round) -> Result<(), Failure> {
        let written = self.file.write_all(format!("{}\n", json!(round)).as_bytes());
        written.map_err(|why| Failure::Input(format!("{}: {why}", self.path.display())))
    }
}

fn check_header(line: &str, settings: &Value) -> Result<(), String> {
    let header: Value = serde_json::from_str(line).unwrap_or_default();
    if header["format"] != FORMAT {
        return Err("not the file of an arena match".into());
    }
    if header["version"] != VERSION {
        return Err(format!("version {} is not {VERSION}, which this program reads", header["version"]));
    }
    match settings.as_object().into_iter().flatten().find(|(key, value)| header["settings"][key] != **value) {
        Some((key, value)) => Err(format!("that match has {key} {}, not {value}", header["settings"][key])),
        None => Ok(()),
    }
}
