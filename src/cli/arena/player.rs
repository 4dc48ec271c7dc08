//! The arena's players: a bot level, an exploiter, or a program with the interface of `pinochle bot`.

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

use super::exploiter::Exploiter;
use crate::{
    bots::Level,
    cli::{games::bot_action, output::Failure},
    rules::{Action, View},
};

const MAX_ANSWER_BYTES: u64 = 4096;

#[derive(Debug, Clone)]
pub enum Entrant {
    Level(Level),
    Exploiter(Exploiter),
    /// A program and its arguments.
    Program(Vec<String>),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let Some(command) = text.strip_prefix("exec:") else {
            let level = text.parse().map(Entrant::Level);
            let others = |why| format!("{why}, {}, or exec:COMMAND", Exploiter::NAMES.join(" "));
            return text.parse().map(Entrant::Exploiter).or(level).map_err(others);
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
            Entrant::Exploiter(exploiter) => exploiter.fmt(f),
            Entrant::Program(words) => write!(f, "exec:{}", words.join(" ")),
        }
    }
}

/// One thread's instance of an entrant.
pub struct Player<'a> {
    entrant: &'a Entrant,
    percent: u32,
    timeout: Duration,
    program: Option<Program>,
}

impl Player<'_> {
    pub fn new(entrant: &Entrant, percent: u32, timeout: Duration) -> Player<'_> {
        Player { entrant, percent, timeout, program: None }
    }

    /// A legal action, or what went wrong.
    pub fn decide(&mut self, view: &View, bot_seed: u64) -> Result<Action, Failure> {
        let words = match self.entrant {
            Entrant::Level(level) => return bot_action(*level, view, bot_seed, self.percent),
            Entrant::Exploiter(exploiter) => {
                return exploiter
                    .decide(view, bot_seed)
                    .ok_or_else(|| Failure::input("the seat is not on turn"));
            }
            Entrant::Program(words) => words,
        };
        let failure = |why: String| Failure::Input(format!("{} {why}", self.entrant));
        let program = match &mut self.program {
            Some(program) => program,
            none => none.insert(Program::start(words).map_err(failure)?),
        };
        let mut question = json!(view);
        (question["version"], question["next"]) = (json!(1), json!(view.legal_actions()));
        let answer = program.ask(format!("{question}\n"), self.timeout).map_err(failure)?;
        let action = answer.trim().parse().map_err(|why| failure(format!("answered badly: {why}")))?;
        match view.check(action) {
            Ok(()) if action == Action::Timeout => Err(failure("forfeited with \"timeout\"".into())),
            Ok(()) => Ok(action),
            Err(why) => Err(failure(format!("answered \"{action}\" to {question}: {why}"))),
        }
    }
}

/// A running program. A thread talks to it, so that waiting for an answer can time out.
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
        let relay = move || {
            let mut output = BufReader::new(output);
            for question in asked {
                let mut line = Vec::new();
                let read = input
                    .write_all(question.as_bytes())
                    .and_then(|()| output.by_ref().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line));
                if !matches!(read, Ok(1..)) || answered.send(String::from_utf8_lossy(&line).into()).is_err() {
                    break;
                }
            }
        };
        // Built first, so that the child is stopped if the thread fails to start.
        let program = Program { child, questions, answers };
        thread::Builder::new().spawn(relay).map_err(|why| format!("cannot start a thread: {why}"))?;
        Ok(program)
    }

    fn ask(&mut self, question: String, timeout: Duration) -> Result<String, String> {
        const ENDED: &str = "ended without answering";
        self.questions.send(question).map_err(|_| ENDED)?;
        self.answers.recv_timeout(timeout).map_err(|why| match why {
            mpsc::RecvTimeoutError::Timeout => {
                format!("gave no answer in {} s; does it flush its output?", timeout.as_secs())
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
