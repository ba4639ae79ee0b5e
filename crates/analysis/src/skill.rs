//! One fight or one map under several players: how much of it skill decides.

use super::plan::{Plan, admit};
use ashlab_engine::battle::{Game, Script};
use ashlab_engine::player::Player;
use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::{GridSweep, Plane, Seeds, Sweep};
use ashlab_engine::system::{Fight, System};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::player::PLAYER;
use ashlab_schema::seeds::{FRESH, Pool};
use ashlab_schema::{Error, Result};
use serde::Serialize;

/// The other players whose boundaries a map shows.
pub const PLAYERS: Knob = Knob { length: (0, Player::NAMES.len()), ..Knob::choices("players", &Player::NAMES) };

/// A gap of this many wins in a thousand is worth a warning.
const FAR_BELOW: i64 = 100;
/// A deck that can lie in its three piles in more ways is seldom solved, and finding that out takes seconds.
const MAX_SPLITS: u64 = 20_000;

/// A player, and the systems that stand for it.
pub(crate) type Entry = (&'static str, Vec<System>);

/// The players that a config adds to a system's own. A system with no player has none.
pub(crate) fn read_rivals(system: &System, script: &Script, config: &JsonCursor) -> Result<Vec<Entry>> {
    ashlab_schema::player::check_offered(system, &PLAYERS, config)?;
    let chosen = if config.find(PLAYERS.path)?.is_some() { PLAYERS.read_choices(config)? } else { Vec::new() };
    let rival = |(position, player): (usize, Player)| {
        let mut system = system.clone();
        let name = player.name();
        let fight = system.fight_mut().filter(|fight| chosen.contains(&position) && fight.player.name() != name)?;
        fight.player = player;
        Some((name, vec![system]))
    };
    Ok(Player::all(script).into_iter().enumerate().filter_map(rival).collect())
}

/// The same grid for each entry in turn. One that cannot be run does not stop the others.
fn planes(grid: GridSweep, entries: Vec<Entry>) -> Plan<Vec<(&'static str, Result<Plane>)>> {
    entries.into_iter().fold(Plan::ready(Vec::new()), |earlier, (player, systems)| {
        let pool = Pool { seeds: grid.seeds.clone(), path: FRESH.path };
        let sweep = GridSweep { systems, ..grid.clone() };
        earlier.then(move |mut found| {
            let job = admit([Sweep::Grid(sweep.clone())], &pool, PLAYER.path);
            Plan::attempt(job.map(|job| Plan::new(job, None, move |counters| sweep.read(counters[0])))).map(
                move |plane| {
                    found.push((player, plane));
                    found
                },
            )
        })
    })
}

/// Where on a map one player is at or above the level.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WinningZone {
    pub player: &'static str,
    pub above_permille: usize,
    /// For each row, the first column that falls below the level.
    pub(crate) critical: Vec<Option<i64>>,
    /// Row by row.
    #[serde(skip)]
    pub levels: Vec<i64>,
}

#[derive(Debug, Serialize)]
pub struct Refused {
    pub player: &'static str,
    pub error: Error,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Boundaries {
    pub level: i64,
    pub(crate) row_values: Vec<i64>,
    /// The map's own player is first.
    pub players: Vec<WinningZone>,
    pub refused: Vec<Refused>,
    /// The share of the map where some are at or above the level and some are below it.
    pub skill_permille: usize,
}

impl Boundaries {
    pub(crate) fn plan(grid: &GridSweep, own: &Plane, rivals: &[Entry], level: i64) -> Plan<Boundaries> {
        let cols = grid.cols().values().to_vec();
        let row_values = grid.rows().values().to_vec();
        let territory = move |player, plane: &Plane| {
            let levels: Vec<i64> = plane.levels().collect();
            let falls = |row: &[i64]| row.windows(2).position(|pair| pair[0] >= level && pair[1] < level);
            WinningZone {
                player,
                above_permille: 1000 * levels.iter().filter(|&&at| at >= level).count() / levels.len(),
                critical: levels.chunks(cols.len()).map(|row| falls(row).map(|before| cols[before + 1])).collect(),
                levels,
            }
        };
        let mut players = vec![territory(grid.system().fight().map_or("", |fight| fight.player.name()), own)];
        planes(grid.clone(), rivals.to_vec()).map(move |found| {
            let mut refused = Vec::new();
            for (player, plane) in found {
                match plane {
                    Ok(plane) => players.push(territory(player, &plane)),
                    Err(error) => refused.push(Refused { player, error }),
                }
            }
            let cells = players[0].levels.len();
            let mut map = Boundaries { level, row_values, players, refused, skill_permille: 0 };
            map.skill_permille = 1000 * (0..cells).filter(|&cell| map.skill_decides(cell)).count() / cells;
            map
        })
    }

    pub fn skill_decides(&self, cell: usize) -> bool {
        let above = self.players.iter().filter(|one| one.levels[cell] >= self.level).count();
        0 < above && above < self.players.len()
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub player: &'static str,
    pub win_permille: i64,
    pub interval: Interval,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gap {
    #[serde(flatten)]
    pub skill: Skill,
    /// The best player's win rate less this one's.
    pub gap_permille: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gaps {
    /// The one that won most. Among equals, the strongest kind.
    pub best: &'static str,
    /// Whether the optimal player is among them.
    pub solved: bool,
    pub players: Vec<Gap>,
    /// Whether the chosen player is far below the best, beyond noise.
    pub far_below: bool,
}

impl Gaps {
    /// `known` holds the players that have been measured on these seeds, the chosen one among them.
    pub(crate) fn plan(game: &Game, seeds: &Seeds, mut known: Vec<Skill>, chosen: Skill) -> Plan<Gaps> {
        let wanted =
            [Some(Player::Planner), (game.splits() <= MAX_SPLITS).then_some(Player::Optimal)].into_iter().flatten();
        let entry = |player: Player| (player.name(), vec![Fight { game: game.clone(), player }.into()]);
        let entries = wanted.filter(|player| player.name() != chosen.player).map(entry).collect();
        planes(GridSweep::new(Vec::new(), Vec::new(), seeds.clone()), entries).map(move |found| {
            let skill = |(player, plane): (_, Result<Plane>)| {
                plane.ok().map(|plane| Skill {
                    player,
                    win_permille: plane.level(0, 0),
                    interval: plane.interval(0, 0),
                })
            };
            known.extend(found.into_iter().filter_map(skill).chain([chosen.clone()]));
            known.sort_by_key(|skill| Player::NAMES.iter().position(|&name| name == skill.player));
            known.dedup_by_key(|skill| skill.player);
            let best = known.iter().max_by_key(|skill| skill.win_permille).unwrap_or(&chosen).clone();
            Gaps {
                best: best.player,
                solved: known.iter().any(|skill| skill.player == Player::Optimal.name()),
                far_below: best.win_permille - chosen.win_permille >= FAR_BELOW && best.interval.0 > chosen.interval.1,
                players: known
                    .into_iter()
                    .map(|skill| Gap { gap_permille: best.win_permille - skill.win_permille, skill })
                    .collect(),
            }
        })
    }
}
