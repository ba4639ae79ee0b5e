//! A map of gain by delay, and one gain scaled up and down.

use crate::LabPlan;
use crate::named::{Named, named};
use crate::panel::Panel;
use crate::shared::loops;
use crate::view::Shown;
use crate::view::{Context, Figure, Layout, Presentation, Row, Tone, View, or_blank, row};
use crate::{Lab, shown};
use ashlab_analysis::feedback::{GAINS as REGIME_GAINS, X0};
use ashlab_analysis::plan::Plan;
use ashlab_analysis::stability::{self, Cell, Class, Map, Report};
use ashlab_charts::{Canvas, Drawing, Key, Plot, Scale, Spot, Swatch};
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::SystemSpec;
use ashlab_text::stability as text;
use ashlab_text::{Lang, figures, loops as loop_text, noise, say, shell};
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Map = "map",
        Scaled = "scaled",
    }
);
named!(
    enum TableName {
        Map = "map",
        Scaled = "scaled",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(loops::PRESET),
    knobs: stability::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[("stableCells", figures::STABLE_CELLS)],
    controls,
    ..Lab::new("stability", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(Plan::ready(stability::report(&spec.battle()?, config)?)))
}

fn controls(panel: &mut Panel) {
    panel.knob(&stability::TURNS);
    let convergent = panel.inputs.value(&REGIME_GAINS[2]).as_i64().unwrap_or(0);
    panel.add(&stability::GAIN.or(convergent), text::GAIN);
    panel.knob(&X0);
    loops::injection_control(panel);
    panel.knob(&stability::DELAYS).item_sliders = true;
    panel.fold(shell::MORE);
    panel.knob(&stability::GAINS);
    panel.knob(&stability::SHRINK_NUM);
    panel.knob(&stability::SHRINK_DEN);
    panel.knob(&stability::SCALES);
    panel.knob(&stability::SCALED_DELAYS);
}

fn mark(cell: Cell) -> String {
    match (cell.class, cell.settle) {
        (Class::Stable, Some(turn)) => turn.to_string(),
        (_, Some(turn)) => format!("({turn})"),
        _ => "×".to_owned(),
    }
}

fn describe(lang: Lang, cell: Cell) -> String {
    let class = match cell.class {
        Class::Stable => text::STABLE.get(lang),
        Class::TooSlow => text::TOO_SLOW.get(lang),
        Class::NotConvergent => text::NOT_CONVERGENT.get(lang),
    };
    cell.settle.map_or_else(|| class.to_owned(), |turn| say!(lang, text::SETTLES, class, turn))
}

fn labels(numbers: &[i64]) -> Vec<String> {
    numbers.iter().map(i64::to_string).collect()
}

impl Shown<Report> {
    fn map_of(&self, chart: Chart) -> &Map {
        if chart == Chart::Map { &self.map } else { &self.scaled }
    }

    fn title(&self, chart: Chart, cx: &Context) -> String {
        say!(cx.lang, if chart == Chart::Map { text::MAP } else { text::SCALED }, gain = self.gain)
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        let total = self.map.gains.len() * self.map.delays.len();
        let fragile = (0..self.robust.len()).filter(|&row| !self.robust[row]).map(|row| self.scaled.delays[row]);
        let delays = lang.numbers(&fragile.collect::<Vec<_>>());
        let converges = self.scaled.cells.iter().flatten().any(|cell| cell.class != Class::NotConvergent);
        let steady = if converges { text::IS_ROBUST } else { text::NEVER_CONVERGES };
        let robustness = say!(lang, if delays.is_empty() { steady } else { text::NOT_ROBUST }, delays);
        let verdict = say!(
            lang,
            text::VERDICT,
            stable = self.stable_cells,
            total,
            turns = self.turns,
            gain = self.gain,
            robustness
        );
        let mut view = View { verdict, layout: Layout::Stack, ..View::default() };
        view.note(Tone::Plain, cx.say(text::DEFINITION));
        view.note(Tone::Plain, cx.say(noise::OURS_NOTE));
        for (chart, table) in [(Chart::Map, TableName::Map), (Chart::Scaled, TableName::Scaled)] {
            let map = self.map_of(chart);
            let mut head = cx.head(&[loop_text::GAIN]);
            head.extend(map.delays.iter().map(|delay| format!("d = {delay}")));
            view.figures.push(Figure::chart(chart, self.title(chart, cx)));
            view.table(
                table,
                self.title(chart, cx),
                head,
                map.gains.len() + usize::from(chart == Chart::Scaled),
                |col| match map.gains.get(col) {
                    Some(gain) => [row![gain], map.cells.iter().map(|row| describe(lang, row[col])).collect()].concat(),
                    None => [cx.head(&[text::ROBUST]), self.robust.iter().map(|&robust| cx.yes_no(robust)).collect()]
                        .concat(),
                },
            );
        }
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let map = self.map_of(chart);
        let color = |class| match class {
            Class::Stable => palette.tint(palette.green, 0.38),
            Class::TooSlow => palette.tint(palette.gold, 0.3),
            Class::NotConvergent => palette.tint(palette.grid, 0.7),
        };
        let mut keys = Vec::new();
        // One key serves both maps where they share the stage.
        if chart == Chart::Map || !canvas.titled {
            for (class, name) in [
                (Class::Stable, text::STABLE_KEY),
                (Class::TooSlow, text::TOO_SLOW_KEY),
                (Class::NotConvergent, text::NOT_CONVERGENT_KEY),
            ] {
                keys.push(Key(Swatch::Fill(vec![color(class)]), cx.say(name)));
            }
            keys.extend(cx.ghost_figure_key());
        }
        let (title, columns) =
            if chart == Chart::Map { (text::GAIN_AXIS, &map.gains) } else { (text::SCALE_AXIS, &self.gain_scales) };
        let x = Scale::names(cx.say(title), labels(columns));
        let y = Scale::names(cx.say(text::DELAY_AXIS), labels(&map.delays));
        let mut plot = Plot::new(canvas, &self.title(chart, cx), x, y, &keys);
        plot.cells(|(col, row)| color(map.cells[row][col].class));
        for (row, cells) in map.cells.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                let before = cx.ghost::<Report>().map(|ghost| ghost.map_of(chart)).and_then(|ghost| {
                    let place = |own: i64, others: &[i64]| others.iter().position(|&other| other == own);
                    Some(mark(
                        ghost.cells[place(map.delays[row], &ghost.delays)?][place(map.gains[col], &ghost.gains)?],
                    ))
                });
                plot.write(
                    (col, row),
                    [&mark(cell), "", &Context::ghost_figure(before, &mark(cell))],
                    cell.class == Class::Stable,
                );
            }
        }
        plot.with_cells()
    }

    fn readout(&self, chart: Chart, (col, row): Spot, cx: &Context) -> Vec<String> {
        let map = self.map_of(chart);
        vec![format!("G = {}, d = {}", map.gains[col], map.delays[row]), describe(cx.lang, map.cells[row][col])]
    }

    fn select(&self, chart: Chart, (col, _): Spot) -> Pairs {
        // The map may hold gains that are too large to scale.
        let (min, max) = stability::GAIN.range;
        let gain = self.map.gains.get(col).filter(|gain| chart == Chart::Map && (min..=max).contains(*gain));
        gain.map(|gain| (stability::GAIN.path.to_owned(), gain.to_string())).into_iter().collect()
    }

    fn csv(&self) -> Vec<Row> {
        let mut rows = vec![row!["gain", "delay", "scale", "class", "settle"]];
        for (map, scales) in [(&self.map, &[][..]), (&self.scaled, &self.gain_scales)] {
            for (delay, cells) in map.delays.iter().zip(&map.cells) {
                for (col, cell) in cells.iter().enumerate() {
                    let class = match cell.class {
                        Class::Stable => "stable",
                        Class::TooSlow => "tooSlow",
                        Class::NotConvergent => "notConvergent",
                    };
                    rows.push(row![
                        map.gains[col],
                        delay,
                        or_blank(scales.get(col).copied()),
                        class,
                        or_blank(cell.settle)
                    ]);
                }
            }
        }
        rows
    }
}
