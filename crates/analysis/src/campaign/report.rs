//! What a head start showed.

use super::config::Rules;
use ashlab_engine::battle::Param;
use ashlab_engine::recurrence::{Loop, TERM, UNIT_GAIN, permille};
use ashlab_engine::stats::{Interval, Regime};
use ashlab_engine::sweep::{Doubt, Endings, GainMapSweep, HeadStartSweep, Race, Races, Reading};
use ashlab_engine::system::campaign::Term;
use ashlab_engine::system::{Dial, Simulation};
use ashlab_schema::campaign::preset::Preset;
use ashlab_schema::campaign::shop;
use ashlab_schema::limits;
use ashlab_schema::value::Record;
use serde::{Serialize, Serializer};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub preset: Option<Preset>,
    /// With every default filled in.
    #[serde(serialize_with = "write_rules")]
    pub rules: Rules,
    pub seeds: usize,
    pub worth_sums: Vec<i64>,
    pub gap_sums: Vec<i64>,
    pub wins: Vec<u64>,
    pub ahead_wins: Vec<u64>,
    pub gain_permille: Option<i64>,
    pub gain_interval: Option<Interval>,
    /// Unclear wherever there is a warning.
    pub regime: Regime,
    /// What each fight does to the gap.
    pub fight_gains: Vec<Option<i64>>,
    pub mean_worths: Vec<i64>,
    pub mean_gaps: Vec<i64>,
    /// A tenth of the kept runs lie below each, and a tenth above.
    pub worth_spread: Vec<Interval>,
    /// Over every fight without the head start.
    pub win_permille: i64,
    pub endings: Endings,
    pub recurrence: Option<Recurrence>,
    /// The kept seed whose gap stays nearest to the mean.
    pub typical_seed: u32,
    pub warnings: Vec<Warning>,
    pub series: Vec<Series>,
    pub map: Option<GainMap>,
    #[serde(skip)]
    pub kept: Vec<Race>,
    #[serde(skip)]
    pub doubts: Vec<Doubt>,
}

/// A [`Doubt`], with its details.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Warning {
    HeadStartRounded,
    /// From this fight on, counted from 1, both runs of most seeds lose.
    GapStalled {
        fight: usize,
    },
    WorthCapped {
        max: i64,
    },
}

/// The loop of 7.1 at the measured gain, with the injection that fits the mean worth.
#[derive(Debug, Serialize)]
pub struct Recurrence {
    pub injection: i64,
    pub xs: Vec<i64>,
}

/// One run of a campaign that is a linear loop for as long as it wins.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    pub gain_permille: i64,
    pub worths: Vec<i64>,
    /// What the loop of 7.1 gives at that gain.
    pub xs: Vec<i64>,
    pub agrees: bool,
}

/// Rows, then columns.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GainMap {
    pub(crate) row_param: String,
    pub(crate) col_param: String,
    pub row_values: Vec<i64>,
    pub col_values: Vec<i64>,
    pub seeds: usize,
    pub gains: Vec<Vec<Option<i64>>>,
    pub intervals: Vec<Vec<Option<Interval>>>,
    pub regimes: Vec<Vec<Regime>>,
    pub doubts: Vec<Vec<Vec<Doubt>>>,
    #[serde(skip)]
    pub row_dial: Dial,
    #[serde(skip)]
    pub col_dial: Dial,
}

fn write_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    let campaign = &rules.campaign;
    let terms =
        Term::ALL.into_iter().fold(Record::default(), |terms, term| terms.with(term.name(), campaign.terms[term]));
    let shop = shop::write(&campaign.fight, &campaign.shop);
    terms.with("headStart", rules.head_start).with("shop", shop).serialize(serializer)
}

/// To the nearest whole number.
fn mean(sum: i128, count: i128) -> i64 {
    (2 * sum + count).div_euclid(2 * count) as i64
}

fn spread(kept: &[Race], step: usize) -> Interval {
    let mut worths: Vec<i64> = kept.iter().map(|race| race.plain.worths[step]).collect();
    let tenth = worths.len() / 10;
    let last = worths.len() - 1;
    (*worths.select_nth_unstable(tenth).1, *worths.select_nth_unstable(last - tenth).1)
}

fn warnings(races: &Races, seeds: usize) -> Vec<Warning> {
    let stalled = races.both_lost.iter().rev().take_while(|&&lost| 2 * lost > seeds as u64).count();
    let warning = |doubt: &Doubt| match doubt {
        Doubt::HeadStartRounded => Warning::HeadStartRounded,
        Doubt::GapStalled => Warning::GapStalled { fight: races.both_lost.len() - stalled + 1 },
        Doubt::WorthCapped => Warning::WorthCapped { max: limits::WORTH },
    };
    races.reading.doubts.iter().map(warning).collect()
}

