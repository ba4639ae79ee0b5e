//! What one pass over the parts reads, and what it gives for each.

use super::colors::Colors;
use crate::surface::Chart;
use ashlab_charts::markup::{Node, el};
use ashlab_labs::panel::Panel;
use ashlab_labs::view::View;
use ashlab_session::loaded::{LoadedLab, Status};
use ashlab_text::Lang;
use std::cell::OnceCell;

/// A view and a panel are costly, so each is built at most once for each language.
pub(crate) struct Scene<'a> {
    pub lab: &'a LoadedLab,
    /// Whether the reader is using a knob.
    pub is_held: bool,
    /// The parts' own. A refused value leaves them right, since they still show the last good settings.
    pub status: Status,
    views: [OnceCell<View>; Lang::ALL.len()],
    panels: [OnceCell<Panel<'a>>; Lang::ALL.len()],
}

impl<'a> Scene<'a> {
    pub(crate) fn new(lab: &'a LoadedLab, is_held: bool) -> Self {
        let status = Some(lab.status()).filter(|&status| status != Status::Error || lab.is_stale());
        Scene {
            lab,
            is_held,
            status: status.unwrap_or(Status::Ready),
            views: Default::default(),
            panels: Default::default(),
        }
    }

    pub(crate) fn view(&self, lang: Lang) -> &View {
        self.views[lang as usize].get_or_init(|| self.lab.session.view(lang))
    }

    pub(crate) fn panel(&self, lang: Lang) -> &Panel<'a> {
        self.panels[lang as usize].get_or_init(|| self.lab.session.settings.panel(lang, None))
    }
}

/// How a part should appear, from the page around it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PartLook {
    pub lang: Lang,
    /// Only a part that draws more than text has any.
    pub colors: Option<Colors>,
    /// A chart's room, in pixels, while it is displayed.
    pub size: Option<(f64, f64)>,
}

/// What a part's element holds, outside its shadow root.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Content {
    /// Whatever the author wrote.
    #[default]
    Written,
    /// The same, but only sometimes.
    Shown(bool),
    Text(String),
    Table(Node),
    /// The author's sentence, and whether it is true.
    Holds(bool),
    /// What a block's template prints.
    Output(String),
    /// The numbers of a block's JSON that become knobs.
    Knobs(String),
}

pub(crate) struct Drawn {
    /// For the shadow root. Its top is a `span`.
    pub tree: Node,
    pub content: Content,
    pub charts: Vec<Chart>,
}

impl Drawn {
    pub(crate) fn new(tree: Node, content: Content) -> Drawn {
        Drawn { tree, content, charts: Vec::new() }
    }

    /// The author's content, as it is.
    pub(crate) fn written() -> Drawn {
        Drawn::new(el("span").class("waiting").child(el("slot")), Content::Written)
    }

    /// Dims content that was written for other values than the knobs now have.
    pub(crate) fn outdated_if(self, is_outdated: bool) -> Drawn {
        Drawn { tree: self.tree.flag("data-outdated", is_outdated), ..self }
    }
}
