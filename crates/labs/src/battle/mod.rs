//! One seeded battle, stepped through or played by hand.

mod coach;

use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::Panel;
use crate::shared::board::{Board, STEP};
use crate::view::Shown;
use crate::view::{Context, Figure, Layout, Presentation, Row, Tone, View, row};
use crate::{Lab, LabPlan, shown};
use ashlab_analysis::battle_log;
use ashlab_analysis::coach::{COACH, Review};
use ashlab_analysis::follow_up::Later;
use ashlab_analysis::plan::Plan;
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Spot, Swatch};
use ashlab_engine::battle::{Ending, Event, Param};
use ashlab_engine::chance::Seed;
use ashlab_engine::player::{Frame, Player, Replay};
use ashlab_engine::sweep::{GridSweep, Seeds};
use ashlab_engine::system::Fight;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::script::{self, SCRIPT};
use ashlab_schema::spec::{SEED, SystemSpec};
use ashlab_text::battle as text;
use ashlab_text::figures;
use ashlab_text::say;
use coach::Coach;
use serde::Serialize;

named!(
    enum Mode {
        Script = "script",
        Hand = "hand",
    }
);

const MODE: Knob = Knob::choice("mode", Mode::NAMES).or(Mode::Script as i64);
/// What has been played by hand.
const ACTIONS: Knob = Knob { path: "actions", ..SCRIPT };

const COMPARED_SEEDS: usize = 200;

named!(
    pub(crate) enum Chart {
        Board = "board",
        Health = "health",
    }
);
named!(
    enum TableName {
        Log = "log",
        Review = "review",
    }
);

pub(crate) static LAB: Lab = Lab {
    analyses_system: true,
    knobs: &[&MODE, &ACTIONS, &COACH],
    hand_moves: Some(&ACTIONS),
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("won", figures::WON),
        ("turn", ashlab_text::loops::TURNS),
        ("playerHp", figures::HEALTH_LEFT),
        ("enemyHp", figures::ENEMY_LEFT),
    ],
    view_knobs: &[&STEP],
    controls,
    ..Lab::new("battle", text::TITLE, text::TRY, analyse)
};

fn controls(panel: &mut Panel) {
    let lang = panel.lang;
    for ((_, label), name) in panel.knob(&MODE).options.iter_mut().zip([text::WATCH, text::BY_HAND]) {
        *label = say!(lang, name);
    }
    panel.player();
    panel.knob(&SEED);
    for param in [Param::EnemyHp, Param::EnemyAttack, Param::EnergyMax] {
        panel.param(param);
    }
    panel.battle_rules(&[]);
    panel.knob(&SCRIPT);
    panel.cards();
}

struct Battle {
    replay: Replay,
    by_hand: bool,
    is_coached: bool,
    /// For a battle by hand that is coached, or over.
    review: Option<Later<Result<Review>>>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    outcome: battle_log::Report,
    seed: Seed,
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coach: Option<&'a Review>,
}

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    let spec = spec.battle()?;
    let by_hand = Mode::ALL[MODE.read_choice(config)?] == Mode::Hand;
    let is_coached = COACH.read_flag(config)?;
    let played = script::find(&ACTIONS, config)?.unwrap_or_default();
    let player = if by_hand { Player::scripted(played) } else { spec.player.clone() };
    let fight = Fight { game: spec.game, player };
    let mut plan = battle_log::plan(fight.clone(), spec.seed).map(move |replay| {
        let is_over = replay.outcome.ending != Ending::OutOfActions && !replay.actions.is_empty();
        Battle { replay, by_hand, is_coached, review: (by_hand && (is_coached || is_over)).then(Later::default) }
    });
    // One battle cannot tell a difference from noise, so a comparison goes on from this seed.
    // Moves made by hand are valid for one shuffle only, so they are compared as a single battle.
    let seeds = Seeds::Run { from: spec.seed, count: COMPARED_SEEDS };
    plan.subject = (!by_hand).then(|| GridSweep::new(vec![fight.into()], Vec::new(), seeds));
    Ok(shown(plan))
}

impl Shown<Battle> {
    fn board(&self, cx: &Context) -> Board<'_> {
        Board { lang: cx.lang, replay: &self.replay, path: if self.by_hand { ACTIONS.path } else { STEP.path } }
    }

    fn coach(&self, cx: &Context) -> Coach<'_> {
        let review = self.review.as_ref().and_then(Later::get);
        Coach { lang: cx.lang, replay: &self.replay, is_asked: self.is_coached, review }
    }

    fn action(&self, step: usize) -> Option<String> {
        Some(self.replay.actions[step.checked_sub(1)?].to_string())
    }

    /// The enemy's health at each step, then the player's.
    fn health(&self) -> [Vec<i64>; 2] {
        let series = |hp: fn(&Frame) -> u32| self.replay.frames.iter().map(|frame| hp(frame).into()).collect();
        [series(|frame| frame.enemy_hp), series(|frame| frame.player_hp)]
    }
}

