//! A campaign played twice on each seed, the second time with a head start.

use super::cost::{Cost, TRIALS};
use super::doubt::{self, DOUBT_COUNTERS, DoubtCounts, GainCheck, Reading};
use super::plane::Endings;
use super::seeds::Seeds;
use crate::chance::Seed;
use crate::player::Memory;
use crate::stats::{Gain, Lead};
use crate::system::campaign::{Campaign, Finish, RunRecord};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The gain's jackknife leaves out one seed at a time, or past this many seeds, one of this many groups.
const MAX_GROUPS: usize = 256;
/// The first runs are stored in full, to show their spread and to replay them, up to this many fights in all.
const MAX_KEPT_FIGHTS: usize = 3200;
const MAX_KEPT_SEEDS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadStartSweep {
    pub campaign: Campaign,
    pub head_start: i64,
    pub seeds: Seeds,
}

/// The history of one run.
#[derive(Clone, Debug, PartialEq)]
pub struct CampaignPath {
    /// Before each fight, and after the last.
    pub worths: Vec<i64>,
    pub finishes: Vec<Finish>,
}

/// The two runs of one seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub seed: Seed,
    pub plain: CampaignPath,
    pub ahead: CampaignPath,
}

impl From<RunRecord> for CampaignPath {
    fn from(RunRecord { worths, finishes, .. }: RunRecord) -> CampaignPath {
        CampaignPath { worths, finishes }
    }
}

impl Race {
    pub fn gaps(&self) -> Vec<i64> {
        self.ahead.worths.iter().zip(&self.plain.worths).map(|(ahead, plain)| ahead - plain).collect()
    }
}

/// Sums over every seed, fight by fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Races {
    /// Without the head start. Like `gap_sums`, it has one more entry than there are fights.
    pub worth_sums: Vec<i64>,
    pub gap_sums: Vec<i64>,
    pub wins: Vec<u64>,
    pub ahead_wins: Vec<u64>,
    pub both_lost: Vec<u64>,
    /// Over all fights of the runs without the head start.
    pub endings: Endings,
    pub reading: Reading,
    /// The runs of the first seeds. Never empty.
    pub kept: Vec<Race>,
}

/// Adds a seed's lead to its group's counters, which hold negative sums in two's complement.
pub(super) fn tally_lead(gaps: &[i64], [before, after]: &mut [u64; 2]) {
    let lead = Lead::of(gaps);
    *before = before.wrapping_add(lead.before as u64);
    *after = after.wrapping_add(lead.after as u64);
}

/// A sweep's counters, split into named parts.
struct Counters<'a> {
    endings: &'a mut [u64],
    doubt_counts: &'a mut DoubtCounts,
    /// Per fight: wins, wins with the head start, losses of both runs, then the worth and the gap after it.
    fights: &'a mut [[u64; 5]],
    groups: &'a mut [[u64; 2]],
    /// For each kept seed, run and fight: whether it was won, the health left, and the worth after it.
    kept: &'a mut [[u64; 3]],
}

impl HeadStartSweep {
    fn kept_seeds(&self) -> usize {
        (MAX_KEPT_FIGHTS / self.campaign.fights()).clamp(1, MAX_KEPT_SEEDS).min(self.seeds.count())
    }

    /// The lengths of the parts of [`Counters`].
    fn sizes(&self) -> [usize; 5] {
        let fights = self.campaign.fights();
        let groups = MAX_GROUPS.min(self.seeds.count());
        [Endings::COUNTERS, DOUBT_COUNTERS, 5 * fights, 2 * groups, 3 * 2 * fights * self.kept_seeds()]
    }

