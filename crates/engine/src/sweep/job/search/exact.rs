//! The sweeps, over every shuffle. They fill the counters that seeds would, scaled to [`crate::solve::GAMES`].

use super::{column, formula};
use crate::battle::{Ending, Game, Param};
use crate::blind::Blind;
use crate::player::Player;
use crate::solve::{self, GAMES, Goal, Mass, Meter, Odds, Optimal, Unsolvable};
use crate::stats::Moments;
use crate::sweep::grid::{GridSweep, Role, Traceable};
use crate::sweep::job::Sweep;
use crate::sweep::plane::Endings;
use crate::system::{Fight, Observable, System};
use std::rc::Rc;

/// The game, and its blind player or else none, for the optimal one.
pub(crate) fn solvable(system: &System) -> Result<(&Game, Option<&Blind>), Unsolvable> {
    fight_parts(system.as_battle().ok_or(Unsolvable::NoBattle)?)
}

fn fight_parts(Fight { game, player }: &Fight) -> Result<(&Game, Option<&Blind>), Unsolvable> {
    match player {
        Player::Blind(blind) => Ok((game, Some(blind))),
        Player::Optimal => Ok((game, None)),
        Player::Careful | Player::Planner => Err(Unsolvable::Player),
    }
}

async fn odds(system: &System, meter: &Rc<Meter>) -> Result<Odds, Unsolvable> {
    let (game, player) = solvable(system)?;
    Odds::of(game, player, meter).await
}

/// In the order of [`Fight::OBSERVABLES`], scaled to [`GAMES`] times `parts`.
fn sums(odds: &Odds, parts: u64) -> [u64; 5] {
    let [dealt, played, turn, hp] = [odds.dealt, odds.played, odds.turn, odds.player_hp].map(|mean| mean.scaled(parts));
    [dealt, played, turn, hp, odds.endings[Ending::Won as usize].scaled(parts * Observable::WON as u64)]
}

/// The cells that one solve gives.
#[derive(Clone, Copy)]
enum Share {
    /// All that play the same cards.
    Group,
    Line,
    Cell,
    /// A few cells of a formula, each solved alone.
    Batch,
}

/// Each unit of a grid: a system, how much it shares, and the first cell.
fn grid_units(grid: &GridSweep) -> impl Iterator<Item = (usize, Share, usize)> {
    grid.systems.iter().enumerate().flat_map(|(index, system)| {
        let (share, firsts) = match (grid.measure, Traceable::new(system)) {
            _ if system.as_formula().is_some() => {
                (Share::Batch, (0..grid.cells()).step_by(formula::CELLS_PER_UNIT).collect())
            }
            (Observable::Win, Some(_)) => (Share::Group, grid.offsets(&[Role::Groups])),
            (Observable::Win, None) => (Share::Line, grid.line_starts()),
            _ => (Share::Cell, (0..grid.cells()).collect()),
        };
        firsts.into_iter().map(move |first| (index, share, first))
    })
}

pub(crate) fn units(sweep: &Sweep) -> usize {
    match sweep {
        Sweep::Grid(grid) => grid_units(grid).count(),
        Sweep::Versus(sweep) => sweep.0.iter().map(|grid| grid_units(grid).count()).sum(),
        Sweep::Points(sweep) => sweep.points.len(),
        _ => 1,
    }
}