impl Recurrence {
    fn fit(gain: i64, worth_sums: &[i64], seeds: usize) -> Option<Recurrence> {
        let is_term = |value: &i64| (TERM.0..=TERM.1).contains(value);
        let gain = Some(gain).filter(is_term)?;
        let fights = worth_sums.len() - 1;
        let unexplained = |step: &[i64]| 1000 * i128::from(step[1]) - i128::from(gain) * i128::from(step[0]);
        let injection = mean(worth_sums.windows(2).map(unexplained).sum(), 1000 * fights as i128 * seeds as i128);
        let start = worth_sums[0] / seeds as i64;
        is_term(&injection).then(|| Recurrence { injection, xs: Loop { gain, injection }.run(&[start], 0, fights).xs })
    }
}

impl Series {
    pub(super) fn new(sweep: &HeadStartSweep, counters: &[u64]) -> Series {
        let campaign = &sweep.campaign;
        let worths = sweep.read(counters).worth_sums;
        let gain = UNIT_GAIN + campaign.terms[Term::Interest] - campaign.terms[Term::Tax];
        let rule = Loop { gain, injection: campaign.fight.game.params[Param::RewardGold].into() };
        let xs = rule.run(&[campaign.start_worth()], 0, campaign.fights()).xs;
        Series { gain_permille: gain, agrees: xs == worths, worths, xs }
    }
}

impl GainMap {
    /// A cell's gain, unless there is reason to doubt it.
    pub fn trusted_gain(&self, row: usize, col: usize) -> Option<i64> {
        self.gains[row][col].filter(|_| self.doubts[row][col].is_empty())
    }

    pub(super) fn new(sweep: &GainMapSweep, counters: &[u64]) -> GainMap {
        fn each<T>(readings: &[Vec<Reading>], part: fn(&Reading) -> T) -> Vec<Vec<T>> {
            readings.iter().map(|row| row.iter().map(part).collect()).collect()
        }
        let GainMapSweep { centre, rows, cols } = sweep;
        let readings = sweep.read(counters);
        GainMap {
            row_param: centre.campaign.name(rows.dial),
            col_param: centre.campaign.name(cols.dial),
            row_values: rows.values().to_vec(),
            col_values: cols.values().to_vec(),
            seeds: centre.seeds.count(),
            gains: each(&readings, |cell| Some(cell.gain?.permille)),
            intervals: each(&readings, |cell| cell.gain?.interval),
            regimes: each(&readings, Reading::regime),
            doubts: each(&readings, |cell| cell.doubts.clone()),
            row_dial: rows.dial,
            col_dial: cols.dial,
        }
    }
}

impl Report {
    /// The gain, unless there is reason to doubt it.
    pub fn trusted_gain(&self) -> Option<i64> {
        self.gain_permille.filter(|_| self.doubts.is_empty())
    }

    pub(super) fn new(rules: Rules, seeds: usize, races: Races, series: Vec<Series>, map: Option<GainMap>) -> Report {
        let means = |sums: &[i64]| sums.iter().map(|&sum| mean(sum.into(), seeds as i128)).collect::<Vec<_>>();
        let mean_gaps = means(&races.gap_sums);
        let gain = races.reading.gain;
        let distance =
            |race: &&Race| race.gaps().iter().zip(&mean_gaps).map(|(gap, mean)| (gap - mean).abs()).sum::<i64>();
        let fight_gain =
            |step: &[i64]| permille(step[1], step[0]).filter(|gain| step[0] > 0 && gain.abs() <= limits::SAFE_INTEGER);
        Report {
            preset: rules.preset,
            seeds,
            gain_permille: gain.map(|gain| gain.permille),
            gain_interval: gain.and_then(|gain| gain.interval),
            regime: races.reading.regime(),
            fight_gains: races.gap_sums.windows(2).map(fight_gain).collect(),
            mean_worths: means(&races.worth_sums),
            worth_spread: (0..races.worth_sums.len()).map(|step| spread(&races.kept, step)).collect(),
            win_permille: races.endings.win_permille(),
            recurrence: gain.and_then(|gain| Recurrence::fit(gain.permille, &races.worth_sums, seeds)),
            typical_seed: races.kept.iter().min_by_key(distance).map_or(0, |race| race.seed),
            warnings: warnings(&races, seeds),
            doubts: races.reading.doubts,
            endings: races.endings,
            worth_sums: races.worth_sums,
            gap_sums: races.gap_sums,
            wins: races.wins,
            ahead_wins: races.ahead_wins,
            kept: races.kept,
            mean_gaps,
            rules,
            series,
            map,
        }
    }
}
