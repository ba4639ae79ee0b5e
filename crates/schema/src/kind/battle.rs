//! One battle: the book's own kind of system.

use super::{Format, Kind, Layout};
use crate::spec::{Spec, SystemSpec};
use ashlab_engine::battle::Param;
use ashlab_engine::system::{Dial, Fight, Observable, System};

pub static BATTLE: Format = Format {
    key: crate::card::CARDS.path,
    layout: Layout::Cards,
    definition: None,
    home_lab: None,
    is_self_contained: true,
    read: |spec| Ok(SystemSpec::from(&Spec::read(spec.value)?)),
};

impl Kind for Fight {
    fn format(&self) -> &'static Format {
        &BATTLE
    }

    fn leading_dials(&self) -> Vec<Dial> {
        [Param::PlayerHp, Param::EnemyHp, Param::EnemyAttack].map(Dial::Param).into()
    }

    fn takes_script(&self) -> bool {
        true
    }

    fn needs_script(&self) -> bool {
        true
    }

    fn headline_observables(&self) -> Vec<Observable> {
        vec![Observable::Win, Observable::PlayerHp, Observable::Turn]
    }

    fn shares_dials_with(&self, other: &System) -> bool {
        other.fight().is_some()
    }
}
