//! One run, fight by fight: what it bought, whom it met, and how that went.

use super::{AHEAD, RUN, TableName};
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, View, row};
use crate::visit::Visit;
use ashlab_analysis::campaign::Report;
use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::Param;
use ashlab_engine::system::campaign::{Campaign, Encounter, Finish, Ware};
use ashlab_engine::system::{Dial, Simulation, System};
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_schema::dial;
use ashlab_schema::game::DECK;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::SEED;
use ashlab_schema::value::KnobValue;
use ashlab_text::{Lang, Text, campaign as text, names, say};
use std::ops::Range;

struct Entry {
    bought: Vec<String>,
    enemy_hp: u32,
    finish: Finish,
    /// After the fight.
    worth: i64,
    /// The overrides that turn the spec into this fight.
    overrides: Pairs,
}

pub(crate) struct FightLog<'a> {
    report: &'a Shown<Report>,
    is_ahead: bool,
    entries: Vec<Entry>,
}

/// Each item once, with how many times it was bought.
fn purchases(lang: Lang, campaign: &Campaign, battle: &System, bought: Range<usize>) -> Vec<String> {
    let game = &campaign.fight.game;
    let kinds = campaign.shop.len();
    let describe = |number: usize| {
        let name = match campaign.purchase(number)?.ware {
            Ware::Add(card) => say!(lang, text::NEW_CARD, name = names::card(lang, game, card)),
            Ware::Remove(card) => say!(lang, text::LESS_CARD, name = names::card(lang, game, card)),
            Ware::Raise { dial, by } => format!("{} {by:+}", subject::of(battle).dial_label(lang, dial)),
        };
        let times = (bought.end - number).div_ceil(kinds);
        Some(if times > 1 { format!("{name} ×{times}") } else { name })
    };
    bought.clone().take(kinds).filter_map(describe).collect()
}

fn overrides(campaign: &Campaign, battle: &System, encounter: &Encounter) -> Pairs {
    let raised = campaign.shop.iter().filter_map(|item| match item.ware {
        Ware::Raise { dial, .. } => Some(dial),
        Ware::Add(_) | Ware::Remove(_) => None,
    });
    let mut pairs = vec![(SEED.path.to_owned(), encounter.seed.to_string())];
    for dial in [Dial::ENEMY_HP, Dial::Param(Param::PlayerHp)].into_iter().chain(raised) {
        let pair = (dial::path(battle, dial), encounter.fight.get(dial).to_string());
        if encounter.fight.get(dial) != battle.get(dial) && !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let game = &encounter.fight.game;
    if game.order != campaign.fight.game.order {
        let ids = game.order.iter().map(|&card| game.label(card).id.as_str());
        pairs.push((DECK.path.to_owned(), KnobValue::from_iter(ids).to_string()));
    }
    pairs
}

impl Shown<Report> {
    /// Rebuilds the run from its stored results, without fighting any battle.
    pub(super) fn fight_log(&self, cx: &Context) -> FightLog<'_> {
        let campaign = &self.rules.campaign;
        let race = self.followed(cx);
        let is_ahead = cx.index(&AHEAD) == 1;
        let (trajectory, head_start) = if is_ahead { (&race.ahead, self.rules.head_start) } else { (&race.plain, 0) };
        let battle = System::from(campaign.fight.clone());
        let mut entries = Vec::new();
        campaign.play(race.seed, head_start, |encounter| {
            entries.push(Entry {
                bought: purchases(cx.lang, campaign, &battle, encounter.bought.clone()),
                enemy_hp: encounter.fight.game.params[Param::EnemyHp],
                finish: trajectory.finishes[encounter.number],
                worth: trajectory.worths[encounter.number + 1],
                overrides: overrides(campaign, &battle, &encounter),
            });
            trajectory.finishes[encounter.number]
        });
        FightLog { report: self, is_ahead, entries }
    }
}

fn setter(knob: &Knob, value: impl ToString) -> Node {
    el("button").set("type", "button").set("data-set", &write_pairs(&[(knob.path.to_owned(), value.to_string())]))
}

impl Entry {
    fn result(&self, lang: Lang) -> String {
        if self.finish.won { say!(lang, text::WON, hp = self.finish.hp_left) } else { say!(lang, text::LOST) }
    }

    fn line(&self, lang: Lang, n: usize) -> Node {
        let facts = say!(lang, text::BOUT, result = self.result(lang), enemy = self.enemy_hp, worth = self.worth);
        let bought = match &self.bought[..] {
            [] => say!(lang, text::BOUGHT_NOTHING),
            items => say!(lang, text::BOUGHT_LIST, items = lang.list(items)),
        };
        let visit = Visit { lab: "battle", label: say!(lang, text::OPEN_FIGHT), overrides: self.overrides.clone() };
        let words = el("div").child(el("p").text(&bought)).child(el("b").text(&facts));
        let watch = visit.button().set("aria-label", &say!(lang, text::OPEN_FIGHT_NAMED, n));
        el("li").attr("data-rank", n).flag("data-lost", !self.finish.won).child(words).child(watch)
    }
}

impl FightLog<'_> {
    pub(crate) fn board(&self, cx: &Context) -> Node {
        let position = self.report.followed_position(cx);
        let kept = self.report.kept.len();
        let step = |ahead: usize, sign: &str, label: Text| {
            setter(&RUN, (position + ahead) % kept + 1).set("aria-label", label.get(cx.lang)).text(sign)
        };
        let side = |is_ahead: bool, label: Text| {
            setter(&AHEAD, is_ahead).attr("aria-pressed", is_ahead == self.is_ahead).text(label.get(cx.lang))
        };
        let head = el("div").class("fight-log-head").children([
            step(kept - 1, "‹", text::EARLIER_SEED),
            step(1, "›", text::LATER_SEED),
            el("b").text(&self.report.seed_name(cx)),
            el("span").class("actions").children([side(false, text::PLAIN), side(true, text::AHEAD)]),
        ]);
        let lines = self.entries.iter().zip(1..).map(|(entry, n)| entry.line(cx.lang, n));
        let list = el("ol").class("solutions").set("aria-label", text::RUN_TAB.get(cx.lang)).children(lines);
        el("div").class("fight-log").child(head).child(list)
    }

    pub(crate) fn table(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let side = if self.is_ahead { text::AHEAD } else { text::PLAIN };
        let title = say!(lang, text::RUN_TABLE, seed = self.report.followed(cx).seed, side = side.get(lang));
        let enemy = names::name(lang, Param::EnemyHp.name());
        let head = row![cx.say(text::FIGHT), cx.say(text::BOUGHT), enemy, cx.say(text::RESULT), cx.say(text::WORTH)];
        view.table(TableName::Run, title, head, self.entries.len(), |fight| {
            let entry = &self.entries[fight];
            let bought = if entry.bought.is_empty() { "—".to_owned() } else { lang.list(&entry.bought) };
            row![fight + 1, bought, entry.enemy_hp, entry.result(lang), entry.worth]
        });
    }
}
