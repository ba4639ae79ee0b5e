//! A lab's whole interface, as a node tree built from its state.
//!
//! Parts that come and go sit in wrappers that stay, since the DOM is patched by position.

mod checks;
mod controls;
mod drawer;
mod editor;
mod lesson;
mod stage;

use super::browser::locate;
use super::instance::{Complaint, LoadedLab, State};
use super::readout::Chart;
use super::share;
use crate::input::typed;
use crate::lab::panel::Panel;
use crate::lab::view::View;
use crate::markup::{Node, el};
use crate::session::settings::is_view;
use crate::text::{Lang, Text, errors, say, shell};
use web_sys::Element;

fn button(action: &str, label: &str) -> Node {
    el("button").set("type", "button").set("data-act", action).text(label)
}

fn complaint(lang: Lang, Complaint { intro, file, error }: &Complaint) -> Node {
    let mut sentences: Vec<String> = intro.iter().map(|intro| intro.get(lang).to_owned()).collect();
    sentences.push(errors::message(lang, error, file.as_deref()));
    el("p").class("error").text(&lang.paragraph(&sentences))
}

/// The tree, and the charts in it.
pub fn lab(state: &State, host: &Element) -> (Node, Vec<Chart>) {
    let lang = state.lang();
    let top = el("section").set("lang", lang.tag()).set("data-theme", state.theme().name());
    let loaded = match &state.loaded {
        Ok(loaded) => loaded,
        Err(failure) => {
            let message = el("div").set("role", "alert").child(complaint(lang, failure));
            return (top.class("lab failed").child(message).child(el("slot")), Vec::new());
        }
    };
    let session = &loaded.session;
    let view = session.view(lang);
    let lesson_knobs =
        session.attempt.as_ref().map(|attempt| &attempt.lesson.knobs[..]).filter(|knobs| !knobs.is_empty());
    let panel = session.settings.panel(lang, lesson_knobs.or(state.look.knobs.as_deref()));
    let grown = state.look.on_page || loaded.unfolded || view.selection.is_some() || session.attempt.is_some();
    let (stage, charts) = stage::stage(state, loaded, &view);
    let editor = state.has_editor().then(|| editor::editor(state, loaded, alerts(lang, loaded, &panel)));
    let body = el("div").class("body").child(stage).children(editor).child(side(state, loaded, &view, &panel));
    let parts = [header(state, loaded), body, printed_settings(lang, loaded, &panel), footer(lang, loaded, host)];
    let frame = el("div").class("frame").flag("data-grown", grown).children(parts);
    (
        top.class("lab").flag("data-editor", state.has_editor()).child(frame).child(drawer::drawer(
            lang,
            &view,
            state.look.on_page,
        )),
        charts,
    )
}

fn header(state: &State, loaded: &LoadedLab) -> Node {
    let (lang, lab) = (state.lang(), loaded.session.lab());
    let title = el("p").class("title").child(el("span").text(lab.chapter)).child(el("b").text(lab.title.get(lang)));
    let settings = &loaded.session.settings;
    let title =
        title.children((lab.has_battles && settings.has_own_deck()).then(|| el("em").text(shell::OWN_DECK.get(lang))));
    let reset = if settings.has_preset() { shell::RESET_PRESET } else { shell::RESET_BOOK };
    let reset = if state.reset_keeps_deck() { shell::RESET_LAB } else { reset }.get(lang);
    let reset = button("reset", shell::RESET.get(lang)).set("aria-label", reset).set("title", reset);
    let lessons = button("lessons", shell::LESSONS.get(lang)).attr("aria-expanded", loaded.choosing_lesson);
    let other = if lang == Lang::En { Lang::Zh } else { Lang::En };
    let language = button("language", shell::OTHER_LANGUAGE.get(lang)).set("lang", other.tag());
    let buttons =
        [(!loaded.lessons.is_empty()).then_some(lessons), (!state.look.on_page).then_some(language), Some(reset)];
    el("div").class("header").child(title).children(buttons.into_iter().flatten())
}

fn alerts(lang: Lang, loaded: &LoadedLab, panel: &Panel) -> Node {
    let session = &loaded.session;
    let mut alerts = el("div")
        .class("alerts")
        .set("role", "alert")
        .children(loaded.complaints.iter().map(|one| complaint(lang, one)));
    // A conflict shows beside the knob that caused it, where that knob has a control.
    if let Some(conflict) =
        session.conflict.as_ref().filter(|_| session.settings.last_edited().and_then(|path| panel.find(path)).is_none())
    {
        alerts = alerts.child(el("p").class("error").text(&errors::message(
            lang,
            conflict,
            panel.find(&conflict.path).map(|control| &*control.label),
        )));
    }
    alerts = alerts
        .children(loaded.notices.iter().map(|notice| el("p").class("notice").text(&errors::notice(lang, notice))));
    if !loaded.complaints.is_empty() || !loaded.notices.is_empty() {
        alerts = alerts.child(button("dismiss", shell::CLOSE.get(lang)));
    }
    alerts
}

