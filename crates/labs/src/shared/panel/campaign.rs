//! A campaign's controls, in its own lab or in any other.

use super::Panel;
use crate::subject;
use ashlab_engine::system::campaign::Term;
use ashlab_engine::system::{Dial, Fight, Simulation, System};
use ashlab_input::link::Pairs;
use ashlab_input::shop::{items, ware_of, ware_text};
use ashlab_schema::campaign::shop::{BY, Field, PRICE, SPEC_SHOP, Verb, WARE};
use ashlab_schema::knob::Knob;
use ashlab_text::{Lang, Text, campaign as text, names, say};

/// Everything that the menu offers. A card's optional effects are there only if it has them.
fn wares(lang: Lang, fight: &Fight) -> Pairs {
    let game = &fight.game;
    let battle = System::from(fight.clone());
    let cards =
        [(Verb::Add, text::ADD_WARE), (Verb::Remove, text::REMOVE_WARE)].into_iter().flat_map(|(verb, label)| {
            let offer = move |card| {
                (ware_text(verb, &game.label(card).id), say!(lang, label, name = names::card(lang, game, card)))
            };
            game.card_ids().map(offer)
        });
    let is_offered =
        |&dial: &Dial| !matches!(dial, Dial::Card(_, number) if !number.is_basic() && fight.get(dial) == 0);
    let raises = fight.dials().into_iter().filter(is_offered).map(|dial| {
        (
            ware_text(Verb::Raise, &fight.name(dial)),
            say!(lang, text::RAISE_WARE, name = subject::of(&battle).dial_label(lang, dial)),
        )
    });
    cards.chain(raises).collect()
}

impl Panel<'_> {
    /// The groups for a spec that has a campaign, less the dials that the config sets.
    pub(crate) fn campaign_rules(&mut self, overridden: &[Dial]) {
        self.fold(text::GROUP);
        for dial in Term::ALL.map(Dial::Term).into_iter().filter(|dial| !overridden.contains(dial)) {
            self.dial(dial);
        }
        self.shop(&SPEC_SHOP);
    }

    /// For each item: what it is, its price, and how much it raises.
    pub(crate) fn shop(&mut self, list: &'static Knob) {
        let Some(fight) = self.system.fight() else { return };
        let lang = self.lang;
        let items = items(self.inputs, self.system, list);
        let wares = wares(lang, fight);
        let path = |position, knob| Field { list, position, knob }.path();
        let nothing = |label: Text| (String::new(), say!(lang, label));
        self.fold(text::SHOP);
        for (position, item) in items.iter().enumerate() {
            let Some((verb, name)) = ware_of(item) else { continue };
            let n = position + 1;
            let chosen = ware_text(verb, &name);
            let menu = self.add_at(&path(position, &WARE), &WARE, say!(lang, text::ITEM, n));
            menu.options = [nothing(text::DROP_ITEM)].into_iter().chain(wares.iter().cloned()).collect();
            // A card that has left the deck stays on offer, so that the menu can show what is wrong.
            if wares.iter().all(|(known, _)| *known != chosen) {
                menu.options.push((chosen.clone(), name));
            }
            menu.value = chosen.into();
            let numbers = [(&PRICE, text::ITEM_PRICE), (&BY, text::ITEM_BY)];
            for (knob, label) in numbers.into_iter().take(if verb == Verb::Raise { 2 } else { 1 }) {
                let value = item.field(knob.path).or_default_of(knob);
                self.add_at(&path(position, knob), knob, say!(lang, label, n)).value = value;
            }
        }
        if items.len() < list.length.1 {
            let menu = self.add_at(&path(items.len(), &WARE), &WARE, say!(lang, text::NEW_ITEM));
            menu.options = [nothing(text::CHOOSE)].into_iter().chain(wares).collect();
            menu.value = "".into();
        }
    }
}
