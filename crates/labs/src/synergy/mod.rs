//! Every pair of knobs, as a triangle of cells.

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::shared::operating_point;
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Presentation, Row, Tone, View, or_blank, row};
use crate::{Lab, shown};
use ashlab_analysis::synergy::{self, Kind, Pair, Report};
use ashlab_charts::{Canvas, Drawing, Key, Plot, Scale, Spot, Swatch};
use ashlab_engine::system::Dial;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::SystemSpec;
use ashlab_text::synergy as text;
use ashlab_text::{Lang, coupling, errors, figures, noise, say};
use serde::Serialize;

/// The least width of a column that is headed by its name, and the room that the row names take.
const NAMED_COLUMN: f64 = 80.0;
const ROW_NAMES: f64 = 110.0;

named!(
    pub(crate) enum Chart {
        Pairs = "pairs",
    }
);
named!(
    enum TableName {
        Pairs = "pairs",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(operating_point::PRESET),
    analyses_system: true,
    knobs: synergy::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[("prunedSearchSize", figures::SEARCH_SIZE)],
    view_knobs: &[&DETAILS],
    controls: |panel| {
        operating_point::controls(
            panel,
            |panel| _ = panel.add_observables(&synergy::OBSERVABLE, text::OBSERVABLE),
            |_| {},
        )
    },
    linked_changes: operating_point::linked_changes,
    centre: Some(operating_point::centre),
    defaults: Some(operating_point::set_defaults),
    ..Lab::new("synergy", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(synergy::plan(spec, config)?))
}

fn kind_name(lang: Lang, kind: Kind) -> &'static str {
    let name = match kind {
        Kind::Additive => text::ADDITIVE,
        Kind::Reinforcing => text::REINFORCING,
        Kind::Cancelling => text::CANCELLING,
    };
    name.get(lang)
}

fn mark(pair: &Pair) -> String {
    let mean = noise::signed(pair.synergy.mean);
    match pair.kind {
        Kind::Additive => mean,
        Kind::Reinforcing => format!("▲ {mean}"),
        Kind::Cancelling => format!("▼ {mean}"),
    }
}

impl Shown<Report> {
    fn name(&self, lang: Lang, dial: Dial) -> String {
        subject::of(&self.point.system).dial_label(lang, dial)
    }

    fn pair_name(&self, lang: Lang, pair: &Pair) -> String {
        let [a, b] = self.dials(pair);
        say!(lang, text::PAIR, a = self.name(lang, a), b = self.name(lang, b))
    }

    fn prunable_names(&self, lang: Lang) -> Vec<String> {
        self.prunable
            .iter()
            .filter_map(|name| self.point.system.find_dial(name))
            .map(|dial| self.name(lang, dial))
            .collect()
    }

    /// The config's rows that the chart shows: those that do something, if there are two of them.
    fn charted(&self) -> Vec<usize> {
        let all = 0..self.point.rows.len();
        let matters = |&row: &usize| !self.prunable.contains(&self.point.system.name(self.point.rows[row]));
        let active: Vec<usize> = all.clone().filter(matters).collect();
        if active.len() < 2 { all.collect() } else { active }
    }

    /// The first of the `charted` knobs has no row, and the last no column. Rows are drawn from the top down.
    fn pair_at(&self, charted: &[usize], (col, row): Spot) -> Option<&Pair> {
        let rows = (*charted.get(col)?, *charted.iter().rev().nth(row)?);
        self.pairs.iter().find(|pair| pair.rows == rows)
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        let observable = subject::of(&self.point.system).observable_label(cx.lang, self.column);
        // Over all shuffles, a pair can differ from its sum by less than is shown.
        let shows = |pair: &&Pair| pair.synergy.mean != 0 || !cx.is_exact();
        let active = self.pairs.iter().rev().filter(|pair| pair.kind != Kind::Additive).filter(shows);
        let finding = match active.max_by_key(|pair| (pair.synergy.exceeds_noise(), pair.synergy.sum.abs())) {
            Some(pair) => {
                let synergy = noise::judged(lang, &pair.synergy, self.seeds);
                say!(
                    lang,
                    text::VERDICT,
                    observable,
                    pair = self.pair_name(lang, pair),
                    kind = kind_name(lang, pair.kind),
                    synergy
                )
            }
            None if self.pairs.is_empty() => say!(lang, text::NO_PAIRS),
            None => say!(lang, text::ALL_ADDITIVE, observable),
        };
        let count = self.prunable.len();
        let before = self.search_size;
        let after = self.pruned_search_size;
        let pruning =
            say!(lang, if count > 0 { text::PRUNES } else { text::NO_PRUNING }, count, times = before / after);
        let figures = vec![Figure::chart(Chart::Pairs, cx.say(text::MAP))];
        let mut view = View { verdict: lang.paragraph(&[finding, pruning]), figures, ..View::default() };
        for notice in &self.notices {
            view.note(Tone::Warning, errors::notice(lang, notice));
        }
        if count > 0 {
            view.note(
                Tone::Plain,
                say!(lang, text::PRUNE_NOTE, knobs = lang.list(&self.prunable_names(lang)), before, after),
            );
        }
        view.note(Tone::Plain, cx.say(text::DEFINITION));
        view.note(Tone::Plain, cx.say(noise::OURS_NOTE));
        view.interval_note(cx, self.illustrative);
        let head = [cx.head(&[text::PAIR_HEAD]), row!["A", "B", "S"], cx.head(&[text::KIND, text::MEAN])].concat();
        view.table(TableName::Pairs, say!(lang, text::TABLE, seeds = self.seeds), head, self.pairs.len(), |index| {
            let pair = &self.pairs[index];
            let mean = noise::estimate(lang, &pair.synergy, self.seeds);
            row![
                self.pair_name(lang, pair),
                pair.effect_a,
                pair.effect_b,
                pair.synergy.sum,
                kind_name(lang, pair.kind),
                mean
            ]
        });
        view
    }

