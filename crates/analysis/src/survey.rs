//! A few trial runs of a system that no preset was written for, to choose axes and levels worth looking at.

use super::scanner::bisect;
use ashlab_engine::system::{Dial, Observable, Runs, System};
use ashlab_schema::kind;

const EVEN_ODDS: i64 = 500;
/// The trials run on the seeds that the plane will, so that a crossing which they find is there too.
pub const SEEDS: u32 = 32;
/// The work of all the trials together, and of the plane that they suggest.
const TRIAL_WORK: u64 = 4_000_000;
const PLANE_WORK: u64 = 120_000_000;
/// Two axes this wide stay within the limit on cells.
const WIDEST: i64 = 480;
const NARROWEST: i64 = 8;

/// A dial, and the ends of a stretch of it.
pub type Stretch = (Dial, (i64, i64));

pub struct Survey {
    /// The dial that moves the measure most, among those that take it across its middle. A fall goes first, as in the book.
    pub along: Stretch,
    /// The next most telling dial. The same one, if the system has no other.
    pub across: Stretch,
    pub levels: Levels,
    /// Whether the dials decide how soon a run is won, and not whether it is.
    pub decides_only_when: bool,
}

/// What turning one dial alone does to the measure.
struct Trial {
    dial: Dial,
    focus: i64,
    change: i64,
    crosses: bool,
}

/// A level that the measure crosses along a stretch, and a band around it.
pub struct Levels {
    pub middle: i64,
    pub band: (i64, i64),
    /// Its ends along the stretch, with room to spare.
    pub span: (i64, i64),
}

/// As much of a dial's range as fits in `width`, around its value.
pub(crate) fn stretch(system: &System, dial: Dial, width: i64) -> (i64, i64) {
    let (min, max) = system.range(dial);
    let from = (system.get(dial) - width / 2).min(max - width).max(min);
    (from, max.min(from + width))
}

pub fn widest_stretch(system: &System, dial: Dial) -> (i64, i64) {
    stretch(system, dial, WIDEST)
}

/// The measure's mean over a few runs. Zero, if a run is too long to try.
fn mean(system: &System, measure: Observable, work: u64) -> i64 {
    let observables = system.observables();
    let column = observables.iter().position(|&known| known == measure).unwrap_or(0);
    let seeds: Vec<u32> = (1..=SEEDS).take((work / system.work(1).max(1)) as usize).collect();
    let mut runs = Runs::default();
    system.run(&seeds, &mut runs);
    runs.values.chunks(observables.len()).map(|values| values[column]).sum::<i64>() / seeds.len().max(1) as i64
}

fn ends(system: &System, measure: Observable, (dial, (from, to)): Stretch, work: u64) -> [i64; 2] {
    [from, to].map(|value| mean(&system.with(dial, value), measure, work / 2))
}

fn crosses_even_odds([first, last]: [i64; 2]) -> bool {
    (first >= EVEN_ODDS) != (last >= EVEN_ODDS)
}

/// The value to look around: the dial's own, unless the win rate crosses even odds only far from there.
fn focus(system: &System, measure: Observable, dial: Dial, work: u64) -> i64 {
    let range = system.range(dial);
    let near = widest_stretch(system, dial);
    if measure != Observable::Win || near == range || crosses_even_odds(ends(system, measure, (dial, near), work)) {
        return system.get(dial);
    }
    crossing(system, (dial, range), work).unwrap_or_else(|| system.get(dial))
}

/// Where the win rate crosses even odds, if it does between the ends of a stretch.
fn crossing(system: &System, (dial, range): Stretch, work: u64) -> Option<i64> {
    let whole = ends(system, Observable::Win, (dial, range), work);
    let is_before = |value| !crosses_even_odds([whole[0], mean(&system.with(dial, value), Observable::Win, work / 8)]);
    crosses_even_odds(whole).then(|| bisect(range, usize::MAX, &is_before).0.1)
}

