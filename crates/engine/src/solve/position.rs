//! Positions: battle states without health or turn number, and the player's next step in each.

use super::counted::CountedPiles;
use super::meter::Unsolvable;
use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, CardId, Enemy, Event, Game, Param, Standing, State};
use crate::blind::{Blind, greedy_action};
use crate::chance::Chance;
use crate::limits::{SOLVED_HAND, SOLVED_KINDS, TURN_PLAYS};
use std::cmp::Reverse;

/// Health and a turn limit that no single turn can use up.
const UNLIMITED: u32 = u32::MAX;

/// A placeholder. CountedPiles piles deal cards face down, so they never ask for a random pick.
struct NoChance;

impl Chance for NoChance {
    fn pick(&mut self, _: u32) -> u32 {
        0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub state: State<CountedPiles>,
    /// The index of the script's next action.
    step: u32,
}

impl Position {
    /// A topological order: within a turn, every action or reveal leads to a higher rank.
    pub(crate) fn rank(&self) -> u64 {
        let plays = TURN_PLAYS - self.state.standing.plays_left;
        u64::from(self.step) << 32 | u64::from(plays) << 16 | u64::from(u16::MAX - self.state.piles.unseen() as u16)
    }
}

pub(crate) enum NextStep {
    /// The card at this slot must be revealed first.
    Reveal(u8),
    Take(Action),
    /// A playable card, chosen uniformly at random.
    AnyCard,
    /// Whichever legal action is best.
    Choose,
    OutOfActions,
}

/// What an action did.
pub(crate) enum ActionEffect {
    None,
    Played { card: CardId, dealt: u32 },
    EndedTurn { block: u32 },
}

/// The card play of a game and a player. Its enemy never attacks or dies, so one model serves all healths.
pub(crate) struct CardModel {
    /// Holds only the kinds of card that are in the deck, renumbered from 1.
    game: Game,
    /// Each kind's id in the real game.
    real_ids: Vec<CardId>,
    /// `None` for the optimal player.
    player: Option<Blind>,
}

impl CardModel {
    pub(crate) fn new(real: &Game, player: Option<&Blind>) -> Result<CardModel, Unsolvable> {
        let real_ids: Vec<CardId> = real.card_ids().filter(|id| real.order.contains(id)).collect();
        if real_ids.len() > SOLVED_KINDS {
            return Err(Unsolvable::TooManyStates);
        }
        // The solver assumes that:
        // - which cards can be played, and what they do, depends on neither health, the turn nor the attack;
        // - a line of play affects health only by the damage that it deals and the block that it leaves;
        // - more damage and more block are never worse.
        // The patterns below name every field and param, so a new rule does not compile until it is checked
        // against those assumptions.
        let &Game { mut params, ref order, discard_hand, enemy: Enemy { pattern: _, growth: _ }, ref cards, labels: _ } =
            real;
        let card = |&id: &CardId| {
            let Card { cost, damage, block, draw, energy, vulnerable, exhaust } = cards[usize::from(id) - 1];
            Card { cost, damage, block, draw, energy, vulnerable, exhaust }
        };
        for param in Param::ALL {
            params[param] = match param {
                Param::EnemyAttack => 0,
                Param::PlayerHp | Param::EnemyHp | Param::TurnLimit => UNLIMITED,
                Param::EnergyMax | Param::HandSize | Param::RewardGold | Param::PunishHp => params[param],
            };
        }
        let game = Game {
            params,
            order: own_ids(&real_ids, order).collect(),
            discard_hand,
            enemy: Enemy::default(),
            cards: real_ids.iter().map(card).collect(),
            labels: real_ids.iter().map(|&id| real.label(id).clone()).collect(),
        };
        Ok(CardModel { game, real_ids, player: player.cloned() })
    }

    pub(crate) fn real_id(&self, card: CardId) -> CardId {
        self.real_ids[usize::from(card) - 1]
    }

    pub(crate) fn opening(&self) -> Result<Position, Unsolvable> {
        let piles = CountedPiles::new(&[], self.game.order.iter().copied(), [].into_iter());
        let state = State::start(&self.game, piles, &mut NoChance);
        if state.piles.fits() { Ok(Position { state, step: 0 }) } else { Err(Unsolvable::TooManyStates) }
    }

    /// The position of a real battle. It ignores the order of the draw and discard piles, which players cannot see.
    pub(crate) fn position_of(&self, standing: &Standing, piles: &ListPiles) -> Result<Position, Unsolvable> {
        let own_ids = |pile| own_ids(&self.real_ids, pile);
        let mut hand: Vec<CardId> = own_ids(piles.held()).collect();
        if hand.len() > SOLVED_HAND {
            return Err(Unsolvable::TooManyStates);
        }
        hand.sort_by_key(|&card| self.sort_key(card));
        let piles = CountedPiles::new(&hand, own_ids(piles.draw_pile()), own_ids(piles.discard_pile()));
        Ok(Position { state: State { standing: without_turn_and_health(standing), piles }, step: 0 })
    }

