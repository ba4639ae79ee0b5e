//! What the two loop labs have in common.

use crate::panel::Panel;
use crate::presets::{PresetFile, preset};
use crate::view::Context;
use ashlab_analysis::feedback::INJECTION;
use ashlab_charts::{Canvas, Color, Key, Plot, Scale, Swatch};
use ashlab_engine::battle::Param;
use ashlab_engine::recurrence::{Band, LongRun};
use ashlab_text::loops as text;
use ashlab_text::{Lang, say, shell};

pub(crate) const PRESET: PresetFile = preset!("gd_mech_07_feedback.json");

pub(crate) fn injection_control(panel: &mut Panel) {
    let reward = panel.inputs.value_at(Param::RewardGold.path()).as_i64().unwrap_or(0);
    panel.add(&INJECTION.or(reward), text::INJECTION);
}

pub(crate) fn band_text(lang: Lang, band: Band) -> String {
    match band {
        Band::None => say!(lang, shell::NONE),
        Band::All => say!(lang, text::EVERY_INTEGER),
        Band::Span(low, high) => format!("[{low}, {high}]"),
    }
}

/// The end of a sentence that starts "the state".
pub(crate) fn fate_text(lang: Lang, fate: LongRun, injection: i64) -> String {
    match fate {
        LongRun::Fixed { at } => say!(lang, text::STOPS, at),
        LongRun::Cycle { low, high } => say!(lang, text::CYCLES, low, high),
        LongRun::Drifts { direction } => {
            say!(lang, if direction > 0 { text::CLIMBS } else { text::SINKS }, step = injection.abs())
        }
        LongRun::Diverges { direction } => say!(lang, if direction > 0 { text::GROWS } else { text::FALLS }),
        LongRun::Alternates => say!(lang, text::ALTERNATES),
    }
}

/// A fixed band to shade, with its key.
pub(crate) struct Shade {
    pub span: (i64, i64),
    pub color: Color,
    pub repelling: bool,
}

impl Shade {
    pub(crate) fn of(band: Band, color: Color, repelling: bool) -> Option<Shade> {
        let Band::Span(low, high) = band else { return None };
        Some(Shade { span: (low, high), color, repelling })
    }
}

/// An empty chart of state against turn, with its bands shaded. The axis takes in `values`, and any band near them.
pub(crate) fn state_plot<'a>(
    cx: &Context,
    canvas: &'a Canvas,
    title: &str,
    turns: usize,
    mut values: Vec<i64>,
    shades: &[Shade],
    mut keys: Vec<Key>,
) -> Plot<'a> {
    let (low, high) = Scale::extent(&values);
    // A far-off band would flatten the curves.
    let reach = (high - low).max(20).saturating_mul(3) / 2;
    let mut shaded = Vec::new();
    for Shade { span, color, repelling } in shades {
        // The book has no repelling band, so one shows unasked only where a curve touches it.
        if *repelling && !cx.shows_details() && (span.0 > high || span.1 < low) {
            continue;
        }
        shaded.push((*span, *color));
        let band = band_text(cx.lang, Band::Span(span.0, span.1));
        let mut key = say!(cx.lang, if *repelling { text::REPELLING_KEY } else { text::BAND_KEY }, band);
        if span.0 <= high + reach && span.1 >= low - reach {
            values.extend([span.0.max(low - reach), span.1.min(high + reach)]);
        } else {
            key = say!(cx.lang, text::OFF_CHART, key);
        }
        keys.push(Key(Swatch::Fill(vec![canvas.palette.tint(*color, 0.24)]), key));
    }
    keys.extend(cx.ghost_key(canvas));
    let x = Scale::exact(cx.say(text::TURN_AXIS), 0, turns as i64).before_ends(&values);
    let mut plot = Plot::new(canvas, title, x, Scale::around(cx.say(text::STATE_AXIS), &values), &keys);
    shaded.into_iter().for_each(|((low, high), color)| plot.band(low, high, color));
    plot
}

/// Labels the end of a curve that stops short.
pub(crate) fn mark_overflow(plot: &mut Plot, lang: Lang, xs: &[i64], overflow_at: Option<usize>, color: Color) {
    if let (Some(turn), Some(&last)) = (overflow_at, xs.last()) {
        plot.note_if_room(
            &say!(lang, text::OVERFLOW_MARK, turn),
            ((turn - 1) as f64, last as f64),
            (0.0, -10.0),
            color,
        );
    }
}

/// The part of a ghost's series that the chart has turns for.
pub(crate) fn within<T>(series: &[T], count: usize) -> &[T] {
    &series[..series.len().min(count)]
}
