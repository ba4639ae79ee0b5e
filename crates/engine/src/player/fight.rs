//! The loop that plays one battle to its end.

use super::chooser::Chooser;
use crate::battle::piles::Piles;
use crate::battle::{Action, Ending, Event, Outcome, Param, Rules, Standing, State, Step};
use crate::chance::{Rng, Seed};
use std::ops::ControlFlow;

/// A battle just after an event.
pub struct Moment<'a, P> {
    /// `None` for the opening deal.
    pub(crate) action: Option<Action>,
    pub event: Event,
    pub state: &'a State<P>,
    /// How many steps the player has spent on searching so far.
    pub(crate) effort: u64,
}

/// Where a battle starts or resumes.
#[derive(Clone, Copy)]
pub(crate) struct StartPoint<'a> {
    pub seed: Seed,
    /// The numbers of a battle in progress. `None` for a new battle, whose opening hand is still to be dealt.
    pub standing: Option<&'a Standing>,
}

impl StartPoint<'_> {
    pub(crate) fn opening(seed: Seed) -> Self {
        StartPoint { seed, standing: None }
    }
}

/// Plays to the end. If `watch` breaks, the battle stops undecided.
#[inline]
pub(crate) fn fight_out<P: Piles>(
    rules: &impl Rules,
    piles: P,
    StartPoint { seed, standing }: StartPoint,
    mut chooser: impl Chooser<P>,
    mut watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    let mut rng = Rng::new(seed);
    let mut state = match standing {
        Some(&standing) => State { standing, piles },
        None => State::start(rules, piles, &mut rng),
    };
    let mut flow = watch(Moment { action: None, event: Event::Start, state: &state, effort: 0 });
    let mut played = 0;
    let mut capped = false;
    let ending = match state.standing.ending() {
        Some(ending) => ending,
        // An inner loop for the plays of a turn runs about 5% faster in wasm than one loop for all actions.
        None => 'battle: loop {
            loop {
                let action = match flow.continue_value().and_then(|()| chooser.choose(&state)) {
                    Some(play @ Action::Play(_)) => play,
                    Some(Action::EndTurn) => break,
                    None => break 'battle Ending::OutOfActions,
                };
                let Step { event, ending } = state.apply(rules, action, &mut rng);
                if let Event::Played { .. } = event {
                    played += 1;
                    capped |= state.standing.is_capped(rules);
                }
                flow = watch(Moment { action: Some(action), event, state: &state, effort: chooser.effort() });
                if let Some(ending) = ending {
                    break 'battle ending;
                }
            }
            let Step { event, ending } = state.apply(rules, Action::EndTurn, &mut rng);
            flow = watch(Moment { action: Some(Action::EndTurn), event, state: &state, effort: chooser.effort() });
            if let Some(ending) = ending {
                break ending;
            }
        },
    };
    let Standing { turn, player_hp, enemy_hp, .. } = state.standing;
    let dealt = rules.params()[Param::EnemyHp] - enemy_hp;
    Outcome { dealt, played, turn, player_hp, enemy_hp, won: ending == Ending::Won, ending, capped }
}
