//! How most battles in a cell end, so that a map can show why they are lost.

use crate::shared::measure::Measure;
use crate::subject::{self, Wording};
use crate::view::Context;
use ashlab_charts::{Canvas, Color, Key, Palette, Plot, Spot, Swatch};
use ashlab_engine::sweep::Endings;
use ashlab_text::{Text, battle as text};

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Won,
    Died,
    ScriptOver,
    TurnLimit,
}

impl Ending {
    const ALL: [Ending; 4] = [Ending::Won, Ending::Died, Ending::ScriptOver, Ending::TurnLimit];

    /// A win if at least half are won, and otherwise the commonest kind of loss.
    fn usual(cell: Endings) -> Ending {
        if cell.win_permille() >= 500 {
            Ending::Won
        } else if cell.died >= cell.out_of_actions.max(cell.turn_limit) {
            Ending::Died
        } else if cell.out_of_actions >= cell.turn_limit {
            Ending::ScriptOver
        } else {
            Ending::TurnLimit
        }
    }

    fn color(self, palette: &Palette) -> Color {
        match self {
            Ending::Won => palette.blue,
            Ending::Died => palette.ember,
            Ending::ScriptOver => palette.gold,
            Ending::TurnLimit => palette.violet,
        }
    }

    fn name(self, wording: &Wording) -> Text {
        let [died, out_of_actions, turn_limit] = wording.ending_zones;
        match self {
            Ending::Won => text::MOSTLY_WON,
            Ending::Died => died,
            Ending::ScriptOver => out_of_actions,
            Ending::TurnLimit => turn_limit,
        }
    }
}

/// A cell's colour: the hue says how its battles end, and the depth how one-sided they are.
pub(crate) fn shade(palette: &Palette, cell: Endings, strength: f64) -> Color {
    palette.rate(cell.win_permille(), Ending::usual(cell).color(palette), strength)
}

/// The parts of a map that end the same way. A large part is named on the map, and a small one in the legend.
pub(crate) struct EndingZones {
    parts: Vec<(Ending, Vec<Spot>)>,
    cols: usize,
    wording: &'static Wording,
    /// Row by row: whether every battle in a cell is won, or every one lost.
    decided: Vec<bool>,
}

impl EndingZones {
    /// `cell_at` gives `None` for a cell that the map paints otherwise. A map of anything but wins has no parts.
    pub(crate) fn new(measure: Measure, (cols, rows): Spot, cell_at: impl Fn(Spot) -> Option<Endings>) -> EndingZones {
        let mut parts = Ending::ALL.map(|ending| (ending, Vec::new()));
        let mut decided = vec![false; cols * rows];
        for spot in (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row))) {
            if let Some(cell) = cell_at(spot).filter(|_| measure.is_win_rate()) {
                parts[Ending::usual(cell) as usize].1.push(spot);
                decided[spot.1 * cols + spot.0] = cell.won == 0 || cell.won == cell.games();
            }
        }
        EndingZones {
            parts: parts.into_iter().filter(|(_, spots)| !spots.is_empty()).collect(),
            cols,
            wording: subject::of(measure.system).wording(),
            decided,
        }
    }

    fn is_large(&self, spots: &[Spot]) -> bool {
        spots.len() * 8 >= self.decided.len()
    }

    pub(crate) fn keys(&self, cx: &Context, canvas: &Canvas, strength: f64) -> Vec<Key> {
        let palette = canvas.palette;
        let key = |ending: Ending| {
            Key(Swatch::Fill(vec![palette.tint(ending.color(palette), strength)]), cx.say(ending.name(self.wording)))
        };
        self.parts.iter().filter(|(_, spots)| !self.is_large(spots)).map(|&(ending, _)| key(ending)).collect()
    }

    /// Writes each large part's name on its cell nearest to its middle, in a row that `is_free` allows if it has one.
    pub(crate) fn label(&self, plot: &mut Plot, cx: &Context, canvas: &Canvas, is_free: impl Fn(usize) -> bool) {
        for (ending, spots) in self.parts.iter().filter(|(_, spots)| self.is_large(spots)) {
            // Cells where all runs end alike are far from the boundary and its labels.
            let core: Vec<Spot> =
                spots.iter().copied().filter(|(col, row)| self.decided[row * self.cols + col]).collect();
            let spots = if 2 * core.len() >= spots.len() { &core } else { spots };
            let (cols, rows) = spots.iter().fold((0, 0), |sum, spot| (sum.0 + spot.0, sum.1 + spot.1));
            let middle = (cols / spots.len(), rows / spots.len());
            let remoteness = |&&(col, row): &&Spot| (!is_free(row), col.abs_diff(middle.0) + row.abs_diff(middle.1));
            if let Some(&(col, row)) = spots.iter().min_by_key(remoteness) {
                let color = ending.color(canvas.palette).mix(canvas.palette.ink, 0.45);
                plot.tag(ending.name(self.wording).get(cx.lang), (col as f64, row as f64), color);
            }
        }
    }
}