    fn split<'a>(&self, counters: &'a mut [u64]) -> Counters<'a> {
        let [endings, doubt_counts, fights, groups, _] = self.sizes();
        let (endings, rest) = counters.split_at_mut(endings);
        let (doubt_counts, rest) = rest.split_at_mut(doubt_counts);
        let (fights, rest) = rest.split_at_mut(fights);
        let (groups, kept) = rest.split_at_mut(groups);
        Counters {
            endings,
            doubt_counts: &mut doubt_counts.as_chunks_mut().0[0],
            fights: fights.as_chunks_mut().0,
            groups: groups.as_chunks_mut().0,
            kept: kept.as_chunks_mut().0,
        }
    }

    /// A unit is both runs of one seed.
    pub(super) fn cost(&self) -> Cost {
        let work_per_unit = self.campaign.work_with(self.head_start, TRIALS).saturating_mul(2);
        Cost { units: self.seeds.count() as u64, work_per_unit, counters: self.counters() }
    }

    pub(super) fn counters(&self) -> usize {
        self.sizes().iter().sum()
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64], memory: &Memory) {
        let mut counters = self.split(counters);
        for position in units {
            self.run_seed(position as usize, &mut counters, memory);
        }
    }

    fn run_seed(&self, position: usize, counters: &mut Counters, memory: &Memory) {
        let seed = self.seeds.get(position);
        let fights = self.campaign.fights();
        let mut play = |head_start, is_counted: bool| {
            self.campaign.play(seed, head_start, |encounter| {
                let outcome = encounter.fight_out(memory);
                counters.endings[outcome.ending as usize] += u64::from(is_counted);
                outcome.into()
            })
        };
        let runs = [play(0, true), play(self.head_start, false)];
        doubt::tally(&runs, counters.doubt_counts);
        let [plain, ahead] = runs.map(CampaignPath::from);
        let race = Race { seed, plain, ahead };
        let gaps = race.gaps();
        tally_lead(&gaps, &mut counters.groups[position % MAX_GROUPS]);
        for (fight, [wins, ahead_wins, both_lost, worth, gap]) in counters.fights.iter_mut().enumerate() {
            let won = race.plain.finishes[fight].won;
            let ahead_won = race.ahead.finishes[fight].won;
            *wins += u64::from(won);
            *ahead_wins += u64::from(ahead_won);
            *both_lost += u64::from(!won && !ahead_won);
            *worth += race.plain.worths[fight + 1] as u64;
            *gap = gap.wrapping_add_signed(gaps[fight + 1]);
        }
        let places = counters.kept.iter_mut().skip(2 * fights * position);
        let steps = [&race.plain, &race.ahead].map(|path| path.finishes.iter().zip(&path.worths[1..]));
        for (place, (finish, &worth)) in places.zip(steps.into_iter().flatten()) {
            *place = [finish.won.into(), finish.hp_left.into(), worth as u64];
        }
    }

    /// `campaign` is the sweep's own, or that of one cell of a gain map.
    pub(super) fn reading(&self, campaign: &Campaign, groups: &[[u64; 2]], doubt_counts: DoubtCounts) -> Reading {
        let lead = |&[before, after]: &[u64; 2]| Lead { before: (before as i64).into(), after: (after as i64).into() };
        let leads: Vec<Lead> = groups.iter().map(lead).collect();
        let gaps = leads.iter().map(|lead| lead.before).sum();
        let gain = Gain::measure(&leads);
        GainCheck { campaign, head_start: self.head_start, seeds: self.seeds.count(), gain, gaps }.read(doubt_counts)
    }

    pub fn read(&self, counters: &[u64]) -> Races {
        let mut counters = counters.to_vec();
        let Counters { endings, doubt_counts, fights, groups, kept } = self.split(&mut counters);
        let start = self.campaign.start_worth();
        let seeds = self.seeds.count() as i64;
        let column = |column: usize| fights.iter().map(move |fight| fight[column]);
        let sums = |first: i64, at| [first * seeds].into_iter().chain(column(at).map(|sum| sum as i64)).collect();
        let path = |first: i64, steps: &[[u64; 3]]| CampaignPath {
            worths: [first].into_iter().chain(steps.iter().map(|&[.., worth]| worth as i64)).collect(),
            finishes: steps
                .iter()
                .map(|&[won, hp_left, _]| Finish { won: won == 1, hp_left: hp_left as u32 })
                .collect(),
        };
        let race = |(position, steps): (usize, &[[u64; 3]])| {
            let (plain, ahead) = steps.split_at(fights.len());
            let seed = self.seeds.get(position);
            Race { seed, plain: path(start, plain), ahead: path(start + self.head_start, ahead) }
        };
        Races {
            wins: column(0).collect(),
            ahead_wins: column(1).collect(),
            both_lost: column(2).collect(),
            worth_sums: sums(start, 3),
            gap_sums: sums(self.head_start, 4),
            endings: Endings::read(endings),
            reading: self.reading(&self.campaign, groups, *doubt_counts),
            kept: kept.chunks(2 * fights.len()).enumerate().map(race).collect(),
        }
    }
}
