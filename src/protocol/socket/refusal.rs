use crate::rules::text_enum;

text_enum! {
    /// Why the server refuses a message or closes a connection.
    pub enum Refusal {
        BadMessage,
        BadSettings,
        NameTooLong,
        ChatTooLong,
        ChatEmpty,
        TooFast,
        NotHost,
        NotSeated,
        SeatTaken,
        NotNow,
        Stale,
        NotYourTurn,
        Illegal,
        Storage,
        Restarting,
        Silent,
        ServerFull,
        TooManyConnections,
        Protocol,
        TooLarge,
        NoSuchTable,
        TableFull,
        TooManyTables,
        TooManyGuesses,
        Replaced,
        Removed,
        BadKey,
        Banned,
    }
}

#[derive(PartialEq)]
enum Consequence {
    StaysOpen,
    Reconnect,
    GiveUp,
}

impl Refusal {
    /// Whether the server closes the connection after this refusal.
    pub fn closes(self) -> bool {
        self.consequence() != Consequence::StaysOpen
    }

    /// Whether the client must not reconnect by itself.
    pub fn is_final(self) -> bool {
        self.consequence() == Consequence::GiveUp
    }

    fn consequence(self) -> Consequence {
        use Refusal::*;
        match self {
            BadMessage | BadSettings | NameTooLong | ChatTooLong | ChatEmpty | TooFast | NotHost
            | NotSeated | SeatTaken | NotNow | Stale | NotYourTurn | Illegal | Storage => {
                Consequence::StaysOpen
            }
            Restarting | Silent | ServerFull | TooManyConnections => Consequence::Reconnect,
            Protocol | TooLarge | NoSuchTable | TableFull | TooManyTables | TooManyGuesses | Replaced
            | Removed | BadKey | Banned => Consequence::GiveUp,
        }
    }
}
