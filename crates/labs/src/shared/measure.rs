//! What a grid's cells measure, in words and in colour: the win rate, or the mean of a stock or another observable.

use crate::subject;
use crate::view::{Tone, View};
use ashlab_charts::{Color, Key, Palette, Swatch};
use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::{GridSweep, Plane};
use ashlab_engine::system::{Observable, System};
use ashlab_schema::Notice;
use ashlab_text::{Lang, battle, errors, formula, measure as text, noise, say};

/// Few enough that a heat map needs few paths.
const SHADES: i64 = 8;

/// `say!`, with the blanks `measure`, `title`, `unit` and `units` filled from a [`Measure`].
macro_rules! tell {
    ($measure:expr, $lang:expr, $text:expr $(, $($rest:tt)*)?) => {{
        let told: $crate::shared::measure::Measure = $measure;
        let lang = $lang;
        ashlab_text::say!(
            lang, $text, measure = told.name(lang), title = told.title(lang), unit = told.unit(),
            units = told.bracketed_unit(lang) $(, $($rest)*)?
        )
    }};
}
pub(crate) use tell;

#[derive(Clone, Copy)]
pub(crate) struct Measure<'a> {
    pub system: &'a System,
    pub observable: Observable,
}

impl<'a> Measure<'a> {
    pub(crate) fn of(sweep: &'a GridSweep) -> Measure<'a> {
        Measure { system: sweep.system(), observable: sweep.measure }
    }

    /// Whether one can be drawn as the other's ghost.
    pub(crate) fn is_like(self, other: Measure) -> bool {
        self.observable == other.observable && subject::of(self.system).shares_dials_with(other.system)
    }

    pub(crate) fn is_win_rate(self) -> bool {
        self.observable == Observable::Win
    }

    /// Its name inside a sentence.
    pub(crate) fn name(self, lang: Lang) -> String {
        match self.observable {
            Observable::Win => say!(lang, text::WIN_RATE),
            _ => say!(lang, formula::QUOTED, name = subject::of(self.system).observable_label(lang, self.observable)),
        }
    }

    /// The unit to write after a level.
    pub(crate) fn unit(self) -> &'static str {
        if self.is_win_rate() { "‰" } else { "" }
    }

    /// Its name as the heading of a column or an axis.
    pub(crate) fn title(self, lang: Lang) -> String {
        match self.observable {
            Observable::Win => say!(lang, battle::WIN_RATE),
            _ => subject::of(self.system).observable_label(lang, self.observable),
        }
    }

    /// A range of levels. A dash would run into a minus sign.
    pub(crate) fn band(self, lang: Lang, low: i64, high: i64) -> String {
        if low < 0 { say!(lang, text::SIGNED_BAND, low, high) } else { format!("{low}–{high}{}", self.unit()) }
    }

    /// Its heading in a CSV file.
    pub(crate) fn column(self) -> &'a str {
        if self.is_win_rate() { "winratePermille" } else { self.system.observable_name(self.observable) }
    }

    /// The unit to write after a title.
    pub(crate) fn bracketed_unit(self, lang: Lang) -> &'static str {
        if self.is_win_rate() { text::PER_MILLE.get(lang) } else { "" }
    }

    /// Whether every seed gives the same run, so that a level needs no interval.
    pub(crate) fn is_certain(self) -> bool {
        !subject::of(self.system).has_chance()
    }

    /// What a reader should know of the measure, and of the runs behind it.
    pub(crate) fn notes(self, view: &mut View, lang: Lang, notices: &[Notice]) {
        for notice in notices {
            view.note(Tone::Warning, errors::notice(lang, notice));
        }
        if !self.is_win_rate() {
            view.note(Tone::Plain, say!(lang, text::MEAN_NOTE, measure = self.name(lang)));
        } else if !subject::of(self.system).can_win() {
            view.note(Tone::Warning, say!(lang, text::NEVER_WON));
        }
    }

    /// A level, with its interval unless every seed gives the same run.
    pub(crate) fn figure(self, lang: Lang, level: i64, (low, high): Interval) -> String {
        match (self.is_certain(), self.observable) {
            (true, _) => format!("{level}{}", self.unit()),
            (_, Observable::Win) => noise::rate(lang, level, (low, high)),
            _ => say!(lang, formula::SPREAD, median = level, low, high),
        }
    }
}

/// Colours for levels that have no natural middle: the higher, the deeper.
pub(crate) struct Ramp {
    low: i64,
    high: i64,
    strength: f64,
}

impl Ramp {
    /// The top and bottom fiftieth share the end colours, so that a few runaway cells do not flatten the rest.
    pub(crate) fn new(plane: &Plane, strength: f64) -> Ramp {
        let mut levels: Vec<i64> = plane.levels().collect();
        let last = levels.len() - 1;
        let margin = levels.len() / 50;
        let [low, high] = [margin, last - margin].map(|rank| *levels.select_nth_unstable(rank).1);
        Ramp { low, high, strength }
    }

    fn shade(&self, palette: &Palette, step: i64) -> Color {
        palette.tint(palette.blue, self.strength * (step + 1) as f64 / SHADES as f64)
    }

    pub(crate) fn color(&self, palette: &Palette, level: i64) -> Color {
        self.shade(palette, (level.clamp(self.low, self.high) - self.low) * SHADES / (self.high - self.low + 1))
    }

    pub(crate) fn key(&self, lang: Lang, palette: &Palette, measure: Measure) -> Key {
        let shades = (0..SHADES).map(|step| self.shade(palette, step)).collect();
        Key(
            Swatch::Fill(shades),
            say!(lang, text::RAMP_KEY, title = measure.title(lang), low = self.low, high = self.high),
        )
    }
}
