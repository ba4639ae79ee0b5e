//! What to call the keys that appear in configs and reports.

use crate::catalogue::names::{CARDS, OBSERVABLES, OPTIONS, PARAMS};
use crate::{Lang, Text, battle};
use ashlab_engine::battle::{CardId, Game};
use ashlab_engine::formula::Program;

fn find(names: &[(&str, Text)], lang: Lang, key: &str) -> Option<&'static str> {
    names.iter().find(|(known, _)| *known == key).map(|(_, name)| name.get(lang))
}

/// A parameter, or an option of a control.
pub fn name(lang: Lang, key: &str) -> &str {
    find(PARAMS, lang, key).or(find(OPTIONS, lang, key)).unwrap_or(key)
}

pub fn observable(lang: Lang, key: &str) -> &str {
    find(OBSERVABLES, lang, key).unwrap_or(key)
}

/// An observable with a figure of it, as a sentence has them: the unit follows the figure.
pub fn amount(lang: Lang, key: &str, figure: &str) -> String {
    match key {
        "winPermille" => format!("{} {figure}‰", battle::WIN_RATE.get(lang)),
        _ => format!("{} {figure}", observable(lang, key)),
    }
}

/// The shipped cards have names in both languages. Any other goes by its id.
pub fn card_id(lang: Lang, id: &str) -> &str {
    find(CARDS, lang, id).unwrap_or(id)
}

pub fn card(lang: Lang, game: &Game, card: CardId) -> &str {
    let label = game.label(card);
    if label.name.is_empty() { card_id(lang, &label.id) } else { &label.name }
}

/// A formula's knob goes by its label, if it has one.
pub fn knob(lang: Lang, program: &Program, position: usize) -> &str {
    let knob = super::examples::program_in(lang, program).knobs().get(position);
    knob.map_or("", |knob| knob.label.as_ref().unwrap_or(&knob.name))
}

pub fn stock(lang: Lang, program: &Program, position: usize) -> &str {
    let stock = super::examples::program_in(lang, program).stocks().get(position);
    stock.map_or("", |stock| stock.label.as_ref().unwrap_or(&stock.name))
}
