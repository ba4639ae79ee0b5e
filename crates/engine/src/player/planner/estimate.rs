//! Judges a line of play by the outlook that it leaves, counting what its cards promise as damage and health.

use super::features::{Deck, Layout};
use super::gain::{FINE, Gain, Price};
use super::outlook::Outlook;
use super::training::{Horizon, Lesson};
use super::worths::Worths;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Ending, Game, Param, Standing};
use crate::player::turn::{Judge, Prospect};

/// The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Merit {
    outlook: u64,
    /// Damage and health together, which decides a fight that the outlook has given up.
    gain: i64,
    /// A card that leaves the hand makes room for a new one.
    plays: usize,
}

pub struct Estimate {
    deck: Deck,
    worths: Worths,
    price: Price,
    /// The promise of later turns that the outlook takes for granted.
    usual: Gain,
    pub outlook: Outlook,
}

impl Estimate {
    pub fn new(game: &Game, horizon: Horizon, Lesson { deck, worths, price, sample }: Lesson) -> Estimate {
        Estimate { deck, worths, price, usual: sample.usual, outlook: Outlook::new(game, horizon, &sample.menus) }
    }

    pub fn judge<'a>(&'a mut self, game: &'a Game) -> Estimator<'a> {
        Estimator { game, estimate: self, layout: Layout::default(), last: None }
    }
}

pub struct Estimator<'a> {
    game: &'a Game,
    estimate: &'a mut Estimate,
    layout: Layout,
    /// The promise of the last line that left the piles as any other might, and the enemy's vulnerable after it.
    last: Option<(u32, Gain)>,
}

impl Estimator<'_> {
    /// What a line's draws promise for this turn, and what its cards promise for later ones beyond the usual.
    fn promise(&mut self, prospect: &Prospect) -> (Gain, Gain) {
        let game = self.game;
        // The cache is keyed by `vulnerable` alone. These patterns name every field, so a new rule must be considered.
        let &Standing { turn, energy: _, block: _, player_hp: _, enemy_hp: _, vulnerable, plays_left: _ } =
            prospect.standing;
        let only_discards = |&id: &CardId| {
            let &Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust } = game.card(id);
            draw == 0 && !exhaust
        };
        let is_like_others = game.discard_hand && prospect.cards.iter().all(only_discards);
        if let Some((_, later)) = self.last.filter(|last| is_like_others && last.0 == vulnerable) {
            return (Gain::default(), later);
        }
        let Estimate { deck, worths, usual, .. } = &*self.estimate;
        let features = deck.features(game, self.layout, prospect);
        // Near the turn limit there is less time for a promise to be kept.
        let turns_left = game.params[Param::TurnLimit].saturating_sub(turn).max(1);
        let later = (worths.later(&features) - *usual) * i64::from(32 - 13 / turns_left) / 32;
        if is_like_others {
            self.last = Some((vulnerable, later));
        }
        (worths.this_turn(&features), later)
    }
}

impl Judge for Estimator<'_> {
    type Merit = Merit;
    const EFFORT: u64 = super::JUDGING_EFFORT;
    const PRUNES: bool = true;

    fn look(&mut self, piles: &ListPiles) {
        (self.layout, self.last) = (self.estimate.deck.layout(piles), None);
    }

    fn reshuffles(&self, card: &Card) -> bool {
        self.layout.reshuffles(card.draw)
    }

    fn never_holds(&self, card: &Card) -> bool {
        super::never_holds(self.game, card)
    }

    fn merit(&mut self, prospect: Prospect) -> Merit {
        let (this_turn, later) = self.promise(&prospect);
        let (mut after, plays) = (*prospect.standing, prospect.cards.len());
        let ending = after.end_turn(prospect.attack, &self.game.params);
        let drawn = Gain { damage: -i64::from(after.enemy_hp), health: after.player_hp.into() } * FINE + this_turn;
        match ending {
            None => {
                let hoped = drawn + later;
                let outlook = 1 + self.estimate.outlook.at(after.turn, hoped.health, -hoped.damage);
                Merit { outlook, gain: hoped.at(self.estimate.price), plays }
            }
            // The cards being drawn may yet kill the enemy, or block enough.
            Some(Ending::Died) if prospect.drawn > 0 && after.turn < self.game.params[Param::TurnLimit] => {
                let blocked = FINE * i64::from(prospect.standing.block);
                Merit { outlook: 0, gain: drawn.at(FINE) + blocked, plays }
            }
            Some(_) => Merit { outlook: 0, gain: drawn.damage, plays },
        }
    }
}
