//! A battle's table as HTML: health bars, counters, the hand, and buttons to move through it.
//!
//! A button's `data-set` holds the overrides that it applies, so the board needs no logic in the page.

use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::{Action, CardId, Ending, Event, Param};
use ashlab_engine::player::{Frame, Replay};
use ashlab_input::link::write_pairs;
use ashlab_schema::knob::Knob;
use ashlab_schema::limits;
use ashlab_text::battle as text;
use ashlab_text::{Lang, Text, names, say};

/// How many of a battle's actions have been stepped through.
pub(crate) const STEP: Knob = Knob::int("view.step", (0, limits::ACTIONS as i64)).or(0);

/// Marks a move, which a double click must not make twice.
const ONCE: &str = "data-once";

pub(crate) struct Board<'a> {
    pub lang: Lang,
    pub replay: &'a Replay,
    /// The knob that its buttons set.
    pub path: &'static str,
}

impl Board<'_> {
    fn card_name(&self, card: CardId) -> &str {
        names::card(self.lang, &self.replay.game, card)
    }

    pub(crate) fn event(&self, frame: &Frame) -> String {
        let lang = self.lang;
        match frame.event {
            Event::Start => say!(lang, text::DEALT_HAND),
            Event::Played { card, dealt: 0 } => say!(lang, text::PLAYED, card = self.card_name(card)),
            Event::Played { card, dealt } => say!(lang, text::PLAYED_FOR, card = self.card_name(card), dealt),
            Event::Unaffordable { card } => say!(lang, text::UNAFFORDABLE, card = self.card_name(card)),
            Event::Capped => say!(lang, text::CAPPED),
            Event::EmptySlot { slot } => say!(lang, text::EMPTY_SLOT, slot),
            Event::Attacked { block, lost } => say!(lang, text::ATTACKED, block, lost),
        }
    }

    pub(crate) fn ending(&self, by_hand: bool) -> String {
        let outcome = self.replay.outcome;
        let sentence = match outcome.ending {
            Ending::Won => text::WON,
            Ending::Died => text::DIED,
            Ending::TurnLimit => text::TIMED_OUT,
            Ending::OutOfActions if by_hand => text::YOUR_MOVE,
            Ending::OutOfActions => text::SCRIPT_OVER,
        };
        say!(self.lang, sentence, turn = outcome.turn, hp = outcome.player_hp, enemy = outcome.enemy_hp)
    }

    /// The battle after `step` actions, with a slider and buttons to move through it.
    pub(crate) fn stepping(&self, step: usize) -> Node {
        let frames = &self.replay.frames;
        let last = self.replay.actions.len();
        let step = step.min(last);
        let turn_starts = || (0..=last).filter(|&at| at == 0 || at == last || frames[at].turn != frames[at - 1].turn);
        let go = |glyph: &str, name: Text, target: Option<usize>| {
            let button = self.button(target.map(|target| target.to_string()));
            button.set("aria-label", name.get(self.lang)).set("title", name.get(self.lang)).text(glyph)
        };
        let slider =
            el("input").set("type", "range").set("name", self.path).set("aria-label", text::STEP.get(self.lang));
        let stepper = el("div").class("stepper").children([
            go("«", text::PREVIOUS_TURN, turn_starts().rfind(|&at| at < step)),
            go("‹", text::PREVIOUS_STEP, step.checked_sub(1)),
            slider.set("min", "0").attr("max", last).attr("value", step),
            go("›", text::NEXT_STEP, (step < last).then_some(step + 1)),
            go("»", text::NEXT_TURN, turn_starts().find(|&at| at > step)),
        ]);
        let next = self.replay.actions.get(step);
        let card = |slot: u8| el("div").set("role", "listitem").flag("data-next", next == Some(&Action::Play(slot)));
        self.table(&frames[step], "list", card).child(stepper)
    }

    /// The battle as it stands, with each card a button. `mark` annotates a move, and `switch` turns marks on or off.
    pub(crate) fn playable(&self, mark: impl Fn(Action) -> Option<Node>, switch: Node) -> Node {
        let actions = &self.replay.actions;
        let going = self.replay.outcome.ending == Ending::OutOfActions;
        let frame = &self.replay.frames[actions.len()];
        let list = |actions: &[Action]| actions.iter().map(Action::to_string).collect::<Vec<_>>().join(",");
        let then = |action: Action| going.then(|| list(&[actions, &[action][..]].concat()));
        let card = |slot: u8| {
            let affordable = frame.legal.contains(&Action::Play(slot));
            let mark = mark(Action::Play(slot)).filter(|_| affordable);
            self.button(then(Action::Play(slot)).filter(|_| affordable)).flag(ONCE, true).children(mark)
        };
        let end_turn = self.button(then(Action::EndTurn)).class("primary").flag(ONCE, true);
        let buttons = el("div").class("stepper moves").children([
            match mark(Action::EndTurn) {
                Some(mark) => end_turn.children([el("span").text(text::END_TURN.get(self.lang)), mark]),
                None => end_turn.text(text::END_TURN.get(self.lang)),
            },
            self.button(actions.split_last().map(|(_, earlier)| list(earlier))).text(text::UNDO.get(self.lang)),
            self.button(actions.first().map(|_| String::new())).text(text::RESTART.get(self.lang)),
            switch,
        ]);
        self.table(frame, "group", card).child(buttons)
    }

    /// With no value the button is disabled, but stays focusable so that keyboard focus is not lost.
    fn button(&self, value: Option<String>) -> Node {
        let button = el("button").set("type", "button");
        match value {
            Some(value) => button.set("data-set", &write_pairs(&[(self.path.to_owned(), value)])),
            None => button.set("aria-disabled", "true"),
        }
    }

    fn table(&self, frame: &Frame, hand_role: &str, card: impl Fn(u8) -> Node) -> Node {
        let lang = self.lang;
        let params = &self.replay.game.params;
        let bar = |side: &str, name: Text, aside: String, now: u32, full: u32| {
            let meter = el("progress").attr("max", full.max(1)).attr("value", now).set("aria-label", name.get(lang));
            let figures = el("span").class("figures").text(&format!("{now} / {full}"));
            let parts = [el("b").text(name.get(lang)), el("small").text(&aside), figures, meter];
            el("div").class(&format!("health {side}")).children(parts)
        };
        let mut intent = vec![say!(lang, text::ENEMY_INTENT, attack = frame.attack)];
        intent.extend((frame.vulnerable > 0).then(|| say!(lang, text::VULNERABLE, turns = frame.vulnerable)));
        let counters = [
            (text::TURN, frame.turn.to_string()),
            (text::ENERGY, format!("{}/{}", frame.energy, params[Param::EnergyMax])),
            (text::BLOCK, frame.block.to_string()),
            (text::DRAW_PILE, frame.draw_size.to_string()),
            (text::DISCARD_PILE, frame.discard_size.to_string()),
        ];
        let counter =
            |(name, value): (Text, String)| el("div").child(el("dt").text(name.get(lang))).child(el("dd").text(&value));
        let cards = frame.hand.iter().enumerate().map(|(slot, &id)| self.card_face(card(slot as u8), id, frame.energy));
        let hand = match frame.hand.is_empty() {
            true => el("p").class("hand").text(text::EMPTY_HAND.get(lang)),
            false => el("div")
                .set("role", hand_role)
                .set("aria-label", text::HAND.get(lang))
                .set("tabindex", "0")
                .class("hand"),
        };
        el("div").class("board").children([
            bar("enemy", text::ENEMY, lang.list(&intent), frame.enemy_hp, params[Param::EnemyHp]),
            bar("player", text::PLAYER, String::new(), frame.player_hp, params[Param::PlayerHp]),
            el("dl").class("counters").children(counters.map(counter)),
            hand.children(cards),
            el("p").class("event").set("aria-live", "polite").text(&self.event(frame)),
        ])
    }

    fn card_face(&self, blank: Node, id: CardId, energy: u32) -> Node {
        let lang = self.lang;
        let card = self.replay.game.card(id);
        let cost = el("span")
            .class("cost")
            .set("role", "img")
            .set("aria-label", &say!(lang, text::CARD_COST, cost = card.cost));
        let face = blank.class(if card.cost > energy { "card spent" } else { "card" });
        let mut face = face.child(cost.text(&card.cost.to_string())).child(el("b").text(self.card_name(id)));
        for (class, effect, n) in [
            ("damage", text::CARD_DAMAGE, card.damage),
            ("block", text::CARD_BLOCK, card.block),
            ("effect", text::CARD_VULNERABLE, card.vulnerable),
            ("effect", text::CARD_ENERGY, card.energy),
            ("effect", text::CARD_DRAW, card.draw),
            ("effect", text::CARD_EXHAUST, card.exhaust.into()),
        ] {
            if n > 0 {
                face = face.child(el("span").class(class).text(&say!(lang, effect, n)));
            }
        }
        face
    }
}
