//! Each card's worth and each player's win rate as whiskers, and the two distributions as bars.

use super::MOST_SHOWN;
use crate::analysis::deck::{Report, Worth};
use crate::chart::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Swatch};
use crate::lab::view::Context;
use crate::sweep::Bin;
use crate::text::deck as text;
use crate::text::{battle, loops, names, noise, say};

pub(super) fn bin_name(bin: &Bin) -> String {
    if bin.from == bin.to { bin.to.to_string() } else { format!("{}–{}", bin.from, bin.to) }
}

fn interval_key(cx: &Context, canvas: &Canvas) -> Key {
    Key(Swatch::Line(Pen::solid(canvas.palette.muted, 1.6)), cx.say(noise::INTERVAL))
}

fn ghost_key(cx: &Context, canvas: &Canvas) -> Option<Key> {
    cx.ghost.map(|_| Key(Swatch::Mark(Marker::Ring, canvas.palette.muted), cx.say(cx.ghost_name)))
}

impl Report {
    /// From the bottom of the chart up: the cards in their order, less those of least effect if there are many.
    pub(super) fn charted(&self) -> Vec<&Worth> {
        let mut cards: Vec<&Worth> = self.cards.iter().rev().collect();
        let effect = |card: &Worth| {
            [card.added, card.removed]
                .into_iter()
                .filter_map(|change| self.measured(change))
                .map(|one| one.sum.abs())
                .max()
        };
        while let Some(least) =
            (0..cards.len()).min_by_key(|&at| effect(cards[at])).filter(|_| cards.len() > MOST_SHOWN)
        {
            cards.remove(least);
        }
        cards
    }

    pub(super) fn bins(&self, by_turn: bool) -> &[Bin] {
        if by_turn { &self.turns } else { &self.health }
    }

    pub(super) fn draw_worth(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let (lang, palette, cards) = (cx.lang, canvas.palette, self.charted());
        let ghost = cx.ghost::<Report>();
        let (mut whiskers, mut ghosts, mut values, mut points) =
            ([Vec::new(), Vec::new()], Vec::new(), vec![0], Vec::new());
        for (row, card) in cards.iter().enumerate() {
            let before = ghost.and_then(|ghost| ghost.cards.iter().find(|other| other.id == card.id));
            points.push((0.0, row as f64));
            for (side, shift) in [0.16, -0.16].into_iter().enumerate() {
                let mut at = |thousandths: i64| {
                    values.extend([thousandths.div_euclid(1000), (thousandths + 999).div_euclid(1000)]);
                    (thousandths as f64 / 1000.0, row as f64 + shift)
                };
                if let Some(found) = self.measured([card.added, card.removed][side]) {
                    let (low, high) = found.interval.unwrap_or((found.mean, found.mean));
                    whiskers[side].push([at(low), at(found.mean), at(high)]);
                }
                ghosts.extend(
                    before.and_then(|card| self.measured([card.added, card.removed][side])).map(|found| at(found.mean)),
                );
            }
        }
        let mut keys = vec![
            Key(Swatch::Mark(Marker::Up, palette.blue), cx.say(text::ADDED)),
            Key(Swatch::Mark(Marker::Down, palette.ember), cx.say(text::REMOVED)),
            interval_key(cx, canvas),
        ];
        keys.extend(ghost.and(ghost_key(cx, canvas)));
        let x = Scale::around(say!(lang, text::CHANGE_AXIS, observable = self.measure_name(lang)), &values);
        let y = Scale::names(
            cx.say(text::CARD),
            cards.iter().map(|card| self.card_name(lang, &card.id).to_owned()).collect(),
        );
        let mut plot = Plot::new(canvas, text::WORTH.get(lang), x, y, &keys);
        plot.line(&[Some((0.0, -0.5)), Some((0.0, cards.len() as f64 - 0.5))], Pen::guide(palette.muted));
        plot.marks(&ghosts, Marker::Ring, 2.8, palette.muted);
        plot.whiskers(&whiskers[0], Marker::Up, palette.blue);
        plot.whiskers(&whiskers[1], Marker::Down, palette.ember);
        plot.with_points(&points)
    }

    pub(super) fn draw_players(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let (lang, palette, mut points) = (cx.lang, canvas.palette, Vec::new());
        let keys: Vec<Key> = [interval_key(cx, canvas)].into_iter().chain(ghost_key(cx, canvas)).collect();
        let y = Scale::names(
            cx.say(battle::WHO_PLAYS),
            self.players.iter().map(|skill| names::name(lang, skill.player).to_owned()).collect(),
        );
        let mut plot =
            Plot::new(canvas, text::PLAYERS.get(lang), Scale::around(cx.say(text::RATE_AXIS), &[0, 1000]), y, &keys);
        plot.line(&[Some((500.0, -0.5)), Some((500.0, self.players.len() as f64 - 0.5))], Pen::guide(palette.muted));
        for (row, skill) in self.players.iter().enumerate() {
            let at = |rate: i64| (rate as f64, row as f64);
            if let Some(before) =
                cx.ghost::<Report>().and_then(|ghost| ghost.players.iter().find(|other| other.player == skill.player))
            {
                plot.marks(&[at(before.win_permille)], Marker::Ring, 2.8, palette.muted);
            }
            let flips =
                self.flips.iter().any(|flip| flip.card.is_none() && [flip.helps, flip.hurts].contains(&skill.player));
            let (marker, color) = if flips { (Marker::Diamond, palette.ember) } else { (Marker::Dot, palette.blue) };
            plot.whiskers(&[[skill.interval.0, skill.win_permille, skill.interval.1].map(at)], marker, color);
            let flag = if flips { text::FLIP_MARK.get(lang) } else { "" };
            plot.note(&format!("{}‰ {flag}", skill.win_permille), at(skill.win_permille), (0.0, -13.0), color);
            points.push(at(skill.win_permille));
        }
        plot.with_points(&points)
    }

    pub(super) fn draw_histogram(&self, by_turn: bool, cx: &Context, canvas: &Canvas) -> Drawing {
        let (palette, bins, total) = (canvas.palette, self.bins(by_turn), |bin: &Bin| (bin.won + bin.lost) as i64);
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
        let x = Scale::cells(cx.say(axis), bins.iter().map(|bin| bin.to).collect());
        let mut plot =
            Plot::new(canvas, title.get(cx.lang), x, Scale::exact(cx.say(text::COUNT_AXIS), 0, tallest), &keys);
        let mut points = Vec::new();
        for (at, bin) in bins.iter().enumerate() {
            let (left, right, won, all) = (at as f64 - 0.42, at as f64 + 0.42, bin.won as f64, total(bin) as f64);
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