    /// Sorting by this key merges hands that the player treats alike. A script plays by slot, so its hand is not
    /// sorted.
    fn sort_key(&self, card: CardId) -> Option<(Reverse<u32>, CardId)> {
        let damage = || Reverse(self.game.card(card).damage);
        match self.player {
            Some(Blind::Script(_)) => None,
            Some(Blind::Greedy) => Some((damage(), 0)),
            Some(Blind::Random) | None => Some((damage(), card)),
        }
    }

    pub(crate) fn reveal(&self, position: &Position, slot: u8, card: CardId) -> Position {
        let mut next = position.clone();
        let sort_key = self.sort_key(card);
        next.state.piles.reveal(slot, card, |left| sort_key < self.sort_key(left));
        next
    }

    /// Whether the player looks at each card as soon as it is dealt.
    pub(crate) fn reads_hand(&self) -> bool {
        !matches!(self.player, Some(Blind::Script(_)))
    }

    pub(crate) fn next(&self, Position { state, step }: &Position) -> NextStep {
        let face_down = state.piles.first_face_down();
        match (&self.player, face_down) {
            // A script's cards stay face down until played, which avoids enumerating most orders of the hand.
            (Some(Blind::Script(script)), _) => match (script.actions().get(*step as usize), face_down) {
                (None, _) => NextStep::OutOfActions,
                (_, Some(first)) if state.piles.awaits_reshuffle() => NextStep::Reveal(first),
                (Some(Action::EndTurn), Some(first)) if self.game.discard_hand => NextStep::Reveal(first),
                (Some(&Action::Play(slot)), _) if state.piles.is_face_down(slot) => NextStep::Reveal(slot),
                (Some(&action), _) => NextStep::Take(action),
            },
            (_, Some(first)) => NextStep::Reveal(first),
            (Some(Blind::Greedy), None) => NextStep::Take(greedy_action(state.hand(&self.game))),
            (Some(Blind::Random), None) if state.hand(&self.game).any(|held| held.playable) => NextStep::AnyCard,
            (Some(Blind::Random), None) => NextStep::Take(Action::EndTurn),
            (None, None) => NextStep::Choose,
        }
    }

    /// The distinct legal actions, each with its number of copies.
    pub(crate) fn actions(&self, Position { state, .. }: &Position) -> Vec<(Action, u32)> {
        let card = |action| if let Action::Play(slot) = action { state.piles.card_at(slot) } else { None };
        let mut actions: Vec<(Action, u32)> = Vec::new();
        for action in state.legal_actions(&self.game) {
            match actions.last_mut() {
                Some((last, copies)) if card(*last) == card(action) => *copies += 1,
                _ => actions.push((action, 1)),
            }
        }
        actions
    }

    pub(crate) fn apply(&self, position: &mut Position, action: Action) -> Result<ActionEffect, Unsolvable> {
        let event = position.state.apply(&self.game, action, &mut NoChance).event;
        position.state.standing = without_turn_and_health(&position.state.standing);
        position.step += u32::from(!self.reads_hand());
        if position.state.standing.is_capped(&self.game) {
            return Err(Unsolvable::Loops);
        }
        if !position.state.piles.fits() {
            return Err(Unsolvable::TooManyStates);
        }
        Ok(match event {
            Event::Played { card, dealt } => ActionEffect::Played { card: self.real_id(card), dealt },
            Event::Attacked { block, lost: _ } => ActionEffect::EndedTurn { block },
            Event::Start | Event::Unaffordable { .. } | Event::Capped | Event::EmptySlot { .. } => ActionEffect::None,
        })
    }
}

/// Translates the real game's card ids to the model's.
fn own_ids<'a>(real_ids: &'a [CardId], cards: &'a [CardId]) -> impl Iterator<Item = CardId> + 'a {
    cards.iter().map(|&card| real_ids.partition_point(|&id| id <= card) as CardId)
}

/// Resets what a position leaves out. The pattern names every field, so a new one must be kept or reset here.
fn without_turn_and_health(standing: &Standing) -> Standing {
    let &Standing { turn: _, energy, block, player_hp: _, enemy_hp: _, vulnerable, plays_left } = standing;
    Standing { turn: 1, energy, block, player_hp: UNLIMITED, enemy_hp: UNLIMITED, vulnerable, plays_left }
}
