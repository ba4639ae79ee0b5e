//! A battle with its health and its turn left out, and what a player does next in it.

use super::counted::Counted;
use super::meter::Unsolvable;
use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, CardId, Ending, Enemy, Event, Game, Param, Standing, State};
use crate::blind::{Blind, strongest};
use crate::chance::Chance;
use crate::limits::{SOLVED_HAND, SOLVED_KINDS, TURN_PLAYS};
use std::cmp::Reverse;

/// More than a turn can take from either side.
const ENDLESS: u32 = u32::MAX;

/// Counted piles deal face down, and so never ask.
struct Undecided;

impl Chance for Undecided {
    fn pick(&mut self, _: u32) -> u32 {
        0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub state: State<Counted>,
    /// How much of a script has been followed.
    step: u32,
}

impl Position {
    /// Within a turn, it rises from each position to the next.
    pub fn rank(&self) -> u64 {
        let plays = TURN_PLAYS - self.state.standing.plays_left;
        u64::from(self.step) << 32 | u64::from(plays) << 16 | u64::from(u16::MAX - self.state.piles.unseen() as u16)
    }
}

pub enum Next {
    /// The card at this slot must be turned up first.
    Reveal(u8),
    Take(Action),
    /// Each playable card is as likely.
    AnyCard,
    /// Whichever legal action is best.
    Choose,
    OutOfActions,
}

/// What an action did.
pub enum Effect {
    None,
    Played { card: CardId, dealt: u32 },
    EndedTurn { block: u32 },
}

/// A game's cards and a player, against an enemy that neither falls nor strikes.
pub struct Drill {
    /// It has only the kinds that are in the deck.
    game: Game,
    /// For each of those, its id in the real game.
    real_ids: Vec<CardId>,
    /// `None` for a player who is free to choose.
    player: Option<Blind>,
}

impl Drill {
    pub fn new(real: &Game, player: Option<&Blind>) -> Result<Drill, Unsolvable> {
        let real_ids: Vec<CardId> = real.card_ids().filter(|id| real.order.contains(id)).collect();
        if real_ids.len() > SOLVED_KINDS {
            return Err(Unsolvable::TooManyStates);
        }
        // This pattern names every field, so a new rule does not compile until the solver has been thought about.
        let &Game { mut params, ref order, discard_hand, enemy: Enemy { pattern: _, growth: _ }, cards: _, labels: _ } =
            real;
        params[Param::EnemyAttack] = 0;
        for param in [Param::PlayerHp, Param::EnemyHp, Param::TurnLimit] {
            params[param] = ENDLESS;
        }
        let cards = real_ids.iter().map(|&id| (real.label(id).clone(), *real.card(id))).collect();
        let mut drill = Drill { game: Game::new(params, cards), real_ids, player: player.cloned() };
        drill.game.order = drill.own_ids(order).collect();
        drill.game.discard_hand = discard_hand;
        Ok(drill)
    }

    fn own_ids<'a>(&'a self, cards: &'a [CardId]) -> impl Iterator<Item = CardId> + 'a {
        cards.iter().map(|&card| self.real_ids.partition_point(|&id| id <= card) as CardId)
    }

    pub fn real_id(&self, card: CardId) -> CardId {
        self.real_ids[usize::from(card) - 1]
    }

    pub fn opening(&self) -> Result<Position, Unsolvable> {
        let piles = Counted::new(&[], self.game.order.iter().copied(), [].into_iter());
        let state = State::start(&self.game, piles, &mut Undecided);
        if state.piles.fits() { Ok(Position { state, step: 0 }) } else { Err(Unsolvable::TooManyStates) }
    }

    /// All that a player may know of a real battle. The order of its piles plays no part.
    pub fn position_of(&self, standing: &Standing, piles: &ListPiles) -> Result<Position, Unsolvable> {
        let mut hand: Vec<CardId> = self.own_ids(piles.held()).collect();
        if hand.len() > SOLVED_HAND {
            return Err(Unsolvable::TooManyStates);
        }
        hand.sort_by_key(|&card| self.place(card));
        let piles = Counted::new(&hand, self.own_ids(piles.draw_pile()), self.own_ids(piles.discard_pile()));
        Ok(Position { state: State { standing: timeless(standing), piles }, step: 0 })
    }

