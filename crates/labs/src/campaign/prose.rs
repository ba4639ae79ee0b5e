//! The verdict, the notes and the table of fights.

use super::TableName;
use crate::view::Shown;
use crate::view::{Context, Tone, View, row};
use ashlab_analysis::campaign::config::Shop;
use ashlab_analysis::campaign::{Report, Warning};
use ashlab_charts::Scale;
use ashlab_engine::stats::{Interval, Regime};
use ashlab_engine::sweep::Doubt;
use ashlab_engine::system::campaign::Term;
use ashlab_text::{Lang, Text, campaign as text, or_dash, say};

/// If the fights' gains differ by more than this, in per mille, the loop is not linear.
const EVEN_RANGE: i64 = 30;

pub(crate) fn regime_name(regime: Regime) -> Text {
    match regime {
        Regime::Divergent => text::DIVERGENT,
        Regime::Critical => text::CRITICAL,
        Regime::Convergent => text::CONVERGENT,
        Regime::Unclear => text::UNCLEAR,
    }
}

pub(crate) fn gain_sentence(
    lang: Lang,
    regime: Regime,
    gain: Option<i64>,
    interval: Option<Interval>,
    doubts: &[Doubt],
) -> String {
    let regime = regime_name(regime).get(lang);
    match (gain, interval, doubts.first()) {
        (None, ..) => say!(lang, text::NO_LEAD, regime),
        (Some(gain), _, Some(doubt)) => {
            let cause = match doubt {
                Doubt::HeadStartRounded => text::ROUNDED_SHORT,
                Doubt::GapStalled => text::STALLED_SHORT,
                Doubt::WorthCapped => text::CAPPED_SHORT,
            };
            say!(lang, text::DOUBTED, regime, gain, cause = cause.get(lang))
        }
        (Some(gain), Some((low, high)), None) => say!(lang, text::VERDICT, regime, gain, low, high),
        (Some(gain), None, None) => say!(lang, text::NO_INTERVAL, regime, gain),
    }
}

/// Whether a gap stands clearly above both the first of `gaps` and the last.
pub(crate) fn is_peak(gaps: &[i64], gap: i64) -> bool {
    [gaps.first(), gaps.last()].into_iter().flatten().all(|end| gap > end + end / 10)
}

impl Shown<Report> {
    fn gap_sentence(&self, lang: Lang) -> String {
        let start = self.mean_gaps[0];
        let end = self.mean_gaps[self.fights()];
        let fights = self.fights();
        let peak = Scale::extent(&self.mean_gaps).1;
        if is_peak(&self.mean_gaps, peak) {
            say!(lang, text::PEAKS_AT, start, peak, end)
        } else {
            say!(lang, text::ENDS_AT, start, end, fights)
        }
    }

    fn series_sentence(&self, lang: Lang) -> String {
        let ends: Vec<i64> = self.series.iter().map(|series| series.worths[self.fights()]).collect();
        let gains: Vec<i64> = self.series.iter().map(|series| series.gain_permille).collect();
        let sentence =
            if self.series.iter().all(|series| series.agrees) { text::SERIES_AGREE } else { text::SERIES_DIFFER };
        say!(lang, sentence, ends = lang.numbers(&ends), gains = lang.numbers(&gains))
    }

    pub(super) fn verdict(&self, lang: Lang) -> String {
        let mut sentences =
            vec![gain_sentence(lang, self.regime, self.gain_permille, self.gain_interval, &self.doubts)];
        if self.series.is_empty() {
            sentences.extend([self.gap_sentence(lang), say!(lang, text::WON_SHARE, rate = self.win_permille)]);
        } else {
            sentences.push(self.series_sentence(lang));
        }
        sentences.extend(match self.rules.shop {
            Shop::Unchanged => None,
            Shop::Edited => Some(say!(lang, text::OWN_SHOP)),
            Shop::Closed => Some(say!(lang, text::CLOSED_SHOP)),
        });
        lang.paragraph(&sentences)
    }

    pub(super) fn notes(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let campaign = &self.rules.campaign;
        for warning in &self.warnings {
            let text = match *warning {
                Warning::HeadStartRounded => say!(lang, text::ROUNDED),
                Warning::GapStalled { fight } => say!(lang, text::STALLED, fight),
                Warning::WorthCapped { max } => say!(lang, text::CAPPED, max),
            };
            view.note(Tone::Warning, text);
        }
        view.incomplete_note(cx, &campaign.fight.game);

        let (low, high) = Scale::extent(&self.reliable_gains().into_iter().flatten().collect::<Vec<_>>());
        let delay = campaign.terms[Term::Delay];
        let ends = self.endings;
        let catches_up = campaign.terms[Term::CatchUp] + campaign.terms[Term::Tax] > 0;
        let games = ends.games();
        let lost = ends.games() - ends.won;
        let script = ends.out_of_actions;
        let died = ends.died;
        let limit = ends.turn_limit;
        let notes = [
            Some(lang.paragraph(&cx.head(&[text::OURS, text::RULES]))),
            Some(cx.say(text::METHOD)),
            (high - low > EVEN_RANGE).then(|| say!(lang, text::UNEVEN, low, high)),
            (delay > 0 && catches_up).then(|| say!(lang, text::DELAYED, delay)),
            self.mean_gaps.iter().position(|&gap| gap < 0).map(|fight| say!(lang, text::OVERTAKEN, fight)),
            (lost > 0).then(|| say!(lang, text::LOSSES, games, lost, script, died, limit)),
        ];
        notes.into_iter().flatten().for_each(|note| view.note(Tone::Plain, note));
    }

    pub(super) fn fight_table(&self, view: &mut View, cx: &Context) {
        let head =
            [text::FIGHT, text::PLAIN_WINS, text::AHEAD_WINS, text::MEAN_WORTH, text::MEAN_GAP, text::FIGHT_GAIN];
        let title = say!(cx.lang, text::FIGHT_TABLE, seeds = self.seeds);
        view.table(TableName::Fights, title, cx.head(&head), self.fights(), |fight| {
            let plain = self.win_rate(self.wins[fight]);
            let ahead = self.win_rate(self.ahead_wins[fight]);
            let n = fight + 1;
            let gain = or_dash(self.fight_gains[fight]);
            row![n, plain, ahead, self.mean_worths[n], self.mean_gaps[n], gain]
        });
    }
}
