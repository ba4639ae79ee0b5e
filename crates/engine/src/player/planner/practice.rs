//! Practice battles, on shuffles of the planner's own, against an enemy that neither falls nor kills.

use super::features::{Deck, FEATURES, Features, Layout};
use super::gain::{FINE, Gain, Menu, Price};
use super::worths::{Evidence, Worths};
use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, Game, State, unblocked};
use crate::chance::Rng;
use crate::player::turn::{Judge, Prospect, TurnSearch};

/// More than a turn can take from either side.
const ENDLESS: u32 = u32::MAX;
/// About the most work for one round. Only a deck with very long turns gets fewer battles for it.
const MOST_WORK: u64 = 1_000_000;
/// What it takes to learn from one search.
const LEARNING_WORK: u64 = 300;

/// A line of play, as practice remembers it.
#[derive(Clone, Copy)]
struct Line {
    features: Features,
    /// Since the turn began.
    gain: Gain,
    merit: (i64, usize),
}

/// What a turn leaves to the next.
struct Left {
    /// As it was judged, before the deal.
    promise: Gain,
    /// Hands that were really dealt differ far more than expected ones, so worths are learnt from them much sooner.
    dealt: Features,
}

/// Plays for the most damage and health at a fixed price, and notes what it is shown.
struct Learner<'a> {
    game: &'a Game,
    deck: &'a Deck,
    worths: &'a Worths,
    price: Price,
    /// By id, a liking for each card in this turn. It leads to hands that the best play so far would never meet.
    biases: Vec<i64>,
    layout: Layout,
    /// Of the last search: the best line, the one that the biases chose, and what each line offered.
    best: Option<Line>,
    chosen: Option<Line>,
    offers: Vec<Gain>,
}

impl Judge for Learner<'_> {
    type Merit = (i64, usize);
    const EFFORT: u64 = super::JUDGING_EFFORT;
    const PRUNES: bool = true;

    fn look(&mut self, piles: &ListPiles) {
        (self.layout, self.best, self.chosen) = (self.deck.layout(piles), None, None);
        self.offers.clear();
    }

    fn reshuffles(&self, card: &Card) -> bool {
        self.layout.reshuffles(card.draw)
    }

    fn never_holds(&self, card: &Card) -> bool {
        super::never_holds(self.game, card)
    }

    fn merit(&mut self, prospect: Prospect) -> Self::Merit {
        let Prospect { standing, attack, cards, .. } = prospect;
        let features = self.deck.features(self.game, self.layout, &prospect);
        let dealt = ENDLESS - standing.enemy_hp;
        let lost = unblocked(attack, standing.block);
        let gain = Gain { damage: dealt.into(), health: -i64::from(lost) } * FINE;
        let offer = gain + self.worths.this_turn(&features) + self.worths.later(&features);
        self.offers.push(offer);
        let bias: i64 = cards.iter().map(|&id| self.biases[usize::from(id)]).sum();
        let merits = [0, bias].map(|bias| (offer.at(self.price).saturating_add(bias), cards.len()));
        for (kept, merit) in [&mut self.best, &mut self.chosen].into_iter().zip(merits) {
            if kept.as_ref().is_none_or(|line| merit > line.merit) {
                *kept = Some(Line { features, gain, merit });
            }
        }
        merits[1]
    }
}

/// How a round is played.
pub struct Practice<'a> {
    pub game: &'a Game,
    pub deck: &'a Deck,
    pub worths: &'a Worths,
    pub price: Price,
    /// The turns of the real fight that a practice battle goes through.
    pub turns: &'a [u32],
    pub battles: usize,
    /// The largest bias, in fine points.
    pub bias: i64,
}

/// What a round showed.
pub struct Round {
    /// By turn, a menu for each battle. An offer includes the change that it makes to the promise of later turns.
    pub menus: Vec<Vec<Menu>>,
    /// The mean promise of later turns, as a turn ends.
    pub usual: Gain,
    pub work: u64,
}

/// A round under way. Its battles go through their turns side by side.
struct Session<'a> {
    learner: Learner<'a>,
    search: TurnSearch<(i64, usize)>,
    luck: &'a mut Rng,
    evidence: Option<&'a mut Evidence>,
    work: u64,
}

