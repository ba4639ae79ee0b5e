//! A designer's own deck: its win rate, its battles, each card's worth, and how skill changes them.

mod charts;
mod measure;
mod prose;

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::Panel;
use crate::presets::preset;
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Presentation, Row, View, row};
use crate::{Edit, Editor, Lab, shown};
use ashlab_analysis::deck::{self, Change, Report, Worth};
use ashlab_analysis::operating_point::SEEDS;
use ashlab_analysis::plan::Plan;
use ashlab_analysis::skill::Skill;
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::battle::{Card, Param};
use ashlab_engine::player::Player;
use ashlab_engine::stats::Estimate;
use ashlab_engine::system::Dial;
use ashlab_input::columns::COLUMNS;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::card::CARDS;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::game::{DECK, param_knob};
use ashlab_schema::player::PLAYER;
use ashlab_schema::script::SCRIPT;
use ashlab_schema::spec::SystemSpec;
use ashlab_text::deck as text;
use ashlab_text::exact;
use ashlab_text::{Lang, battle, figures, names, noise, or_dash, say};
use measure::Measure;
use serde::Serialize;

/// The chart shows this many cards. The table has them all.
const MAX_SHOWN: usize = 12;

named!(
    pub(crate) enum Chart {
        Worth = "worth",
        Players = "players",
        Length = "length",
        Health = "health",
    }
);
named!(
    enum TableName {
        Worth = "worth",
        Players = "players",
        Length = "length",
        Health = "health",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(preset!("deck.json")),
    analyses_system: true,
    knobs: deck::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("winPermille", figures::WIN_RATE),
        ("players[].winPermille", figures::WIN_RATE),
        ("cards[].plays", figures::PLAYS),
    ],
    view_knobs: &[&DETAILS],
    controls,
    linked_changes,
    centre: Some(|centring| {
        let enemy_hp = centring.value(Dial::ENEMY_HP);
        centring.set(&param_knob(Param::EnemyHp), &enemy_hp);
    }),
    editor: Some(Editor::Deck),
    ..Lab::new("deck", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(deck::plan(&spec.battle()?, config)?))
}

fn controls(panel: &mut Panel) {
    panel.param(Param::EnemyHp);
    panel.param(Param::EnemyAttack);
    panel.player_and_seeds();
    panel.details();
    panel.rules(&[]);
    panel.fold(text::METHOD);
    panel.knob(&deck::COMPARE_CARDS);
    panel.add(&SEEDS, battle::SEED_POOL);
    panel.knob(&SCRIPT);
    panel.knob(&DECK);
}

/// The book's script stops after five turns and suits only its own deck, so an edited deck with no chosen player gets the planner.
fn linked_changes(edit: &Edit) -> Pairs {
    let is_deck = edit.path.starts_with(CARDS.path) || edit.path == DECK.path;
    (is_deck && edit.before.value(&PLAYER).is_unset())
        .then(|| (PLAYER.path.to_owned(), Player::Planner.name().to_owned()))
        .into_iter()
        .collect()
}

fn is_complete(cx: &Context, id: &str) -> bool {
    cx.unread_columns(id).is_empty()
}

impl Shown<Report> {
    /// A card's name, with a dagger if it is incomplete.
    fn card_name(&self, cx: &Context, id: &str) -> String {
        let card = self.game.find_card(id).map_or("", |card| names::card(cx.lang, &self.game, card));
        if is_complete(cx, id) { card.to_owned() } else { format!("†{card}") }
    }

    /// Includes the strong players and the skill gaps once they have been computed.
    fn skills(&self) -> Vec<(&Skill, Option<i64>)> {
        match self.gaps.get() {
            Some(gaps) => gaps.players.iter().map(|gap| (&gap.skill, Some(gap.gap_permille))).collect(),
            None => self.players.iter().map(|skill| (skill, None)).collect(),
        }
    }

    fn measure(&self) -> Measure {
        Measure::suiting(self.win_permille)
    }

    fn measured(&self, change: Option<Change>) -> Option<Estimate> {
        change.map(|change| self.measure().of(change))
    }

    fn worth_text(&self, lang: Lang, estimate: Option<Estimate>) -> String {
        or_dash(estimate.map(|estimate| noise::estimate(lang, &estimate, self.seeds)))
    }

    fn never_played_names(&self, cx: &Context) -> Vec<String> {
        self.never_played.iter().map(|id| self.card_name(cx, id)).collect()
    }

