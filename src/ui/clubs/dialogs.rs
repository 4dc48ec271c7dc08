//! The dialogs of a club's pages in which something is chosen. Those that are filled in are in `forms`.

use super::{
    ClubsView, PageData,
    command::{ClubCommand, ClubDialog, ClubField},
    evening::player,
    forms,
    parts::{choice_row, confirmed, lines, person},
};
use crate::{
    i18n::t,
    protocol::clubs::{Club, ClubChange, EventChange, EventView, MAX_CLUB_NAME_CHARS},
    rules::Seat,
    ui::{
        build::full_only,
        command::{Command, Dialog, Field, PlayersCommand},
        controls::{labelled, text_field},
        lobby::link_field,
        node::{Handler, Node, button, el, text},
        players::{name_of, qr_code},
    },
};

/// A dialog's title, body and foot.
pub type Contents = (String, Vec<Node>, Option<Node>);

/// None when the dialog is about something that is no longer there.
pub fn dialog(view: &ClubsView) -> Option<Contents> {
    full_only();
    let m = view.messages;
    Some(match (view.dialog?, view.data.value()?) {
        (ClubDialog::Confirm { question, label, command }, _) => {
            let foot = forms::foot(m, button("button.danger", label, ClubCommand::clone(command)));
            (label.clone(), vec![text("p", question)], Some(foot))
        }
        (ClubDialog::Evening(draft), _) => forms::evening(view, draft),
        (ClubDialog::Rules(rules), _) => forms::rules(view, rules),
        (ClubDialog::Correction { table, hand, typed }, PageData::Round(round)) => {
            forms::correction(view, round, *table, *hand, typed)?
        }
        (ClubDialog::Invite, PageData::Club(club)) => invite(view, club)?,
        (ClubDialog::Manage, PageData::Club(club)) => manage(view, club),
        (ClubDialog::Member(id), PageData::Club(club)) => member(view, club, id)?,
        (ClubDialog::Partner(id), PageData::Event(event)) => partner(view, event, id)?,
        (ClubDialog::Seat { table, seat }, PageData::Event(event)) => substitute(view, event, *table, *seat)?,
        _ => return None,
    })
}

fn invite(view: &ClubsView, club: &Club) -> Option<Contents> {
    let (m, link) = (view.messages, view.link.as_ref()?);
    let field = link_field(m, t!(m, "lobby.link"), link, ClubCommand::ShareClub.into());
    let replace = ClubCommand::Change(ClubChange::ReplaceLink(club.link.clone()));
    let body = [
        Some(text("p", t!(m, "club.invite-about"))),
        Some(el("div.invitation").attr("data-club-link", &link.link).children(field)),
        qr_code(&link.link).map(|code| code.image(t!(m, "club.qr"))),
        club.organiser
            .then(|| confirmed(t!(m, "club.replace-link"), t!(m, "club.replace-question"), replace)),
    ];
    Some((t!(m, "club.invite"), body.into_iter().flatten().collect(), None))
}

fn manage(view: &ClubsView, club: &Club) -> Contents {
    let m = view.messages;
    let name = text_field(MAX_CLUB_NAME_CHARS).on(Handler::Change(Field::Club(ClubField::ClubName)));
    let season = ClubCommand::Change(ClubChange::StartSeason(club.season + 1));
    let body = vec![
        labelled(t!(m, "club.name"), name.attr("value", &club.name)),
        choice_row(lines(t!(m, "club.change-rules"), m.rules(&club.rules)), ClubDialog::Rules(club.rules)),
        confirmed(t!(m, "club.new-season"), t!(m, "club.new-season-question"), season),
        confirmed(t!(m, "club.delete"), t!(m, "club.delete-question"), ClubCommand::DeleteClub),
        text("p.note", t!(m, "club.hand-over-about")),
    ];
    (t!(m, "club.manage"), body, None)
}

