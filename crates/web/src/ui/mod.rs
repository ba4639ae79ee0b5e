//! A lab's whole interface, as a node tree built from its state.
//!
//! Optional nodes sit in permanent wrappers, since the DOM is patched by position.

mod alerts;
mod borrowed_deck;
mod checks;
mod controls;
mod drawer;
mod folds;
mod footer;
mod lesson;
mod picker;
mod progress;
mod stage;

pub(crate) use alerts::{input_error, scope_alerts};
pub use borrowed_deck::deck_offer;
pub(crate) use controls::Field;
pub use controls::spin_button;
pub(crate) use folds::path_to;
pub(crate) use progress::{progress, show_progress};
pub(crate) use stage::{figure, sketch, verdict_line};

use super::editors;
use super::look::Look;
use super::share::SnippetSupport;
use super::surface::{Chart, button};
use ashlab_charts::Theme;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::panel::Panel;
use ashlab_labs::view::View;
use ashlab_labs::visit::Visits;
use ashlab_session::command::Command;
use ashlab_session::loaded::{Borrowing, InputError, LoadedLab};
use ashlab_session::restrictions::Restrictions;
use ashlab_text::{Lang, say, shell};

/// What a lab's appearance depends on, besides its state.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct LabLayout {
    pub(crate) look: Look,
    /// The room for charts, in pixels. A lab that is hidden when it starts has none yet.
    pub(crate) size: Option<(f64, f64)>,
    pub(crate) is_printing: bool,
    /// Whether a group of knobs is open.
    pub(crate) is_unfolded: bool,
    /// The large `<details>` that the reader has opened.
    pub(crate) opened: Vec<folds::NodePath>,
    pub(crate) picker: picker::Picker,
}

impl LabLayout {
    fn theme(&self) -> Theme {
        if self.is_printing { Theme::Light } else { self.look.theme }
    }

    fn top(&self, lang: Lang) -> Node {
        el("section").set("lang", lang.tag()).set("data-theme", self.theme().name())
    }
}

/// Everything that one drawing of a lab reads.
pub struct LabScreen<'a> {
    pub lab: &'a LoadedLab,
    pub(crate) layout: &'a LabLayout,
    pub lang: Lang,
    pub(crate) snippets: SnippetSupport,
    /// The element whose attributes the lab started from.
    pub(crate) host: &'a web_sys::Element,
}

impl LabScreen<'_> {
    /// The element's own restrictions if it has any, and otherwise its scope's.
    pub fn restrictions(&self) -> &Restrictions {
        Some(&self.layout.look.restrictions)
            .filter(|own| **own != Restrictions::default())
            .unwrap_or(&self.lab.restrictions)
    }
}

/// A lab that could not start shows why, and its fallback content.
pub(crate) fn failed(lang: Lang, layout: &LabLayout, failure: &InputError) -> Node {
    let message = el("div").set("role", "alert").child(alerts::input_error(lang, failure));
    layout.top(lang).class("lab failed").child(message).child(el("slot"))
}

/// The tree, and the charts in it.
pub(crate) fn lab(screen: &LabScreen) -> (Node, Vec<Chart>) {
    let (mut tree, charts) = whole_lab(screen);
    folds::empty_large_folds(&mut tree, &mut Vec::new(), &screen.layout.opened);
    (tree, charts)
}

