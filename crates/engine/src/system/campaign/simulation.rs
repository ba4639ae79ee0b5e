//! A campaign as a system. It is won if its last fight is, and the battle's observables are that fight's.

use super::{Campaign, Item, Term};
use crate::battle::Outcome;
use crate::chance::Seed;
use crate::system::{Dial, Fight, Observable, Runs, Simulation, System};

impl From<Campaign> for System {
    fn from(campaign: Campaign) -> System {
        System::Campaign(campaign)
    }
}

impl Campaign {
    fn own_dials(&self) -> impl Iterator<Item = Dial> + use<> {
        Term::ALL.map(Dial::Term).into_iter().chain((0..self.shop.len() as u8).map(Dial::Price))
    }
}

impl Simulation for Campaign {
    fn dials(&self) -> Vec<Dial> {
        self.own_dials().chain(self.fight.dials()).collect()
    }

    fn name(&self, dial: Dial) -> String {
        match dial {
            Dial::Term(term) => term.name().to_owned(),
            Dial::Price(position) => format!("shop[{position}].price"),
            _ => self.fight.name(dial),
        }
    }

    /// The campaign's own dials can also be named by their paths in the spec.
    fn find_dial(&self, name: &str) -> Option<Dial> {
        let short = name.strip_prefix("campaign.").unwrap_or(name);
        self.fight.find_dial(name).or_else(|| self.own_dials().find(|&dial| self.name(dial) == short))
    }

    fn range(&self, dial: Dial) -> (i64, i64) {
        match dial {
            Dial::Term(term) => term.range(),
            Dial::Price(_) => Item::PRICE,
            _ => self.fight.range(dial),
        }
    }

    fn reads(&self, _: Dial) -> bool {
        true
    }

    fn get(&self, dial: Dial) -> i64 {
        match dial {
            Dial::Term(term) => self.terms[term],
            Dial::Price(position) => self.shop[usize::from(position)].price,
            _ => self.fight.get(dial),
        }
    }

    fn set(&mut self, dial: Dial, value: i64) {
        match dial {
            Dial::Term(term) => self.terms[term] = value,
            Dial::Price(position) => self.shop[usize::from(position)].price = value,
            _ => self.fight.set(dial, value),
        }
    }

    fn observables(&self) -> Vec<Observable> {
        [Observable::Worth, Observable::FightsWon].into_iter().chain(Fight::OBSERVABLES).collect()
    }

    fn observable_name(&self, observable: Observable) -> &str {
        match observable {
            Observable::Worth => "worth",
            Observable::FightsWon => "fightsWon",
            _ => self.fight.observable_name(observable),
        }
    }

    fn run(&self, seeds: &[Seed], runs: &mut Runs) {
        for &seed in seeds {
            let mut last = Outcome::default();
            let mut wins = 0;
            let mut capped = false;
            let record = self.play(seed, 0, |encounter| {
                last = encounter.fight_out(&runs.memory);
                wins += i64::from(last.won);
                capped |= last.capped;
                last.into()
            });
            runs.push(last.ending, [record.worths[self.fights()], wins].into_iter().chain(Fight::observe(&last)));
            runs.capped += u64::from(capped);
        }
    }

    fn work(&self, trials: u32) -> u64 {
        self.work_with(0, trials)
    }

    fn fight(&self) -> Option<&Fight> {
        Some(&self.fight)
    }

    fn fight_mut(&mut self) -> Option<&mut Fight> {
        Some(&mut self.fight)
    }
}
