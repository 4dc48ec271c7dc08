//! The view models of the dialogs that show what a server's `api/` gives.

use super::community::recovery_link;
use crate::{
    client::context::Context,
    ui::{
        build::full_only,
        command::Dialog,
        lobby::Link,
        players::{PlayersView, ProfileView},
    },
};

pub fn dialog_view(dialog: Dialog, cx: &Context) -> Option<PlayersView<'_>> {
    full_only();
    let (community, player) = (&cx.community, cx.account.player.as_ref());
    Some(match dialog {
        Dialog::Friends => PlayersView::Online {
            tables: &community.tables,
            typed_code: &cx.typed_code,
            own_id: player.map(|player| &player.id),
        },
        Dialog::Profile => PlayersView::Profile(ProfileView {
            id: &community.subject,
            profile: &community.profile,
            history: &community.history,
            viewer: community.own_lists().filter(|_| player.is_some()),
            format_date: cx.window.format_date,
        }),
        Dialog::Leaders => PlayersView::Leaders(community.board?, &community.leaders),
        Dialog::Account => PlayersView::Account(&community.own),
        Dialog::Recovery => PlayersView::Recovery(Link {
            link: recovery_link(cx)?,
            is_local: cx.server.shared_address(&cx.address).is_none(),
        }),
        Dialog::Recover => {
            let offered = community.offered.as_ref()?;
            let replaced = player.filter(|player| player.id != offered.id).map(|player| &*player.name);
            PlayersView::Recover { name: &offered.name, replaced }
        }
        Dialog::DeletePlayer => PlayersView::Delete,
        _ => return None,
    })
}
