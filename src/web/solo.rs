//! A solo game: the page is the table's host, deals from a seed and asks the bots.

use super::{
    effect::Effect,
    json,
    stored::{Marks, Save, Settings},
};
use crate::{
    bots::{self, Answer, Level, Question},
    rules::{Action, BySeat, Game, Points, Rules, Seat, Seed, Suit, View},
    table::{Due, Millis, OnTimeout, Player, Refusal, Table, Timing},
};

pub const OWN_SEAT: Seat = Seat::ALL[0];
/// After a reload there is always time to find one's place.
const LEAST_TIME_ON_RESUME: Millis = 10_000;
/// How long the worker may take before a cheaper bot moves in its place.
const WORKER_PATIENCE: Millis = 8000;

/// A whole game, or one of the single hands, which have `basic` rules and no clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Game,
    Lesson,
    /// The deal of this day, counted from 1970.
    Daily(u32),
}

/// An ordinary shuffle, picked because the player deals and holds a run, a pinochle and side aces.
const LESSON_SEED: u64 = 34_533;

/// What the lesson advises on that hand: low enough for a beginner to make.
pub const LESSON_BID: Points = 300;
pub const LESSON_TRUMP: Suit = Suit::Hearts;

impl Occasion {
    /// A single hand's save is known by its id.
    pub fn of(id: &str) -> Occasion {
        match id.strip_prefix("daily-").and_then(|day| day.parse().ok()) {
            Some(day) => Occasion::Daily(day),
            None if id == "lesson" => Occasion::Lesson,
            None => Occasion::Game,
        }
    }

    /// Far from the small numbers that people pick as seeds.
    pub fn daily_seed(day: u32) -> u64 {
        1_000_000_000 + u64::from(day)
    }

    pub fn timing(self, settings: &Settings) -> Timing {
        let turn = Some(settings.turn).filter(|&turn| turn > 0 && self == Occasion::Game);
        Timing { turn, pause: None, on_timeout: settings.on_timeout.unwrap_or(OnTimeout::Forfeit) }
    }
}

pub struct Solo {
    pub id: String,
    pub occasion: Occasion,
    pub table: Table,
    pub level: Level,
    pub marks: Marks,
    seed: Seed,
    /// The save's text when this tab last read or wrote it.
    pub saved_text: Option<String>,
    /// Whether the game has gone on in another tab.
    pub overtaken: bool,
    thought: Option<Thought>,
}

/// A bot's decision under way.
struct Thought {
    step: u32,
    question: u32,
    began: Millis,
    action: Option<Action>,
}

/// The page's line to the bots' worker.
#[derive(Debug, Default)]
pub struct Bots {
    /// Whether the worker has failed or fallen silent. The rule-of-thumb bot plays until it speaks again.
    pub lost: bool,
    questions: u32,
}

/// What [`Solo::advance`] did.
pub enum Progress {
    Moved,
    /// Nothing is to do before this time.
    Waits(Option<Millis>),
}

pub fn players(name: &str) -> BySeat<Player> {
    BySeat::from_fn(|seat| match seat {
        OWN_SEAT => Player { name: name.into(), bot: false, away: false },
        _ => Player { bot: true, ..Player::default() },
    })
}

impl Solo {
    pub fn new(id: String, seed: Seed, settings: &Settings, now: Millis) -> Solo {
        let game = Game::new(settings.rules, seed.first_dealer(), seed.deal(0, &settings.rules));
        Solo::seated(id, seed, game, settings, now)
    }

    pub fn single_hand(occasion: Occasion, settings: &Settings, now: Millis) -> Solo {
        let (id, seed, level) = match occasion {
            Occasion::Daily(day) => (format!("daily-{day}"), Occasion::daily_seed(day), Level::Expert),
            _ => ("lesson".into(), LESSON_SEED, Level::Easy),
        };
        Solo::new(
            id,
            Seed::from_number(seed),
            &Settings { rules: Rules::default(), level, ..settings.clone() },
            now,
        )
    }

    pub fn resume(save: &Save, settings: &Settings, now: Millis) -> Option<Solo> {
        let mut solo = Solo::seated(save.id.clone(), save.seed, save.game().ok()?, settings, now);
        (solo.level, solo.marks) = (save.level, save.marks);
        solo.table.limit_clock(save.clock.unwrap_or(Millis::MAX).max(LEAST_TIME_ON_RESUME), now);
        Some(solo)
    }

    fn seated(id: String, seed: Seed, game: Game, settings: &Settings, now: Millis) -> Solo {
        let occasion = Occasion::of(&id);
        let table = Table::new(game, players(&settings.name), occasion.timing(settings), 0, now);
        let (level, marks) = (settings.level, Marks::default());
        Solo { id, occasion, table, level, marks, seed, saved_text: None, overtaken: false, thought: None }
    }

