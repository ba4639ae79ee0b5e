//! The gain of the card game's own loop, measured by a head start.

pub mod config;
mod report;

pub use report::{GainMap, Recurrence, Report, Series, Warning};

use super::plan::{Plan, admit};
use ashlab_engine::sweep::{GainMapSweep, GridSweep, HeadStartSweep, Sweep};
use ashlab_engine::system::campaign::{Campaign, Term, Terms};
use ashlab_schema::Result;
use ashlab_schema::campaign::term_knob;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::seeds::{Pool, SEEDS};
use ashlab_schema::spec::SystemSpec;
use config::{MapAxes, Rules};

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Report>> {
    let config = config.into();
    let rules = Rules::read(&spec.into().system, &config)?;
    let pool = Pool::read(&SEEDS, &config)?;
    let axes = MapAxes::find(&rules.campaign, &config)?;
    let main =
        HeadStartSweep { campaign: rules.campaign.clone(), head_start: rules.head_start, seeds: pool.seeds.clone() };
    let on_first = |count: usize| pool.seeds.slice(0..count.min(pool.seeds.count()));
    let linear = rules.three_series.then(|| linear_loops(&rules.campaign)).into_iter().flatten();
    let linear: Vec<_> =
        linear.map(|campaign| HeadStartSweep { campaign, head_start: 0, seeds: on_first(1) }).collect();
    let map = axes.map(|MapAxes { rows, cols, seeds }| GainMapSweep {
        centre: HeadStartSweep { seeds: on_first(seeds), ..main.clone() },
        rows: rows.side(),
        cols: cols.side(),
    });

    let sweeps = [&main].into_iter().chain(&linear).cloned().map(Sweep::HeadStart);
    let job = admit(sweeps.chain(map.clone().map(Sweep::GainMap)), &pool, term_knob(Term::Fights).path)?;
    let subject = GridSweep::new(vec![rules.campaign.clone().into()], Vec::new(), pool.seeds);
    Ok(Plan::new(job, Some(subject), move |counters| {
        let series = linear.iter().zip(&counters[1..]).map(|(sweep, counters)| Series::new(sweep, counters));
        let map = map.zip(counters.last()).map(|(sweep, counters)| GainMap::new(&sweep, counters));
        Report::new(rules, main.seeds.count(), main.read(counters[0]), series.collect(), map)
    }))
}

/// The three loops of 7.1, at the larger of a campaign's interest and its tax: interest alone, neither, tax alone.
fn linear_loops(campaign: &Campaign) -> [Campaign; 3] {
    let rate = campaign.terms[Term::Interest].max(campaign.terms[Term::Tax]);
    [(rate, 0), (0, 0), (0, rate)].map(|(interest, tax)| {
        let mut terms = Terms::default();
        terms[Term::Fights] = campaign.terms[Term::Fights];
        terms[Term::StartGold] = campaign.start_worth();
        terms[Term::Interest] = interest;
        terms[Term::Tax] = tax;
        Campaign { fight: campaign.fight.clone(), terms, shop: Vec::new() }
    })
}
