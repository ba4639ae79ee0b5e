//! What could not be used, and what is worth knowing about a file.

use crate::editors;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_labs::panel::Panel;
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_session::loaded::{Complaint, LoadedLab};
use ashlab_text::Text;
use ashlab_text::{Lang, errors, shell};

pub fn complaint(lang: Lang, complaint: &Complaint) -> Node {
    labelled(lang, complaint, None)
}

/// `panel` has the labels of the knobs that a link or an attribute may have got wrong.
fn labelled(lang: Lang, Complaint { intro, file, error }: &Complaint, panel: Option<&Panel>) -> Node {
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

/// The ways out of a conflict, to stand under it.
pub fn remedies(lang: Lang, session: &Session) -> Option<Node> {
    let remedy = |(label, pairs): (Text, Pairs)| {
        el("button").set("type", "button").set("data-set", &write_pairs(&pairs)).text(label.get(lang))
    };
    let remedies: Vec<Node> = session.remedies().into_iter().map(remedy).collect();
    (!remedies.is_empty()).then(|| el("div").class("actions remedies").children(remedies))
}

pub fn alerts(lang: Lang, loaded: &LoadedLab, panel: &Panel) -> Node {
    let session = &loaded.session;
    let mut alerts = el("div")
        .class("alerts")
        .set("role", "alert")
        .children(loaded.complaints.iter().map(|one| labelled(lang, one, Some(panel))));
    // A conflict shows beside the knob that caused it, where that knob has a control.
    if let Some(conflict) =
        session.conflict.as_ref().filter(|_| session.settings.last_edited().and_then(|path| panel.find(path)).is_none())
    {
        alerts = alerts.child(el("p").class("error").text(&errors::of_control(
            lang,
            conflict,
            panel.find(&conflict.path).map(|control| &*control.label),
        )));
        alerts = alerts.children(remedies(lang, session));
    }
    alerts = alerts
        .children(loaded.notices.iter().map(|notice| el("p").class("notice").text(&errors::notice(lang, notice))));
    let from_editor = editors::view_of(loaded).map(|editor| editor.notices(lang)).unwrap_or_default();
    let remarks: Vec<String> =
        loaded.remarks.iter().map(|remark| remark.get(lang).to_owned()).chain(from_editor).collect();
    alerts = alerts.children(remarks.iter().map(|remark| el("p").class("notice").text(remark)));
    if !loaded.complaints.is_empty() || !loaded.notices.is_empty() || !remarks.is_empty() {
        alerts = alerts.child(button(&Command::Dismiss, shell::CLOSE.get(lang)));
    }
    alerts
}

/// What an `<ash-scope>` shows of them. A notice is for its author, who can open the whole lab.
pub fn scope_alerts(lang: Lang, loaded: &LoadedLab) -> Option<Node> {
    let conflict = loaded.session.conflict.clone().map(Complaint::from);
    let said: Vec<Node> = loaded.complaints.iter().chain(&conflict).map(|one| complaint(lang, one)).collect();
    let alerts = (!said.is_empty()).then(|| el("div").class("alerts").set("role", "alert").children(said));
    let deck = super::loan::other_deck(lang, loaded);
    (alerts.is_some() || deck.is_some()).then(|| el("div").children(deck).children(alerts))
}
