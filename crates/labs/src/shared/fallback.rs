//! What a lab runs where its settings ask for a solve that cannot be had, so that it still ends with a number.
//!
//! A large sample stands in for all shuffles, and the planner for the optimal player. Both depend on the settings alone.

use crate::view::{DETAILS, Tone, View};
use crate::{Lab, LabPlan};
use ashlab_engine::player::Player;
use ashlab_input::overrides::Inputs;
use ashlab_schema::player::PLAYER;
use ashlab_schema::seeds::FRESH;
use ashlab_schema::source::VIEW;
use ashlab_schema::{Error, Problem, Result};
use ashlab_text::exact as text;
use ashlab_text::{Lang, Text, say};

const LARGE_SAMPLE: usize = 10_000;
/// The large sample is taken where it is no more work than this, which is a few seconds.
const QUICK_WORK: u64 = 2_000_000_000;
/// Otherwise, the first of these that the limit on work admits.
const SMALLER_SAMPLES: [usize; 4] = [1_000, 300, 100, 32];

#[derive(Clone, PartialEq)]
pub struct Fallback {
    /// What was run.
    pub inputs: Inputs,
    cause: Text,
    /// How many seeds stand in for all shuffles.
    sample: Option<usize>,
    pub replaces_player: bool,
}

/// A lab's plan, and how it departs from the settings.
pub struct Planned {
    pub plan: LabPlan,
    pub fallback: Option<Fallback>,
}

/// `None` for a refusal that has nothing to do with solving.
fn cause_of(problem: &Problem) -> Option<Text> {
    match problem {
        Problem::InexactPlayer => Some(text::PLAYER_HAS_NO_ODDS),
        Problem::InexactSystem => Some(text::SYSTEM_HAS_NO_ODDS),
        Problem::FormulaTooLarge { .. } => Some(ashlab_text::formula::TOO_LARGE),
        Problem::DeckCanLoop => Some(text::DECK_LOOPS),
        Problem::TooLargeToSolve { .. }
        | Problem::TooLargeForOptimal { .. }
        | Problem::TooSlowToSolve
        | Problem::TooMuchWorkPerSeed { .. } => Some(text::FIGHT_TOO_LARGE),
        _ => None,
    }
}

/// Says whether there was an optimal player to replace. A config can name a player too.
fn replace_optimal(inputs: &mut Inputs) -> bool {
    let optimal = Player::Optimal.name();
    let mut spec = inputs.spec();
    let mut config = inputs.config();
    let in_spec = spec.value_at(PLAYER.path) == optimal;
    let in_config = config.value_at(PLAYER.path) == optimal;
    if in_spec {
        spec.set_at(PLAYER.path, Player::Planner.name());
    }
    if in_config {
        config.set_at(PLAYER.path, Player::Planner.name());
    }
    *inputs = Inputs::new(spec, config);
    in_spec || in_config
}

impl Lab {
    /// The plan for the settings, or for a fallback where they are known beforehand not to be solvable.
    pub fn plan_with_fallback(&self, inputs: &Inputs) -> Result<Planned> {
        match self.plan_as_asked(inputs) {
            Ok(plan) => Ok(Planned { plan, fallback: None }),
            Err(error) => self.fall_back(inputs, error),
        }
    }

    /// A plan that avoids `error`. Returns `error` if there is none.
    pub fn fall_back(&self, asked: &Inputs, error: Error) -> Result<Planned> {
        let Some(cause) = cause_of(&error.problem) else { return Err(error) };
        let mut inputs = asked.clone();
        let replaces_player = error.problem != Problem::InexactSystem && replace_optimal(&mut inputs);
        let (plan, sample) = if inputs.asks_all_shuffles() {
            self.plan_sample(&mut inputs).map(|(plan, seeds)| (plan, Some(seeds)))?
        } else if replaces_player {
            (self.plan_as_asked(&inputs)?, None)
        } else {
            return Err(error);
        };
        let mut fallback = Fallback { inputs, cause, sample, replaces_player };
        fallback.show_as(asked);
        Ok(Planned { plan, fallback: Some(fallback) })
    }

    /// Plans on the large sample if that is quick, and otherwise on the largest smaller one that the work limit allows.
    fn plan_sample(&self, inputs: &mut Inputs) -> Result<(LabPlan, usize)> {
        let mut on = |seeds: usize| {
            inputs.set(&FRESH, seeds as i64);
            self.plan_as_asked(inputs).map(|plan| (plan, seeds))
        };
        let quick = on(LARGE_SAMPLE).ok().filter(|(plan, _)| plan.job.work() <= QUICK_WORK);
        let [larger @ .., least] = SMALLER_SAMPLES;
        let admitted = quick.or_else(|| larger.into_iter().find_map(|seeds| on(seeds).ok()));
        admitted.map_or_else(|| on(least), Ok)
    }
}

impl Fallback {
    /// Copies the settings' view knobs. A sample always shows its intervals.
    pub fn show_as(&mut self, asked: &Inputs) {
        self.inputs.set_at(VIEW, asked.value_at(VIEW));
        if self.sample.is_some() {
            self.inputs.set(&DETAILS, true);
        }
    }

    /// The verdict says what was run, and a note says why.
    pub fn describe(&self, view: &mut View, lang: Lang) {
        let mut verdict = vec![std::mem::take(&mut view.verdict)];
        let mut note = vec![say!(lang, self.cause)];
        if self.replaces_player {
            verdict.push(say!(lang, text::PLANNER_STANDS_IN));
            note.push(say!(lang, text::BETTER_PLAY_MAY_EXIST));
        }
        if let Some(seeds) = self.sample {
            verdict.push(say!(lang, text::ESTIMATED, seeds));
            note.push(say!(lang, text::SAMPLED_INSTEAD, seeds));
        }
        view.verdict = lang.paragraph(&verdict);
        view.note(if self.replaces_player { Tone::Warning } else { Tone::Plain }, lang.paragraph(&note));
    }
}
