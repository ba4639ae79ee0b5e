//! Under a lab: its settings for printing, the tools that take it elsewhere, and the toast.

use super::{LabScreen, picker};
use crate::browser::locate;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::panel::Panel;
use ashlab_schema::card::CARDS;
use ashlab_schema::kind::is_definition;
use ashlab_session::command::{Command, Format, Snippet};
use ashlab_session::loaded::LoadedLab;
use ashlab_session::settings::is_view;
use ashlab_text::{Lang, say, shell};

/// The main knobs and any that changed, for printing.
pub(crate) fn printed_settings(lang: Lang, loaded: &LoadedLab, panel: &Panel) -> Node {
    let settings = &loaded.session.settings;
    let mut entries = Vec::new();
    let differences = settings.differences();
    for group in &panel.groups {
        for control in group
            .controls
            .iter()
            .filter(|control| group.title.is_none() || differences.iter().any(|(path, _)| *path == control.path))
        {
            let text = control.value.to_string();
            let option = control.options.iter().find(|(value, _)| *value == text).map(|(_, label)| label);
            entries.push(say!(lang, shell::PAIR, name = control.label, value = option.unwrap_or(&text)));
        }
    }
    let unlisted = differences
        .iter()
        .filter(|(path, _)| panel.find(path).is_none() && !is_view(path) && path != CARDS.path && !is_definition(path));
    entries.extend(unlisted.map(|(name, value)| say!(lang, shell::PAIR, name, value)));
    el("p").class("printed").child(el("b").text(shell::SETTINGS.get(lang))).child(el("span").text(&entries.join(" · ")))
}

pub(crate) fn footer(screen: &LabScreen) -> Node {
    let &LabScreen { lab: loaded, lang, snippets, .. } = screen;
    let caveat = loaded.session.lab().plays_battles(loaded.session.settings.inputs()).then(|| {
        let link =
            el("a").set("href", &locate(shell::MODEL_PAGE.get(lang))).set("target", "_blank").set("rel", "noopener");
        el("p")
            .class("honesty")
            .child(el("span").text(shell::RECONSTRUCTION.get(lang)))
            .child(link.text(shell::MODEL_LINK.get(lang)))
    });
    let copies = [
        (Snippet::Link, "link", shell::COPY_LINK),
        (Snippet::Embed, "embed", shell::COPY_EMBED),
        (Snippet::Frame, "frame", shell::COPY_FRAME),
    ];
    let copies = copies.into_iter().filter(|&(snippet, ..)| snippets.has(snippet));
    let copies = copies
        .map(|(snippet, hook, label)| button(&Command::Copy(snippet, lang), label.get(lang)).set("data-act", hook));
    let saves = Format::ALL.map(|format| {
        let name = format.extension().to_ascii_uppercase();
        let save = button(&Command::Download(format, lang), &name).set("data-act", format.extension());
        save.class("save").set("aria-label", &say!(lang, shell::DOWNLOAD, format = name))
    });
    let copies = el("div").children(copies).child(picker::opener(screen));
    let tools = el("div").class("tools").child(copies).child(el("div").children(saves));
    el("div").class("footer").children(caveat).child(tools)
}

pub(crate) fn toast(&LabScreen { lab: loaded, lang, .. }: &LabScreen) -> Node {
    let mut toast = el("div").class("toast").set("role", "status");
    if let Some(shown) = &loaded.showing.toast {
        toast = toast.child(el("p").text(shown.message.get(lang)));
        if let Some(text) = &shown.to_copy {
            let field =
                el("textarea").set("readonly", "").set("aria-label", shell::COPY_TEXT.get(lang)).set("value", text);
            toast = toast.child(field).child(button(&Command::Dismiss, shell::CLOSE.get(lang)));
        }
    }
    el("div").class("toast-rail").child(toast)
}
