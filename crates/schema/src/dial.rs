//! A system's dials and observables, as a config names them and a slider shows them.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::kind;
use super::knob::Knob;
use super::{campaign, card, formula, game};
use ashlab_engine::battle::CardNumber;
use ashlab_engine::system::{Dial, Observable, System};

/// An author's spec can hold any number of integers.
const MAX_LISTED: usize = 100;

/// A dial's range and slider. Its path is only a pattern where the dial belongs to a card; see [`path`].
pub fn knob(system: &System, dial: Dial) -> Knob {
    if let Some((_, own)) = kind::of(system).own_dial(dial) {
        return own;
    }
    let declared = match dial {
        Dial::Param(param) => game::param_knob(param),
        Dial::Card(_, number) => card::knob(number),
        Dial::EnemyGrowth => game::GROWTH,
        Dial::Term(term) => campaign::spec_knob(term),
        Dial::Price(_) => campaign::shop::PRICE,
        Dial::Knob(_) | Dial::Unused => formula::dial_knob(system, dial),
    };
    Knob { range: system.range(dial), ..declared }
}

/// As an override writes it.
pub fn path(system: &System, dial: Dial) -> String {
    if let Some((path, _)) = kind::of(system).own_dial(dial) {
        return path;
    }
    match dial {
        Dial::Param(param) => param.path().to_owned(),
        Dial::Card(..) | Dial::EnemyGrowth | Dial::Unused => system.name(dial),
        Dial::Term(_) | Dial::Price(_) => format!("{}.{}", campaign::KEY, system.name(dial)),
        Dial::Knob(_) => formula::knob_path(&system.name(dial)),
    }
}

/// Narrows a knob that holds values of a dial, such as an axis's end.
pub fn bound(system: &System, dial: Dial, holder: &Knob) -> Knob {
    let Knob { range, slider, .. } = knob(system, dial);
    Knob { range, slider, ..*holder }
}

pub fn read(system: &System, name: &JsonCursor) -> Result<Dial> {
    name.value
        .as_str()
        .and_then(|name| system.find_dial(name))
        .ok_or_else(|| unknown(system, &name.quoted()).at(&name.path))
}

/// A deck can have a thousand dials, so those of its cards are listed as patterns.
fn unknown(system: &System, name: &str) -> Problem {
    if system.dials().is_empty() {
        return Problem::NoKnob;
    }
    let own = system.dials().into_iter().filter(|dial| !matches!(dial, Dial::Card(..)));
    let mut allowed: Vec<String> = own.take(MAX_LISTED).map(|dial| system.name(dial)).collect();
    if let Some(game) = system.fight().map(|fight| &fight.game) {
        if let Some((id, _)) = card::split_path(name).filter(|(id, _)| game.find_card(id).is_none()) {
            let ids: Vec<&str> = game.card_ids().map(|card| game.label(card).id.as_str()).collect();
            return Problem::unknown_name(id, &ids);
        }
        allowed.extend(CardNumber::ALL.map(|number| format!("cards.<id>.{}", number.name())));
    }
    Problem::unknown_name(name, &allowed.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn read_list(system: &System, knob: &Knob, doc: &JsonCursor) -> Result<Vec<Dial>> {
    doc.get(knob.path)?.distinct(knob.length, |item| read(system, item))
}

pub(crate) fn read_observable(system: &System, name: &JsonCursor) -> Result<Observable> {
    if let Some(observable) = name.value.as_str().and_then(|name| system.find_observable(name)) {
        return Ok(observable);
    }
    let observables = system.observables();
    let names: Vec<&str> = observables.iter().map(|&observable| system.observable_name(observable)).collect();
    Ok(observables[name.choice(&names)?])
}

/// The observable at a knob's path, if the document names one.
pub fn find_observable(system: &System, knob: &Knob, doc: &JsonCursor) -> Result<Option<Observable>> {
    doc.find(knob.path)?.map(|name| read_observable(system, &name)).transpose()
}

/// No config can be sure to list those of a system that must run first, so there they default to all.
pub fn read_observables(system: &System, knob: &Knob, doc: &JsonCursor) -> Result<Vec<Observable>> {
    let is_known = kind::of(system).runs_in_process();
    if !is_known && doc.find(knob.path)?.is_none() {
        return Ok(system.observables());
    }
    let length = if is_known { (1, system.observables().len()) } else { knob.length };
    doc.get(knob.path)?.distinct(length, |item| read_observable(system, item))
}