impl Presentation for Shown<Battle> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        Report {
            outcome: battle_log::report(self.replay.outcome),
            seed: self.replay.seed,
            actions: self.replay.actions.iter().map(ToString::to_string).collect(),
            coach: self.review.as_ref().and_then(Later::get).and_then(|review| review.as_ref().ok()),
        }
    }

    fn view(&self, cx: &Context) -> View {
        let board = self.board(cx);
        let replay = &self.replay;
        let coach = self.coach(cx);
        let table = match self.by_hand {
            true => board.playable(|action| coach.mark(action), coach.switch()),
            false => board.stepping(cx.index(&STEP)),
        };
        let seed = replay.seed;
        let played = replay.outcome.played;
        let ending = board.ending(self.by_hand);
        let mut view = View {
            verdict: say!(cx.lang, text::VERDICT, seed, played, ending),
            figures: vec![
                Figure::board(Chart::Board, cx.say(text::BOARD), table),
                Figure::chart(Chart::Health, cx.say(text::HEALTH)),
            ],
            layout: Layout::Stack,
            ..View::default()
        };
        view.note(Tone::Plain, cx.say(text::RULES_NOTE));
        let head = cx.head(&[
            text::STEP,
            text::TURN,
            text::ENERGY,
            text::BLOCK,
            text::PLAYER,
            text::ENEMY,
            text::WHAT_HAPPENED,
        ]);
        view.table(TableName::Log, cx.say(text::LOG), head, replay.frames.len(), |step| {
            let frame = &replay.frames[step];
            let event =
                self.action(step).map_or_else(|| board.event(frame), |action| cx.pair(&action, &board.event(frame)));
            row![step, frame.turn, frame.energy, frame.block, frame.player_hp, frame.enemy_hp, event]
        });
        coach.describe(&mut view, cx, TableName::Review);
        view
    }

    fn draw(&self, _: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let health = self.health();
        let ghost = cx.ghost::<Battle>().map(Self::health).unwrap_or_default();
        let pens = [Pen::series(canvas.palette.ember, 1), Pen::series(canvas.palette.blue, 0)];
        let mut keys =
            vec![Key(Swatch::Line(pens[0]), cx.say(text::ENEMY)), Key(Swatch::Line(pens[1]), cx.say(text::PLAYER))];
        keys.extend(cx.ghost_key(canvas));
        let x = Scale::exact(cx.say(text::STEP_AXIS), 0, health[0].len().max(ghost[0].len()) as i64 - 1);
        let y = Scale::around(cx.say(text::HEALTH_AXIS), &[&health[..], &ghost, &[vec![0]]].concat().concat());
        let mut plot = Plot::new(canvas, text::HEALTH.get(cx.lang), x, y, &keys);
        let last = self.replay.actions.len();
        let step = if self.by_hand { last } else { cx.index(&STEP).min(last) };
        for side in 0..2 {
            if !ghost[side].is_empty() {
                plot.series(&ghost[side], Pen::ghost(pens[side].color));
            }
            plot.series(&health[side], pens[side]);
            plot.marks(&[(step as f64, health[side][step] as f64)], Marker::Ring, 5.0, pens[side].color);
        }
        plot.with_columns(last + 1)
    }

    fn readout(&self, _: Chart, (step, _): Spot, cx: &Context) -> Vec<String> {
        let frame = &self.replay.frames[step];
        vec![
            say!(cx.lang, text::STEP_N, step, turn = frame.turn),
            cx.pair(text::ENEMY.get(cx.lang), &frame.enemy_hp),
            cx.pair(text::PLAYER.get(cx.lang), &frame.player_hp),
        ]
    }

    fn select(&self, _: Chart, (step, _): Spot) -> Pairs {
        vec![(STEP.path.to_owned(), step.to_string())]
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let Some(last) = self.replay.frames.last() else { return Vec::new() };
        let result = match self.replay.outcome.ending {
            Ending::Won => text::RESULT_WON,
            Ending::OutOfActions if self.by_hand => text::RESULT_OPEN,
            Ending::Died | Ending::TurnLimit | Ending::OutOfActions => text::RESULT_LOST,
        };
        vec![
            Finding::new(Claim::new("battleResult"), cx.say(text::RESULT), cx.say(result)),
            Finding::new(Claim::new("battleTurns"), cx.say(text::RESULT_TURNS), self.replay.outcome.turn.to_string()),
            Finding::new(Claim::new("playerHealth"), cx.say(text::PLAYER_LEFT), last.player_hp.to_string()),
            Finding::new(Claim::new("enemyHealth"), cx.say(text::ENEMY_LEFT), last.enemy_hp.to_string()),
        ]
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        self.review.as_ref()?.fill(|| Review::plan(&self.replay))
    }

    fn csv(&self) -> Vec<Row> {
        let mut rows = vec![row!["step", "turn", "action", "card", "energy", "block", "playerHp", "enemyHp"]];
        for (step, frame) in self.replay.frames.iter().enumerate() {
            let card = if let Event::Played { card, .. } = frame.event { &self.replay.game.label(card).id } else { "" };
            let action = self.action(step).unwrap_or_default();
            rows.push(row![step, frame.turn, action, card, frame.energy, frame.block, frame.player_hp, frame.enemy_hp]);
        }
        rows
    }
}
