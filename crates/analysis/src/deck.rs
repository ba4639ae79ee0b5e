//! What a designer asks of a deck: how often it wins, how its battles go, what each card is worth, and for whom.

use super::follow_up::Later;
use super::plan::{Plan, admit};
use super::skill::Gaps;
use ashlab_engine::battle::{CardId, Game};
use ashlab_engine::player::Player;
use ashlab_engine::stats::{Estimate, Interval, Sign};
use ashlab_engine::sweep::{Bin, Endings, Observed, PointSweep, ProfileSweep, Seeds, Sweep};
use ashlab_engine::system::{Fight, Observable};
use ashlab_schema::card::CARDS;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::seeds::{self, Pool, SEEDS};
use ashlab_schema::spec::Spec;
use ashlab_schema::{Result, limits};
use serde::Serialize;

pub use super::skill::Skill;

/// Whether to measure each card's worth under every player, which takes about twice as long.
pub const COMPARE_CARDS: Knob = Knob::flag("compareCards");
pub static KNOBS: &[&Knob] = &[&SEEDS, &seeds::FRESH, &seeds::FRESH_FROM, &COMPARE_CARDS];

const EVEN: i64 = 500;

/// The paired change from one copy more or fewer.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    pub win_permille: Estimate,
    pub player_hp: Estimate,
}

#[derive(Debug, Serialize)]
pub struct Worth {
    pub id: String,
    pub copies: usize,
    pub plays: u64,
    /// `None` with no copy to remove.
    pub removed: Option<Change>,
    /// `None` in a full deck.
    pub added: Option<Change>,
}

/// Two players who, beyond noise, disagree on whether the fight favours them or whether one more of a card helps.
#[derive(Debug, Serialize)]
pub struct Flip {
    /// `None` for the fight itself.
    pub card: Option<String>,
    pub helps: &'static str,
    pub hurts: &'static str,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    #[serde(skip)]
    pub game: Game,
    pub player: &'static str,
    pub seeds: usize,
    pub win_permille: i64,
    pub interval: Interval,
    pub endings: Endings,
    /// Battles in which a turn reached the cap on plays.
    pub(crate) capped: u64,
    pub turns: Vec<Bin>,
    pub health: Vec<Bin>,
    pub cards: Vec<Worth>,
    pub never_played: Vec<String>,
    pub players: Vec<Skill>,
    /// Whether `flips` covers the cards, or only the fight itself.
    pub cards_compared: bool,
    pub flips: Vec<Flip>,
    /// Every player against the best, the planner and the optimal one among them.
    pub gaps: Later<Gaps>,
    #[serde(skip)]
    pool: Seeds,
}

impl Report {
    pub fn follow_up(&self) -> Option<Plan<()>> {
        let chosen = Skill { player: self.player, win_permille: self.win_permille, interval: self.interval };
        self.gaps.fill(|| Gaps::plan(&self.game, &self.pool, self.players.clone(), chosen))
    }
}

/// Adds the game with one copy more or fewer, and gives its contrast with the point `base`.
fn vary(sweep: &mut PointSweep, base: usize, card: CardId, add: bool) -> Option<usize> {
    let mut system = sweep.points[base].clone();
    let game = &mut system.fight_mut()?.game;
    if add {
        (game.order.len() < limits::DECK).then(|| game.order.push(card))?;
    } else {
        game.order.remove(game.order.iter().rposition(|&held| held == card)?);
    }
    let point = sweep.add(system);
    Some(sweep.compare(&[(point, 1), (base, -1)]))
}

/// A player's point, and the contrast for one more of each card.
struct Trial {
    player: &'static str,
    point: usize,
    added: Vec<Option<usize>>,
}

/// Which way a change goes, unless that is noise or it is too small to show.
pub fn effect(change: Estimate) -> Option<Sign> {
    (change.exceeds_noise() && change.mean != 0).then_some(change.sign)
}