pub(crate) async fn search(
    sweep: &Sweep,
    unit: usize,
    meter: &Rc<Meter>,
    counters: &mut [u64],
) -> Result<(), Unsolvable> {
    match sweep {
        Sweep::Grid(grid) => search_grid(grid, unit, meter, counters).await?,
        Sweep::Versus(sweep) => {
            let [first, second] = &*sweep.0;
            let (first_counters, second_counters) = counters.split_at_mut(first.counters());
            match unit.checked_sub(grid_units(first).count()) {
                None => search_grid(first, unit, meter, first_counters).await?,
                Some(unit) => search_grid(second, unit, meter, second_counters).await?,
            }
        }
        Sweep::Odds(sweep) => sweep.search(meter, counters).await?,
        Sweep::Points(sweep) if sweep.points[unit].as_formula().is_some() => {
            formula::search_point(sweep, unit, meter, counters).await?;
        }
        Sweep::Points(sweep) => {
            let odds = odds(&sweep.points[unit], meter).await?;
            sweep.record_exact(unit, Mass::apportion(odds.endings), |parts| sums(&odds, parts), counters);
        }
        Sweep::Profile(sweep) => {
            let (game, player) = fight_parts(&sweep.fight)?;
            sweep.record_exact(&Odds::of(game, player, meter).await?, counters);
        }
        _ => return Err(Unsolvable::NoBattle),
    }
    Ok(())
}

async fn search_grid(grid: &GridSweep, unit: usize, meter: &Rc<Meter>, counters: &mut [u64]) -> Result<(), Unsolvable> {
    let Some((index, share, first)) = grid_units(grid).nth(unit) else { return Ok(()) };
    if let Some(subject) = grid.system().as_formula() {
        return formula::search_cells(grid, subject, first, meter, counters).await;
    }
    let (losses, moments) = counters.split_at_mut(grid.cells() * Endings::COUNTERS);
    let losses: &mut [[u64; Endings::COUNTERS]] = losses.as_chunks_mut().0;
    // A cell's wins follow from its losses.
    let mut record = |cell: usize, [_, died, turn_limit, out]: [u64; 4]| losses[cell] = [0, died, turn_limit, out];
    let system_at = |cell| grid.systems_at(cell).swap_remove(index);
    let game_at = |cell| solvable(&system_at(cell)).map(|(game, _)| game.clone());
    let enemy_hps: Vec<u32> = match grid.sides.iter().find(|side| Role::of(side.dial) == Role::Cells) {
        Some(side) => side.values().iter().map(|&hp| hp as u32).collect(),
        None => vec![game_at(first)?.params[Param::EnemyHp]],
    };
    match (share, solvable(&grid.systems[index])?.1) {
        (Share::Group, Some(player)) => {
            let starts: Vec<usize> = grid.offsets(&[Role::Lines]).iter().map(|offset| first + offset).collect();
            let mut pass = solve::Reach::new(&game_at(first)?, player, &enemy_hps, meter)?;
            meter.expect_steps(starts.len());
            for starts in starts.chunks(solve::Reach::MAX_SETTINGS) {
                let settings = starts.iter().map(|&start| game_at(start)).collect::<Result<Vec<_>, _>>()?;
                for (&start, row) in starts.iter().zip(pass.endings(&settings).await?) {
                    grid.line(start).into_iter().zip(row).for_each(|(cell, endings)| record(cell, endings));
                }
            }
        }
        (Share::Group | Share::Line, _) => {
            let game = game_at(first)?;
            let mut solver = Optimal::new(&game, Goal::Wins, meter)?;
            let player_hp = game.params[Param::PlayerHp];
            meter.expect_steps(enemy_hps.len());
            for (cell, &enemy_hp) in grid.line(first).into_iter().zip(&enemy_hps).rev() {
                // If this enemy is always beaten, so is every weaker one, and their cells have no loss to record.
                if meter.persist(|| solver.always_wins(player_hp, enemy_hp)).await? {
                    break;
                }
                let (won, late) = meter.persist(|| solver.endings(player_hp, enemy_hp)).await?;
                record(cell, [won, GAMES - won - late, late, 0]);
                meter.finish_step();
            }
        }
        (Share::Cell | Share::Batch, _) => {
            let odds = odds(&system_at(first), meter).await?;
            let mut endings = Mass::apportion(odds.endings);
            record(first, std::array::from_fn(|_| endings.next().unwrap_or(0)));
            moments[first * Moments::COUNTERS] = sums(&odds, 1)[column(grid.system(), grid.measure)];
        }
    }
    Ok(())
}
