//! What controls do. A node carries its command as a value; the text in `data-action` or `data-ui` is output only.

use std::{fmt, str::FromStr};

use strum::Display;

use super::{
    clubs::command::{ClubCommand, ClubField, ClubPage},
    options::OptionKey,
};
use crate::{
    course::Lesson,
    protocol::{
        api::{Period, PlayerId, Relation},
        socket::Phrase,
    },
    puzzles::{Grade, Theme},
    rules::{Action, Card, Points, Preset, Seat, Suit, text_enum},
    settings::{RuleSet, Setting, thousandths},
};

text_enum! {
    pub enum Dialog {
        Menu, NewGame, Rules, Settings, Stats, Saves, Sheet, LastTrick, ThisHand, Melds, Picture, ThrowIn, Moon, Friends, Leave, Odds, People, OtherDevice, Profile, Leaders, Account, Recovery, Recover, DeletePlayer, Evening, Club, Course, Puzzles, Thousand, Language,
    }
}

/// One card of the hand, told apart from its twins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HeldCard {
    pub card: Card,
    pub copy: u8,
}

impl fmt::Display for HeldCard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.card, self.copy)
    }
}

#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    #[strum(to_string = "open {0}")]
    Open(Dialog),
    Close,
    /// Removes the notice of this kind.
    #[strum(to_string = "dismiss {0}")]
    Dismiss(&'static str),
    #[strum(to_string = "set")]
    Set(Setting),
    #[strum(to_string = "{0}")]
    Rules(RulesCommand),
    #[strum(to_string = "filter {0}")]
    FilterPuzzles(PuzzleFilter),
    #[strum(to_string = "discard {0}")]
    Discard(String),
    #[strum(to_string = "restore {0}")]
    Restore(String),
    Export,
    Import,
    FullScreen,
    /// Moves an embedded game to a tab of its own.
    OwnTab,
    Unpause,
    Reload,
    AskToNotify,
    #[strum(to_string = "{0}")]
    Players(PlayersCommand),
    #[strum(to_string = "{0}")]
    Club(Box<ClubCommand>),
    #[strum(to_string = "{0}")]
    Go(Destination),
    #[strum(to_string = "{0}")]
    Table(TableCommand),
    #[strum(to_string = "{0}")]
    Session(SessionCommand),
    #[strum(to_string = "{0}")]
    Review(ReviewCommand),
}

#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum RulesCommand {
    SetOption(OptionKey, String),
    /// Saves the rules that are being set up, under this name.
    NameRules(String),
    /// Saves this set, and chooses it.
    KeepRules(RuleSet),
    DeleteRules(RuleSet),
    ShareRules,
}

impl From<RulesCommand> for Command {
    fn from(command: RulesCommand) -> Command {
        Command::Rules(command)
    }
}

/// A screen to go to.
#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Destination {
    #[strum(to_string = "leave")]
    Menu,
    #[strum(to_string = "start")]
    NewGame,
    /// A new game with no clock, whatever the settings say.
    #[strum(to_string = "start")]
    GameAfterLesson,
    /// A practice game from the position in which time ran out.
    PastTimeout,
    /// A new game, with the clock turned off in the settings.
    #[strum(to_string = "start-untimed")]
    UntimedGame,
    #[strum(to_string = "continue")]
    LatestSave,
    /// The static menu's Play, which cannot know whether there is a save.
    #[strum(to_string = "begin")]
    LatestSaveOrNewGame,
    #[strum(to_string = "resume {0}")]
    Save(String),
    /// The guided first hand.
    #[strum(to_string = "learn")]
    Lesson,
    /// The menu, with the list of lessons open.
    Course,
    #[strum(to_string = "{0}")]
    Exercise(ExerciseId),
    Daily,
    Host,
    Quick,
    #[strum(to_string = "join {0}")]
    Join(String),
    #[strum(to_string = "watch {0}")]
    Watch(String),
    #[strum(to_string = "club {0}")]
    Club(ClubPage),
    /// Opens a table that the club on show lists.
    ClubTable,
}

#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ExerciseId {
    #[strum(to_string = "lesson {0} {1}")]
    Scene(Lesson, usize),
    /// The next one that passes the filter.
    Puzzle,
    Mistake,
}

/// None stands for all.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PuzzleFilter {
    pub theme: Option<Theme>,
    pub grade: Option<Grade>,
}

impl fmt::Display for PuzzleFilter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.theme.map_or("all", Theme::name), self.grade.map_or("all", Grade::name))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum TableCommand {
    #[strum(to_string = "{0}")]
    Act(Action),
    #[strum(to_string = "play {card}")]
    Play {
        card: Card,
        copy: u8,
    },
    /// Marks a card to pass or bury, or removes the mark.
    #[strum(to_string = "select {card}")]
    Select {
        card: Card,
        copy: u8,
    },
    /// Asks why a card cannot be played.
    Try(Card),
    #[strum(to_string = "amount {0}")]
    Amount(Points),
    /// Lights up the cards that would meld with this trump, or puts the light out.
    #[strum(to_string = "light {0}")]
    Light(Suit),
    /// Turns to this seat's meld. During the play, it calls the meld back to the felt.
    #[strum(to_string = "meld {0}")]
    ShowMeld(Seat),
    HideMeld,
    Continue,
    /// In a lesson: goes on from the introduction, or shows a meld.
    GoOn,
    Claim,
    Hint,
    Odds,
    Review,
    Download,
    ShareDaily,
    ShareResult,
}

