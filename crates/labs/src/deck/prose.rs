//! The deck's verdict, notes and findings.

use super::is_complete;
use super::measure::Measure;
use crate::finding::{Claim, Finding};
use crate::view::Shown;
use crate::view::{Context, Tone, View};
use ashlab_analysis::deck::{Report, Worth, effect};
use ashlab_engine::stats::{Estimate, Sign};
use ashlab_text::deck as text;
use ashlab_text::exact;
use ashlab_text::{Lang, Text, names, noise, say};

impl Shown<Report> {
    fn gain_text(&self, lang: Lang, added: &Estimate) -> String {
        let amount = names::amount(lang, self.measure().observable(), &noise::signed(added.mean));
        if self.exact || added.exceeds_noise() { amount } else { say!(lang, noise::WITHIN, estimate = amount) }
    }

    pub(super) fn verdict(&self, cx: &Context) -> String {
        let lang = cx.lang;
        let player = names::name(lang, self.player);
        let rate = self.win_permille;
        let seeds = self.seeds;
        let mut sentences = vec![match self.measure() {
            measure if self.exact => {
                let verdict = if measure == Measure::Wins { exact::DECK_VERDICT } else { exact::DECK_EASY_VERDICT };
                say!(lang, verdict, player, rate = exact::percent(self.endings.won as i64))
            }
            Measure::Wins => say!(lang, text::VERDICT, player, rate = noise::rate(lang, rate, self.interval), seeds),
            Measure::Health => {
                let interval = if cx.shows_details() { self.interval } else { (rate, rate) };
                say!(lang, text::EASY_VERDICT, player, rate = noise::rate(lang, rate, interval), seeds)
            }
        }];
        sentences.extend(self.gaps.get().filter(|gaps| gaps.far_below).map(|_| say!(lang, exact::FAR_BELOW_VERDICT)));
        let (ranked, incomplete): (Vec<&Worth>, Vec<&Worth>) =
            self.cards.iter().partition(|card| is_complete(cx, &card.id));
        let gains = || ranked.iter().filter_map(|card| Some((card, self.measured(card.added)?)));
        let numbers = |card: &Worth| self.game.find_card(&card.id).map(|id| self.game.card(id));
        let ranking = |sentence: Text, (card, added): (&&Worth, Estimate)| {
            // Two cards with the same numbers differ only by the luck of the shuffle.
            let is_level = |other: &Worth, gain: &Estimate| gain.mean == added.mean || numbers(other) == numbers(card);
            let level = gains().filter(|(other, gain)| other.id != card.id && is_level(other, gain));
            let others: Vec<String> = level.map(|(other, _)| self.card_name(cx, &other.id)).collect();
            let card = self.card_name(cx, &card.id);
            let gain = self.gain_text(lang, &added);
            let tie = (!others.is_empty()).then(|| say!(lang, text::TIED, others = lang.list(&others)));
            [say!(lang, sentence, card, gain)].into_iter().chain(tie)
        };
        match gains().filter(|(_, added)| effect(*added) == Some(Sign::Rises)).max_by_key(|(_, added)| added.sum) {
            Some(best) => sentences.extend(ranking(text::BEST, best)),
            None if gains().next().is_some() => sentences.push(cx.say(match (self.measure(), self.exact) {
                (Measure::Wins, false) => text::NO_BEST,
                (Measure::Wins, true) => exact::NO_BEST,
                (Measure::Health, false) => text::NO_SAVER,
                (Measure::Health, true) => exact::NO_SAVER,
            })),
            // No card was tried if the deck is full or all its cards are incomplete.
            None => {}
        }
        let weakest = gains().min_by_key(|(_, added)| added.sum);
        if let Some(weakest) = weakest.filter(|(_, least)| gains().any(|(_, added)| added.mean > least.mean)) {
            sentences.extend(ranking(text::WEAKEST, weakest));
        }
        if !incomplete.is_empty() {
            let names: Vec<String> = incomplete.iter().map(|card| self.card_name(cx, &card.id)).collect();
            sentences.push(say!(lang, text::NOT_RANKED, cards = lang.list(&names)));
        }
        sentences.extend((!self.flips.is_empty()).then(|| say!(lang, text::FLIPS)));
        lang.paragraph(&sentences)
    }

    pub(super) fn notes(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        if let Some(gaps) = self.gaps.get().filter(|gaps| gaps.far_below) {
            let rate = gaps.players.iter().map(|gap| gap.skill.win_permille).max().unwrap_or(0);
            let player = names::name(lang, self.player);
            let best = names::name(lang, gaps.best);
            view.note(Tone::Warning, say!(lang, exact::FAR_BELOW, player, best, rate, gap = rate - self.win_permille));
        }
        for flip in &self.flips {
            let helps = names::name(lang, flip.helps);
            let hurts = names::name(lang, flip.hurts);
            let sentence = match &flip.card {
                Some(id) => say!(lang, text::CARD_FLIP, card = self.card_name(cx, id), helps, hurts),
                None => say!(lang, text::FIGHT_FLIP, helps, hurts),
            };
            view.note(Tone::Warning, sentence);
        }
        if !self.never_played.is_empty() {
            view.note(Tone::Warning, cx.pair(text::NEVER_PLAYED.get(lang), &lang.list(&self.never_played_names(cx))));
        }
        if !self.cards_compared {
            view.note(Tone::Plain, cx.say(text::CARDS_NOT_COMPARED));
        } else if self.flips.is_empty() {
            view.note(Tone::Plain, cx.say(if self.exact { exact::NO_FLIP } else { text::NO_FLIP }));
        }
        let unsolved = self.gaps.get().filter(|gaps| !gaps.solved).map(|_| exact::UNSOLVED_NOTE);
        let players: Vec<_> = [text::PLAYERS_NOTE, exact::STRONG_NOTE].into_iter().chain(unsolved).collect();
        view.note(Tone::Plain, lang.paragraph(&cx.head(&players)));
    }

    /// Another result may judge cards by the other measure, so each card has a finding in both.
    pub(super) fn card_finding(&self, card: &Worth, measure: Measure, cx: &Context) -> Finding {
        let judgement = match card.added.and_then(|added| effect(measure.of(added))) {
            _ if !is_complete(cx, &card.id) => text::NO_JUDGEMENT,
            Some(Sign::Rises) => text::HELPS,
            Some(Sign::Falls) => text::HURTS,
            _ if self.exact => exact::NO_EFFECT,
            _ => text::NO_EFFECT,
        };
        let lang = cx.lang;
        let observable = measure.observable();
        let claim = Claim::new("oneMoreCard").about(&card.id).about(observable);
        let by = if measure == Measure::Wins { text::BY_WINS } else { text::BY_HEALTH };
        let label = say!(lang, text::ONE_MORE, card = self.card_name(cx, &card.id), by = by.get(lang));
        Finding { spare: measure != self.measure(), ..Finding::new(claim, label, cx.say(judgement)) }
    }
}