fn side(state: &State, loaded: &LoadedLab, view: &View, panel: &Panel) -> Node {
    let (lang, session) = (state.lang(), &loaded.session);
    let hint = || {
        el("p")
            .class("try")
            .child(el("b").text(shell::TRY.get(lang)))
            .child(el("span").text(session.lab().try_this.get(lang)))
    };
    // The hint may be about knobs that the author has hidden.
    let lead = lesson::lesson(lang, loaded).or_else(|| state.look.knobs.is_none().then(hint));
    // The editor has them beside its paste box, which on a phone is a screen away from here.
    let side_alerts = (!state.has_editor()).then(|| alerts(lang, loaded, panel));
    let parts = [el("div").children(view.selection.clone()), el("div").children(lead)];
    let name = say!(lang, shell::KNOBS, title = session.lab().title.get(lang));
    let side = el("div").class("panel").set("role", "group").set("aria-label", &name).set("tabindex", "0");
    let mut groups = controls::groups(lang, session, panel, &state.look.locked);
    // An author who picks the knobs gets no others, and these buttons move knobs.
    if state.look.knobs.is_none() && session.attempt.is_none() {
        groups.insert(1, checks::checks(lang, session));
        groups.extend(state.takes_decks().then(|| editor::shelf(lang, &loaded.store, session.settings.game())));
    }
    side.children(side_alerts).children(parts).children(groups)
}

/// The main knobs and any that changed, for paper.
fn printed_settings(lang: Lang, loaded: &LoadedLab, panel: &Panel) -> Node {
    let (settings, mut entries) = (&loaded.session.settings, Vec::new());
    let differences = settings.differences();
    for group in &panel.groups {
        for control in group
            .controls
            .iter()
            .filter(|control| group.title.is_none() || differences.iter().any(|(path, _)| *path == control.path))
        {
            let text = typed::show(&control.value);
            let option = control.options.iter().find(|(value, _)| *value == text).map(|(_, label)| label);
            entries.push(say!(lang, shell::PAIR, name = control.label, value = option.unwrap_or(&text)));
        }
    }
    let unlisted =
        differences.iter().filter(|(path, _)| panel.find(path).is_none() && !is_view(path) && path != "cards");
    entries.extend(unlisted.map(|(name, value)| say!(lang, shell::PAIR, name, value)));
    el("p").class("printed").child(el("b").text(shell::SETTINGS.get(lang))).child(el("span").text(&entries.join(" · ")))
}

fn footer(lang: Lang, loaded: &LoadedLab, host: &Element) -> Node {
    let honesty = loaded.session.lab().has_battles.then(|| {
        let link =
            el("a").set("href", &locate(shell::MODEL_PAGE.get(lang))).set("target", "_blank").set("rel", "noopener");
        el("p")
            .class("honesty")
            .child(el("span").text(shell::RECONSTRUCTION.get(lang)))
            .child(link.text(shell::MODEL_LINK.get(lang)))
    });
    let (linkable, embeddable) = (share::can_link(host), share::can_embed());
    let copies: [(_, Text, _); 3] = [
        ("link", shell::COPY_LINK, linkable),
        ("embed", shell::COPY_EMBED, embeddable),
        ("frame", shell::COPY_FRAME, linkable && embeddable),
    ];
    let copies =
        copies.into_iter().filter(|(.., offered)| *offered).map(|(action, label, _)| button(action, label.get(lang)));
    let saves = ["svg", "png", "csv", "json"].map(|extension| {
        let format = extension.to_ascii_uppercase();
        button(extension, &format).class("save").set("aria-label", &say!(lang, shell::DOWNLOAD, format))
    });
    let mut toast = el("div").class("toast").set("role", "status");
    if let Some(shown) = &loaded.toast {
        toast = toast.child(el("p").text(shown.message.get(lang)));
        if let Some(text) = &shown.manual {
            let field =
                el("textarea").set("readonly", "").set("aria-label", shell::COPY_TEXT.get(lang)).set("value", text);
            toast = toast.child(field).child(button("dismiss", shell::CLOSE.get(lang)));
        }
    }
    let tools = el("div").class("tools").child(el("div").children(copies)).child(el("div").children(saves));
    el("div").class("footer").children(honesty).child(tools).child(toast)
}
