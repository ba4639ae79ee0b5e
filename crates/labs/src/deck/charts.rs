//! Each card's worth and each player's win rate as whiskers, and the two distributions as bars.

use super::{MAX_SHOWN, is_complete};
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::deck::{Report, Worth};
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Swatch};
use ashlab_engine::stats::Estimate;
use ashlab_engine::sweep::Bin;
use ashlab_text::deck as text;
use ashlab_text::exact;
use ashlab_text::{battle, loops, names, noise, say};

pub(super) fn bin_name(bin: &Bin) -> String {
    if bin.from == bin.to { bin.to.to_string() } else { format!("{}–{}", bin.from, bin.to) }
}

fn interval_key(cx: &Context, canvas: &Canvas) -> Key {
    Key(Swatch::Line(Pen::solid(canvas.palette.muted, 1.6)), cx.say(noise::INTERVAL))
}

fn ghost_key(cx: &Context, canvas: &Canvas) -> Option<Key> {
    cx.ghost.map(|_| Key(Swatch::Mark(Marker::Ring, canvas.palette.muted), cx.say(cx.ghost_name)))
}

impl Shown<Report> {
    /// From the bottom of the chart up, weakest first. Of many cards, the weakest and the strongest.
    pub(super) fn charted(&self) -> Vec<&Worth> {
        let worth = |card: &&Worth| match self.measured(card.added) {
            Some(added) => added.sum,
            None => self.measured(card.removed).map_or(0, |removed| -removed.sum),
        };
        let mut cards: Vec<&Worth> = self.cards.iter().rev().collect();
        cards.sort_by_key(worth);
        if cards.len() > MAX_SHOWN {
            cards.drain(MAX_SHOWN / 2..cards.len() - MAX_SHOWN / 2);
        }
        cards
    }

    pub(super) fn bins(&self, by_turn: bool) -> &[Bin] {
        if by_turn { &self.turns } else { &self.health }
    }

    pub(super) fn draw_worth(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let cards = self.charted();
        let mut bars = Vec::new();
        let mut ghosts = Vec::new();
        for (row, card) in cards.iter().enumerate() {
            let before = cx.ghost::<Report>().and_then(|ghost| ghost.cards.iter().find(|other| other.id == card.id));
            for (change, earlier, shift, color) in [
                (card.added, before.and_then(|card| card.added), 0.17, palette.blue),
                (card.removed, before.and_then(|card| card.removed), -0.17, palette.ember),
            ] {
                bars.extend(self.measured(change).map(|found| (found, row as f64 + shift, color)));
                ghosts.extend(self.measured(earlier).map(|found| (found.mean, row as f64 + shift)));
            }
        }
        let ends = |found: &Estimate| found.interval.filter(|_| cx.shows_details()).unwrap_or((found.mean, found.mean));
        let reached = bars.iter().flat_map(|(found, ..)| <[i64; 2]>::from(ends(found)));
        let reached = reached.chain(ghosts.iter().map(|&(mean, _)| mean)).chain([0]);
        let values: Vec<i64> = reached.flat_map(|at| [at.div_euclid(1000), (at + 999).div_euclid(1000)]).collect();

        let mut keys = vec![
            Key(Swatch::Fill(vec![palette.blue]), cx.say(text::ADDED)),
            Key(Swatch::Fill(vec![palette.ember]), cx.say(text::REMOVED)),
        ];
        keys.extend(cx.noise_key());
        if cards.iter().any(|card| !is_complete(cx, &card.id)) {
            keys.insert(2, Key(Swatch::Fill(Vec::new()), cx.say(text::INCOMPLETE_KEY)));
        }
        if cards.len() < self.cards.len() {
            let cut = say!(lang, text::CHART_CUT, half = MAX_SHOWN / 2, total = self.cards.len());
            keys.insert(2, Key(Swatch::Fill(Vec::new()), cut));
        }
        keys.extend(cx.shows_details().then(|| interval_key(cx, canvas)));
        keys.extend(ghost_key(cx, canvas));
        let observable = names::observable(lang, self.measure().observable());
        let x = Scale::around(say!(lang, text::CHANGE_AXIS, observable), &values);
        let names = cards.iter().map(|card| self.card_name(cx, &card.id)).collect();
        let mut plot = Plot::new(canvas, text::WORTH.get(lang), x, Scale::names(cx.say(text::CARD), names), &keys);

        let at = |thousandths: i64, y: f64| (thousandths as f64 / 1000.0, y);
        for (found, y, color) in &bars {
            plot.bar(found.mean as f64 / 1000.0, (*y, 0.3), *color, if found.exceeds_noise() { "0.9" } else { "0.3" });
            let (low, high) = ends(found);
            if low < high {
                plot.line(&[Some(at(low, *y)), Some(at(high, *y))], Pen::solid(palette.ink, 1.2));
            }
        }
        plot.line(&[Some((0.0, -0.5)), Some((0.0, cards.len() as f64 - 0.5))], Pen::solid(palette.muted, 1.0));
        plot.marks(&ghosts.iter().map(|&(mean, y)| at(mean, y)).collect::<Vec<_>>(), Marker::Ring, 2.8, palette.muted);
        plot.with_points(&(0..cards.len()).map(|row| (0.0, row as f64)).collect::<Vec<_>>())
    }

