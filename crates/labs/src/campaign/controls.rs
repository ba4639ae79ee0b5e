//! The lab's knobs, and those that follow a change of preset or of the map's axes.

use super::RUN;
use crate::Edit;
use crate::panel::{AxisRule, Panel, suitable_range};
use ashlab_analysis::campaign::config::{
    HEAD_START, MAP_COL, MAP_ROW, MAP_SEEDS, MAP_SHOW, Rules, SHOP_CLOSED, THREE_SERIES, over,
};
use ashlab_engine::battle::Param;
use ashlab_engine::system::System;
use ashlab_engine::system::campaign::{Campaign, Term, Terms};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::campaign::preset::{Base, PRESET};
use ashlab_schema::campaign::shop::{Field, SHOP, write};
use ashlab_schema::campaign::term_knob;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::script::SCRIPT;
use ashlab_schema::seeds::SEEDS;
use ashlab_schema::source::ConfigSource;
use ashlab_schema::value::KnobValue;
use ashlab_text::{Text, battle, campaign as text, say, shell};

/// In the order of the presets.
const PRESET_NAMES: [Text; 5] =
    [text::NO_FEEDBACK, text::SNOWBALL, text::CATCH_UP_PRESET, text::LATE_CATCH_UP, text::BOOK];

/// The campaign of these inputs, to list its dials. If they are invalid, a campaign with no shop.
fn campaign_of(inputs: &Inputs, system: &System) -> Option<System> {
    let bare = || Some(Campaign { fight: system.fight()?.clone(), terms: Terms::default(), shop: Vec::new() });
    let campaign = Rules::read(system, &inputs.config_reader()).ok().map(|rules| rules.campaign);
    campaign.or_else(bare).map(System::from)
}

pub(crate) fn controls(panel: &mut Panel) {
    let Ok(base) = Base::read(panel.system, &panel.inputs.config_reader()) else { return };
    let lang = panel.lang;
    let preset = panel.add(&PRESET, text::PRESET);
    preset.options.iter_mut().zip(PRESET_NAMES).for_each(|((_, label), name)| *label = say!(lang, name));
    preset.value = base.preset.map(|preset| preset.name()).into();
    preset.spelled_out = true;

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
    panel.knob(&RUN);
    add(panel, &THREE_SERIES, text::THREE_SERIES);
    panel.add(&SEEDS, battle::SEED_POOL);
    panel.shop(&SHOP);
    panel.knob(&SHOP_CLOSED);
    map_controls(panel);
    panel.battle_rules(&[]);
    panel.knob(&SCRIPT);
    panel.cards();
}

fn map_controls(panel: &mut Panel) {
    let Some(campaign) = campaign_of(panel.inputs, panel.system) else { return };
    let mut own = Panel::new(panel.lang, panel.inputs, &campaign);
    let has_axes = !panel.inputs.value_at("map").is_unset();
    own.fold(text::MAP_GROUP);
    if has_axes {
        own.add(&MAP_SHOW.or(1), text::MAP_SHOW);
        own.stepped_axis(&MAP_COL, text::MAP_COLS);
        own.stepped_axis(&MAP_ROW, text::MAP_ROWS);
        own.knob(&MAP_SEEDS);
        panel.groups.extend(own.groups.pop());
    }
}

pub(crate) fn linked_changes(edit: &Edit) -> Pairs {
    if edit.path == PRESET.path {
        return overwritten_by_preset(edit).unwrap_or_default();
    }
    // A change to a closed shop would show nothing.
    if edit.path == SHOP.path || Field::find(edit.path).is_some_and(|field| *field.list == SHOP) {
        return vec![close_shop(false)];
    }
    let [row, col] = [&MAP_ROW, &MAP_COL].map(|axis| [&axis.from, &axis.to, &axis.step]);
    let fits = [(&MAP_ROW, &row), (&MAP_COL, &col)].map(|(axis, others)| AxisRule {
        name: &axis.param,
        others,
        values: suitable_range,
    });
    let is_axis = fits.iter().any(|fit| fit.name.path == edit.path);
    let campaign = is_axis.then(|| campaign_of(edit.before, edit.system)).flatten();
    campaign.map(|system| Edit { system: &system, ..*edit }.refit(&fits)).unwrap_or_default()
}

fn close_shop(closed: bool) -> (String, String) {
    (SHOP_CLOSED.path.to_owned(), closed.to_string())
}

/// The shop of a config's preset.
fn stock(system: &System, config: &JsonCursor) -> Option<Vec<KnobValue>> {
    let base = Base::read(system, config).ok()?;
    Some(write(&base.fight, &base.campaign?.shop))
}

/// A rule that the config spells out would outrank the new preset, so it takes that preset's value. An edited shop is
/// the reader's work, and stays. It is closed under a preset that has none.
fn overwritten_by_preset(edit: &Edit) -> Option<Pairs> {
    let mut config = ConfigSource::default();
    config.set_at(PRESET.path, edit.value.clone());
    let base = Base::read(edit.system, &config.reader()).ok()?;
    let knobs = Term::ALL.map(term_knob).into_iter().chain([HEAD_START, THREE_SERIES]);
    let spelled_out = knobs.filter(|knob| !edit.before.value(knob).is_unset());
    let mut pairs: Pairs = spelled_out
        .map(|knob| (knob.path.to_owned(), KnobValue::default_of(&over(&base, &knob)).to_string()))
        .collect();

    let new_stock = stock(edit.system, &config.reader())?;
    let old_stock = stock(edit.system, &edit.before.config_reader());
    let shop = edit.before.value(&SHOP);
    let is_edited = shop.as_list().is_some_and(|items| !items.is_empty() && Some(items) != old_stock.as_deref());
    pairs.push(close_shop(is_edited && new_stock.is_empty()));
    if shop.as_list().is_some() && !is_edited {
        pairs.push((SHOP.path.to_owned(), KnobValue::List(new_stock).to_string()));
    }
    Some(pairs)
}
