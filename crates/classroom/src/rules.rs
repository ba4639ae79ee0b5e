//! The formula or the cards that a step runs on, for a student who has no editor to read them in.

use ashlab_engine::battle::Game;
use ashlab_input::link::Pairs;
use ashlab_schema::formula::PARAMS;
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, battle, class, examples, names, say};

pub enum Rules {
    /// The text that defines a system, such as a formula. `knobs` are those whose value differs from the text's.
    Definition {
        text: String,
        knobs: Pairs,
    },
    Cards(Box<Game>),
}

impl Rules {
    /// `None` for the book's own cards and loops.
    pub(crate) fn of(settings: &Settings) -> Option<Rules> {
        let Some(text) = settings.inputs().definition() else {
            let fight = settings.system().fight().filter(|_| settings.lab.reads_spec() && settings.has_own_deck())?;
            return Some(Rules::Cards(Box::new(Game::clone(&fight.game))));
        };
        let knob =
            |(path, value): (String, String)| Some((path.strip_prefix(PARAMS)?.strip_prefix('.')?.to_owned(), value));
        Some(Rules::Definition {
            text: text.to_owned(),
            knobs: settings.differences().into_iter().filter_map(knob).collect(),
        })
    }

    pub fn text(&self, lang: Lang) -> String {
        match self {
            Rules::Definition { text, .. } => examples::text_in(lang, text).trim().to_owned(),
            Rules::Cards(game) => card_lines(game, lang).join("\n"),
        }
    }

    pub(crate) fn note(&self, lang: Lang) -> Option<String> {
        let Rules::Definition { knobs, .. } = self else { return None };
        let knobs: Vec<String> = knobs.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        (!knobs.is_empty()).then(|| say!(lang, class::KNOBS_NOW, knobs = lang.list(&knobs)))
    }
}

fn card_lines(game: &Game, lang: Lang) -> Vec<String> {
    let line = |id| {
        let copies = game.order.iter().filter(|&&card| card == id).count();
        let card = game.card(id);
        let amounts = [
            (battle::CARD_DAMAGE, card.damage),
            (battle::CARD_BLOCK, card.block),
            (battle::CARD_VULNERABLE, card.vulnerable),
            (battle::CARD_ENERGY, card.energy),
            (battle::CARD_DRAW, card.draw),
            (battle::CARD_EXHAUST, card.exhaust.into()),
        ];
        let mut effects = vec![say!(lang, battle::CARD_COST, cost = card.cost)];
        effects.extend(amounts.into_iter().filter(|&(_, n)| n > 0).map(|(effect, n)| say!(lang, effect, n)));
        (copies > 0).then(|| {
            say!(lang, class::CARD_LINE, name = names::card(lang, game, id), copies, effects = lang.list(&effects))
        })
    };
    game.card_ids().filter_map(line).collect()
}
