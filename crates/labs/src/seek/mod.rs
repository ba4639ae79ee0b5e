//! The settings that meet a target: a chart of their win rates, and a list that opens each.

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::{AxisRule, Panel};
use crate::presets::preset;
use crate::shared::centre::Centring;
use crate::shared::defaults::Defaults;
use crate::shared::measure::{Measure, tell};
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Layout, Presentation, Row, Tone, View, row};
use crate::visit::Visit;
use crate::{Edit, Lab, shown};
use ashlab_analysis::operating_point::SEEDS;
use ashlab_analysis::region::config::{BAND_HI, BAND_LO};
use ashlab_analysis::seek::{self, FREE, Report, Solution, UNUSED};
use ashlab_charts::markup::el;
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Spot, Swatch};
use ashlab_engine::system::Dial;
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_schema::Result;
use ashlab_schema::axis::AxisKnobs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::dial;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_text::exact;
use ashlab_text::seek as text;
use ashlab_text::{Lang, battle, figures, noise, region as region_text, say, scan as scan_text};
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Solutions = "solutions",
        Rates = "rates",
    }
);
named!(
    enum TableName {
        Solutions = "solutions",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(preset!("seek.json")),
    analyses_system: true,
    knobs: seek::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[("matches", figures::MATCHES)],
    view_knobs: &[&DETAILS],
    controls,
    linked_changes,
    centre: Some(centre),
    defaults: Some(set_defaults),
    ..Lab::new("seek", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(seek::plan(spec, config)?))
}

fn controls(panel: &mut Panel) {
    panel.observable();
    panel.levels(&FREE[0], &[(&BAND_LO, region_text::BAND_LO), (&BAND_HI, region_text::BAND_HI)]);
    panel.first_free_param(&FREE.iter().filter_map(|axis| panel.find_dial(&axis.param)).collect::<Vec<_>>());
    panel.player_and_seeds();
    panel.details();
    panel.fold(text::FREE_GROUP);
    for (index, AxisKnobs { param: name, from, to, .. }) in FREE.iter().enumerate() {
        let lang = panel.lang;
        let dial = panel.find_dial(name);
        let control = panel.add_dials(name, text::FREE_GROUP);
        control.label = say!(lang, text::FREE, n = index + 1);
        control.options.insert(0, (UNUSED.to_owned(), say!(lang, text::UNUSED)));
        match dial {
            Some(dial) => {
                panel.add_for(dial, from, battle::FROM);
                panel.add_for(dial, to, battle::TO);
            }
            None if control.value.is_unset() => control.value = UNUSED.into(),
            None => {}
        }
    }
    panel.rules(&[]);
    panel.add(&SEEDS, battle::SEED_POOL);
    panel.script();
    panel.cards();
}

/// A newly freed knob ranges a little to either side of its value, so that four of them stay within the limit.
fn linked_changes(edit: &Edit) -> Pairs {
    let Some(AxisKnobs { param: name, from, to, .. }) = FREE.iter().find(|axis| axis.param.path == edit.path) else {
        return edit.relevel(&FREE[0]);
    };
    let Some(dial) = edit.value.as_str().and_then(|name| edit.system.find_dial(name)) else { return Vec::new() };
    let value = edit.system.get(dial);
    let reach = (value / 3).clamp(2, 5);
    let (min, max) = edit.system.range(dial);
    let mut pairs = edit.refit(&[AxisRule { name, others: &[from, to], values: |_| Vec::new() }]);
    if pairs.len() == 1 {
        pairs.extend(
            [(from, min.max(value - reach)), (to, max.min(value + reach))]
                .map(|(knob, end)| (knob.path.to_owned(), end.to_string())),
        );
    }
    pairs
}

fn set_defaults(defaults: &mut Defaults) {
    defaults.set_band();
    defaults.set_axis(&FREE[0], defaults.along, None);
    if defaults.across.0 != defaults.along.0 {
        defaults.set_axis(&FREE[1], defaults.across, None);
    }
    defaults.set(&SEEDS, KnobValue::seed_range(1, defaults.grid_seeds()));
}

fn centre(centring: &mut Centring) {
    let used = FREE.iter().filter(|axis| centring.dial(&axis.param).is_some()).count();
    FREE.iter().for_each(|axis| _ = centring.axis(axis, [200, 200, 200, 30, 10][used], 400));
}

impl Shown<Report> {
    fn listed(&self) -> &[Solution] {
        if self.solutions.is_empty() { self.closest_miss.as_slice() } else { &self.solutions }
    }

    fn dials(&self) -> impl Iterator<Item = Dial> {
        self.grid.sides.iter().map(|side| side.dial)
    }

    fn setting(&self, lang: Lang, solution: &Solution) -> String {
        let part = |(dial, value)| format!("{} {value}", subject::of(self.grid.system()).dial_label(lang, dial));
        lang.list(&self.dials().zip(&solution.values).map(part).collect::<Vec<_>>())
    }

    /// The win rate on the given seeds, then on the fresh ones.
    fn rates(&self, lang: Lang, solution: &Solution) -> [String; 2] {
        [
            Measure::of(&self.grid).figure(lang, solution.win_permille, solution.interval),
            Measure::of(&self.grid).figure(lang, solution.fresh_win_permille, solution.fresh_interval),
        ]
    }

    /// The sentence for a current setting that already meets the target.
    fn already_met(&self, lang: Lang) -> Option<String> {
        let level = self.current_win_permille.filter(|&level| self.target.holds(level))?;
        let own = self.listed().iter().find(|solution| solution.distance == 0);
        let sentence = match own {
            Some(own) if !own.holds => text::MET_BY_LUCK,
            Some(_) => text::ALREADY_MET,
            None => text::MET_OUTSIDE,
        };
        Some(tell!(Measure::of(&self.grid), lang, sentence, level))
    }

    fn list(&self, cx: &Context) -> Figure {
        let lang = cx.lang;
        let mut list = el("ol").class("solutions");
        for (index, solution) in self.listed().iter().enumerate() {
            let pairs: Pairs = self
                .dials()
                .zip(&solution.values)
                .map(|(dial, value)| (dial::path(self.grid.system(), dial), value.to_string()))
                .collect();
            let setting = self.setting(lang, solution);
            let flag = if self.matches == 0 { text::MISS } else { text::LEAVES };
            let rates = tell!(
                Measure::of(&self.grid),
                lang,
                if self.exact { exact::SEEK_RATE } else { text::RATES },
                given = solution.win_permille,
                fresh = solution.fresh_win_permille
            );
            let facts = el("p")
                .child(el("span").text(&rates))
                .children((self.matches == 0 || !solution.holds).then(|| el("em").text(flag.get(lang))));
            let format = subject::of(self.grid.system()).format();
            let open = match format.home_lab {
                Some(lab) => {
                    let visit = Visit { lab, label: cx.say(text::VIEW), overrides: pairs };
                    visit.button().set("aria-label", &say!(lang, text::VIEW_NAMED, setting))
                }
                None => {
                    // Only our own battle opens in the deck lab. Any other system takes the setting where it is.
                    let action = if format.is_reconstruction() { "data-open" } else { "data-set" };
                    let open =
                        el("button").set("type", "button").set(action, &write_pairs(&pairs)).text(text::OPEN.get(lang));
                    open.set("aria-label", &say!(lang, text::OPEN_NAMED, setting))
                }
            };
            list = list.child(
                el("li")
                    .attr("data-rank", index + 1)
                    .child(el("div").child(el("b").text(&setting)).child(facts))
                    .child(open),
            );
        }
        Figure::board(Chart::Solutions, cx.say(text::LIST), list.set("aria-label", text::LIST.get(lang)))
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        let listed = self.listed();
        let first = &self.listed()[0];
        let verdict = tell!(
            Measure::of(&self.grid),
            lang,
            match (self.matches, self.exact) {
                (0, _) => text::NO_SOLUTION,
                (_, true) => exact::SEEK_VERDICT,
                (_, false) => text::VERDICT,
            },
            matches = self.matches,
            searched = self.searched,
            band = Measure::of(&self.grid).band(lang, self.target.band_lo, self.target.band_hi),
            setting = self.setting(lang, first),
            distance = first.distance,
            rate = self.rates(lang, first)[0],
            left = listed.iter().filter(|solution| !solution.holds).count(),
            listed = listed.len()
        );
        let verdict = lang.paragraph(&self.already_met(lang).into_iter().chain([verdict]).collect::<Vec<_>>());
        let figures =
            vec![self.list(cx), Figure::chart(Chart::Rates, tell!(Measure::of(&self.grid), cx.lang, text::CHART))];
        let mut view = View { verdict, figures, layout: Layout::Pair, ..View::default() };
        Measure::of(&self.grid).notes(&mut view, lang, &self.notices);
        view.note(
            Tone::Plain,
            if self.exact {
                cx.say(exact::SEEK_DEFINITION)
            } else {
                tell!(Measure::of(&self.grid), lang, text::DEFINITION, seeds = self.fresh_seeds)
            },
        );
        view.note(Tone::Plain, cx.say(noise::OURS_NOTE));
        let head = cx.head(&[
            if self.matches > 0 { text::LIST } else { text::MISS },
            text::DISTANCE,
            text::GIVEN,
            text::FRESH,
            text::LEAVES,
        ]);
        // An exact result needs no rerun on fresh seeds.
        let shown = |row: Row| -> Row { row.into_iter().take(if self.exact { 3 } else { 5 }).collect() };
        view.table(
            TableName::Solutions,
            tell!(Measure::of(&self.grid), cx.lang, text::CHART),
            shown(head),
            listed.len(),
            |index| {
                let solution = &listed[index];
                let [given, fresh] = self.rates(lang, &listed[index]);
                shown(row![self.setting(lang, solution), solution.distance, given, fresh, cx.yes_no(!solution.holds)])
            },
        );
        view
    }

    fn draw(&self, _: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let listed = self.listed();
        let band = self.target;
        let ghosts = cx
            .ghost::<Report>()
            .filter(|ghost| Measure::of(&self.grid).is_like(Measure::of(&ghost.grid)))
            .map_or(&[][..], Self::listed);
        let mut keys = vec![
            Key(Swatch::Mark(Marker::Ring, palette.muted), cx.say(text::GIVEN)),
            Key(Swatch::Mark(Marker::Dot, palette.blue), cx.say(text::FRESH)),
            Key(Swatch::Mark(Marker::Diamond, palette.ember), cx.say(text::LEAVES)),
            Key(
                Swatch::Fill(vec![palette.tint(palette.green, 0.24)]),
                tell!(Measure::of(&self.grid), cx.lang, region_text::BAND),
            ),
        ];
        if self.exact {
            keys.splice(
                ..3,
                [Key(
                    Swatch::Mark(Marker::Dot, palette.blue),
                    cx.say(subject::of(self.grid.system()).wording().exact.name),
                )],
            );
        }
        keys.extend(
            cx.shows_details().then(|| Key(Swatch::Line(Pen::solid(palette.muted, 1.6)), cx.say(noise::INTERVAL))),
        );
        keys.extend(cx.ghost_key(canvas).filter(|_| !ghosts.is_empty()));
        let reach = |rate: i64, (low, high)| if cx.shows_details() { [low, rate, high] } else { [rate; 3] };
        let mut values = vec![band.band_lo, band.band_hi];
        for solution in listed.iter().chain(ghosts) {
            values.extend(reach(solution.win_permille, solution.interval));
            values.extend(reach(solution.fresh_win_permille, solution.fresh_interval));
        }
        let x = Scale::cells(cx.say(text::RANK_AXIS), (1..=listed.len() as i64).collect());
        let mut plot = Plot::new(
            canvas,
            &tell!(Measure::of(&self.grid), cx.lang, text::CHART),
            x,
            Scale::around(tell!(Measure::of(&self.grid), cx.lang, scan_text::RATE_AXIS), &values),
            &keys,
        );
        plot.band(band.band_lo, band.band_hi, palette.green);
        if !ghosts.is_empty() {
            plot.series(
                &ghosts.iter().take(listed.len()).map(|ghost| ghost.fresh_win_permille).collect::<Vec<_>>(),
                Pen::ghost(palette.ink),
            );
        }
        let mut given = Vec::new();
        let mut held = Vec::new();
        let mut left = Vec::new();
        let mut points = Vec::new();
        for (rank, solution) in listed.iter().enumerate() {
            let whisker =
                |shift: f64, rate, interval| reach(rate, interval).map(|rate: i64| (rank as f64 + shift, rate as f64));
            let fresh =
                whisker(if self.exact { 0.0 } else { 0.17 }, solution.fresh_win_permille, solution.fresh_interval);
            given.extend((!self.exact).then(|| whisker(-0.17, solution.win_permille, solution.interval)));
            (if solution.holds { &mut held } else { &mut left }).push(fresh);
            points.push(fresh[1]);
        }
        plot.whiskers(&given, Marker::Ring, palette.tint(palette.muted, 0.7));
        plot.whiskers(&held, Marker::Dot, palette.blue);
        plot.whiskers(&left, Marker::Diamond, palette.ember);
        plot.with_points(&points)
    }

    fn readout(&self, _: Chart, (rank, _): Spot, cx: &Context) -> Vec<String> {
        let solution = &self.listed()[rank];
        let lang = cx.lang;
        let [given, fresh] = self.rates(lang, solution);
        if self.exact {
            return vec![self.setting(lang, solution), given];
        }
        vec![
            self.setting(lang, solution),
            cx.pair(text::GIVEN.get(lang), &given),
            cx.pair(text::FRESH.get(lang), &fresh),
        ]
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        vec![
            Finding::new(Claim::new("solutionExists"), cx.say(text::EXISTS_CLAIM), cx.yes_no(self.matches > 0)),
            Finding::new(
                Claim::new("nearestSolution"),
                cx.say(text::NEAREST_CLAIM),
                self.setting(cx.lang, &self.listed()[0]),
            ),
        ]
    }

    fn csv(&self) -> Vec<Row> {
        let names: Row = self.dials().map(|dial| self.grid.system().name(dial)).collect();
        let measure = Measure::of(&self.grid);
        let fresh = if measure.is_win_rate() {
            "freshWinratePermille".to_owned()
        } else {
            format!("{}.fresh", measure.column())
        };
        let mut rows = vec![[names, row!["distance", measure.column(), fresh, "inBand", "holds"]].concat()];
        for one in self.listed() {
            let figures = row![
                one.distance,
                one.win_permille,
                one.fresh_win_permille,
                u8::from(self.matches > 0),
                u8::from(one.holds)
            ];
            rows.push([one.values.iter().map(i64::to_string).collect(), figures].concat());
        }
        rows
    }
}
