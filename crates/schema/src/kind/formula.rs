//! A formula: a text that declares its own knobs and stocks.

use super::{Definition, Format, Kind, Layout};
use crate::cursor::JsonCursor;
use crate::error::Result;
use crate::formula::{self, PARAMS, SEED, TEXT, compile};
use crate::source::SpecSource;
use crate::spec::SystemSpec;
use crate::value::KnobValue;
use ashlab_engine::battle::Script;
use ashlab_engine::formula::Formula;
use ashlab_engine::system::{Observable, System};

pub static FORMULA: Format = Format {
    key: TEXT.path,
    layout: Layout::Params(&[&TEXT, &SEED]),
    definition: Some(Definition { knob: &TEXT, redefine }),
    home_lab: Some("formula"),
    is_self_contained: true,
    read,
};

fn read(spec: &JsonCursor) -> Result<SystemSpec> {
    let system = formula::read(spec)?.into();
    Ok(SystemSpec { seed: formula::read_seed(spec)?, system, script: Script::default() })
}

/// A knob keeps its value only while the text declares it as before, so that a number typed into the text always takes
/// effect. Nothing of another kind's spec is kept.
fn redefine(old: &SpecSource, text: KnobValue) -> SpecSource {
    let mut new = if *old.format() == FORMULA { old.clone() } else { SpecSource::default() };
    let json = new.json_mut();
    json[TEXT.path] = text.to_json();
    if let Some(params) = json[PARAMS].as_object_mut().filter(|params| !params.is_empty()) {
        let programs = [old.definition(), text.as_str()].map(|text| compile(text?).ok());
        params.retain(|name, _| {
            let [before, after] = programs.each_ref().map(|program| {
                let knob = program.as_ref()?.knobs().iter().find(|knob| knob.name == *name)?;
                Some((knob.default, knob.range))
            });
            after.is_some() && before == after
        });
    }
    new
}

impl Kind for Formula {
    fn format(&self) -> &'static Format {
        &FORMULA
    }

    fn can_win(&self) -> bool {
        self.program().can_win()
    }

    fn has_chance(&self) -> bool {
        self.program().has_chance()
    }

    fn stops_on_errors(&self) -> bool {
        true
    }

    fn has_declared_ranges(&self) -> bool {
        true
    }

    fn varies(&self, observable: Observable) -> bool {
        match observable {
            Observable::Win => self.program().can_win(),
            Observable::Turn => self.program().can_win() || self.program().can_lose(),
            _ => true,
        }
    }

    fn headline_observables(&self) -> Vec<Observable> {
        let stocks = (0..self.program().stocks().len()).map(Observable::Stock);
        let all = [Observable::Win].into_iter().chain(stocks).chain([Observable::Turn]);
        all.filter(|&observable| self.varies(observable)).collect()
    }

    fn shares_dials_with(&self, other: &System) -> bool {
        other.as_formula().is_some_and(|other| other.program() == self.program())
    }
}