impl Levels {
    pub fn new(system: &System, measure: Observable, along: Stretch) -> Levels {
        if measure == Observable::Win {
            return Levels { middle: EVEN_ODDS, band: (400, 600), span: (0, 1000) };
        }
        let [first, last] = match kind::of(system) {
            kind if kind.runs_in_process() => ends(system, measure, along, TRIAL_WORK),
            kind => kind.seen_span(measure).unwrap_or_default().into(),
        };
        // Round figures read better, and a tenth of the span loses nothing.
        let grain = 10_i64.pow((first.abs_diff(last) / 8).max(1).ilog10());
        let middle = (first + last + 1).div_euclid(2 * grain) * grain;
        let reach = ((first - last).abs() / 8 / grain).max(1) * grain;
        let (min, max) = super::level::range(measure);
        let around = |reach: i64| (min.max(middle - reach), max.min(middle + reach));
        Levels { middle, band: around(reach), span: around(8 * reach) }
    }
}

impl Survey {
    /// A small plane around the first two dials.
    fn without_trials(system: &System, measure: Observable) -> Option<Survey> {
        let dials = kind::of(system).leading_dials();
        let around = |dial, widest| (dial, stretch(system, dial, system.get(dial).abs().clamp(NARROWEST, widest)));
        let along = around(*dials.first()?, 4 * NARROWEST);
        let across = dials.get(1).map_or(along, |&dial| around(dial, 2 * NARROWEST));
        Some(Survey { along, across, levels: Levels::new(system, measure, along), decides_only_when: false })
    }

    /// `None` for a system with no dial.
    pub fn new(system: &System, measure: Observable, seeds: u64) -> Option<Survey> {
        if !kind::of(system).runs_in_process() {
            return Survey::without_trials(system, measure);
        }
        let dials = system.dials();
        let work = TRIAL_WORK / dials.len().max(1) as u64;
        let trial = |&dial: &Dial| {
            let focus = focus(system, measure, dial, work);
            let stretch = widest_stretch(&system.with(dial, focus), dial);
            let [first, last] = ends(system, measure, (dial, stretch), work);
            let crosses = measure != Observable::Win || crosses_even_odds([first, last]);
            Trial { dial, focus, change: last - first, crosses }
        };
        let mut trials: Vec<Trial> = dials.iter().map(trial).collect();
        trials.sort_by_key(|trial| -trial.change.abs());
        let best = trials.iter().min_by_key(|trial| (!trial.crosses, trial.change >= 0))?;
        let along = best.dial;
        let across = trials.iter().map(|trial| trial.dial).find(|&dial| dial != along).unwrap_or(along);

        let decides_only_when = !best.crosses && mean(system, measure, work) == 1000 && {
            let [first, last] = ends(system, Observable::Turn, (along, widest_stretch(system, along)), work);
            first != last
        };

        let system = &system.with(along, best.focus);
        let mut stretches = [along, across].map(|dial| (dial, widest_stretch(system, dial)));
        let width = |(_, (from, to)): Stretch| to - from;
        let most_cells = (PLANE_WORK / (seeds * system.work(4).max(1))) as i64;
        // A lone dial has no plane to pay for.
        let most_cells = if along == across { most_cells.saturating_pow(2) } else { most_cells };
        while stretches.iter().map(|&one| width(one) + 1).product::<i64>() > most_cells {
            // The boundary is sought along the first, so the second gives way sooner.
            let wider = &mut stretches
                [usize::from(4 * width(stretches[1]) > width(stretches[0]) && width(stretches[1]) > NARROWEST)];
            if width(*wider) <= NARROWEST {
                break;
            }
            wider.1 = stretch(system, wider.0, width(*wider) / 2);
        }
        let [mut along, across] = stretches;
        // A slow system's stretch may have been narrowed until it misses the boundary.
        if measure == Observable::Win && best.crosses && !crosses_even_odds(ends(system, measure, along, work)) {
            let dial = along.0;
            let centre = crossing(system, (dial, widest_stretch(system, dial)), work).unwrap_or(best.focus);
            along.1 = stretch(&system.with(dial, centre), dial, width(along));
        }
        Some(Survey { along, across, levels: Levels::new(system, measure, along), decides_only_when })
    }
}
