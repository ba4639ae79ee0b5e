//! The lab's knobs, and those that follow a change of preset or of the map's axes.

use super::RUN;
use crate::Edit;
use crate::panel::{Fit, Panel, suitable_range};
use ashlab_analysis::campaign::config::{
    HEAD_START, MAP_COL, MAP_ROW, MAP_SEEDS, MAP_SHOW, Rules, SHOP_CLOSED, THREE_SERIES, over,
};
use ashlab_engine::battle::Param;
use ashlab_engine::system::System;
use ashlab_engine::system::campaign::{Campaign, Term, Terms};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_input::typed;
use ashlab_schema::campaign::preset::{Base, PRESET};
use ashlab_schema::campaign::shop::{Field, SHOP, write};
use ashlab_schema::campaign::term_knob;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::script::SCRIPT;
use ashlab_schema::seeds::SEEDS;
use ashlab_text::{Text, battle, campaign as text, say, shell};
use serde_json::{Value, json};

/// In the order of the presets.
const PRESET_NAMES: [Text; 5] =
    [text::NO_FEEDBACK, text::SNOWBALL, text::CATCH_UP_PRESET, text::LATE_CATCH_UP, text::BOOK];

/// The campaign of these inputs, for the sake of its dials. Where they have a mistake, one with no shop stands in.
fn campaign_of(inputs: &Inputs, system: &System) -> Option<System> {
    let bare = || Some(Campaign { fight: system.fight()?.clone(), terms: Terms::default(), shop: Vec::new() });
    let campaign = Rules::read(system, &JsonCursor::root(&inputs.config)).ok().map(|rules| rules.campaign);
    campaign.or_else(bare).map(System::from)
}

pub fn controls(panel: &mut Panel) {
    let Ok(base) = Base::read(panel.system, &JsonCursor::root(&panel.inputs.config)) else { return };
    let (lang, preset) = (panel.lang, panel.add(&PRESET, text::PRESET));
    preset.options.iter_mut().zip(PRESET_NAMES).for_each(|((_, label), name)| *label = say!(lang, name));
    (preset.value, preset.spelled_out) = (base.preset.map(|preset| preset.name()).into(), true);

    let add = |panel: &mut Panel, knob: &Knob, label| _ = panel.add(&over(&base, knob), label);
    let add_terms = |panel: &mut Panel, terms: &[Term]| {
        terms.iter().for_each(|&term| add(panel, &term_knob(term), text::term(term)));
    };
    add_terms(panel, &[Term::Tax, Term::Loot, Term::Interest, Term::CatchUp, Term::Delay]);
    add(panel, &HEAD_START, text::HEAD_START);
    panel.player_and_seeds();

    panel.fold(shell::MORE);
    add_terms(panel, &[Term::EnemyGrowth, Term::Fights, Term::StartGold]);
    panel.param(Param::RewardGold);
    panel.param(Param::PunishHp);
    panel.add(&RUN, text::RUN_KNOB);
    add(panel, &THREE_SERIES, text::THREE_SERIES);
    panel.add(&SEEDS, battle::SEED_POOL);
    panel.shop(&SHOP);
    panel.add(&SHOP_CLOSED, text::SHOP_CLOSED);
    map_controls(panel);
    panel.battle_rules(&[]);
    panel.add(&SCRIPT, battle::SCRIPT);
    panel.cards();
}

fn map_controls(panel: &mut Panel) {
    let Some(campaign) = campaign_of(panel.inputs, panel.system) else { return };
    let (mut own, has_axes) = (Panel::new(panel.lang, panel.inputs, &campaign), !panel.inputs.get("map").is_null());
    own.fold(text::MAP_GROUP);
    if has_axes {
        own.add(&MAP_SHOW.or(1), text::MAP_SHOW);
        own.stepped_axis(&MAP_COL, text::MAP_COLS);
        own.stepped_axis(&MAP_ROW, text::MAP_ROWS);
        own.add(&MAP_SEEDS, text::MAP_SEEDS);
        panel.groups.extend(own.groups.pop());
    }
}

pub fn linked_changes(edit: &Edit) -> Pairs {
    if edit.path == PRESET.path {
        return overwritten_by_preset(edit).unwrap_or_default();
    }
    // A change to a closed shop would show nothing.
    if edit.path == SHOP.path || Field::find(edit.path).is_some_and(|field| *field.list == SHOP) {
        return vec![close_shop(false)];
    }
    let [row, col] = [&MAP_ROW, &MAP_COL].map(|axis| [&axis.from, &axis.to, &axis.step]);
    let fits = [(&MAP_ROW, &row), (&MAP_COL, &col)].map(|(axis, others)| Fit {
        name: &axis.param,
        others,
        suit: suitable_range,
    });
    let is_axis = fits.iter().any(|fit| fit.name.path == edit.path);
    let campaign = is_axis.then(|| campaign_of(edit.before, edit.system)).flatten();
    campaign.map(|system| Edit { system: &system, ..*edit }.refit(&fits)).unwrap_or_default()
}

fn close_shop(closed: bool) -> (String, String) {
    (SHOP_CLOSED.path.to_owned(), closed.to_string())
}

/// The shop that a config's preset stocks.
fn stock(system: &System, config: &Value) -> Option<Vec<Value>> {
    let base = Base::read(system, &JsonCursor::root(config)).ok()?;
    Some(write(&base.fight, &base.campaign?.shop))
}

/// A rule that the config spells out would outrank the new preset, so it takes that preset's value. An edited shop is
/// the reader's work, and stays. It is closed under a preset that has none.
fn overwritten_by_preset(edit: &Edit) -> Option<Pairs> {
    let config = json!({ PRESET.path: edit.value });
    let base = Base::read(edit.system, &JsonCursor::root(&config)).ok()?;
    let knobs = Term::ALL.map(term_knob).into_iter().chain([HEAD_START, THREE_SERIES]);
    let spelled_out = knobs.filter(|knob| !edit.before.get(knob.path).is_null());
    let mut pairs: Pairs =
        spelled_out.map(|knob| (knob.path.to_owned(), typed::show(&over(&base, &knob).default_value()))).collect();

    let new_stock = stock(edit.system, &config)?;
    let written = edit.before.get(SHOP.path).as_array();
    let is_edited =
        written.is_some_and(|shop| !shop.is_empty() && Some(shop) != stock(edit.system, &edit.before.config).as_ref());
    pairs.push(close_shop(is_edited && new_stock.is_empty()));
    if written.is_some() && !is_edited {
        pairs.push((SHOP.path.to_owned(), typed::show(&new_stock.into())));
    }
    Some(pairs)
}
