//! An author's own engine. No key marks its spec, so no document can choose one: see [`SpecSource::for_engine`].
//!
//! [`SpecSource::for_engine`]: crate::source::SpecSource::for_engine

use super::{Format, Kind, Layout};
use crate::error::Problem;
use crate::external::KEY;
use crate::knob::Knob;
use ashlab_engine::external::External;
use ashlab_engine::sweep::Seeds;
use ashlab_engine::system::{Dial, Observable, Simulation, System};

pub(crate) static EXTERNAL: Format = Format {
    key: KEY,
    layout: Layout::Params(&[]),
    definition: None,
    home_lab: None,
    is_self_contained: false,
    read: |_| Err(Problem::Missing.at(KEY)),
};

impl Kind for External {
    fn format(&self) -> &'static Format {
        &EXTERNAL
    }

    /// Its slider reaches twice the written value.
    fn own_dial(&self, dial: Dial) -> Option<(String, Knob)> {
        let own = self.spec_dial(dial)?;
        let (min, max) = own.range();
        let reach = (2 * own.written.abs()).max(10);
        Some((own.path.clone(), Knob::int("<dial>", (min, max)).slider(min.max(-reach), max.min(reach))))
    }

    fn takes_script(&self) -> bool {
        true
    }

    fn runs_in_process(&self) -> bool {
        false
    }

    fn seen_span(&self, observable: Observable) -> Option<(i64, i64)> {
        External::seen_span(self, observable)
    }

    fn was_fitted_on(&self, _seeds: &Seeds) -> bool {
        false
    }

    /// Those under `params`, if there are any.
    fn leading_dials(&self) -> Vec<Dial> {
        const MAX_SHOWN: usize = 24;
        let mut dials = self.dials();
        let is_param = |&dial: &Dial| self.spec_dial(dial).is_some_and(|own| own.path.starts_with("params."));
        let params = dials.iter().take_while(|dial| is_param(dial)).count();
        dials.truncate(if params < 2 { MAX_SHOWN } else { params.min(MAX_SHOWN) });
        dials
    }

    fn shares_dials_with(&self, other: &System) -> bool {
        other.as_external().is_some_and(|other| other.spec() == self.spec())
    }
}
