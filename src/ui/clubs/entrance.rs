//! The ways into a club: the list of one's own, and an invitation.

use super::{
    ClubsView, Sheet,
    command::{ClubCommand, ClubField, ClubPage},
    parts::{card, choice_row, lines},
};
use crate::{
    i18n::t,
    protocol::clubs::{ClubList, ClubSummary, MAX_CLUB_NAME_CHARS},
    ui::{
        command::{Destination, Field},
        controls::{entry, name_field},
        node::{button, text},
    },
};

pub fn list(view: &ClubsView, ClubList { clubs }: &ClubList) -> Sheet {
    let m = view.messages;
    let rows = clubs.iter().filter_map(|club| {
        let about = lines(club.name.clone(), t!(m, "club.member-count", count = club.members));
        Some(choice_row(about, ClubPage::Club(club.id.clone()?)))
    });
    let own = (!clubs.is_empty()).then(|| card(t!(m, "club.yours")).children(rows));
    let field = Field::Club(ClubField::NewName);
    let new = card(t!(m, "club.new"))
        .child(text("p", t!(m, "club.new-about")))
        .child(name_field(m, &view.settings.name))
        .child(entry(field, view.typed_name, t!(m, "club.name"), t!(m, "club.create"), MAX_CLUB_NAME_CHARS))
        .child(text("p.note", t!(m, "club.join-about")));
    Sheet {
        title: t!(m, "clubs"),
        back: Destination::Menu.into(),
        columns: [own.into_iter().chain([new]).collect(), Vec::new()],
    }
}

pub fn invitation(view: &ClubsView, club: &ClubSummary) -> Sheet {
    let m = view.messages;
    let card = card(t!(m, "club.invited"))
        .child(text("p", t!(m, "club.member-count", count = club.members)))
        .child(name_field(m, &view.settings.name))
        .child(button("button.primary", t!(m, "club.join"), ClubCommand::JoinClub))
        .children(view.own_id.is_empty().then(|| text("p.note", t!(m, "club.other-device"))));
    Sheet { title: club.name.clone(), back: Destination::Menu.into(), columns: [vec![card], Vec::new()] }
}
