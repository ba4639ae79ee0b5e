//! A campaign: a battle's spec with a `campaign` object.

use super::{Format, Kind, Layout};
use crate::campaign;
use crate::cursor::JsonCursor;
use crate::error::Result;
use crate::spec::{Spec, SystemSpec};
use ashlab_engine::system::campaign::Campaign;
use ashlab_engine::system::{Dial, Observable, Simulation, System};

pub(crate) static CAMPAIGN: Format = Format {
    key: campaign::KEY,
    layout: Layout::Cards,
    definition: None,
    home_lab: Some("campaign"),
    is_self_contained: true,
    read,
};

fn read(spec: &JsonCursor) -> Result<SystemSpec> {
    let battle = Spec::read(spec.value)?;
    let campaign = campaign::read(&spec.get(campaign::KEY)?, &battle.fight(), None)?;
    Ok(SystemSpec { seed: battle.seed, system: campaign.into(), script: battle.script })
}

impl Kind for Campaign {
    fn format(&self) -> &'static Format {
        &CAMPAIGN
    }

    fn leading_dials(&self) -> Vec<Dial> {
        self.fight.leading_dials()
    }

    fn headline_observables(&self) -> Vec<Observable> {
        let own = self.observables();
        let usual = [Observable::Win, Observable::PlayerHp, Observable::Turn, Observable::Worth];
        usual.into_iter().filter(|observable| own.contains(observable)).collect()
    }

    fn shares_dials_with(&self, other: &System) -> bool {
        other.fight().is_some()
    }
}
