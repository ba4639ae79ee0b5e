//! The planner's strength, on random games. It was tuned on games from seeds below 1,000, and on none of these.

mod games;

use ashlab_engine::battle::{Ending, Game, Param};
use ashlab_engine::player::{Blind, Memory, Player, Table};
use std::ops::Range;

const HELD_OUT: u32 = 10_000;
const SEEDS: u32 = 1000;
/// In standard errors, the most that two win rates differ by noise.
const NOISE: f64 = 3.0;

fn with(game: &Game, param: Param, value: u32) -> Game {
    let mut game = game.clone();
    game.params[param] = value;
    game
}

/// `None` if the optimal player cannot solve the fight.
fn try_wins(game: &Game, player: &Player, seeds: u32, memory: &Memory) -> Option<u32> {
    let mut table = Table::new(game, player).with_memory(memory);
    memory.attempt(|| (1..=seeds).map(|seed| u32::from(table.fight(seed).won)).sum()).ok()
}

fn wins(game: &Game, player: &Player, memory: &Memory) -> u32 {
    try_wins(game, player, SEEDS, memory).unwrap()
}

/// The most enemy health that the planner beats half the time.
fn even_health(game: &Game, seeds: u32) -> u32 {
    let memory = Memory::default();
    let is_beaten = |&health: &u32| {
        let wins = try_wins(&with(game, Param::EnemyHp, health), &Player::Planner, seeds, &memory);
        2 * wins.unwrap() >= seeds
    };
    (1..2048).collect::<Vec<_>>().partition_point(is_beaten) as u32
}

/// The planner's even health in per cent of the optimal player's, on the same seeds. `None` if that cannot be found.
fn share_of_optimal(game: &Game) -> Option<f64> {
    let planner = even_health(game, SEEDS);
    let mut optimal = planner;
    while 2 * try_wins(&with(game, Param::EnemyHp, optimal + 1), &Player::Optimal, SEEDS, &Memory::default())? >= SEEDS
    {
        optimal += 1;
    }
    (optimal > 0).then(|| 100.0 * f64::from(planner) / f64::from(optimal))
}

/// Of the first small games from a seed on that can be solved, half of them keeping the hand. The least is first.
fn shares_of_optimal(first: u32, count: usize) -> Vec<f64> {
    let half = |first| (first..).step_by(2).filter_map(|seed| share_of_optimal(&games::small(seed))).take(count / 2);
    let mut shares: Vec<_> = half(first).chain(half(first + 1)).collect();
    shares.sort_by(f64::total_cmp);
    shares
}

fn mean(shares: &[f64]) -> f64 {
    shares.iter().sum::<f64>() / shares.len() as f64
}

fn is_beyond_noise(fewer: u32, more: u32) -> bool {
    let rate = f64::from(fewer + more) / f64::from(2 * SEEDS);
    f64::from(more) - f64::from(fewer) > NOISE * (f64::from(2 * SEEDS) * rate * (1.0 - rate)).sqrt()
}

/// Series of fights near the planner's boundary, where wins are most sensitive. In each the enemy grows stronger.
fn series(game: &Game) -> [Vec<Game>; 3] {
    let even = |game: &Game| with(game, Param::EnemyHp, even_health(game, 50));
    let usual = even(game);
    let gentle = even(&with(game, Param::EnemyAttack, 2));
    let attack = game.params[Param::EnemyAttack];
    let health = usual.params[Param::EnemyHp];
    // Neighbouring fights share a strategy, which can change just after a multiple of 32.
    let edge = (health + 16).max(32) / 32 * 32;
    [
        [0, 1, 2, 3, 4, 6].map(|attack| with(&gentle, Param::EnemyAttack, attack)).into(),
        (attack - 2..=attack).map(|attack| with(&usual, Param::EnemyAttack, attack)).collect(),
        [edge, edge + 1].map(|health| with(game, Param::EnemyHp, health)).into(),
    ]
}

/// Describes each series in which the planner wins less against a weaker enemy, or less than a simple player.
fn lapses(seeds: Range<u32>) -> Vec<String> {
    let mut lapses = Vec::new();
    for (seed, fights) in seeds.flat_map(|seed| series(&games::large(seed)).map(|fights| (seed, fights))) {
        let all_wins = |player| fights.iter().map(|game| wins(game, &player, &Memory::default())).collect::<Vec<_>>();
        let planner = all_wins(Player::Planner);
        if (0..planner.len()).any(|at| planner[at..].iter().any(|&later| is_beyond_noise(planner[at], later))) {
            lapses.push(format!("deck {seed}: {planner:?} as the enemy grows stronger"));
        }
        for simple in [Player::Careful, Player::Blind(Blind::Greedy)].map(all_wins) {
            if planner.iter().zip(&simple).any(|(&planner, &simple)| is_beyond_noise(planner, simple)) {
                lapses.push(format!("deck {seed}: {planner:?} against a simple player's {simple:?}"));
            }
        }
    }
    lapses
}

#[test]
fn it_comes_close_to_the_optimal_player() {
    let shares = shares_of_optimal(HELD_OUT, 40);
    println!("{:.1}% on average, {:.1}% at worst", mean(&shares), shares[0]);
    assert!(mean(&shares) >= 95.0 && shares[0] >= 90.0, "{shares:.1?}");
}

#[test]
fn it_wins_no_less_against_a_weaker_enemy_nor_less_than_a_simple_player() {
    assert_eq!(lapses(HELD_OUT..HELD_OUT + 20), [""; 0]);
}

#[test]
fn it_finishes_a_battle_at_the_limits_of_every_number() {
    for seed in 0..150 {
        assert_ne!(Player::Planner.run(&games::extreme(seed), 1).ending, Ending::OutOfActions, "game {seed}");
    }
}

#[test]
#[ignore = "takes minutes, and prints the figures of docs/internals/performance.md"]
fn survey_of_small_games() {
    let shares = shares_of_optimal(2 * HELD_OUT, 200);
    println!("{:.1}% on average; the least are {:.1?}", mean(&shares), &shares[..10]);
    assert!(mean(&shares) >= 95.0 && shares[3] >= 90.0);
}

#[test]
#[ignore = "takes minutes, and prints the figures of docs/internals/performance.md"]
fn survey_of_large_decks() {
    let lapses = lapses(2 * HELD_OUT..2 * HELD_OUT + 100);
    println!("{} lapses in 300 series: {lapses:#?}", lapses.len());
    assert!(lapses.len() <= 2);
}