    fn draw(&self, _: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let rows = &self.point.rows;
        let color = |kind: Kind, strong: bool| match kind {
            Kind::Additive => palette.tint(palette.grid, 0.55),
            _ => palette.tint(
                if kind == Kind::Reinforcing { palette.gold } else { palette.blue },
                if strong { 0.45 } else { 0.15 },
            ),
        };
        let key =
            |kind, glyph| Key(Swatch::Fill(vec![color(kind, true)]), format!("{glyph} {}", kind_name(lang, kind)));
        let mut keys = vec![key(Kind::Reinforcing, '▲'), key(Kind::Cancelling, '▼'), key(Kind::Additive, '0')];
        keys.extend(cx.noise_key());
        keys.extend(cx.shows_details().then(|| cx.spread_key(self.illustrative)));
        let charted = self.charted();
        if charted.len() < rows.len() {
            keys.push(Key(Swatch::Fill(Vec::new()), say!(lang, text::LEFT_OUT, count = rows.len() - charted.len())));
        }
        let ghost = cx.ghost::<Report>().filter(|ghost| ghost.observable == self.observable);
        keys.extend(ghost.and(cx.ghost_figure_key()));
        let count = charted.len().max(2) - 1;
        let names: Vec<String> = charted.iter().map(|&row| self.name(lang, rows[row])).collect();
        let (x, y) = if canvas.width >= ROW_NAMES + NAMED_COLUMN * count as f64 {
            (names[..count].to_vec(), names.iter().rev().take(count).cloned().collect())
        } else {
            // Every knob needs a row then, to carry its number.
            let numbered = names.iter().enumerate().rev().map(|(at, name)| format!("{}. {name}", at + 1));
            ((1..=count).map(|number| number.to_string()).collect(), numbered.collect())
        };
        let x = Scale::names(
            say!(
                lang,
                text::SURPLUS_AXIS,
                observable = subject::of(&self.point.system).observable_label(lang, self.column)
            ),
            x,
        );
        let mut plot = Plot::new(canvas, text::MAP.get(lang), x, Scale::names(cx.say(coupling::KNOB_AXIS), y), &keys);
        plot.cells(|spot| {
            self.pair_at(&charted, spot).map_or(palette.paper, |pair| color(pair.kind, pair.synergy.exceeds_noise()))
        });
        for spot in (0..count).flat_map(|row| (0..count).map(move |col| (col, row))) {
            let Some(pair) = self.pair_at(&charted, spot) else { continue };
            let before = ghost.and_then(|ghost| ghost.pairs.iter().find(|old| old.a == pair.a && old.b == pair.b));
            let before = before.map(|old| noise::signed(old.synergy.mean));
            let before = Context::ghost_figure(before, &noise::signed(pair.synergy.mean));
            let spread = if cx.shows_details() { Context::spread(&pair.synergy, 1000) } else { String::new() };
            plot.write(spot, [&mark(pair), "", format!("{spread} {before}").trim()], pair.synergy.exceeds_noise());
        }
        plot.with_cells()
    }

    fn readout(&self, _: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        let Some(pair) = self.pair_at(&self.charted(), spot) else { return row!["—"] };
        let mean = noise::estimate(cx.lang, &pair.synergy, self.seeds);
        row![self.pair_name(cx.lang, pair), kind_name(cx.lang, pair.kind), cx.pair(text::MEAN.get(cx.lang), &mean)]
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let mut findings = vec![Finding::list(
            cx.lang,
            Claim::new("prunableKnobs"),
            cx.say(text::PRUNABLE),
            &self.prunable_names(cx.lang),
        )];
        for pair in self.pairs.iter().filter(|pair| self.dials(pair).iter().all(|&dial| self.point.system.reads(dial)))
        {
            let claim = Claim::new("pairKind").about(&pair.a).about(&pair.b).about(&self.observable);
            findings.push(Finding::new(claim, self.pair_name(cx.lang, pair), kind_name(cx.lang, pair.kind).to_owned()));
        }
        findings
    }

    fn csv(&self) -> Vec<Row> {
        let mut rows =
            vec![row!["a", "b", "effectA", "effectB", "synergy", "kind", "meanLowThousandths", "meanHighThousandths"]];
        for pair in &self.pairs {
            let (low, high) = pair.synergy.interval.unzip();
            let kind = kind_name(Lang::En, pair.kind);
            rows.push(row![
                pair.a,
                pair.b,
                pair.effect_a,
                pair.effect_b,
                pair.synergy.sum,
                kind,
                or_blank(low),
                or_blank(high)
            ]);
        }
        rows
    }
}
