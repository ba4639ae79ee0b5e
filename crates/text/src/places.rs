//! Where in a spec or a config an error lies, in words. Their keys are English, so only Chinese needs them.

use super::{Lang, Text, battle, campaign, coupling, critical, deck, exact, formula, loops, measure, names};
use super::{noise, region, scan, seek, stability};
use ashlab_schema::cursor::{Step, steps};

pub use crate::catalogue::places::*;

/// Whole paths. A campaign's terms go by the same names in a spec and in a config.
const PLACES: &[(&str, Text)] = &[
    ("lab", LAB),
    ("v", VERSION),
    ("version", VERSION),
    ("z", PACKED),
    ("lesson", LESSON),
    ("seed", battle::SEED),
    ("seeds", battle::SEEDS),
    ("seedPool", battle::SEED_POOL),
    ("freshSeeds", FRESH_SEEDS),
    ("freshFrom", FRESH_FROM),
    ("params", battle::RULES),
    ("cards", CARDS),
    ("columns", COLUMNS),
    ("deck", battle::DECK),
    ("script", battle::SCRIPT),
    ("player", battle::WHO_PLAYS),
    ("players", exact::RIVALS),
    ("rules", OPTIONAL_RULES),
    ("rules.discardHand", battle::DISCARD_HAND),
    ("enemy", ENEMY),
    ("enemy.pattern", battle::PATTERN),
    ("enemy.growth", battle::GROWTH),
    ("campaign", campaign::GROUP),
    ("loot", campaign::LOOT),
    ("interest", campaign::INTEREST),
    ("catchUp", campaign::CATCH_UP),
    ("tax", campaign::TAX),
    ("delay", DELAY),
    ("enemyGrowth", campaign::ENEMY_GROWTH),
    ("startGold", campaign::START_GOLD),
    ("fights", campaign::FIGHTS),
    ("shop", campaign::SHOP),
    ("preset", PRESET),
    ("defaultPreset", PRESET),
    ("headStart", HEAD_START),
    ("threeSeries", campaign::THREE_SERIES),
    ("shopClosed", campaign::SHOP_CLOSED),
    ("map", campaign::MAP_GROUP),
    ("map.show", campaign::MAP_SHOW),
    ("map.seeds", campaign::MAP_SEEDS),
    ("map.row", region::ROW),
    ("map.col", region::COL),
    ("regimes", REGIMES),
    ("regimes.divergent", DIVERGENT),
    ("regimes.critical", CRITICAL),
    ("regimes.convergent", CONVERGENT),
    ("injection", loops::INJECTION),
    ("x0", loops::START),
    ("turns", loops::TURNS),
    ("delay.delays", loops::DELAYS),
    ("delay.gains", loops::GAINS),
    ("delay.history", loops::HISTORY),
    ("delay.turns", loops::TURNS),
    ("delay.threshold", loops::THRESHOLD),
    ("stability", stability::TITLE),
    ("stability.gains", loops::GAINS),
    ("stability.delays", loops::DELAYS),
    ("stability.turns", stability::TURNS),
    ("stability.shrinkNum", stability::SHRINK_NUM),
    ("stability.shrinkDen", stability::SHRINK_DEN),
    ("perturb", PERTURBATION),
    ("perturb.gain", stability::GAIN),
    ("perturb.gainScales", stability::SCALES),
    ("perturb.delays", stability::SCALED_DELAYS),
    ("operatingPoint", POINT),
    ("step", coupling::STEP),
    ("stepPermille", STEP_PERMILLE),
    ("rows", coupling::ROWS),
    ("observables", coupling::OBSERVABLES),
    ("observable", measure::OBSERVABLE),
    ("probePattern", coupling::PROBE_PATTERN),
    ("probeTurns", coupling::PROBE_TURNS),
    ("boundary", SCAN_RANGE),
    ("boundary.swept", scan::SWEPT),
    ("boundary.coarseStep", scan::COARSE_STEP),
    ("boundary.fixedParam", scan::FIXED),
    ("boundary.fixedValues", scan::FIXED_VALUES),
    ("boundary.full2dColFrom", SLICES_FROM),
    ("boundary.full2dColTo", SLICES_TO),
    ("cellsPerScan", scan::SEEDS_PER_CELL),
    ("bisect", BISECTION),
    ("bisect.crossPermille", CROSS),
    ("bisect.maxRounds", scan::MAX_ROUNDS),
    ("budget", BUDGET),
    ("budget.maxCells", scan::MAX_CELLS),
    ("budget.maxRuns", scan::MAX_RUNS),
    ("target", TARGET),
    ("target.bandLo", BAND_LO),
    ("target.bandHi", BAND_HI),
    ("target.spreadMax", SPREAD_MAX),
    ("grid", GRID),
    ("grid.row", region::ROW),
    ("grid.col", region::COL),
    ("row", region::ROW),
    ("col", region::COL),
    ("subPools", region::SUB_POOLS),
    ("strategies", region::STRATEGIES),
    ("slotsPerTurn", region::SLOTS_PER_TURN),
    ("robustness", ROBUSTNESS),
    ("robustness.coarseStepCandidates", scan::CANDIDATES),
    ("robustness.bandWidths", region::BAND_WIDTHS),
    ("robustness.seedCounts", region::SEED_COUNTS),
    ("robustness.largeFracPermille", region::LARGE_FRACTION),
    ("robustness.altPoolOffsets", critical::OFFSETS),
    ("robustness.criticalDriftWarn", critical::CRITICAL_LIMIT),
    ("robustness.winSpreadWarnPermille", critical::SPREAD_LIMIT),
    ("robustness.exponentDriftWarnPermille", critical::EXPONENT_LIMIT),
    ("slice", critical::SLICE),
    ("slice.fixed", SLICE_FIXED),
    ("exponentSweep", SWEEP),
    ("exponent", critical::FIT),
    ("exponent.logBase", critical::LOG_BASE),
    ("exponent.windowMin", critical::WINDOW_MIN),
    ("exponent.windowMax", critical::WINDOW_MAX),
    ("exponent.windows", critical::WINDOWS),
    ("free", seek::FREE_GROUP),
    ("compareCards", deck::COMPARE_CARDS),
    ("mode", battle::MODE),
    ("actions", ACTIONS),
    ("coach", exact::COACH),
    ("formula", formula::EDITOR),
    ("runs", formula::RUNS),
    ("stock", formula::STOCK),
    ("view", VIEW),
    ("view.details", noise::DETAILS),
    ("view.cobweb", loops::COBWEB_OF),
    ("view.curves", loops::CURVES),
    ("view.unit", coupling::UNIT),
    ("view.first", FIRST_CHART),
    ("view.cell", CELL),
    ("view.cellChart", CELL_CHART),
    ("view.winStep", WIN_STEP),
    ("view.lossStep", LOSS_STEP),
    ("view.markSetting", MARK_SETTING),
    ("view.step", battle::STEP),
    ("view.run", campaign::RUN_KNOB),
    ("view.ahead", campaign::AHEAD),
    ("view.stocks", formula::SHOWN),
    ("view.title", HEADING),
];

