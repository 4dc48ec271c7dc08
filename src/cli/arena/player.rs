//! Who can sit in the arena: a level of ours, or a program that speaks as `pinochle bot` does.

use std::{
    fmt,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    str::FromStr,
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::json;

use crate::{
    bots::{self, Effort, Level},
    cli::Failure,
    rules::{Action, View},
};

const LONGEST_ANSWER: u64 = 4096;

#[derive(Debug, Clone)]
pub enum Entrant {
    Level(Level),
    /// A program and its arguments.
    Program(Vec<String>),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let Some(command) = text.strip_prefix("exec:") else {
            return text.parse().map(Entrant::Level).map_err(|why| format!("{why}, or exec:COMMAND"));
        };
        match shlex::split(command) {
            Some(words) if !words.is_empty() => Ok(Entrant::Program(words)),
            Some(_) => Err("exec: needs a command after the colon".into()),
            None => Err("the command has an unclosed quote".into()),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Entrant::Level(level) => level.fmt(f),
            Entrant::Program(words) => write!(f, "exec:{}", words.join(" ")),
        }
    }
}

pub fn ask_level(level: Level, view: &View, luck: u64, percent: u32) -> Result<Action, Failure> {
    bots::decide_with(level, view, luck, Effort::percent(percent))
        .ok_or_else(|| Failure::Input(format!("{level} has no action for seat {}", view.seat())))
}

/// An entrant at work on one thread.
pub struct Player<'a> {
    entrant: &'a Entrant,
    percent: u32,
    patience: Duration,
    program: Option<Program>,
}

impl Player<'_> {
    pub fn new(entrant: &Entrant, percent: u32, patience: Duration) -> Player<'_> {
        Player { entrant, percent, patience, program: None }
    }

    /// A legal action, or what went wrong.
    pub fn decide(&mut self, view: &View, luck: u64) -> Result<Action, Failure> {
        let words = match self.entrant {
            Entrant::Level(level) => return ask_level(*level, view, luck, self.percent),
            Entrant::Program(words) => words,
        };
        let blame = |why: String| Failure::Input(format!("{} {why}", self.entrant));
        let program = match &mut self.program {
            Some(program) => program,
            none => none.insert(Program::start(words).map_err(blame)?),
        };
        let mut question = json!(view);
        (question["version"], question["next"]) = (json!(1), json!(view.next()));
        let answer = program.ask(format!("{question}\n"), self.patience).map_err(blame)?;
        let action = answer.trim().parse().map_err(|why| blame(format!("answered badly: {why}")))?;
        match view.check(action) {
            Ok(()) if action == Action::Timeout => Err(blame("forfeited with \"timeout\"".into())),
            Ok(()) => Ok(action),
            Err(why) => Err(blame(format!("answered \"{action}\" to {question}: {why}"))),
        }
    }
}

/// A running program. A thread talks to it, so that one which hangs can be given up.
struct Program {
    child: Child,
    questions: mpsc::Sender<String>,
    answers: mpsc::Receiver<String>,
}

impl Program {
    fn start(words: &[String]) -> Result<Program, String> {
        let mut child = Command::new(&words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|why| format!("cannot start: {why}"))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("has no pipes")?;
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                let mut line = Vec::new();
                let read = input
                    .write_all(question.as_bytes())
                    .and_then(|()| output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line));
                if !matches!(read, Ok(1..)) || answered.send(String::from_utf8_lossy(&line).into()).is_err() {
                    break;
                }
            }
        });
        Ok(Program { child, questions, answers })
    }

    fn ask(&mut self, question: String, patience: Duration) -> Result<String, String> {
        const ENDED: &str = "ended without answering";
        self.questions.send(question).map_err(|_| ENDED)?;
        self.answers.recv_timeout(patience).map_err(|why| match why {
            mpsc::RecvTimeoutError::Timeout => {
                format!("gave no answer in {} s; does it flush its output?", patience.as_secs())
            }
            mpsc::RecvTimeoutError::Disconnected => ENDED.into(),
        })
    }
}

impl Drop for Program {
    /// Closes the program's input, and gives it a moment to end by itself.
    fn drop(&mut self) {
        self.questions = mpsc::channel().0;
        for _ in 0..50 {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        // Either fails only if the program has just ended.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
