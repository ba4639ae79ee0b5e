//! A formula over every outcome of its draws.
//!
//! The states that runs can be in are carried forward turn by turn, each with its probability, and runs that reach
//! the same state are merged. A state is the stocks and as much of their past as `ago` reads.

mod budget;
mod frame;
mod marginal;
mod means;
mod odds;
mod propagate;
mod stage;
mod states;

pub use budget::MAX_STATES;
pub(crate) use means::Means;

use super::program::Register;
use super::{Ending, Formula};
use crate::solve::{Meter, Unsolvable};
use budget::{Budget, Effort};
use frame::Frame;
use propagate::Propagator;
use stage::{Stage, stages};
use states::States;

/// A state that is less likely is dropped, before its probability becomes a subnormal number, which is slow.
const NEGLIGIBLE: f64 = 1e-280;

/// Gathers what a caller wants to know of the runs.
trait Collector {
    /// `turn` is the last one completed. There are no stocks if their starts could not be worked out.
    fn end(&mut self, turn: u32, ending: Ending, stocks: &[i64], probability: f64);

    /// Called after the start and after each turn, with the states that play on, whose first columns are the stocks.
    /// Gives the work done since the last call.
    fn finish_turn(&mut self, _playing: &States) -> Result<u64, Unsolvable> {
        Ok(0)
    }
}

/// The code of a formula as stages, and the columns that pass from one part of it to the next.
struct Schedule {
    /// From a fault column alone, to a state and a fault.
    start: Vec<Stage>,
    /// From a state to the inputs of `end`. It cannot say which runs meet a fault.
    turn: Vec<Stage>,
    /// From a state and a fault column, to the inputs of `end`, the old stocks and a fault. Keeping the old stocks for
    /// the runs that stop leaves far fewer states to merge, so it is used only on a turn that has a fault.
    faulting_turn: Vec<Stage>,
    /// To the next state, the win, the loss and a fault. Its last input is the fault column.
    end: Vec<Stage>,
}

impl Schedule {
    fn new(frame: &Frame) -> Schedule {
        let program = frame.program();
        let fault = [frame.fault];
        let stocks: Vec<Register> = program.stocks.iter().map(|stock| stock.register).collect();
        let nexts: Vec<Register> = program.stocks.iter().map(|stock| stock.next.unwrap_or(stock.register)).collect();
        let state = [stocks.clone(), frame.histories.concat()].concat();

        let mut started: Vec<Register> = program.stocks.iter().map(|stock| stock.start).collect();
        let mut ended = stocks.clone();
        for (stock, history) in program.stocks.iter().zip(&frame.histories) {
            started.extend(history.iter().map(|_| stock.start));
            ended.extend(std::iter::once(&stock.register).chain(history).take(history.len()));
        }
        started.push(frame.fault);
        ended.extend([program.win, program.lose].map(|test| test.unwrap_or(Register::ZERO)));

        // What the end reads of the turn besides the new stocks: some `let`s, and the histories.
        let mut is_read = vec![false; frame.len()];
        let operands = program.end_code.iter().flat_map(|instruction| frame.operands(instruction));
        operands.chain(ended.iter().copied()).for_each(|register| is_read[register.0] = true);
        let of_turn = program.turn_code.iter().map(|instruction| instruction.result).chain(frame.histories.concat());
        let carried: Vec<Register> = of_turn.filter(|&each| is_read[each.0] && !frame.is_constant(each)).collect();

        let turned = [&nexts[..], &carried].concat();
        let with_fault = |columns: &[Register]| [columns, &fault].concat();
        Schedule {
            start: stages(frame, &program.start_code, &fault, &started),
            turn: stages(frame, &program.turn_code, &state, &[&turned[..], &[Register::ZERO]].concat()),
            faulting_turn: stages(
                frame,
                &program.turn_code,
                &with_fault(&state),
                &[&turned[..], &stocks, &fault].concat(),
            ),
            end: stages(frame, &program.end_code, &[&stocks[..], &carried, &fault].concat(), &with_fault(&ended)),
        }
    }
}

