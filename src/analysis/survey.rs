//! A few trial runs of a system that no preset was written for, to choose axes and levels worth looking at.

use ashlab_engine::system::{Dial, Observable, Runs, System};

const SEEDS: u32 = 16;
/// The work of all the trials together, and of the plane that they suggest.
const TRIAL_WORK: u64 = 4_000_000;
const PLANE_WORK: u64 = 120_000_000;
/// Two axes this wide stay within the limit on cells.
const WIDEST: i64 = 480;
const NARROWEST: i64 = 8;

/// A dial, and the ends of a stretch of it.
pub type Stretch = (Dial, (i64, i64));

pub struct Survey {
    /// The dial that moves the measure most, or lowers it most if any lowers it, since the scan looks for a fall.
    pub along: Stretch,
    /// The next most telling dial. The same one, if the system has no other.
    pub across: Stretch,
    pub levels: Levels,
}

/// A level that the measure crosses along a stretch, and a band around it.
pub struct Levels {
    pub middle: i64,
    pub band: (i64, i64),
    /// Its ends along the stretch, with room to spare.
    pub span: (i64, i64),
}

/// As much of a dial's range as fits in `width`, around its value.
pub fn stretch(system: &System, dial: Dial, width: i64) -> (i64, i64) {
    let (min, max) = system.range(dial);
    let from = (system.get(dial) - width / 2).min(max - width).max(min);
    (from, max.min(from + width))
}

pub fn widest_stretch(system: &System, dial: Dial) -> (i64, i64) {
    stretch(system, dial, WIDEST)
}

/// The measure's mean at both ends of a stretch. Zeros, if a run is too long to try.
fn ends(system: &System, measure: Observable, (dial, (from, to)): Stretch, work: u64) -> [i64; 2] {
    let observables = system.observables();
    let column = observables.iter().position(|&known| known == measure).unwrap_or(0);
    [from, to].map(|value| {
        let (system, mut runs) = (system.with(dial, value), Runs::default());
        let seeds: Vec<u32> = (1..=SEEDS).take((work / 2 / system.work(1).max(1)) as usize).collect();
        system.run(&seeds, &mut runs);
        runs.values.chunks(observables.len()).map(|values| values[column]).sum::<i64>() / seeds.len().max(1) as i64
    })
}

impl Levels {
    pub fn new(system: &System, measure: Observable, along: Stretch) -> Levels {
        if measure == Observable::Win {
            return Levels { middle: 500, band: (400, 600), span: (0, 1000) };
        }
        let [first, last] = ends(system, measure, along, TRIAL_WORK);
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
    /// `None` for a system with no dial.
    pub fn new(system: &System, measure: Observable, seeds: u64) -> Option<Survey> {
        let dials = system.dials();
        let change = |&dial: &Dial| {
            let work = TRIAL_WORK / dials.len() as u64;
            let [first, last] = ends(system, measure, (dial, widest_stretch(system, dial)), work);
            (dial, last - first)
        };
        let mut changes: Vec<(Dial, i64)> = dials.iter().map(change).collect();
        changes.sort_by_key(|&(_, change)| -change.abs());
        let falling = changes.iter().find(|(_, change)| *change < 0);
        let along = falling.or(changes.first())?.0;
        let across = changes.iter().map(|&(dial, _)| dial).find(|&dial| dial != along).unwrap_or(along);

        let mut stretches = [along, across].map(|dial| (dial, widest_stretch(system, dial)));
        let width = |(_, (from, to)): Stretch| to - from;
        let most_cells = (PLANE_WORK / (seeds * system.work(4).max(1))) as i64;
        while stretches.iter().map(|&one| width(one) + 1).product::<i64>() > most_cells {
            // The boundary is sought along the first, so the second gives way sooner.
            let wider = &mut stretches
                [usize::from(4 * width(stretches[1]) > width(stretches[0]) && width(stretches[1]) > NARROWEST)];
            if width(*wider) <= NARROWEST {
                break;
            }
            wider.1 = stretch(system, wider.0, width(*wider) / 2);
        }
        let [along, across] = stretches;
        Some(Survey { along, across, levels: Levels::new(system, measure, along) })
    }
}
