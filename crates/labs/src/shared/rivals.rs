//! Several players' boundaries on one map, and the part of it that lies between them.

use crate::panel::Panel;
use crate::view::{Context, Tone, View};
use ashlab_analysis::follow_up::Later;
use ashlab_analysis::skill::{Boundaries, PLAYERS, WinningZone};
use ashlab_charts::{Canvas, Color, Key, Pen, Plot, Spot, Swatch};
use ashlab_engine::battle::Script;
use ashlab_engine::player::Player;
use ashlab_text::exact::{self as text, share};
use ashlab_text::{errors, names, say};

pub(crate) fn control(panel: &mut Panel) {
    let Some(own) = panel.subject().replaceable_player() else { return };
    panel.fold(text::RIVALS_GROUP);
    let is_exact = own.has_exact_odds() && panel.inputs.asks_all_shuffles();
    let control = panel.add(&PLAYERS, text::RIVALS);
    for player in Player::all(&Script::default()).iter().filter(|player| is_exact && !player.has_exact_odds()) {
        // One that is ticked stays on offer, so that it can be unticked.
        if !control.value.items().contains(&player.name().into()) {
            control.options.retain(|(name, _)| name != player.name());
        }
    }
}

/// Empty until there are two boundaries to compare.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlayerBoundaries<'a> {
    all: Option<&'a Boundaries>,
    cols: usize,
}

/// A player keeps its colour, whoever else is shown.
fn pen(canvas: &Canvas, territory: &WinningZone) -> Pen {
    let palette = canvas.palette;
    let colors = [
        palette.muted,
        palette.ember,
        palette.blue,
        palette.ember.mix(palette.violet, 0.5),
        palette.green,
        palette.violet,
    ];
    let position = Player::NAMES.iter().position(|&name| name == territory.player).unwrap_or(0);
    Pen::solid(colors[position], 2.4)
}

fn shade(canvas: &Canvas) -> Color {
    canvas.palette.tint(canvas.palette.green, 0.24)
}

impl<'a> PlayerBoundaries<'a> {
    pub(crate) fn new(boundaries: &'a Option<Later<Boundaries>>, cols: usize) -> PlayerBoundaries<'a> {
        PlayerBoundaries { all: boundaries.as_ref().and_then(Later::get), cols }
    }

    fn compared(self) -> Option<&'a Boundaries> {
        self.all.filter(|all| all.players.len() > 1)
    }

    /// Skips the first player, whose boundary the map already shows.
    fn drawn(self) -> impl Iterator<Item = &'a WinningZone> {
        self.compared().into_iter().flat_map(|all| &all.players).skip(1)
    }

    pub(crate) fn keys(self, cx: &Context, canvas: &Canvas) -> Vec<Key> {
        let key = |one: &WinningZone| Key(Swatch::Line(pen(canvas, one)), names::name(cx.lang, one.player).to_owned());
        let between = self.compared().map(|_| Key(Swatch::Fill(vec![shade(canvas)]), cx.say(text::BY_SKILL)));
        self.drawn().map(key).chain(between).collect()
    }

    /// The colour of a cell that skill decides.
    pub(crate) fn shade(self, canvas: &Canvas, (col, row): Spot) -> Option<Color> {
        self.compared()?.skill_decides(row * self.cols + col).then(|| shade(canvas))
    }

    /// `on_plane` gives where a spot of the chart lies on the measured plane.
    pub(crate) fn draw(self, plot: &mut Plot, canvas: &Canvas, on_plane: impl Fn(Spot) -> Spot) {
        let Some(all) = self.compared() else { return };
        for one in self.drawn() {
            let is_above = |(col, row): Spot| one.levels[row * self.cols + col] >= all.level;
            plot.contour(|spot| Some(is_above(on_plane(spot))), pen(canvas, one));
        }
    }

    /// Each other player's level in a cell.
    pub(crate) fn readout(self, (col, row): Spot, cx: &Context, unit: &str) -> Vec<String> {
        let line = |one: &WinningZone| {
            cx.pair(names::name(cx.lang, one.player), &format!("{}{unit}", one.levels[row * self.cols + col]))
        };
        self.drawn().map(line).collect()
    }

    pub(crate) fn describe(self, view: &mut View, cx: &Context, unit: &str) {
        let lang = cx.lang;
        if let Some(all) = self.compared() {
            let level = format!("{}{unit}", all.level);
            let verdict = say!(lang, text::SKILL_VERDICT, share = share(all.skill_permille), level);
            view.verdict = lang.paragraph(&[verdict, std::mem::take(&mut view.verdict)]);
            let one = |one: &WinningZone| {
                say!(lang, text::SHARE, player = names::name(lang, one.player), share = share(one.above_permille))
            };
            let shares: Vec<String> = all.players.iter().map(one).collect();
            view.note(Tone::Plain, say!(lang, text::TERRITORIES, level, shares = lang.list(&shares)));
        }
        for refused in self.all.iter().flat_map(|all| &all.refused) {
            let player = names::name(lang, refused.player);
            let reason = errors::message(lang, &refused.error, None);
            view.note(Tone::Warning, say!(lang, text::RIVAL_REFUSED, player, reason));
        }
    }
}
