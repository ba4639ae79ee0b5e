//! Where one win-rate curve crosses a level: exactly, and by the book's coarse scan and bisection.

use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::Plane;
use ashlab_schema::axis::Axis;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    Falling,
    Rising,
}

impl Direction {
    /// The way in which a curve is searched: upward if it starts below the level and ends at or above it.
    pub(crate) fn of(starts_above: bool, ends_above: bool) -> Direction {
        if ends_above && !starts_above { Direction::Rising } else { Direction::Falling }
    }

    /// Whether a value that is or is not above the level has yet to cross it.
    fn is_before(self, is_above: bool) -> bool {
        is_above == (self == Direction::Falling)
    }

    /// A level with the sign that makes the curve fall.
    pub(crate) fn orient(self, level: i64) -> i64 {
        if self == Direction::Falling { level } else { -level }
    }
}

/// The way that some levels cross `level`, and the position of the first one past it.
pub(crate) fn first_crossing(levels: &[i64], level: i64) -> (Direction, Option<usize>) {
    let direction = Direction::of(levels[0] >= level, levels[levels.len() - 1] >= level);
    let is_before = |at: usize| direction.is_before(levels[at] >= level);
    (direction, (1..levels.len()).find(|&at| is_before(at - 1) && !is_before(at)))
}

/// `at` is the first value on the new side of the level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Crossing {
    pub at: i64,
    pub direction: Direction,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FullPoint {
    pub fixed: i64,
    /// The first crossing in `direction`.
    pub critical: Option<i64>,
    pub direction: Direction,
    pub starts_above: bool,
    pub crossings: Vec<Crossing>,
}

impl FullPoint {
    /// The book looks only for a fall. This looks for a rise, where that is what the curve does.
    #[must_use]
    pub(crate) fn with_trend(self) -> FullPoint {
        let ends_above = self.crossings.last().map_or(self.starts_above, |last| last.direction == Direction::Rising);
        let direction = Direction::of(self.starts_above, ends_above);
        let critical = self.crossings.iter().find(|crossing| crossing.direction == direction).map(|first| first.at);
        FullPoint { critical, direction, ..self }
    }
}

/// One row of a plane, with its critical point and how far noise could have moved that.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Slice {
    pub values: Vec<i64>,
    pub win_permille: Vec<i64>,
    pub intervals: Vec<Interval>,
    /// The first crossing in `direction`.
    pub critical: Option<i64>,
    pub direction: Direction,
    /// From where the win rate could be past the level to where it surely is; `None` if it never surely is.
    pub critical_range: Option<(i64, Option<i64>)>,
}

impl Slice {
    pub(crate) fn new(values: &[i64], plane: &Plane, row: usize, level: i64) -> Slice {
        let (rates, intervals) = plane.row_rates(row, 1);
        let (direction, critical) = first_crossing(&rates, level);
        let ends_before = |(low, high): Interval| [low, high].map(|end| direction.is_before(end >= level));
        let critical_range = critical.map(|at| {
            let first =
                intervals[..at].iter().rposition(|&ends| ends_before(ends) == [true; 2]).map_or(0, |sure| sure + 1);
            let sure = (at..values.len()).find(|&later| ends_before(intervals[later]) == [false; 2]);
            (values[first], sure.map(|later| values[later]))
        });
        Slice {
            values: values.to_vec(),
            win_permille: rates,
            intervals,
            critical: critical.map(|at| values[at]),
            direction,
            critical_range,
        }
    }
}

/// Why the scanner's answer is not the full grid's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Miss {
    /// The crossing lies past the last coarse sample.
    Tail,
    /// The curve crossed and came back between two samples.
    SteppedOver,
    /// Bisection stopped before it closed the bracket.
    RoundsOut,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScanPoint {
    pub fixed: i64,
    pub critical: Option<i64>,
    /// The crossing lies above the first value, and at or below the second.
    pub bracket: Option<(i64, i64)>,
    pub coarse_cells: usize,
    pub bisect_rounds: usize,
    /// The values that bisection tried, in order.
    pub probes: Vec<i64>,
    pub miss: Option<Miss>,
}

impl ScanPoint {
    pub(crate) fn cells(&self) -> usize {
        self.coarse_cells + self.bisect_rounds
    }
}

/// `above` says whether the level at a value is at or over the one sought.
pub fn full_grid(fixed: i64, axis: Axis, above: &dyn Fn(i64) -> bool) -> FullPoint {
    let crossing = |at| Crossing { at, direction: if above(at) { Direction::Rising } else { Direction::Falling } };
    let changes = (axis.from() + 1..=axis.to()).filter(|&value| above(value) != above(value - 1));
    let crossings: Vec<Crossing> = changes.map(crossing).collect();
    let critical = crossings.iter().find(|crossing| crossing.direction == Direction::Falling).map(|first| first.at);
    FullPoint { fixed, critical, direction: Direction::Falling, starts_above: above(axis.from()), crossings }
}

/// Halves a bracket whose low end passes `test` and whose high end does not. Returns it and the values tried.
pub(crate) fn bisect(
    (mut low, mut high): (i64, i64),
    rounds: usize,
    test: &dyn Fn(i64) -> bool,
) -> ((i64, i64), Vec<i64>) {
    let mut probes = Vec::new();
    while high - low > 1 && probes.len() < rounds {
        let middle = (low + high).div_euclid(2);
        probes.push(middle);
        *(if test(middle) { &mut low } else { &mut high }) = middle;
    }
    ((low, high), probes)
}

/// Samples at the axis's step, then bisects the first pair that crosses the level in the curve's direction.
pub fn scan(truth: &FullPoint, axis: Axis, max_rounds: usize, above: &dyn Fn(i64) -> bool) -> ScanPoint {
    let is_before = |value| truth.direction.is_before(above(value));
    let coarse = axis.values().zip(axis.values().skip(1)).find(|&(low, high)| is_before(low) && !is_before(high));
    let (bracket, probes) = coarse.map(|pair| bisect(pair, max_rounds, &is_before)).unzip();
    let critical = bracket.map(|(_, high)| high);
    let probes = probes.unwrap_or_default();
    let miss = truth.critical.filter(|_| critical != truth.critical).map(|exact| match bracket {
        Some((low, high)) if (low + 1..high).contains(&exact) => Miss::RoundsOut,
        _ if exact > axis.last() => Miss::Tail,
        _ => Miss::SteppedOver,
    });
    let fixed = truth.fixed;
    let coarse_cells = axis.count();
    let bisect_rounds = probes.len();
    ScanPoint { fixed, critical, bracket, coarse_cells, bisect_rounds, probes, miss }
}
