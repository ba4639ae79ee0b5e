//! A campaign. It delegates to its battle, except for its own terms and shop.

mod links;

pub(crate) use links::{analysis_links, links_from_coupling};

use super::{Subject, Wording};
use crate::panel::Panel;
use crate::view::{Context, View};
use ashlab_engine::system::Dial;
use ashlab_engine::system::campaign::Campaign;
use ashlab_schema::Notice;
use ashlab_text::{Lang, campaign as text, say};

impl Subject for Campaign {
    fn wording(&self) -> &'static Wording {
        self.fight.wording()
    }

    fn dial_label(&self, lang: Lang, dial: Dial) -> String {
        match dial {
            Dial::Term(term) => say!(lang, (text::term(term))),
            Dial::Price(position) => say!(lang, text::ITEM_PRICE, n = position + 1),
            _ => self.fight.dial_label(lang, dial),
        }
    }

    fn rule_controls(&self, panel: &mut Panel, overridden: &[Dial]) {
        panel.campaign_rules(overridden);
        panel.battle_rules(overridden);
    }

    fn add_notes(&self, view: &mut View, cx: &Context) {
        self.fight.add_notes(view, cx);
    }

    fn notices(&self) -> Vec<Notice> {
        self.fight.notices()
    }
}
