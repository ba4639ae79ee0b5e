//! Links that open a campaign in the analysis labs, with suitable settings.

use crate::visit::{Visit, Visits};
use ashlab_engine::system::campaign::{Campaign, Term};
use ashlab_engine::system::{Dial, Fight, Simulation};
use ashlab_input::link::{Pairs, parse_pairs};
use ashlab_schema::campaign::preset::Preset;
use ashlab_schema::campaign::shop::{SPEC_SHOP, write};
use ashlab_schema::value::KnobValue;
use ashlab_text::{Lang, Text, campaign as text, say};

const OBSERVABLES: &str = "observables=worth,fightsWon,playerHp,winPermille";

/// The overrides that turn a spec into this campaign. Every term is there, since the spec may have a campaign already.
fn spec_overrides(campaign: &Campaign) -> Pairs {
    let terms = Term::ALL.map(|term| (term.path(), campaign.terms[term].to_string()));
    let shop = (SPEC_SHOP.path, KnobValue::List(write(&campaign.fight, &campaign.shop)).to_string());
    terms.into_iter().chain([shop]).map(|(path, text)| (path.to_owned(), text)).collect()
}

fn visit(lang: Lang, campaign: &Campaign, (lab, label): (&'static str, Text), config: &str) -> Visit {
    Visit { lab, label: say!(lang, label), overrides: [spec_overrides(campaign), parse_pairs(config)].concat() }
}

pub(crate) fn analysis_links(lang: Lang, campaign: &Campaign) -> Visits {
    let price = if campaign.shop.is_empty() { "" } else { ",shop[0].price" };
    let point = format!("operatingPoint.value={}&seeds=1..100&step=5", campaign.get(Dial::ENEMY_HP));
    let list = [
        (("coupling", text::COUPLING), format!("{point}&rows=rewardGold,punishHp,enemyGrowth,loot,catchUp,tax{price}&{OBSERVABLES}")),
        (
            ("scan", text::SCAN),
            "boundary.swept=enemyGrowth&boundary.from=0&boundary.to=16&boundary.coarseStep=4\
             &boundary.fixedParam=rewardGold&boundary.fixedValues=0,6,12,18,24&boundary.full2dColFrom=0&boundary.full2dColTo=24"
                .to_owned(),
        ),
        (
            ("region", text::REGION),
            "grid.row.param=enemyGrowth&grid.row.from=0&grid.row.to=10&grid.row.step=1\
             &grid.col.param=enemyHp&grid.col.from=20&grid.col.to=120&grid.col.step=4&seedPool=1..24"
                .to_owned(),
        ),
        (
            ("seek", text::SEEK),
            "free[0].param=enemyGrowth&free[0].from=0&free[0].to=10&free[1].param=rewardGold&free[1].from=0&free[1].to=40"
                .to_owned(),
        ),
    ];
    let list = list.map(|(lab, config)| visit(lang, campaign, lab, &config)).into();
    Visits { intro: say!(lang, text::ANALYSE), list }
}

/// From a coupling matrix of `fight`, in which nothing reads the gold reward or the health penalty.
pub(crate) fn links_from_coupling(lang: Lang, fight: &Fight, rows: &[String]) -> Visits {
    let config = format!("{OBSERVABLES}&seeds=1..100&operatingPoint.value={}", fight.get(Dial::ENEMY_HP));
    let mut matrix = visit(lang, &Preset::Snowball.campaign(fight), ("coupling", text::MATRIX_THERE), &config);
    matrix.overrides.push(("rows".to_owned(), KnobValue::from(rows.to_vec()).to_string()));
    let lab = Visit { lab: "campaign", label: say!(lang, text::OPEN_LAB), overrides: Vec::new() };
    Visits { intro: say!(lang, text::READS_THEM), list: vec![matrix, lab] }
}