/// Keys that mean the same inside any axis, list or item.
const PARTS: &[(&str, Text)] = &[
    ("param", PARAM),
    ("from", FROM),
    ("to", TO),
    ("step", STEP),
    ("value", VALUE),
    ("count", SEED_COUNT),
    ("handIndex", HAND_INDEX),
    ("price", PRICE),
    ("by", BY),
    ("ware", WARE),
    ("add", WARE),
    ("remove", WARE),
    ("raise", WARE),
];

/// Choices that `names` does not have, or has in another sense, with the path that offers them.
const CHOICES: &[(&str, Text)] = &[
    ("mode=script", battle::WATCH),
    ("mode=hand", battle::BY_HAND),
    ("view.first=up", UP),
    ("view.first=down", DOWN),
    ("preset=noFeedback", campaign::NO_FEEDBACK),
    ("preset=snowball", campaign::SNOWBALL),
    ("preset=catchUp", campaign::CATCH_UP_PRESET),
    ("preset=lateCatchUp", campaign::LATE_CATCH_UP),
    ("preset=book", campaign::BOOK),
];

fn find(table: &[(&str, Text)], lang: Lang, key: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == key).map(|(_, text)| text.get(lang))
}

/// `label` names a list or a single value, and `path` may end in a position in it.
pub fn within(lang: Lang, label: &str, path: &str) -> String {
    match steps(path).last() {
        Some((Step::Index(index), _)) => say!(lang, self::ENTRY, list = label, n = index.saturating_add(1)),
        _ => label.to_owned(),
    }
}