struct Solver<'a, C> {
    formula: &'a Formula,
    propagator: Propagator<'a>,
    budget: Budget<'a>,
    collector: &'a mut C,
    /// The states that begin the next turn.
    playing: States,
}

async fn solve(
    formula: &Formula,
    effort: Effort,
    meter: &Meter,
    collector: &mut impl Collector,
) -> Result<(), Unsolvable> {
    let frame = Frame::new(formula);
    let schedule = Schedule::new(&frame);
    let budget = Budget::new(meter, effort, formula.program());
    let mut solver =
        Solver { formula, propagator: Propagator::new(frame), budget, collector, playing: States::default() };
    solver.start(&schedule).await?;
    for turn in 1..=formula.turns {
        if solver.playing.len() == 0 {
            break;
        }
        solver.play_turn(&schedule, turn).await?;
    }
    Ok(())
}

impl<C: Collector> Solver<'_, C> {
    fn stocks(&self) -> usize {
        self.formula.program().stocks.len()
    }

    async fn start(&mut self, schedule: &Schedule) -> Result<(), Unsolvable> {
        self.propagator.states.reset(1);
        self.propagator.states.push(&[0], 1.0);
        self.propagator.run(&schedule.start, &mut self.budget).await?;
        let width = self.propagator.states.width() - 1;
        self.playing.reset(width);
        for (row, probability) in self.propagator.states.iter() {
            match self.propagator.frame.ending(row[width]) {
                Some(fault) => self.collector.end(0, fault, &[], probability),
                None if self.formula.turns == 0 => {
                    self.collector.end(0, Ending::TurnLimit, &row[..self.stocks()], probability);
                }
                None => self.playing.push(&row[..width], probability),
            }
        }
        self.budget.spend(self.collector.finish_turn(&self.playing)?).await?;
        self.budget.finish_turn(0)
    }

    async fn play_turn(&mut self, schedule: &Schedule, turn: u32) -> Result<(), Unsolvable> {
        let fault = self.propagator.frame.fault;
        self.propagator.frame.set(Register::TURN, turn.into());
        self.propagator.frame.set(fault, 0);
        self.propagator.states.fill_from(&self.playing, &[]);
        self.propagator.run(&schedule.turn, &mut self.budget).await?;
        if self.propagator.frame.get(fault) != 0 {
            self.replay_with_faults(schedule, turn).await?;
        }
        self.propagator.run(&schedule.end, &mut self.budget).await?;

        let width = self.playing.width();
        self.playing.reset(width);
        for (row, probability) in self.propagator.states.iter() {
            let (state, tests) = row.split_at(width);
            let ending = self.propagator.frame.ending(tests[2]).or(match tests {
                [0, 0, _] => (turn == self.formula.turns).then_some(Ending::TurnLimit),
                [0, ..] => Some(Ending::Lost),
                _ => Some(Ending::Won),
            });
            match ending {
                Some(ending) => self.collector.end(turn, ending, &state[..self.stocks()], probability),
                None if probability >= NEGLIGIBLE => self.playing.push(state, probability),
                None => {}
            }
        }
        self.budget.spend(self.collector.finish_turn(&self.playing)?).await?;
        self.budget.finish_turn(if self.playing.len() == 0 { 0 } else { self.formula.turns - turn })
    }

    /// Plays the turn again, ends the runs that meet a fault, and leaves the others ready for the end's tests.
    async fn replay_with_faults(&mut self, schedule: &Schedule, turn: u32) -> Result<(), Unsolvable> {
        self.propagator.states.fill_from(&self.playing, &[0]);
        self.propagator.run(&schedule.faulting_turn, &mut self.budget).await?;
        let width = self.propagator.states.width() - self.stocks() - 1;
        let mut going_on = States::default();
        going_on.reset(width);
        for (row, probability) in self.propagator.states.iter() {
            let (turned, rest) = row.split_at(width);
            let (old_stocks, fault) = rest.split_at(self.stocks());
            match self.propagator.frame.ending(fault[0]) {
                Some(fault) => self.collector.end(turn - 1, fault, old_stocks, probability),
                None => going_on.push(turned, probability),
            }
        }
        self.propagator.states.fill_from(&going_on, &[0]);
        Ok(())
    }
}
