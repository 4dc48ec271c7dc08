use crate::{
    protocol::socket::{Refusal, ServerMessage},
    table::TableError,
};

/// A refusal, with its explanation in English.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refused {
    pub reason: Refusal,
    pub message: String,
}

impl Refused {
    pub fn new(reason: Refusal, message: impl Into<String>) -> Refused {
        Refused { reason, message: message.into() }
    }

    pub fn not_now(message: &str) -> Refused {
        Refused::new(Refusal::NotNow, message)
    }

    pub fn storage() -> Refused {
        let message = "the server cannot write to its disk, so the table waits; nothing is lost";
        Refused::new(Refusal::Storage, message)
    }

    pub fn no_such_table() -> Refused {
        Refused::new(Refusal::NoSuchTable, "no table has this code: it is mistyped, or the table has expired")
    }

    pub fn restarting() -> Refused {
        Refused::new(Refusal::Restarting, "the server is restarting; your table will be here when it is back")
    }
}

impl From<TableError> for Refused {
    fn from(error: TableError) -> Refused {
        let reason = match error {
            TableError::Stale => Refusal::Stale,
            TableError::NotYourTurn => Refusal::NotYourTurn,
            TableError::Illegal(_) => Refusal::Illegal,
        };
        Refused::new(reason, error.to_string())
    }
}

impl From<Refused> for ServerMessage {
    fn from(Refused { reason, message }: Refused) -> ServerMessage {
        ServerMessage::Refused { reason, message }
    }
}
