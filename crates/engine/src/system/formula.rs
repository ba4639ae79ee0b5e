//! A formula as a system. Its dials are its knobs, and its observables are its stocks' last values.

use super::{Dial, Observable, Runs, Simulation, System};
use crate::battle;
use crate::chance::Seed;
use crate::formula::{Ending, Formula, Knob, Stocks, Watcher};

/// A trial stops after this many operations, and the run is taken to last all its turns.
const LONGEST_TRIAL: u64 = 20_000;
/// A unit of work is about this many operations, where runs share their instructions.
const SHARED_OPERATIONS_PER_UNIT: u64 = 2;
/// What starting and tallying a run costs, in units of work.
const RUN_WORK: u64 = 10;

impl From<Formula> for System {
    fn from(formula: Formula) -> System {
        System::Formula(formula)
    }
}

/// Files each run's result at its seed's place, after the `earlier` runs.
struct Results<'a, F> {
    /// Gives a run's own dial values.
    setting: F,
    runs: &'a mut Runs,
    earlier: usize,
    stocks: usize,
}

impl<F: Fn(usize) -> I, I: Iterator<Item = (Dial, i64)>> Watcher for Results<'_, F> {
    fn prepare(&mut self, run: usize, mut set_knob: impl FnMut(usize, i64)) {
        for (dial, value) in (self.setting)(run) {
            if let Dial::Knob(position) = dial {
                set_knob(position, value);
            }
        }
    }

    fn end(&mut self, run: usize, turn: u32, ending: Ending, stocks: impl Stocks) {
        let place = self.earlier + run;
        let width = self.stocks + 2;
        self.runs.endings[place] = match ending {
            Ending::Won => battle::Ending::Won,
            Ending::Lost => battle::Ending::Died,
            Ending::TurnLimit => battle::Ending::TurnLimit,
            Ending::Overflow { .. } | Ending::Undefined { .. } => battle::Ending::OutOfActions,
        };
        let (values, rest) = self.runs.values[place * width..][..width].split_at_mut(self.stocks);
        for (stock, value) in values.iter_mut().enumerate() {
            *value = stocks.get(stock);
        }
        rest.copy_from_slice(&[turn.into(), Observable::WON * i64::from(ending == Ending::Won)]);
    }
}

impl Formula {
    /// Adds one run for each seed. `setting` gives a run's own values for some dials, the same dials for every run.
    pub(crate) fn run_settings<I: Iterator<Item = (Dial, i64)>>(
        &self,
        seeds: impl ExactSizeIterator<Item = Seed>,
        setting: impl Fn(usize) -> I,
        runs: &mut Runs,
    ) {
        let earlier = runs.endings.len();
        let stocks = self.program().stocks().len();
        runs.endings.resize(earlier + seeds.len(), battle::Ending::default());
        runs.values.resize((earlier + seeds.len()) * (stocks + 2), 0);
        self.watch(seeds, &mut Results { setting, runs, earlier, stocks });
    }

    /// The knob that a dial stands for. `None` for another system's dial.
    pub fn knob(&self, dial: Dial) -> Option<&Knob> {
        if let Dial::Knob(position) = dial { self.program().knobs().get(position) } else { None }
    }
}

impl Simulation for Formula {
    fn dials(&self) -> Vec<Dial> {
        (0..self.knobs().len()).map(Dial::Knob).collect()
    }

    fn name(&self, dial: Dial) -> String {
        self.knob(dial).map(|knob| knob.name.clone()).unwrap_or_default()
    }

    /// A knob also goes by its path in the spec.
    fn find_dial(&self, name: &str) -> Option<Dial> {
        let name = name.strip_prefix("params.").unwrap_or(name);
        self.program().knobs().iter().position(|knob| knob.name == name).map(Dial::Knob)
    }

    fn range(&self, dial: Dial) -> (i64, i64) {
        self.knob(dial).map_or((0, 0), |knob| knob.range)
    }

    fn reads(&self, dial: Dial) -> bool {
        self.knob(dial).is_some_and(|knob| knob.is_read)
    }

    fn get(&self, dial: Dial) -> i64 {
        if let Dial::Knob(position) = dial { self.knobs()[position] } else { 0 }
    }

    fn set(&mut self, dial: Dial, value: i64) {
        if let Dial::Knob(position) = dial {
            self.set_knob(position, value);
        }
    }

    fn observables(&self) -> Vec<Observable> {
        (0..self.program().stocks().len()).map(Observable::Stock).chain([Observable::Turn, Observable::Win]).collect()
    }

    fn observable_name(&self, observable: Observable) -> &str {
        match observable {
            Observable::Stock(stock) => &self.program().stocks()[stock].name,
            Observable::Turn => "turn",
            _ => "winPermille",
        }
    }

    fn run(&self, seeds: &[Seed], runs: &mut Runs) {
        let earlier = runs.endings.len();
        let stocks = self.program().stocks().len();
        // Without chance, the first seed's run is every seed's.
        let distinct = if self.program().has_chance() { seeds.len() } else { seeds.len().min(1) };
        self.run_settings(seeds[..distinct].iter().copied(), |_| std::iter::empty(), runs);
        for _ in distinct..seeds.len() {
            runs.endings.push(runs.endings[earlier]);
            runs.values.extend_from_within(earlier * (stocks + 2)..(earlier + 1) * (stocks + 2));
        }
    }

    fn work(&self, trials: u32) -> u64 {
        let program = self.program();
        let cost = self.program().turn_cost();
        let (trials, per_unit) =
            if program.has_chance() { (trials.max(1), SHARED_OPERATIONS_PER_UNIT) } else { (1, 1) };
        let tried = self.cut_to((LONGEST_TRIAL / cost) as u32).runs(0..trials);
        let turns = tried.iter().map(|run| if run.ending == Ending::TurnLimit { program.turns() } else { run.turn });
        RUN_WORK + turns.map(|turns| u64::from(turns + 1) * cost).sum::<u64>() / (u64::from(trials) * per_unit)
    }
}