#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SessionCommand {
    Undo,
    Start,
    #[strum(to_string = "start")]
    Rematch,
    StartNow,
    Reopen,
    #[strum(to_string = "sit {0}")]
    Sit(Seat),
    #[strum(to_string = "unseat {0}")]
    Unseat(Seat),
    #[strum(to_string = "remove {0}")]
    Remove(u32),
    #[strum(to_string = "mute {0}")]
    ToggleMute(u32),
    #[strum(to_string = "chat")]
    ToggleChat,
    Say(String),
    #[strum(to_string = "phrase {0}")]
    Phrase(Phrase),
    ShareInvitation,
    CopySeatLink,
    #[strum(to_string = "publish {0}")]
    Publish(bool),
    #[strum(to_string = "reserve {0}")]
    Reserve(bool),
    #[strum(to_string = "free-chat {0}")]
    FreeChat(bool),
}

#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum PlayersCommand {
    Profile(PlayerId),
    MoreGames,
    #[strum(to_string = "leaders {0} {1}")]
    Leaders(Preset, Period),
    OpenGame {
        id: String,
        seat: usize,
    },
    ShareGame(String),
    #[strum(to_string = "{relation} {is_on}")]
    Relate {
        relation: Relation,
        player: PlayerId,
        is_on: bool,
    },
    /// Of a line of chat, or else of the name.
    Report {
        player: Option<PlayerId>,
        line: Option<String>,
    },
    Invite(PlayerId),
    CopyRecovery,
    ReplaceKey,
    #[strum(to_string = "export-player")]
    Export,
    #[strum(to_string = "delete-player")]
    Delete,
    /// Takes the player that a recovery link offers.
    Recover,
}

impl From<PlayersCommand> for Command {
    fn from(command: PlayersCommand) -> Command {
        Command::Players(command)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ReviewCommand {
    Open,
    Dismiss,
    Cancel,
    Analyse,
    Download,
    Share,
    PlayOn,
    Back,
    Forward,
    BackTrick,
    ForwardTrick,
    #[strum(to_string = "step {0}")]
    Step(usize),
    Hand(usize),
    Seat(Seat),
    #[strum(to_string = "show {hand} {step}")]
    Show {
        hand: usize,
        step: usize,
    },
    #[strum(to_string = "scope hand")]
    ThisHand,
    #[strum(to_string = "scope game")]
    WholeGame,
}

impl From<Destination> for Command {
    fn from(destination: Destination) -> Command {
        Command::Go(destination)
    }
}

impl From<TableCommand> for Command {
    fn from(command: TableCommand) -> Command {
        Command::Table(command)
    }
}

impl From<SessionCommand> for Command {
    fn from(command: SessionCommand) -> Command {
        Command::Session(command)
    }
}

impl From<ReviewCommand> for Command {
    fn from(command: ReviewCommand) -> Command {
        Command::Review(command)
    }
}

impl Command {
    /// The attribute that shows this command in the markup. `data-action` is public: see `docs/playing.md`.
    pub fn attribute(&self) -> (&'static str, String) {
        use {Destination::*, SessionCommand::*, TableCommand::*};
        match self {
            Command::Go(NewGame | GameAfterLesson | LatestSave | Host)
            | Command::Table(Act(_) | Play { .. } | Select { .. } | Continue)
            | Command::Session(Start | Rematch) => ("data-action", self.to_string()),
            Command::Set(setting) => ("data-ui", format!("set {} {setting}", setting.name())),
            _ => ("data-ui", self.to_string()),
        }
    }

    /// Whether it leads from the solo build's menu to online play or the course.
    pub fn needs_full_build(&self) -> bool {
        matches!(
            self,
            Command::Open(Dialog::Friends | Dialog::Course)
                | Command::Go(
                    Destination::Exercise(_)
                        | Destination::Host
                        | Destination::Join(_)
                        | Destination::Club(_)
                )
        )
    }

    /// Whether the second click of a double click counts. It usually lands on whatever the first one brought up.
    pub fn repeats(&self, by_touch: bool) -> bool {
        match self {
            Command::Table(
                TableCommand::Play { .. } | TableCommand::Select { .. } | TableCommand::Try(_),
            ) => by_touch,
            Command::Table(TableCommand::Amount(_) | TableCommand::ShowMeld(_))
            | Command::Session(SessionCommand::Undo)
            | Command::Review(_) => true,
            _ => false,
        }
    }
}

/// A control whose command depends on its value.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    PlayerName,
    TurnSeconds,
    #[strum(to_string = "option.{0}")]
    Option(OptionKey),
    RulesName,
    Amount,
    Say,
    Code,
    Hand,
    Seat,
    Step,
    #[strum(to_string = "{0}")]
    Club(ClubField),
}

impl Field {
    pub fn command(self, value: &str) -> Option<Command> {
        Some(match self {
            Field::PlayerName => Command::Set(Setting::player_name(value)),
            Field::TurnSeconds => Command::Set(Setting::TurnTime(thousandths(value)?)),
            Field::Option(key) => RulesCommand::SetOption(key, value.into()).into(),
            Field::Club(field) if field != ClubField::NewName => {
                ClubCommand::Enter(field, value.into()).into()
            }
            _ if value.trim().is_empty() => return None,
            Field::Club(field) => ClubCommand::Enter(field, value.into()).into(),
            Field::RulesName => RulesCommand::NameRules(value.into()).into(),
            Field::Amount => TableCommand::Amount(value.parse().ok()?).into(),
            Field::Say => SessionCommand::Say(value.into()).into(),
            Field::Code => Destination::Join(value.into()).into(),
            Field::Hand => ReviewCommand::Hand(value.parse().ok()?).into(),
            Field::Seat => ReviewCommand::Seat(Seat::from_str(value).ok()?).into(),
            Field::Step => ReviewCommand::Step(value.parse().ok()?).into(),
        })
    }
}
