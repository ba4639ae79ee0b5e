//! The coach beside a battle played by hand: the chance after each move, and a review at the end.

use super::named::Named;
use super::view::{Context, Tone, View, row};
use crate::analysis::coach::{COACH, Move, Review};
use crate::chart::{Node, el};
use crate::schema::Result;
use crate::text::exact::{self as text, percent, points};
use crate::text::{Lang, battle, names, say};
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::player::Replay;

/// The table has them all.
const MOST_MISTAKES: usize = 3;
/// Two equal chances can round this far apart.
const ROUNDING: i64 = 1;

pub struct Coach<'a> {
    pub lang: Lang,
    pub replay: &'a Replay,
    pub is_asked: bool,
    /// `None` until it has been worked out.
    pub review: Option<&'a Result<Review>>,
}

impl Coach<'_> {
    fn solved(&self) -> Option<&Review> {
        self.review?.as_ref().ok()
    }

    /// The chance that an action leaves, for its button. While it is worked out, the mark keeps its place.
    pub fn mark(&self, action: Action) -> Option<Node> {
        let (mark, going) = (el("span").class("odds"), self.replay.outcome.ending == Ending::OutOfActions);
        if self.review.is_none() {
            return (self.is_asked && going).then(|| mark.text("…"));
        }
        let review = self.solved()?;
        let wins = review.options.iter().find(|option| option.action == action)?.wins;
        let mark =
            mark.flag("data-best", review.now - wins <= ROUNDING && wins > 0).text(&format!("{}%", percent(wins)));
        Some(mark.set("title", &say!(self.lang, text::ODDS, chance = percent(wins))))
    }

    pub fn switch(&self) -> Node {
        let button = el("button").set("type", "button").set("data-set", &format!("{}={}", COACH.path, !self.is_asked));
        button.text(if self.is_asked { text::HIDE_COACH } else { text::ASK_COACH }.get(self.lang))
    }

    fn name(&self, step: usize, action: Action) -> String {
        let held =
            if let Action::Play(slot) = action { self.replay.frames[step].hand.get(usize::from(slot)) } else { None };
        match (held, action) {
            (Some(&card), _) => say!(self.lang, text::PLAYING, card = names::card(self.lang, &self.replay.game, card)),
            (None, Action::EndTurn) => say!(self.lang, text::ENDING_TURN),
            (None, Action::Play(_)) => action.to_string(),
        }
    }

    pub fn describe(&self, view: &mut View, cx: &Context, sheet: impl Named) {
        let (lang, frames) = (self.lang, &self.replay.frames);
        let Some(review) = self.solved() else {
            if self.is_asked && self.review.is_some() {
                view.note(Tone::Warning, cx.say(text::NO_COACH));
            }
            return;
        };
        let mut mistakes: Vec<(usize, &Move)> =
            review.moves.iter().enumerate().filter(|(_, one)| one.cost() > ROUNDING).collect();
        let (start, cost, luck) = (percent(review.start), percent_points(review.cost), points(review.luck));
        let mut sentences = vec![std::mem::take(&mut view.verdict)];
        if !review.options.is_empty() {
            sentences.push(say!(lang, text::ADVICE, chance = percent(review.now)));
        } else {
            sentences.push(say!(
                lang,
                if mistakes.is_empty() { text::FLAWLESS } else { text::REVIEW },
                start,
                cost,
                luck
            ));
            mistakes.sort_by_key(|(_, one)| -one.cost());
            mistakes.truncate(MOST_MISTAKES);
            let item = |&(step, one): &(usize, &Move)| {
                let [taken, best] = [one.taken, one.best].map(|chance| self.name(step, chance.action));
                el("p").text(&say!(
                    lang,
                    text::MISTAKE,
                    turn = frames[step].turn,
                    taken,
                    best,
                    cost = percent_points(one.cost())
                ))
            };
            let list = el("div").class("review").set("role", "group").set("aria-label", text::COACH.get(lang));
            view.selection = (!mistakes.is_empty()).then(|| list.children(mistakes.iter().map(item)));
        }
        view.verdict = lang.paragraph(&sentences);
        view.note(Tone::Plain, cx.say(text::COACH_NOTE));
        let head = cx.head(&[battle::TURN, text::MOVE, text::CHANCE, text::BEST_MOVE, text::COST, text::LUCK]);
        view.table(sheet, cx.say(text::REVIEW_TABLE), head, review.moves.len(), |step| {
            let one = &review.moves[step];
            let [taken, best] = [one.taken, one.best].map(|chance| self.name(step, chance.action));
            row![frames[step].turn, taken, percent(one.taken.wins), best, points(-one.cost()), points(one.luck)]
        });
    }
}

/// The size of a cost, which is never shown as nothing.
fn percent_points(cost: i64) -> String {
    let shown = points(cost);
    shown.strip_prefix('+').unwrap_or("<0.1").to_owned()
}