fn whole_lab(screen: &LabScreen) -> (Node, Vec<Chart>) {
    let &LabScreen { lab: loaded, layout, lang, .. } = screen;
    let session = &loaded.session;
    let view = session.view(lang);
    let lesson_knobs = session.attempt.as_ref().and_then(|attempt| attempt.lesson.offered_knobs());
    let panel = session.settings.panel(lang, lesson_knobs.or(screen.restrictions().knobs.as_deref()));
    let grown = layout.look.on_page || layout.is_unfolded || view.selection.is_some() || session.attempt.is_some();
    let (stage, charts) = stage::stage(screen, &view);
    let alerts = || alerts::alerts(lang, loaded, &panel);
    let editor = editors::view_of(loaded);
    let pane = editor.and_then(|editor| editor.pane(screen, alerts()));
    // An editor has the alerts beside it, since on a phone it is a screen away from the knobs.
    let side_alerts = pane.is_none().then(alerts);
    let mut top = layout.top(lang).class("lab");
    if let Some(editor) = editor.filter(|_| pane.is_some()) {
        top = editor.flag(top.set("data-editor", session.lab().id));
    }
    let body = el("div").class("body").child(stage).children(pane).child(side(screen, &view, &panel, side_alerts));
    let parts = [header(screen), body, footer::printed_settings(lang, loaded, &panel), footer::footer(screen)];
    let frame = el("div").class("frame").flag("data-grown", grown).children(parts);
    let top = top.flag("data-stale", session.current().is_some() && loaded.is_stale());
    let picker = picker::picker(screen, &view);
    let drawer = drawer::drawer(lang, &view, layout.look.on_page);
    (top.children([frame, el("div").children(picker), footer::toast(screen), drawer]), charts)
}

fn header(&LabScreen { lab: loaded, layout, lang, .. }: &LabScreen) -> Node {
    let lab = loaded.session.lab();
    let settings = &loaded.session.settings;
    let name = lab.own_title(settings.inputs()).unwrap_or(lab.title.get(lang));
    let title = el("p").class("title").child(el("span").text(lab.chapter)).child(el("b").text(name));
    let title = title
        .children((lab.analyses_system() && settings.has_own_deck()).then(|| el("em").text(shell::OWN_DECK.get(lang))));
    let reset = if settings.starts_from_book() { shell::RESET_BOOK } else { shell::RESET_PRESET };
    let reset = if matches!(loaded.borrowing, Borrowing::Taken { .. }) { shell::RESET_LAB } else { reset }.get(lang);
    let reset = button(&Command::Reset, shell::RESET.get(lang)).set("aria-label", reset).set("title", reset);
    let lessons = button(&Command::Lessons, shell::LESSONS.get(lang)).attr("aria-expanded", loaded.showing.lesson_list);
    let other = lang.next();
    let language =
        button(&Command::Language(Some(other)), ashlab_text::language::NAME.get(other)).set("lang", other.tag());
    let buttons =
        [(!loaded.lessons.is_empty()).then_some(lessons), (!layout.look.on_page).then_some(language), Some(reset)];
    el("div").class("header").child(title).children(buttons.into_iter().flatten())
}

fn side(screen: &LabScreen, view: &View, panel: &Panel, side_alerts: Option<Node>) -> Node {
    let lang = screen.lang;
    let loaded = screen.lab;
    let restrictions = screen.restrictions();
    let session = &loaded.session;
    let hint = || {
        el("p")
            .class("try")
            .child(el("b").text(shell::TRY.get(lang)))
            .child(el("span").text(session.lab().try_this.get(lang)))
    };
    // The hint may be about knobs that the author has hidden, or that another system does not have.
    let lead = lesson::lesson(lang, loaded)
        .or_else(|| (restrictions.knobs.is_none() && session.settings.is_books_game()).then(hint));
    let deck = borrowed_deck::banner(lang, loaded)
        .into_iter()
        .chain(deck_offer(lang, loaded).filter(|_| side_alerts.is_some()));
    let parts = [el("div").children(view.selection.clone()), el("div").children(deck), el("div").children(lead)];
    let name = say!(lang, shell::KNOBS, title = session.lab().title.get(lang));
    let side = el("div").class("panel").set("role", "group").set("aria-label", &name).set("tabindex", "0");
    let mut groups = controls::groups(lang, session, panel, restrictions);
    // These groups can move any knob, so they are left out where an author has chosen the knobs.
    if restrictions.knobs.is_none() && session.attempt.is_none() {
        groups.insert(1, checks::checks(lang, session));
        groups.insert(2, el("div").children(view.visits.as_ref().map(Visits::node)));
        groups.extend(editors::view_of(loaded).into_iter().flat_map(|editor| editor.groups(screen)));
    }
    side.children(side_alerts).children(parts).children(groups)
}
