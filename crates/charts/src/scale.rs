//! What an axis spans, and which ticks fit on it.

use super::type_size;

const FINEST_STEP: f64 = 1e-6;

pub struct Scale {
    pub(super) title: String,
    pub(super) low: f64,
    pub(super) high: f64,
    /// The range of the values that may be written past the axis's end.
    pub(super) ends: Option<(i64, i64)>,
    kind: Kind,
}

enum Kind {
    Integers,
    /// Its ticks may have fractions, where whole ones would be too few.
    Decimals,
    /// One cell per value; positions are cell indexes.
    Values(Vec<i64>),
    Names(Vec<String>),
}

/// Unlike `f64::clamp`, it accepts ends that cross, as they do on a tiny chart.
pub(super) fn between(value: f64, low: f64, high: f64) -> f64 {
    value.min(high).max(low)
}

/// 1, 2, 5, 10, 20…
fn round_steps() -> impl Iterator<Item = i64> {
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
}

/// Ticks of a million and more are written with an exponent, to keep the margin narrow.
fn short(value: i64, step: i64) -> String {
    if step < 100_000 || value == 0 {
        return value.to_string();
    }
    let digits = value.unsigned_abs().to_string();
    let (first, rest) = digits.split_at(1);
    let rest = rest.trim_end_matches('0');
    format!(
        "{}{first}{}{rest}e{}",
        if value < 0 { "-" } else { "" },
        if rest.is_empty() { "" } else { "." },
        digits.len() - 1
    )
}

/// A user's long name would leave no room for the chart. Read-outs and tables have all of it.
fn shorten(name: &str) -> String {
    let mut kept = name.to_owned();
    while type_size::width(&kept, 1.0) > 10.5 {
        kept.pop();
    }
    if kept.len() < name.len() { kept + "…" } else { kept }
}

impl Scale {
    /// From exactly `low` to `high`.
    pub fn exact(title: String, low: i64, high: i64) -> Scale {
        Scale { title, low: low as f64, high: high.max(low + 1) as f64, ends: None, kind: Kind::Integers }
    }

    /// Every value, and a little room on either side.
    pub fn around(title: String, values: &[i64]) -> Scale {
        let (low, high) = Self::extent(values);
        // The last term keeps the ends apart where floats are coarser than 1.
        let room = ((high - low) as f64 * 0.05).max(0.5).max(high.abs() as f64 * 1e-14);
        Scale { title, low: low as f64 - room, high: high as f64 + room, ends: None, kind: Kind::Integers }
    }

    /// Every value, and a little room on either side, with ticks that may have fractions.
    pub fn decimal(title: String, values: impl IntoIterator<Item = f64>) -> Scale {
        let extent = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extent.unwrap_or_default();
        let room = if low < high { ((high - low) * 0.05).max(FINEST_STEP) } else { 0.5 };
        let room = room.max(high.abs().max(low.abs()) * 1e-14);
        Scale { title, low: low - room, high: high + room, ends: None, kind: Kind::Decimals }
    }

    pub fn with_whole_ticks(self) -> Scale {
        Scale { kind: Kind::Integers, ..self }
    }

    /// For bars, which stand on the axis.
    pub fn standing_on_zero(self) -> Scale {
        Scale { low: 0.0, ..self }
    }

    /// Leaves room past the end for [`Plot::label_ends`](super::Plot::label_ends) to write any of `values`.
    pub fn before_ends(self, values: &[i64]) -> Scale {
        Scale { ends: Some(Self::extent(values)), ..self }
    }

    pub fn extent(values: &[i64]) -> (i64, i64) {
        (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0))
    }

    pub fn cells(title: String, values: Vec<i64>) -> Scale {
        Scale { title, low: -0.5, high: values.len() as f64 - 0.5, ends: None, kind: Kind::Values(values) }
    }

    pub fn names(title: String, names: Vec<String>) -> Scale {
        Scale { title, low: -0.5, high: names.len() as f64 - 0.5, ends: None, kind: Kind::Names(names) }
    }

    pub(super) fn cell_count(&self) -> Option<usize> {
        match &self.kind {
            Kind::Integers | Kind::Decimals => None,
            Kind::Values(values) => Some(values.len()),
            Kind::Names(names) => Some(names.len()),
        }
    }

    /// The room that a tick's label needs along a horizontal axis.
    pub(super) fn label_width(&self) -> f64 {
        let longest = |(low, high): (i64, i64)| low.to_string().len().max(high.to_string().len());
        let characters = match &self.kind {
            Kind::Names(names) => return type_size::widest(names.iter(), type_size::SMALL) + 10.0,
            Kind::Values(values) => longest(Self::extent(values)),
            // Longer ones are written with an exponent.
            Kind::Integers => longest((self.low as i64, self.high as i64)).min(8),
            Kind::Decimals => longest((self.low as i64, self.high as i64)).min(6) + 2,
        };
        characters.max(3) as f64 * 7.0 + 12.0
    }

    /// Positions and labels, at least `gap` pixels apart on an axis `length` pixels long.
    pub(super) fn ticks(&self, length: f64, gap: f64) -> Vec<(f64, String)> {
        let least = (self.high - self.low) * gap / length.max(1.0);
        match &self.kind {
            Kind::Names(names) => {
                let stride = (0.8 * least) as usize + 1;
                (0..names.len().div_ceil(stride))
                    .map(|tick| ((tick * stride) as f64, shorten(&names[tick * stride])))
                    .collect()
            }
            Kind::Decimals if least <= 0.5 => {
                let step = round_steps().find(|&step| step as f64 * FINEST_STEP >= least).unwrap_or(1) as f64;
                let multiples =
                    (self.low / FINEST_STEP / step).ceil() as i64..=(self.high / FINEST_STEP / step).floor() as i64;
                let ticks = multiples.map(|multiple| multiple as f64 * step / FINEST_STEP.recip().round());
                ticks.map(|tick| (tick, tick.to_string())).collect()
            }
            Kind::Integers | Kind::Decimals => {
                let step = round_steps().find(|&step| step as f64 >= least).unwrap_or(i64::MAX);
                let multiples = (self.low / step as f64).ceil() as i64..=(self.high / step as f64).floor() as i64;
                multiples.map(|multiple| ((multiple * step) as f64, short(multiple * step, step))).collect()
            }
            Kind::Values(values) => {
                let multiples = |step: i64| (0..values.len()).filter(|&at| values[at] % step == 0).collect();
                let spaced = |picks: &Vec<usize>| picks.windows(2).all(|pair| (pair[1] - pair[0]) as f64 >= least);
                let round = round_steps().map(multiples).find(spaced).filter(|picks| picks.len() > 2);
                let picks = round.unwrap_or_else(|| (0..values.len()).step_by(least as usize + 1).collect());
                picks.into_iter().map(|at| (at as f64, values[at].to_string())).collect()
            }
        }
    }
}