impl Practice<'_> {
    /// It adds to `evidence`, if there is any.
    pub fn run(&self, luck: &mut Rng, evidence: Option<&mut Evidence>) -> Round {
        let &Practice { game, deck, worths, price, .. } = self;
        let (biases, layout, offers) = (vec![0; game.kinds() + 1], Layout::default(), Vec::new());
        let learner = Learner { game, deck, worths, price, biases, layout, best: None, chosen: None, offers };
        let mut battles: Vec<_> =
            (0..self.battles).map(|_| (State::start(game, ListPiles::new(&game.order), luck), None)).collect();
        let mut session = Session { learner, search: TurnSearch::default(), luck, evidence, work: 0 };
        let (mut menus, mut promises) = (Vec::new(), Vec::new());
        for &turn in self.turns {
            let usual = mean(battles.iter().filter_map(|(_, left)| left.as_ref()).map(|left: &Left| &left.dealt));
            let mut menus_of_turn = Vec::new();
            let most_work = session.work + MOST_WORK / self.turns.len() as u64;
            for (state, left) in &mut battles {
                session.roll_biases(self.bias);
                menus_of_turn.push(session.play_turn(state, turn, left.as_ref(), &usual));
                promises.push(left.insert(session.end_turn(state)).promise);
                if session.work > most_work && menus_of_turn.len() > 1 {
                    break;
                }
            }
            battles.truncate(menus_of_turn.len());
            menus.push(menus_of_turn);
        }
        let count = promises.len().max(1) as i64;
        let usual = promises.into_iter().sum::<Gain>() / count;
        menus.iter_mut().take(1).flatten().for_each(|menu| menu.shift(usual * -1));
        Round { menus, usual, work: session.work }
    }
}

impl Session<'_> {
    /// Half of the turns have none.
    fn roll_biases(&mut self, largest: i64) {
        self.learner.biases.fill(0);
        if largest > 0 && self.luck.below(2) == 0 {
            self.learner.biases.fill_with(|| largest * (i64::from(self.luck.below(65)) - 32) / 32);
        }
    }

    /// Plays a turn's cards and gives its menu. `left` is what the last turn left, and `usual` its mean over the battles.
    fn play_turn(&mut self, state: &mut State, turn: u32, left: Option<&Left>, usual: &Features) -> Menu {
        let game = self.learner.game;
        (state.standing.turn, state.standing.enemy_hp, state.standing.player_hp) = (turn, ENDLESS, ENDLESS);
        self.search.new_battle(game);
        let mut action = self.search.act(game, state, &mut self.learner);
        let mut menu = Menu::of(self.learner.offers.clone());
        if let (Some(left), Some(best)) = (left, self.learner.best.take()) {
            menu.shift(left.promise * -1);
            self.learn(|evidence| evidence.add_turn(&left.dealt, usual, best.gain, &best.features));
        }
        let mut planned = self.learner.chosen.take();
        while let Action::Play(_) = action {
            state.apply(game, action, self.luck);
            self.work += u64::from(state.piles.hand_size());
            self.learner.best = None;
            action = self.search.act(game, state, &mut self.learner);
            if let (Some(before), Some(best)) = (&planned, self.learner.best) {
                self.learn(|evidence| evidence.add_draw(&before.features, best.gain - before.gain, &best.features));
                planned = self.learner.chosen;
            }
        }
        self.work += 100 + 2 * self.search.effort;
        menu
    }

    fn learn(&mut self, lesson: impl FnOnce(&mut Evidence)) {
        if let Some(evidence) = &mut self.evidence {
            lesson(evidence);
            self.work += LEARNING_WORK;
        }
    }

    fn end_turn(&mut self, state: &mut State) -> Left {
        let Learner { game, deck, worths, .. } = self.learner;
        let standing = state.standing;
        let prospect = Prospect { standing: &standing, attack: 0, cards: &[], drawn: 0 };
        let features = deck.features(game, deck.layout(&state.piles), &prospect);
        // The turn limit never ends a practice battle, which might have more turns to go through.
        state.standing.turn = 1;
        state.apply(game, Action::EndTurn, self.luck);
        Left { promise: worths.later(&features), dealt: deck.with_deal(features, &state.piles, &standing) }
    }
}

fn mean<'a>(all: impl Iterator<Item = &'a Features> + Clone) -> Features {
    let mut sums = [0; FEATURES];
    for features in all.clone() {
        sums.iter_mut().zip(features).for_each(|(sum, feature)| *sum += feature);
    }
    let count = all.count().max(1) as i32;
    sums.map(|sum| sum / count)
}