fn flips(game: &Game, trials: &[Trial], seen: &Observed) -> Vec<Flip> {
    // A script that runs out says nothing about skill.
    let skilled = || trials.iter().filter(|trial| trial.player != "script");
    let flip = |card: Option<String>, sign: &dyn Fn(&Trial) -> Option<Sign>| {
        let with = |wanted| skilled().find(|trial| sign(trial) == Some(wanted)).map(|trial| trial.player);
        Some(Flip { card, helps: with(Sign::Rises)?, hurts: with(Sign::Falls)? })
    };
    let mut flips = Vec::new();
    flips.extend(flip(None, &|trial| match seen.at(trial.point).interval() {
        (low, _) if low > EVEN => Some(Sign::Rises),
        (_, high) => (high < EVEN).then_some(Sign::Falls),
    }));
    for (index, card) in game.card_ids().enumerate() {
        flips.extend(flip(Some(game.label(card).id.clone()), &|trial| {
            effect(seen.contrast((*trial.added.get(index)?)?, Observable::Win))
        }));
    }
    flips
}

pub fn plan<'a>(spec: &Spec, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Report>> {
    let config = config.into();
    let game = spec.game.clone();
    let pool = Pool::read(&SEEDS, &config)?;
    let compare_cards = COMPARE_CARDS.read_flag(&config)?;
    let profile = ProfileSweep { fight: spec.fight(), seeds: pool.seeds.clone() };
    let mut sweep = PointSweep::of(spec.fight().into(), pool.seeds.clone());
    let mut trials = Vec::new();
    let variants: Vec<_> =
        game.card_ids().map(|card| [false, true].map(|add| vary(&mut sweep, 0, card, add))).collect();
    for player in Player::all(&spec.script)
        .iter()
        .filter(|player| !player.solves() && (player.has_exact_odds() || !pool.seeds.is_all()))
        .filter(|player| player.script().is_none_or(|script| !script.actions().is_empty()))
    {
        let point = sweep.add(Fight { game: game.clone(), player: player.clone() }.into());
        let cards = game.card_ids().filter(|_| compare_cards && player.script().is_none());
        trials.push(Trial {
            player: player.name(),
            point,
            added: cards.map(|card| vary(&mut sweep, point, card, true)).collect(),
        });
    }
    let job = admit([Sweep::Points(sweep.clone()), Sweep::Profile(profile.clone())], &pool, CARDS.path)?;
    Ok(Plan::new(job, Some(sweep.subject()), move |counters| {
        let seen = sweep.read(counters[0]);
        let detail = profile.read(counters[1]);
        let change = |contrast| Change {
            win_permille: seen.contrast(contrast, Observable::Win),
            player_hp: seen.contrast(contrast, Observable::PlayerHp),
        };
        let mut cards = Vec::new();
        let mut never_played = Vec::new();
        let mut players = Vec::new();
        for (card, [removed, added]) in game.card_ids().zip(variants) {
            let id = game.label(card).id.clone();
            let copies = game.copies(card);
            let plays = detail.plays[usize::from(card)];
            if copies > 0 && plays == 0 {
                never_played.push(id.clone());
            }
            cards.push(Worth { id, copies, plays, removed: removed.map(change), added: added.map(change) });
        }
        for trial in &trials {
            let seen = seen.at(trial.point);
            players.push(Skill {
                player: trial.player,
                win_permille: seen.endings.win_permille(),
                interval: seen.interval(),
            });
        }
        let own = seen.at(0);
        Report {
            exact: own.exact,
            player: profile.fight.player.name(),
            seeds: sweep.seeds.count(),
            win_permille: own.endings.win_permille(),
            interval: own.interval(),
            endings: own.endings,
            capped: own.capped,
            turns: detail.turns,
            health: detail.health,
            cards,
            never_played,
            players,
            cards_compared: compare_cards,
            flips: flips(&game, &trials, &seen),
            gaps: Later::default(),
            pool: sweep.seeds.clone(),
            game,
        }
    }))
}
