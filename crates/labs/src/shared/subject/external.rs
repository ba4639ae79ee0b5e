//! An author's own engine.

use super::{ExactWording, Subject, Wording};
use crate::view::{Context, Tone, View};
use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::{Action, Ending, Script};
use ashlab_engine::external::{External, RunResult};
use ashlab_engine::sweep::{Endings, GridSweep};
use ashlab_engine::system::{Dial, Observable, Simulation, System};
use ashlab_text::engine as text;
use ashlab_text::{Lang, battle, exact, measure, names, say};

/// A cell's table lists this many runs.
const MAX_RUNS: usize = 200;

static WORDING: Wording = Wording {
    rules: text::DIALS,
    loss_counts: [text::LOST, battle::SCRIPT_OVER_COUNT, battle::TIMED_OUT_COUNT],
    ending_zones: [text::MOSTLY_LOST, battle::MOSTLY_SCRIPT_OVER, battle::MOSTLY_TIMED_OUT],
    loss_split: text::LOSS_SPLIT,
    endings: text::ENDINGS,
    select_hint: text::SELECT_HINT,
    no_win: measure::NO_WIN,
    no_loss: measure::NO_LOSS,
    unread_dials: text::UNREAD,
    // It never has an exact result.
    exact: ExactWording {
        name: exact::ALL_ESTIMATED,
        note: exact::SYSTEM_HAS_NO_ODDS,
        compared: exact::COMPARED,
        cell_rate: exact::CELL_RATE,
        loss_split: exact::LOSS_SPLIT,
        caveat: None,
    },
};

fn ending_name(lang: Lang, ending: Ending) -> String {
    let name = match ending {
        Ending::Won => text::WON,
        Ending::Died => text::LOST,
        Ending::TurnLimit => battle::TIMED_OUT_COUNT,
        Ending::OutOfActions => battle::SCRIPT_OVER_COUNT,
    };
    say!(lang, name)
}

fn table_row(tag: &'static str, cells: impl Iterator<Item = String>) -> Node {
    el("tr").children(cells.map(|text| el(tag).text(&text)))
}

/// A strategy plays one position in the hand, so its first action names it.
fn strategy_name(system: &System) -> String {
    system.script().map(Script::actions).and_then(<[_]>::first).map(Action::to_string).unwrap_or_default()
}

impl Subject for External {
    fn wording(&self) -> &'static Wording {
        &WORDING
    }

    fn dial_label(&self, lang: Lang, dial: Dial) -> String {
        match dial {
            Dial::Param(param) => names::name(lang, param.name()).to_owned(),
            _ => self.name(dial),
        }
    }

    fn as_written(&self) -> Option<System> {
        Some(External::as_written(self).into())
    }

    /// Only an engine that returns `ending` does.
    fn tells_losses_apart(&self, endings: Endings) -> bool {
        endings.turn_limit + endings.out_of_actions > 0
    }

    /// A table of what the engine returned, seed by seed.
    fn show_cell(&self, runs: &GridSweep, lang: Lang) -> Option<Node> {
        let mut columns = self.observables();
        columns.retain(|&observable| observable != Observable::Win);
        let has_strategies = runs.systems.len() > 1;
        let head = [Some(text::SEED), has_strategies.then_some(text::STRATEGY), Some(text::RESULT)];
        let head = head.into_iter().flatten().map(|heading| say!(lang, heading));
        let head = head.chain(columns.iter().map(|&observable| self.observable_label(lang, observable)));

        let row = |(seed, system): (u32, &System)| {
            let result: RunResult = system.as_external()?.result(seed)?;
            let strategy = has_strategies.then(|| strategy_name(system));
            let first = [Some(seed.to_string()), strategy, Some(ending_name(lang, result.ending))];
            let values = columns.iter().map(|&one| ashlab_text::or_dash(result.integer(self.observable_name(one))));
            Some(table_row("td", first.into_iter().flatten().chain(values)).flag("data-won", result.won()))
        };
        let seeds = (0..runs.seeds.count()).map(|position| runs.seeds.get(position));
        let all = seeds.flat_map(|seed| runs.systems.iter().map(move |system| (seed, system)));
        let rows: Vec<Node> = all.take(MAX_RUNS).filter_map(row).collect();

        let total = runs.seeds.count() * runs.systems.len();
        let cut = (rows.len() < total).then(|| el("p").text(&say!(lang, text::FIRST_RUNS, shown = rows.len(), total)));
        let title = say!(lang, text::RUNS);
        let table = el("table").set("aria-label", &title);
        let table = table.child(el("thead").child(table_row("th", head))).child(el("tbody").children(rows));
        let scroller = el("div").set("role", "group").set("aria-label", &title).set("tabindex", "0").child(table);
        Some(el("div").class("table runs").child(scroller).children(cut))
    }

    fn add_notes(&self, view: &mut View, cx: &Context) {
        view.note(Tone::Plain, say!(cx.lang, text::RAN_ON, engine = self.engine().name()));
    }
}
