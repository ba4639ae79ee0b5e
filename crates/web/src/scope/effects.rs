//! Carries out what a command left for the browser to do.

use super::Scope;
use crate::browser::read_file;
use crate::share;
use crate::watch::weakly;
use ashlab_session::command::{Command, Snippet, Toast};
use ashlab_session::effect::Effect;
use ashlab_text::{Lang, formula, shell};
use gloo_timers::callback::Timeout;
use std::rc::Rc;

/// A toast stays for a moment, and longer for each byte of its English.
const TOAST_MS: (u32, u32) = (2500, 50);

pub(crate) fn carry_out(scope: &Rc<Scope>, effect: Effect) {
    match effect {
        Effect::Redraw => scope.redraw(),
        Effect::RunJob => scope.run_pending_job(),
        Effect::FellBehind => scope.fall_behind(),
        Effect::Show(place) => {
            scope.draw_the_rest();
            scope.views().iter().for_each(|view| view.show(place));
        }
        Effect::Send(command) => scope.send(*command),
        Effect::ExpireToast => expire_toast(scope),
        Effect::Save(file) => share::save(file, weakly(scope, |scope| scope.send(Command::toast(shell::PNG_FAILED)))),
        Effect::Copy(snippet, lang) => copy_snippet(scope, snippet, lang),
        Effect::Fetch(name) => {
            let scope = scope.clone();
            read_file(&name.as_str().into(), move |bytes| scope.send(Command::Fetched(name, bytes)));
        }
    }
}

fn expire_toast(scope: &Rc<Scope>) {
    let length = scope.read(|lab| Some(lab.showing.toast.as_ref()?.message.get(Lang::En).len())).flatten();
    let expire = weakly(scope, |scope| {
        if scope.read(|lab| lab.showing.toast.as_ref().is_some_and(|toast| toast.to_copy.is_none())) == Some(true) {
            scope.send(Command::Toast(None));
        }
    });
    scope.toast_timer.replace(length.map(|length| Timeout::new(TOAST_MS.0 + TOAST_MS.1 * length as u32, expire)));
}

fn copy_snippet(scope: &Rc<Scope>, snippet: Snippet, lang: Lang) {
    if let Some(text) = scope.read(|lab| share::write_snippet(snippet, lab, &scope.host, lang)) {
        scope.clone().copy(text);
    }
}

impl Scope {
    /// Puts text on the clipboard and says so, or else offers it for the reader to copy.
    pub(crate) fn copy(self: Rc<Self>, text: String) {
        share::copy(&text.clone(), move |is_copied| {
            let message = match self.read(|lab| lab.session.settings.unfinished_definition().is_some()) {
                _ if !is_copied => shell::COPY_BY_HAND,
                Some(true) => formula::COPIED_LAST_GOOD,
                _ => shell::COPIED,
            };
            self.send(Command::Toast(Some(Toast { message, to_copy: (!is_copied).then_some(text) })));
        });
    }
}
