//! What a series does within its own length. It says nothing of the turns after it.

use serde::Serialize;

/// Fewer steps than this show no shape.
const FEWEST_STEPS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Behaviour {
    /// It is at `at` from turn `from` on. With no `from`, it has all but stopped there.
    Settles { at: i64, from: Option<usize> },
    /// It swings, and the swings shrink.
    Damps { at: i64 },
    /// It repeats, exactly or roughly.
    Cycles { low: i64, high: i64, period: usize, exact: bool },
    /// It still moves, no faster than before.
    Drifts { to: i64, rising: bool, slowing: bool },
    /// The median stays, while the runs move apart.
    Spreads { low: i64, high: i64 },
    /// It moves ever faster, or swings ever wider.
    RunsAway { to: i64, swinging: bool },
    /// The run is too short to tell.
    Brief { to: i64 },
}

impl Behaviour {
    /// Movements of up to `noise` are passed over. `series` is not empty.
    pub(crate) fn of(series: &[i64], noise: i64) -> Behaviour {
        let steps = series.len() - 1;
        let last = series[series.len() - 1];
        let from = series.iter().rposition(|&value| value != last).map_or(0, |moved| moved + 1);
        if from == 0 && steps > 0 {
            return Behaviour::Settles { at: last, from: Some(0) };
        }
        if steps < FEWEST_STEPS {
            return Behaviour::Brief { to: last };
        }
        if steps - from >= 3 && steps - from > longest_pause(&series[..from]) {
            return Behaviour::Settles { at: last, from: Some(from) };
        }
        exact_cycle(series).or_else(|| swings(series, noise)).unwrap_or_else(|| trend(series, noise))
    }
}

/// A stock that has paused this long before may be pausing again.
fn longest_pause(series: &[i64]) -> usize {
    series.chunk_by(|a, b| a == b).map(<[i64]>::len).max().unwrap_or(0)
}

fn extent(series: &[i64]) -> (i64, i64) {
    series.iter().fold((i64::MAX, i64::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn span(series: &[i64]) -> i64 {
    let (low, high) = extent(series);
    high - low
}

/// The shortest period that the end of the series repeats, over a third of its length or more.
fn exact_cycle(series: &[i64]) -> Option<Behaviour> {
    (2..=series.len() / 2).find_map(|period| {
        let tail = &series[series.len() - (2 * period).max(series.len() / 3)..];
        let repeats = tail.iter().rev().zip(tail.iter().rev().skip(period)).all(|(late, early)| late == early);
        let (low, high) = repeats.then(|| extent(tail))?;
        (low < high).then_some(Behaviour::Cycles { low, high, period, exact: true })
    })
}

/// The turns at which the series peaks or bottoms out, and then comes back by more than `least`.
fn turning_points(series: &[i64], least: i64) -> Vec<usize> {
    let mut points = Vec::new();
    let mut extreme = 0;
    let mut heading = 0;
    for (turn, &value) in series.iter().enumerate() {
        let change = value - series[extreme];
        if change.signum() == heading {
            extreme = turn;
        } else if change.abs() > least {
            points.extend((heading != 0).then_some(extreme));
            extreme = turn;
            heading = change.signum();
        }
    }
    points
}

/// `None` unless the series still swings at its end, by more than it moves from one swing to the next.
fn swings(series: &[i64], noise: i64) -> Option<Behaviour> {
    let points = turning_points(series, noise);
    let &[.., first, _, last] = points.as_slice() else { return None };
    let period = last - first;
    let to = series[series.len() - 1];
    if series.len() - last > 2 * period {
        return None;
    }
    let early = extent(&series[points[0]..=points[1]]);
    let (low, high) = extent(&series[first..]);
    let was = early.1 - early.0;
    let is = high - low;
    // Against the first turning point of the same kind, peak or trough.
    let travelled = (series[last] - series[points[(points.len() - 1) % 2]]).abs();
    if is > was + was / 2 + noise && low < early.0 && high > early.1 {
        Some(Behaviour::RunsAway { to, swinging: true })
    } else if is < was - was / 3 && early.0 <= low && high <= early.1 {
        Some(Behaviour::Damps { at: to })
    } else {
        (travelled <= span(&series[first..=last]) / 2).then_some(Behaviour::Cycles { low, high, period, exact: false })
    }
}

/// Compares the means of the last three quarters of the series. The first may hold an opening that says nothing.
fn trend(series: &[i64], noise: i64) -> Behaviour {
    let to = series[series.len() - 1];
    let quarter = (series.len() / 4).max(2);
    let mean = |back: usize| {
        let part = &series[series.len() - (back + 1) * quarter..][..quarter];
        part.iter().map(|&value| i128::from(value)).sum::<i128>().div_euclid(quarter as i128) as i64
    };
    let earlier = mean(1) - mean(2);
    let later = mean(0) - mean(1);
    let tail = &series[series.len() - quarter - 1..];
    // Whole numbers alone can make a steady movement differ by one.
    let faster = later.abs() - 1 - noise;
    let slower = later.abs() + 1 + noise;
    let is_still = span(tail) <= span(series) / 100 || span(tail).max((earlier + later).abs()) <= noise;
    let same_way = earlier.signum() == later.signum();
    if is_still || (2 * slower <= earlier.abs() && 10 * span(tail) <= span(series)) {
        Behaviour::Settles { at: to, from: None }
    } else if same_way && 5 * faster > 6 * earlier.abs() {
        Behaviour::RunsAway { to, swinging: false }
    } else {
        let rising = if later == 0 { to > series[0] } else { later > 0 };
        Behaviour::Drifts { to, rising, slowing: same_way && 5 * slower < 4 * earlier.abs() }
    }
}
