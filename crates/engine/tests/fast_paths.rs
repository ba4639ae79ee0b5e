//! The specialised battle loops give the same outcomes as the general one.

#[path = "planner/games.rs"]
mod games;

use ashlab_engine::battle::{Action, Card, Enemy, Game, Param, PlainGame};
use ashlab_engine::player::{Blind, Player, Table};
use std::ops::ControlFlow;

fn without_optional_rules(mut game: Game) -> Game {
    for id in game.card_ids() {
        let Card { cost, damage, block, .. } = *game.card(id);
        *game.card_mut(id) = Card { cost, damage, block, ..Card::default() };
    }
    game.discard_hand = false;
    game.enemy = Enemy::default();
    assert!(PlainGame::new(&game).is_some());
    game
}

#[test]
fn a_batch_of_battles_matches_the_general_loop() {
    let turn = [Action::Play(2), Action::Play(0), Action::Play(7), Action::Play(0), Action::EndTurn];
    let players = [Player::scripted(turn.repeat(8).into()), Player::Blind(Blind::Greedy), Player::Blind(Blind::Random)];
    let seeds: Vec<u32> = (1..=8).collect();
    for number in 0..150 {
        let mut ordinary = [games::small(number), without_optional_rules(games::small(number)), games::large(number)];
        ordinary.iter_mut().for_each(|game| game.params[Param::EnemyHp] = 30 + number);
        for game in ordinary.into_iter().chain([games::extreme(number)]) {
            for player in &players {
                let mut table = Table::new(&game, player);
                let mut batch = Vec::new();
                table.fight_each(&seeds, |outcome| batch.push(outcome));
                let general: Vec<_> =
                    seeds.iter().map(|&seed| table.fight_on_lists(seed, |_| ControlFlow::Continue(()))).collect();
                assert_eq!(batch, general, "{} in {game:?}", player.name());
            }
        }
    }
}
