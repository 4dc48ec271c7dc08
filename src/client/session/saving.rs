//! Writes a solo game's save, unless another tab has taken the game over.

use crate::client::{
    context::Context,
    saves,
    store::{Finished, Mode, Save},
};

#[derive(Default)]
pub struct Saver {
    /// The save's text when this tab last read or wrote it.
    known_text: Option<String>,
    pub is_in_other_tab: bool,
}

impl Saver {
    pub fn take_over(id: &str, cx: &Context) -> Saver {
        Saver { known_text: cx.store.text::<Save>(&saves::name(cx, id)), is_in_other_tab: false }
    }

    pub fn write(&mut self, save: &Save, is_over: bool, cx: &mut Context) {
        self.check_other_tabs(&save.id, cx);
        if self.is_in_other_tab {
            return;
        }
        cx.store.write(&saves::name(cx, &save.id), save);
        *self = Saver::take_over(&save.id, cx);
        if is_over && save.mode() == Mode::Practice {
            cx.store.update(|finished: &mut Finished| finished.add(save.id.clone()));
        }
    }

    /// Another tab has the game if it has saved it since, or has played it to its end.
    pub fn check_other_tabs(&mut self, id: &str, cx: &mut Context) {
        let has_changed =
            !self.is_in_other_tab && cx.store.text::<Save>(&saves::name(cx, id)) != self.known_text;
        if has_changed && (saves::read(cx, id).is_some() || Finished::includes(&mut cx.store, id)) {
            self.is_in_other_tab = true;
            cx.dialogs.clear();
        }
    }
}