/// A parameter, a card's key or a table's heading, which may end in a position.
pub fn column(lang: Lang, path: &str) -> String {
    match steps(path).last() {
        Some((Step::Index(_), list)) => within(lang, names::name(lang, list), path),
        _ => names::name(lang, path).to_owned(),
    }
}

/// The card that a path such as `cards[2].cost` is in, and the rest of the path.
fn listed_card(lang: Lang, path: &str) -> Option<(String, &str)> {
    let (index, field) = path.strip_prefix("cards[")?.split_once(']')?;
    Some((say!(lang, self::CARD, n = index.parse::<usize>().ok()?.saturating_add(1)), field.trim_start_matches('.')))
}

/// `None` for a path that no spec or config has.
pub fn in_words(lang: Lang, path: &str) -> Option<String> {
    let named_card = || {
        let (id, field) = path.strip_prefix("cards.")?.rsplit_once('.')?;
        Some((say!(lang, self::NAMED_CARD, id = names::card_id(lang, id)), field))
    };
    match listed_card(lang, path).or_else(named_card) {
        Some((card, "")) => return Some(card),
        Some((card, field)) => return Some(say!(lang, self::FIELD, card, field = column(lang, field))),
        None => {}
    }
    if let Some(param) = path.strip_prefix("params.") {
        return Some(column(lang, param));
    }
    // The longest start of the path that has a name, and then each step after it.
    let path = path.strip_prefix("campaign.").unwrap_or(path);
    let starts = steps(path).skip(1).map(|(_, before)| before).chain([path]);
    let (start, name) = starts.filter_map(|start| Some((start, find(PLACES, lang, start)?))).last()?;
    let further = |place: String, (step, _)| match step {
        Step::Index(index) => say!(lang, self::ENTRY, list = place, n = usize::saturating_add(index, 1)),
        Step::Key(key) => {
            say!(lang, self::FIELD, card = place, field = find(PARTS, lang, key).unwrap_or(names::name(lang, key)))
        }
    };
    Some(steps(path).skip(steps(start).count()).fold(name.to_owned(), further))
}

/// What holds a key that nothing reads, and the key as it was written.
pub fn holder(lang: Lang, path: &str) -> Option<(String, &str)> {
    listed_card(lang, path).or_else(|| {
        let (holder, key) = path.rsplit_once('.')?;
        Some((in_words(lang, holder)?, key))
    })
}

/// What the page calls one of the values that `path` allows. It is the key itself if that has no other name.
pub fn choice<'a>(lang: Lang, path: &str, key: &'a str) -> &'a str {
    let knob = path.split('[').next().unwrap_or(path).replace("defaultPreset", "preset");
    find(CHOICES, lang, &format!("{knob}={key}")).unwrap_or_else(|| match knob.as_str() {
        "deck" => names::card_id(lang, key),
        "observable" | "observables" => names::observable(lang, key),
        // These are a formula's own names.
        "stock" | "view.stocks" => key,
        _ => names::name(lang, key),
    })
}
