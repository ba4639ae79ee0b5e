//! The coach for a battle played by hand: the odds after each move, and a review at the end.

use crate::named::Named;
use crate::view::{Context, Tone, View, row};
use ashlab_analysis::coach::{COACH, Chance, History, Move, Review};
use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::player::Replay;
use ashlab_engine::solve::GAMES;
use ashlab_engine::stats::wilson;
use ashlab_schema::Result;
use ashlab_text::coach as text;
use ashlab_text::exact::{self, percent, points};
use ashlab_text::{Lang, battle, names, say};
use std::cmp::Reverse;

/// How many mistakes the review lists. The table lists every move.
const MAX_MISTAKES: usize = 3;

pub(crate) struct Coach<'a> {
    pub lang: Lang,
    pub replay: &'a Replay,
    pub is_asked: bool,
    /// `None` until it has been computed.
    pub review: Option<&'a Result<Review>>,
}

impl Coach<'_> {
    /// The badge on an action's button: the win chance after it, or the expected health if the win is certain.
    /// It is a placeholder until the review has been computed, so the layout does not shift.
    pub(crate) fn mark(&self, action: Action) -> Option<Node> {
        let mark = el("span").class("odds");
        let Some(review) = self.review else {
            return (self.is_asked && self.replay.outcome.ending == Ending::OutOfActions).then(|| mark.text("…"));
        };
        let review = review.as_ref().ok()?;
        let option = review.options.iter().find(|option| option.action == action)?;
        let chance = chance(review, option.payoff.wins);
        let health = health(option.payoff.health);
        // A sampled move that is within noise of the best also shows its health.
        let shows_health = review.best()?.payoff.is_safe() && option.cost == 0;
        let shown = if shows_health { say!(self.lang, text::HEALTH_MARK, health) } else { format!("{chance}%") };
        let title = if review.rollouts.is_some() { text::ESTIMATED_ODDS } else { text::ODDS };
        let mark = mark.flag("data-best", !option.is_mistake() && option.payoff.wins > 0);
        Some(mark.text(&shown).set("title", &say!(self.lang, title, chance, health)))
    }

    pub(crate) fn switch(&self) -> Node {
        let button = el("button").set("type", "button").set("data-set", &format!("{}={}", COACH.path, !self.is_asked));
        button.text(if self.is_asked { text::HIDE } else { text::ASK }.get(self.lang))
    }

    /// The move that was taken, and the best one.
    fn names(&self, step: usize, one: &Move) -> [String; 2] {
        let hand = &self.replay.frames[step].hand;
        [one.taken, one.best].map(|Chance { action, .. }| match action {
            Action::EndTurn => say!(self.lang, text::ENDING_TURN),
            Action::Play(slot) => hand.get(usize::from(slot)).map_or_else(
                || action.to_string(),
                |&card| say!(self.lang, text::PLAYING, card = names::card(self.lang, &self.replay.game, card)),
            ),
        })
    }

    fn advice(&self, review: &Review, best: Chance) -> Vec<String> {
        let lang = self.lang;
        let mut sentences = vec![match review.rollouts.map(u64::from) {
            None => say!(lang, text::ADVICE, chance = chance(review, review.now)),
            Some(battles) => {
                let wins = (review.now * battles).div_ceil(GAMES);
                let (low, high) = wilson(wins, battles);
                say!(lang, text::ESTIMATED_ADVICE, wins, battles, low = low / 10, high = (high + 9) / 10)
            }
        }];
        sentences.extend(best.payoff.is_safe().then(|| say!(lang, text::JUDGED_BY_HEALTH)));
        sentences
    }

    fn summary(&self, review: &Review, history: &History) -> Vec<String> {
        let lang = self.lang;
        let is_exact = review.rollouts.is_none();
        let start = if is_exact { text::START } else { text::ESTIMATED_START };
        let mut sentences = vec![say!(lang, start, chance = chance(review, review.start))];
        if history.cost > 0 {
            sentences.push(say!(lang, text::CHANCE_LOST, cost = cost(review, history.cost)));
        }
        if history.health_cost > 0 {
            sentences.push(say!(lang, text::HEALTH_LOST, health = health(history.health_cost)));
        }
        if history.cost == 0 && history.health_cost == 0 {
            sentences.push(say!(lang, if is_exact { text::FLAWLESS } else { text::NO_CLEAR_MISTAKE }));
        }
        let luck = points(history.luck);
        let cause = if is_exact { text::LUCK_WORTH } else { text::LUCK_AND_NOISE };
        sentences.extend((luck != "0").then(|| say!(lang, cause, luck)));
        sentences
    }

    /// The costliest mistakes first. Lost win chance ranks above lost health.
    fn mistakes(&self, review: &Review, history: &History) -> Option<Node> {
        let lang = self.lang;
        let mut mistakes: Vec<_> = history.moves.iter().enumerate().filter(|(_, one)| one.taken.is_mistake()).collect();
        mistakes.sort_by_key(|(_, one)| Reverse((one.taken.cost, one.taken.health_cost)));
        let item = |&(step, one): &(usize, &Move)| {
            let [taken, best] = self.names(step, one);
            let turn = self.replay.frames[step].turn;
            el("p").text(&match one.taken.cost {
                0 => say!(lang, text::HEALTH_MISTAKE, turn, taken, best, health = health(one.taken.health_cost)),
                wins => say!(lang, text::MISTAKE, turn, taken, best, cost = cost(review, wins)),
            })
        };
        let list = el("div").class("review").set("role", "group").set("aria-label", exact::COACH.get(lang));
        (!mistakes.is_empty()).then(|| list.children(mistakes.iter().take(MAX_MISTAKES).map(item)))
    }

    pub(crate) fn describe(&self, view: &mut View, cx: &Context, table: impl Named) {
        let review = match self.review {
            Some(Ok(review)) => review,
            Some(Err(_)) if self.is_asked => return view.note(Tone::Warning, cx.say(text::TOO_LONG)),
            _ => return,
        };
        let mut sentences = vec![std::mem::take(&mut view.verdict)];
        if let Some(best) = review.best() {
            sentences.extend(self.advice(review, best));
        } else if let Some(history) = &review.history {
            sentences.extend(self.summary(review, history));
            view.selection = self.mistakes(review, history);
        }
        view.verdict = self.lang.paragraph(&sentences);
        let estimated = |battles| say!(self.lang, text::ESTIMATED_NOTE, battles);
        view.note(Tone::Plain, review.rollouts.map_or_else(|| cx.say(text::NOTE), estimated));
        if let Some(history) = &review.history {
            self.table(view, cx, table, review, &history.moves);
        }
    }

    fn table(&self, view: &mut View, cx: &Context, table: impl Named, review: &Review, moves: &[Move]) {
        let head = [battle::TURN, text::MOVE, text::CHANCE, text::BEST_MOVE, text::COST, text::LUCK, text::HEALTH_COST];
        view.table(table, cx.say(text::TABLE), cx.head(&head), moves.len(), |step| {
            let one = &moves[step];
            let [taken, best] = self.names(step, one);
            let left = chance(review, one.taken.payoff.wins);
            let cost = points(-(one.taken.cost as i64));
            row![
                self.replay.frames[step].turn,
                taken,
                left,
                best,
                cost,
                points(one.luck),
                health(one.taken.health_cost)
            ]
        });
    }
}

/// As a percentage. A sample gives only whole ones.
fn chance(review: &Review, wins: u64) -> String {
    if review.rollouts.is_some() { format!("≈{}", 100 * wins / GAMES) } else { percent(wins as i64) }
}

/// In percentage points. A cost above zero never rounds to zero.
fn cost(review: &Review, wins: u64) -> String {
    match points(wins as i64).strip_prefix('+') {
        Some(_) if review.rollouts.is_some() => format!("≈{}", (100 * wins / GAMES).max(1)),
        size => size.unwrap_or("<0.1").to_owned(),
    }
}

/// Thousandths of a point, to one place.
fn health(thousandths: u64) -> String {
    format!("{}.{}", thousandths / 1000, thousandths / 100 % 10)
}
