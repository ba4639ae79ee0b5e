//! A campaign's rules: at the top of the `campaign` function's config, or in a spec's `campaign` object.

pub mod preset;
pub mod shop;

use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::Knob;
use ashlab_engine::system::Fight;
use ashlab_engine::system::campaign::{Campaign, Term};

/// The key of a spec that makes it a campaign's.
pub(crate) const KEY: &str = "campaign";

/// As a config has it. It has no default, since what an absent term stands for depends on the preset.
pub const fn term_knob(term: Term) -> Knob {
    let (from, to) = match term {
        Term::Loot => (0, 1500),
        Term::Interest => (0, 300),
        Term::CatchUp | Term::Tax => (0, 500),
        Term::Delay => (0, 8),
        Term::EnemyGrowth => (0, 15),
        Term::StartGold => (0, 300),
        Term::Fights => (1, 30),
    };
    Knob::int(term.name(), term.range()).slider(from, to)
}

/// As a spec has it.
pub(crate) const fn spec_knob(term: Term) -> Knob {
    let default = if matches!(term, Term::Fights) { None } else { Some(0) };
    Knob { path: term.path(), default, ..term_knob(term) }
}

/// What `rules` leaves out is as in `base`. With no base, `fights` is required and the rest is 0 or empty.
pub fn read(rules: &JsonCursor, fight: &Fight, base: Option<&Campaign>) -> Result<Campaign> {
    let mut campaign = Campaign { fight: fight.clone(), terms: Default::default(), shop: Vec::new() };
    for term in Term::ALL {
        let default = base.map(|base| base.terms[term]).or(spec_knob(term).default);
        campaign.terms[term] = Knob { default, ..term_knob(term) }.read_int(rules)?;
    }
    campaign.shop = match rules.find(shop::SHOP.path)? {
        Some(list) => shop::read(&list, fight)?,
        None => base.map(|base| base.shop.clone()).unwrap_or_default(),
    };
    Ok(campaign)
}