    pub(super) fn draw_players(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let mut points = Vec::new();
        let skills = self.skills();
        let gap_pen = Pen::guide(palette.gold);
        let gap_key = self.gaps.get().map(|_| Key(Swatch::Line(gap_pen), cx.say(exact::GAP)));
        let keys: Vec<Key> = (!self.exact)
            .then(|| interval_key(cx, canvas))
            .into_iter()
            .chain(gap_key)
            .chain(ghost_key(cx, canvas))
            .collect();
        let y = Scale::names(
            cx.say(battle::WHO_PLAYS),
            skills.iter().map(|(skill, _)| names::name(lang, skill.player).to_owned()).collect(),
        );
        let mut plot =
            Plot::new(canvas, text::PLAYERS.get(lang), Scale::around(cx.say(text::RATE_AXIS), &[0, 1000]), y, &keys);
        plot.line(&[Some((500.0, -0.5)), Some((500.0, skills.len() as f64 - 0.5))], Pen::guide(palette.muted));
        for (row, &(skill, gap)) in skills.iter().enumerate() {
            let at = |rate: i64| (rate as f64, row as f64);
            if let Some(gap @ 1..) = gap {
                plot.line(&[Some(at(skill.win_permille)), Some(at(skill.win_permille + gap))], gap_pen);
            }
            if let Some(before) =
                cx.ghost::<Report>().and_then(|ghost| ghost.players.iter().find(|other| other.player == skill.player))
            {
                plot.marks(&[at(before.win_permille)], Marker::Ring, 2.8, palette.muted);
            }
            let flips =
                self.flips.iter().any(|flip| flip.card.is_none() && [flip.helps, flip.hurts].contains(&skill.player));
            let (marker, color) = if flips { (Marker::Diamond, palette.ember) } else { (Marker::Dot, palette.blue) };
            plot.whiskers(&[[skill.interval.0, skill.win_permille, skill.interval.1].map(at)], marker, color);
            let behind = gap.filter(|&gap| gap > 0).map(|gap| format!(" (−{gap})")).unwrap_or_default();
            let flag = if flips { text::FLIP_MARK.get(lang) } else { "" };
            plot.note(&format!("{}‰{behind} {flag}", skill.win_permille), at(skill.win_permille), (0.0, -13.0), color);
            points.push(at(skill.win_permille));
        }
        plot.with_points(&points)
    }

    pub(super) fn draw_histogram(&self, by_turn: bool, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let bins = self.bins(by_turn);
        let total = |bin: &Bin| (bin.won + bin.lost) as i64;
        let before =
            cx.ghost::<Report>().filter(|ghost| ghost.seeds == self.seeds).map_or(&[][..], |ghost| ghost.bins(by_turn));
        let before: Vec<i64> =
            before.iter().zip(bins).take_while(|(old, new)| old.to == new.to).map(|(old, _)| total(old)).collect();
        let mut keys = vec![
            Key(Swatch::Fill(vec![palette.blue]), cx.say(text::WON)),
            Key(Swatch::Fill(vec![palette.tint(palette.ember, 0.45)]), cx.say(text::LOST_ON_TOP)),
        ];
        keys.extend(cx.ghost_key(canvas).filter(|_| !before.is_empty()));
        let (title, axis) = if by_turn { (text::LENGTH, loops::TURN_AXIS) } else { (text::HEALTH, text::HEALTH_AXIS) };
        let tallest = bins.iter().map(total).chain(before.iter().copied()).max().unwrap_or(0);
        let x = Scale::cells(cx.say(axis), bins.iter().map(|bin| bin.to.into()).collect());
        let mut plot =
            Plot::new(canvas, title.get(cx.lang), x, Scale::exact(cx.say(text::COUNT_AXIS), 0, tallest), &keys);
        let mut points = Vec::new();
        for (at, bin) in bins.iter().enumerate() {
            let left = at as f64 - 0.42;
            let right = at as f64 + 0.42;
            let won = bin.won as f64;
            let all = total(bin) as f64;
            for (low, high, color, opacity) in [(0.0, won, palette.blue, "1"), (won, all, palette.ember, "0.45")] {
                if high > low {
                    plot.area(&[(left, low), (left, high), (right, high), (right, low)], color, opacity);
                }
            }
            points.push((at as f64, all));
        }
        if !before.is_empty() {
            plot.series(&before, Pen::ghost(palette.ink));
        }
        plot.with_points(&points)
    }
}
