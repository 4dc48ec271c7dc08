mod desk;
mod page;

use super::desk::Desk;
use crate::{bots::Effort, web::messages::Messages};

const COACH: [&str; 2] = [
    include_str!("../../../../www/assets/coach/en.json"),
    include_str!("../../../../www/assets/coach/ru.json"),
];

fn desk() -> Desk {
    Desk { languages: COACH.map(|file| Messages::parse(file).unwrap()).into(), effort: Effort::percent(2) }
}