fn member(view: &ClubsView, club: &Club, id: &str) -> Option<Contents> {
    let (m, member) =
        (view.messages, club.members.iter().find(|member| member.player.id.as_deref() == Some(id))?);
    let (name, is_other) = (name_of(m, &member.player), id != view.own_id);
    let ask = |label, question, change| confirmed(label, question, ClubCommand::Change(change));
    let may_demote = member.organiser && club.members.iter().filter(|member| member.organiser).count() > 1;
    let controls = [
        (!member.organiser).then(|| button("button", t!(m, "club.promote"), ClubChange::Promote(id.into()))),
        may_demote.then(|| button("button", t!(m, "club.demote"), ClubChange::Demote(id.into()))),
        is_other.then(|| {
            ask(
                t!(m, "club.hand-over"),
                t!(m, "club.hand-over-question", name = name),
                ClubChange::HandOver(id.into()),
            )
        }),
        is_other.then(|| {
            ask(
                t!(m, "club.remove"),
                t!(m, "club.remove-question", name = name),
                ClubChange::Remove(id.into()),
            )
        }),
    ];
    let own = [
        Some(button("button", t!(m, "club.profile"), PlayersCommand::Profile(id.into()))),
        (!is_other).then(|| button("button", t!(m, "dialog.account"), Command::Open(Dialog::Account))),
    ];
    Some((
        name,
        own.into_iter().flatten().chain(controls.into_iter().flatten().filter(|_| club.organiser)).collect(),
        None,
    ))
}

fn partner(view: &ClubsView, event: &EventView, id: &str) -> Option<Contents> {
    let m = view.messages;
    let pair = |partner| EventChange::Pair { player: id.into(), partner };
    let others = event.people.iter().filter(|other| other.player.id.as_deref() != Some(id));
    let mut others: Vec<_> = others
        .filter(|other| event.organiser || other.partner.as_deref().is_none_or(|it| it == id))
        .collect();
    others.sort_by_cached_key(|other| (!other.checked_in, other.player.name.to_lowercase()));
    let rows = others.into_iter().map(|other| {
        let theirs = other.partner.as_ref().and_then(|id| player(event, id));
        let facts = [
            (!other.checked_in).then(|| t!(m, "club.not-in")),
            theirs.map(|theirs| t!(m, "club.partner-is", name = name_of(m, theirs))),
        ];
        choice_row(person(m, &other.player, facts), pair(other.player.id.clone()))
    });
    let anyone = choice_row(lines(t!(m, "club.any-partner"), t!(m, "club.any-partner-about")), pair(None));
    let title = t!(m, "club.partner-for", name = name_of(m, player(event, id)?));
    Some((title, [anyone].into_iter().chain(rows).collect(), None))
}

fn substitute(view: &ClubsView, event: &EventView, number: usize, seat: Seat) -> Option<Contents> {
    let (m, table) = (view.messages, event.tables.get(number - 1).filter(|table| !table.over)?);
    let put = |player| EventChange::Seat { round: event.round, table: number, seat, player };
    let is_free = |id: &String| {
        event.tables.iter().all(|other| {
            let mut earlier = other.former.iter().filter(|(_, former)| former == id);
            !other.players.contains(id) && earlier.all(|&(held, _)| other.code == table.code && held == seat)
        })
    };
    let mut free: Vec<_> =
        event.people.iter().filter(|entrant| entrant.player.id.as_ref().is_some_and(is_free)).collect();
    free.sort_by_cached_key(|entrant| (!entrant.here, entrant.player.name.to_lowercase()));
    let current = table.seats.get(seat.index())?.as_ref().and_then(|id| player(event, id));
    let about = match current {
        Some(current) => t!(m, "club.seat-of", name = name_of(m, current)),
        None => t!(m, "club.seat-of-bot"),
    };
    let mut body = vec![text("p", about)];
    body.extend(free.iter().map(|entrant| {
        let content = person(m, &entrant.player, [Some(t!(m, "club.presence", form = entrant.here))]);
        choice_row(content.flag("data-here", entrant.here), put(entrant.player.id.clone()))
    }));
    body.extend(current.map(|_| button("button", t!(m, "club.give-to-bot"), put(None))));
    body.push(text("p.note", t!(m, "club.substitute-rule")));
    Some((t!(m, "club.substitute", table = number), body, None))
}
