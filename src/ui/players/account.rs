//! The player's own name, picture, key and lists.

use qrcodegen::{QrCode, QrCodeEcc};

use super::{button_about, person};
use crate::{
    i18n::{Messages, t},
    protocol::api::{Participant, Profile, Relation},
    settings::Settings,
    ui::{
        command::{Command, Dialog, PlayersCommand},
        controls::{fieldset, name_field},
        faces,
        lobby::{Link, link_field},
        node::{Node, button, el, text},
    },
};

pub fn draw(m: &Messages, settings: &Settings, profile: &Profile) -> Vec<Node> {
    let mut body = vec![
        name_field(m, &settings.name),
        fieldset(t!(m, "account.picture"), faces::picker(m, Some(profile.picture))),
    ];
    if let Some(own) = &profile.own {
        body.extend(related(m, t!(m, "account.muted"), &own.muted, Relation::Mutes, t!(m, "chat.unmute")));
        body.extend(related(m, t!(m, "account.blocked"), &own.blocked, Relation::Blocks, t!(m, "unblock")));
    }
    body.extend([
        text("h3", t!(m, "account.data")),
        text("p.note", t!(m, "account.data-about")),
        el("div.list")
            .child(button("button", t!(m, "account.export"), PlayersCommand::Export))
            .child(button("button", t!(m, "account.delete"), Command::Open(Dialog::DeletePlayer))),
    ]);
    body
}

fn related(
    m: &Messages,
    heading: String,
    others: &[Participant],
    relation: Relation,
    undo: String,
) -> Vec<Node> {
    let row = |other: &Participant| {
        let command =
            PlayersCommand::Relate { relation, player: other.id.clone().unwrap_or_default(), is_on: false };
        el("li").child(person(m, other)).child(button_about(undo.clone(), &other.name, command))
    };
    if others.is_empty() {
        Vec::new()
    } else {
        vec![text("h3", heading), el("ul.people").children(others.iter().map(row))]
    }
}

pub fn recovery(m: &Messages, link: &Link) -> Vec<Node> {
    let field = link_field(m, t!(m, "dialog.recovery"), link, PlayersCommand::CopyRecovery.into());
    let mut body =
        vec![text("p", t!(m, "recovery.about")), text("p.note.caution", t!(m, "recovery.warning"))];
    body.extend(qr_code(&link.link).map(|code| code.image(t!(m, "recovery.qr"))));
    body.extend([
        el("div.invitation").children(field),
        button("button", t!(m, "recovery.replace"), PlayersCommand::ReplaceKey),
    ]);
    body
}

/// Each run of dark squares in a row is one element.
pub fn qr_code(link: &str) -> Option<Node> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let runs = squares.filter(|&(x, y)| code.get_module(x, y) && !code.get_module(x - 1, y)).map(|(x, y)| {
        let length = (x..).take_while(|&x| code.get_module(x, y)).count();
        el("span").attr("style", format!("grid-area:{}/{}/auto/span {length}", y + 1, x + 1))
    });
    Some(el("div.qr").key(link).vars(&[("squares", code.size())]).children(runs))
}

pub fn confirm(m: &Messages, selector: &'static str, label: String, command: PlayersCommand) -> Node {
    el("div.buttons")
        .child(button("button", t!(m, "cancel"), Command::Close))
        .child(button(selector, label, command))
}