    pub fn save(&self, now: Millis, date: Millis) -> Save {
        Save {
            id: self.id.clone(),
            saved_at: date,
            name: self.table.players()[OWN_SEAT].name.clone(),
            level: self.level,
            seed: self.seed,
            clock: self.table.countdown(now).map(|countdown| countdown.left),
            marks: self.marks,
            record: self.table.game().record(),
        }
    }

    /// Does the next thing that is due. A bot's move takes at least `delay`.
    pub fn advance(
        &mut self,
        bots: &mut Bots,
        delay: Millis,
        now: Millis,
        effects: &mut Vec<Effect>,
    ) -> Progress {
        let (game, step) = (self.table.game(), self.table.step());
        let done = match self.table.due(now) {
            Due::Wait(until) => return Progress::Waits(until),
            Due::Over => return Progress::Waits(None),
            Due::EndPause => {
                self.table.end_pause(now);
                Ok(())
            }
            Due::Deal => self.table.deal(self.seed.deal(game.hand_index() + 1, game.rules()), now),
            Due::Forfeit(seat) => self.table.act(seat, step, Action::Timeout, now),
            Due::Autoplay(seat) => {
                self.marks.autoplay = true;
                self.move_by_rule_of_thumb(seat, now)
            }
            Due::Bot(seat) => match self.think(game.hand().view(seat), bots, delay, now, effects) {
                Err(until) => return Progress::Waits(Some(until)),
                Ok(action) => action
                    .and_then(|action| self.table.act(seat, step, action, now).ok())
                    .map_or_else(|| self.move_by_rule_of_thumb(seat, now), Ok),
            },
        };
        if done.is_ok() { Progress::Moved } else { Progress::Waits(None) }
    }

    fn move_by_rule_of_thumb(&mut self, seat: Seat, now: Millis) -> Result<(), Refusal> {
        let action = bots::quick(&self.table.game().hand().view(seat)).ok_or(Refusal::NotYourTurn)?;
        self.table.act(seat, self.table.step(), action, now)
    }

    /// The worker's action, or none if the rule of thumb is to decide; until then, when to look again.
    fn think(
        &mut self,
        view: View,
        bots: &mut Bots,
        delay: Millis,
        now: Millis,
        effects: &mut Vec<Effect>,
    ) -> Result<Option<Action>, Millis> {
        let (step, asks) = (self.table.step(), self.level != Level::Easy && !bots.lost);
        let thought = match &mut self.thought {
            Some(thought) if thought.step == step => thought,
            stale => {
                bots.questions += 1;
                if asks {
                    let seed =
                        self.seed.for_bot(self.table.game().hand_index(), view.position().actions().len());
                    let question = Question { id: bots.questions, level: self.level, seed, view };
                    effects.push(Effect::Ask(json::write(&question)));
                }
                stale.insert(Thought { step, question: bots.questions, began: now, action: None })
            }
        };
        if asks && thought.action.is_none() {
            if now < thought.began + WORKER_PATIENCE {
                return Err(thought.began + WORKER_PATIENCE);
            }
            bots.lost = true;
        }
        if now < thought.began + delay { Err(thought.began + delay) } else { Ok(thought.action) }
    }

    pub fn hear(&mut self, answer: &Answer) {
        if let Some(thought) = self.thought.as_mut().filter(|thought| thought.question == answer.id) {
            thought.action = answer.action;
        }
    }

    /// Forgets an unanswered question, so that it is put to the worker afresh.
    pub fn interrupt(&mut self) {
        self.thought.take_if(|thought| thought.action.is_none());
    }

    /// The game as it was before the player's last real choice in this hand. Forced cards are passed over.
    fn before_last_choice(&self) -> Option<Game> {
        let mut record = self.table.game().record();
        let actions = std::mem::take(&mut record.hands.last_mut()?.actions);
        let (mut game, mut found) = (Game::replay(&record).ok()??, None);
        for action in actions {
            if game.hand().position().turn() == Some(OWN_SEAT)
                && game.hand().view(OWN_SEAT).legal_cards().kinds().count() != 1
            {
                found = Some(game.clone());
            }
            game.act(action).ok()?;
        }
        found
    }

    pub fn may_undo(&self) -> bool {
        let position = self.table.game().hand().position();
        let called = position.auction().calls().iter().any(|call| call.seat == OWN_SEAT);
        // Only a stuck dealer makes no call, and their first choice is trump.
        position.ending().is_none() && (called || position.trump().is_some())
    }

    pub fn undo(&mut self, now: Millis) {
        let Some(game) = self.before_last_choice().filter(|_| self.may_undo()) else { return };
        let table = &self.table;
        self.table = Table::new(game, table.players().clone(), table.timing(), table.step(), now);
        // The meld has been read already.
        self.table.end_pause(now);
        self.marks.undo = true;
    }
}
