//! What a stock would do if divisions and roundings kept their fractions.

use super::behaviour::Behaviour;
use super::paired::{Difference, Pair, PairedRun};
use super::{Formula, Run};
use crate::limits::SAFE_INTEGER;

/// A difference must be this many standard errors to count.
const SURE: f64 = 4.0;
/// Below this share of a movement, a difference is an error of floating point.
const NEGLIGIBLE: f64 = 1e-6;
/// A stock rests where its loop would have it, if it is within this share of that place.
const NEAR: f64 = 0.02;

/// One stock of one run, at five evenly spaced turns that end with the last.
pub(crate) type Outline = [Pair; 5];

/// Whether a stock may do this only because of truncation, or may be compounding too gently to have been seen.
pub(crate) fn may_hide(behaviour: Behaviour) -> bool {
    matches!(behaviour, Behaviour::Settles { from: Some(_), .. } | Behaviour::Drifts { slowing: false, .. })
}

/// By stock, then by run. Each run comes with its seed, and completes `turns`.
pub(crate) fn outlines(formula: &Formula, runs: &[(u32, &Run)], turns: usize) -> Vec<Vec<Outline>> {
    let marks = [4, 3, 2, 1, 0].map(|back| turns.saturating_sub(back * (turns / 4).max(1)));
    if formula.program().drops_fractions() {
        return replay(formula, runs.iter().map(|&(seed, _)| seed), marks);
    }
    let outline = |run: &Run, stock: usize| marks.map(|turn| Pair::same(run.stocks[stock][turn]));
    let stocks = 0..formula.program().stocks().len();
    stocks.map(|stock| runs.iter().map(|(_, run)| outline(run, stock)).collect()).collect()
}

fn replay(formula: &Formula, seeds: impl Iterator<Item = u32>, marks: [usize; 5]) -> Vec<Vec<Outline>> {
    let mut paired = PairedRun::new(formula, Difference::NoTruncation);
    let mut outlines = vec![Vec::new(); formula.program().stocks().len()];
    for seed in seeds {
        paired.start(seed);
        outlines.iter_mut().for_each(|runs| runs.push(Outline::default()));
        let mut played = 0;
        let mut can_go_on = true;
        for (point, mark) in marks.into_iter().enumerate() {
            while can_go_on && played < mark {
                can_go_on = paired.play_turn();
                played += 1;
            }
            let latest = outlines.iter_mut().filter_map(|runs| runs.last_mut());
            latest.enumerate().for_each(|(stock, outline)| outline[point] = paired.stock(stock));
        }
    }
    outlines
}

/// The behaviour, corrected, and where the stock would end if truncation is its cause.
pub(crate) fn judge(behaviour: Behaviour, outlines: &[Outline]) -> (Behaviour, Option<i64>) {
    let Some(median) = median(outlines).filter(|_| may_hide(behaviour)) else { return (behaviour, None) };
    let [.., earlier, end] = median.map(Pair::second);
    let untruncated = (end.round() as i64).clamp(-SAFE_INTEGER, SAFE_INTEGER);
    match behaviour {
        Behaviour::Settles { at, from } => {
            let is_elsewhere = (end - at as f64).abs() >= (NEAR * at.abs() as f64).max(1.0);
            let never_moves = from == Some(0) && (end - earlier).abs() > NEGLIGIBLE;
            (behaviour, (is_elsewhere || never_moves).then_some(untruncated))
        }
        Behaviour::Drifts { to, rising, .. } => {
            let sign = if rising { 1.0 } else { -1.0 };
            if !compounds(outlines, |pair| sign * pair.second()) {
                return (behaviour, None);
            }
            let is_hidden = !speeds_up(outlines, |pair| sign * pair.plain as f64) && untruncated != to;
            (Behaviour::RunsAway { to, swinging: false }, is_hidden.then_some(untruncated))
        }
        _ => (behaviour, None),
    }
}

/// The run that ends in the middle.
fn median(outlines: &[Outline]) -> Option<Outline> {
    let mut sorted: Vec<&Outline> = outlines.iter().collect();
    sorted.sort_by(|a, b| a[4].second().total_cmp(&b[4].second()));
    sorted.get(sorted.len() / 2).map(|&&outline| outline)
}

/// The least and the most that the mean of a figure over the runs can be.
fn bounds(outlines: &[Outline], value: impl Fn(Pair) -> f64, figure: impl Fn([f64; 4]) -> f64) -> (f64, f64) {
    let movements = |outline: &Outline| std::array::from_fn(|at| value(outline[at + 1]) - value(outline[at]));
    let figures: Vec<f64> = outlines.iter().map(movements).map(figure).collect();
    let count = figures.len() as f64;
    let mean = figures.iter().sum::<f64>() / count;
    let squares: f64 = figures.iter().map(|figure| (figure - mean) * (figure - mean)).sum();
    let margin = SURE * (squares / (count - 1.0).max(1.0) / count).sqrt();
    (mean - margin, mean + margin)
}

/// Whether it moves further in the last quarter than in the first.
fn speeds_up(outlines: &[Outline], value: impl Fn(Pair) -> f64) -> bool {
    bounds(outlines, value, |[first, .., last]| last - first - NEGLIGIBLE * first.abs()).0 > 0.0
}

/// Whether it speeds up throughout, with no sign of stopping. One that takes a while to reach a steady pace does not.
fn compounds(outlines: &[Outline], value: impl Fn(Pair) -> f64 + Copy) -> bool {
    let signs: [fn([f64; 4]) -> f64; 3] = [
        |[a, b, ..]| b - a - NEGLIGIBLE * a.abs(),
        |[a, b, c, _]| (c - b) - 0.9 * (b - a),
        |[_, b, c, d]| (d - c) - 0.9 * (c - b),
    ];
    // The first quarter may hold a slow opening, after which chance alone would pass for the rest.
    let speeds_up_late = bounds(outlines, value, |[_, b, _, d]| d - b).0 > 0.0;
    speeds_up(outlines, value) && speeds_up_late && signs.into_iter().all(|sign| bounds(outlines, value, sign).1 > 0.0)
}
