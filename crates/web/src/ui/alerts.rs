//! A lab's errors and warnings.

use super::progress::engine_fault;
use crate::editors;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_labs::panel::Panel;
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_session::loaded::{InputError, LoadedLab};
use ashlab_text::Text;
use ashlab_text::{Lang, errors, shell};

pub(crate) fn input_error(lang: Lang, error: &InputError) -> Node {
    labelled(lang, error, None)
}

/// `panel` has the labels of the knobs that a link or an attribute may have got wrong.
fn labelled(lang: Lang, InputError { intro, file, error }: &InputError, panel: Option<&Panel>) -> Node {
    let control = panel
        .filter(|_| file.is_none() && lang.translates_keys())
        .and_then(|panel| panel.find(error.path.split('[').next()?));
    let mut sentences: Vec<String> = intro.iter().map(|intro| intro.get(lang).to_owned()).collect();
    sentences.push(match control {
        Some(control) => errors::of_control(lang, error, Some(&control.label)),
        None => errors::message(lang, error, file.as_deref()),
    });
    el("p").class("error").text(&lang.paragraph(&sentences))
}

/// A button for each way to resolve a conflict.
pub(crate) fn remedies(lang: Lang, session: &Session) -> Option<Node> {
    let remedy = |(label, pairs): (Text, Pairs)| {
        el("button").set("type", "button").set("data-set", &write_pairs(&pairs)).text(label.get(lang))
    };
    let remedies: Vec<Node> = session.remedies().into_iter().map(remedy).collect();
    (!remedies.is_empty()).then(|| el("div").class("actions remedies").children(remedies))
}

/// A conflict shows beside the knob that caused it. An engine's fault comes later, when that knob may be folded away.
fn is_beside_its_knob(loaded: &LoadedLab, panel: &Panel) -> bool {
    let edited = loaded.session.settings.last_edited();
    let groups = panel.groups.iter().filter(|group| group.title.is_none() || engine_fault(loaded).is_none());
    groups.flat_map(|group| &group.controls).any(|control| edited == Some(&control.path))
}

pub(crate) fn alerts(lang: Lang, loaded: &LoadedLab, panel: &Panel) -> Node {
    let session = &loaded.session;
    let mut alerts = el("div")
        .class("alerts")
        .set("role", "alert")
        .children(loaded.alerts.errors.iter().map(|one| labelled(lang, one, Some(panel))));
    if let Some(conflict) = session.conflict.as_ref().filter(|_| !is_beside_its_knob(loaded, panel)) {
        alerts = alerts.child(el("p").class("error").text(&errors::of_control(
            lang,
            conflict,
            panel.find(&conflict.path).map(|control| &*control.label),
        )));
        alerts = alerts.children(remedies(lang, session));
    }
    alerts = alerts.children(
        loaded.alerts.notices.iter().map(|notice| el("p").class("notice").text(&errors::notice(lang, notice))),
    );
    let from_editor = editors::view_of(loaded).map(|editor| editor.notices(lang)).unwrap_or_default();
    let remarks: Vec<String> =
        loaded.alerts.remarks.iter().map(|remark| remark.get(lang).to_owned()).chain(from_editor).collect();
    alerts = alerts.children(remarks.iter().map(|remark| el("p").class("notice").text(remark)));
    if !loaded.alerts.is_empty() || !remarks.is_empty() {
        alerts = alerts.child(button(&Command::Dismiss, shell::CLOSE.get(lang)));
    }
    alerts
}

/// An `<ash-scope>` shows only errors. Warnings are for its author, who can open the whole lab.
/// An engine's fault is left to a knob that shows it, which a message above would push from under the reader's hand.
pub(crate) fn scope_alerts(lang: Lang, loaded: &LoadedLab, knob_shows_conflict: bool) -> Option<Node> {
    let is_left_to_knob = knob_shows_conflict && engine_fault(loaded).is_some();
    let conflict = loaded.session.conflict.clone().filter(|_| !is_left_to_knob).map(InputError::from);
    let said: Vec<Node> = loaded.alerts.errors.iter().chain(&conflict).map(|one| input_error(lang, one)).collect();
    let alerts = (!said.is_empty()).then(|| el("div").class("alerts").set("role", "alert").children(said));
    let deck = super::borrowed_deck::banner(lang, loaded);
    (alerts.is_some() || deck.is_some()).then(|| el("div").children(deck).children(alerts))
}