    /// Hands that the player cannot tell apart are put in one order. To a script, every order is different.
    fn place(&self, card: CardId) -> Option<(Reverse<u32>, CardId)> {
        let damage = || Reverse(self.game.card(card).damage);
        match self.player {
            Some(Blind::Script(_)) => None,
            Some(Blind::Greedy) => Some((damage(), 0)),
            Some(Blind::Random) | None => Some((damage(), card)),
        }
    }

    pub fn reveal(&self, position: &Position, slot: u8, card: CardId) -> Position {
        let (mut next, place) = (position.clone(), self.place(card));
        next.state.piles.reveal(slot, card, |left| place < self.place(left));
        next
    }

    /// Whether the player looks at each card as soon as it is dealt.
    pub fn reads_hand(&self) -> bool {
        !matches!(self.player, Some(Blind::Script(_)))
    }

    pub fn next(&self, Position { state, step }: &Position) -> Next {
        let face_down = state.piles.first_face_down();
        match (&self.player, face_down) {
            // A script's card stays face down until it is played, which spares most orders of its hand.
            (Some(Blind::Script(script)), _) => match (script.actions().get(*step as usize), face_down) {
                (None, _) => Next::OutOfActions,
                (_, Some(first)) if state.piles.awaits_reshuffle() => Next::Reveal(first),
                (Some(Action::EndTurn), Some(first)) if self.game.discard_hand => Next::Reveal(first),
                (Some(&Action::Play(slot)), _) if state.piles.is_face_down(slot) => Next::Reveal(slot),
                (Some(&action), _) => Next::Take(action),
            },
            (_, Some(first)) => Next::Reveal(first),
            (Some(Blind::Greedy), None) => Next::Take(strongest(state.hand(&self.game))),
            (Some(Blind::Random), None) if state.hand(&self.game).any(|held| held.playable) => Next::AnyCard,
            (Some(Blind::Random), None) => Next::Take(Action::EndTurn),
            (None, None) => Next::Choose,
        }
    }

    /// The legal actions that differ, and how many there are of each.
    pub fn actions(&self, Position { state, .. }: &Position) -> Vec<(Action, u32)> {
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

    pub fn apply(&self, position: &mut Position, action: Action) -> Result<Effect, Unsolvable> {
        let event = position.state.apply(&self.game, action, &mut Undecided).event;
        position.state.standing = timeless(&position.state.standing);
        position.step += u32::from(!self.reads_hand());
        if position.state.standing.is_capped(&self.game) {
            return Err(Unsolvable::Loops);
        }
        if !position.state.piles.fits() {
            return Err(Unsolvable::TooManyStates);
        }
        Ok(match event {
            Event::Played { card, dealt } => Effect::Played { card: self.real_id(card), dealt },
            Event::Attacked { block, .. } => Effect::EndedTurn { block },
            Event::Start | Event::Unaffordable { .. } | Event::Capped | Event::EmptySlot { .. } => Effect::None,
        })
    }
}

fn timeless(standing: &Standing) -> Standing {
    Standing { turn: 1, player_hp: ENDLESS, enemy_hp: ENDLESS, ..*standing }
}

/// The enemy's side of a battle: what ending a turn costs.
pub struct Foe {
    game: Game,
    attacks: Vec<u32>,
}

impl Foe {
    pub fn new(game: &Game) -> Foe {
        let attacks = (1..=game.params[Param::TurnLimit].max(1)).map(|turn| game.attack(turn)).collect();
        Foe { game: game.clone(), attacks }
    }

    /// The player's health after a turn, and the ending if that was the last.
    pub fn strike(&self, turn: u32, player_hp: u32, block: u32) -> (u32, Option<Ending>) {
        let mut standing = Standing { turn, player_hp, block, ..Standing::opening(&self.game.params) };
        let ending = standing.end_turn(self.attacks[turn as usize - 1], &self.game.params);
        (standing.player_hp, ending)
    }
}