    fn tables(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let mut head = cx.head(&[text::CARD, text::PLAYS]);
        for observable in ["winPermille", "playerHp"] {
            for change in [text::REMOVED, text::ADDED] {
                head.push(say!(
                    lang,
                    text::WORTH_OF,
                    change = change.get(lang),
                    observable = names::observable(lang, observable)
                ));
            }
        }
        let mut worth_title = cx.say(text::WORTH);
        if self.cards.iter().any(|card| !is_complete(cx, &card.id)) {
            worth_title = format!("{worth_title} · {}", text::INCOMPLETE_KEY.get(lang));
        }
        view.table(TableName::Worth, worth_title, head, self.cards.len(), |index| {
            let Worth { id, plays, removed, added, .. } = &self.cards[index];
            let wins = [removed, added].map(|change| change.map(|change| change.win_permille));
            let health = [removed, added].map(|change| change.map(|change| change.player_hp));
            [
                row![self.card_name(cx, id), plays],
                [wins, health].as_flattened().iter().map(|&one| self.worth_text(lang, one)).collect(),
            ]
            .concat()
        });
        view.table(
            TableName::Players,
            cx.say(text::PLAYERS),
            cx.head(&[battle::WHO_PLAYS, battle::WIN_RATE, exact::GAP]),
            self.skills().len(),
            |index| {
                let (skill, gap) = self.skills()[index];
                row![
                    names::name(lang, skill.player),
                    noise::rate(lang, skill.win_permille, skill.interval),
                    or_dash(gap)
                ]
            },
        );
        for (table, title, bins) in
            [(TableName::Length, text::LENGTH, &self.turns), (TableName::Health, text::HEALTH, &self.health)]
        {
            view.table(table, cx.say(title), cx.head(&[title, text::WON, text::LOST]), bins.len(), |index| {
                row![charts::bin_name(&bins[index]), bins[index].won, bins[index].lost]
            });
        }
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let figures = Figure::charts(
            cx,
            &[
                (Chart::Worth, text::WORTH),
                (Chart::Players, text::PLAYERS),
                (Chart::Length, text::LENGTH),
                (Chart::Health, text::HEALTH),
            ],
        );
        let mut view = View { verdict: self.verdict(cx), figures, ..View::default() };
        self.notes(&mut view, cx);
        self.tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match chart {
            Chart::Worth => self.draw_worth(cx, canvas),
            Chart::Players => self.draw_players(cx, canvas),
            Chart::Length | Chart::Health => self.draw_histogram(chart == Chart::Length, cx, canvas),
        }
    }

    fn readout(&self, chart: Chart, (at, _): Spot, cx: &Context) -> Vec<String> {
        let lang = cx.lang;
        match chart {
            Chart::Worth => {
                let card = self.charted()[at];
                let line = |name, change| cx.pair(name, &self.worth_text(lang, self.measured(change)));
                row![
                    self.card_name(cx, &card.id),
                    line(text::ADDED.get(lang), card.added),
                    line(text::REMOVED.get(lang), card.removed)
                ]
            }
            Chart::Players => {
                let (skill, gap) = self.skills()[at];
                let lines =
                    row![names::name(lang, skill.player), noise::rate(lang, skill.win_permille, skill.interval)];
                lines.into_iter().chain(gap.map(|gap| cx.pair(exact::GAP.get(lang), &gap))).collect()
            }
            Chart::Length | Chart::Health => {
                let bin = &self.bins(chart == Chart::Length)[at];
                row![
                    charts::bin_name(bin),
                    cx.pair(text::WON.get(lang), &bin.won),
                    cx.pair(text::LOST.get(lang), &bin.lost)
                ]
            }
        }
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let mut findings = vec![
            Finding::figure(Claim::new("winRate"), cx.say(figures::WIN_RATE), Some((self.win_permille, self.interval))),
            Finding::list(cx.lang, Claim::new("neverPlayed"), cx.say(text::NEVER_PLAYED), &self.never_played_names(cx)),
        ];
        for card in &self.cards {
            findings.extend([Measure::Wins, Measure::Health].map(|measure| self.card_finding(card, measure, cx)));
        }
        findings
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        Report::follow_up(self)
    }

    fn win_rates(&self) -> Vec<i64> {
        vec![self.win_permille]
    }

    /// The deck itself, as a table that imports again.
    fn csv(&self) -> Vec<Row> {
        let mut rows = vec![COLUMNS.iter().map(|(knob, _)| knob.path.to_owned()).collect()];
        for (id, worth) in self.game.card_ids().zip(&self.cards) {
            let label = self.game.label(id);
            let Card { cost, damage, block, draw, energy, vulnerable, exhaust } = *self.game.card(id);
            let places = (0..self.game.order.len()).filter(|&at| self.game.order[at] == id);
            let places = places.map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(" ");
            rows.push(row![
                label.id,
                label.name,
                worth.copies,
                cost,
                damage,
                block,
                draw,
                energy,
                vulnerable,
                exhaust,
                places
            ]);
        }
        rows
    }
}
