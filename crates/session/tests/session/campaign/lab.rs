//! The lab: its presets, its shop, its lessons, and the ways out of it.

use super::number;
use ashlab_charts::markup::Node;
use ashlab_input::link::{parse_pairs, write_pairs};
use ashlab_labs::visit::Visit;
use ashlab_session::Session;
use ashlab_session::lesson::Lesson;
use ashlab_testing::{json_file, report, session, settings, settle};
use ashlab_text::Lang;
use serde_json::{Value, json};

fn edit(session: &mut Session, path: &str, text: &str) -> Value {
    session.settings.edit(path, text);
    settle(session);
    assert_eq!((session.settings.has_refusal(), &session.conflict), (false, &None), "{path}={text}");
    report(session)["rules"].clone()
}

fn visited(visit: &Visit) -> Session {
    session(visit.lab, &write_pairs(&visit.overrides))
}

fn attributes(node: &Node, name: &str) -> Vec<String> {
    node.get(name)
        .map(str::to_owned)
        .into_iter()
        .chain(node.children.iter().flat_map(|child| attributes(child, name)))
        .collect()
}

#[test]
fn choosing_a_preset_replaces_every_number_that_the_reader_changed() {
    let mut lab = session("campaign", "loot=0&fights=5&headStart=7&threeSeries=true");
    assert_eq!(report(&lab)["rules"]["loot"], 0);
    edit(&mut lab, "preset", "lateCatchUp");
    assert_eq!(report(&lab), report(&session("campaign", "preset=lateCatchUp")));
}

#[test]
fn an_edited_shop_outlasts_every_preset() {
    let mut lab = session("campaign", "seeds=1..8");
    let own = edit(&mut lab, "shop[0].price", "3")["shop"].take();
    let verdict = |lab: &Session| lab.view(Lang::En).verdict.clone();
    assert_eq!(edit(&mut lab, "preset", "catchUp")["shop"], own);
    assert!(verdict(&lab).ends_with("The shop is your own, not the preset's."));

    for preset in ["noFeedback", "book"] {
        edit(&mut lab, "preset", preset);
        assert_eq!(report(&lab), report(&session("campaign", &format!("seeds=1..8&preset={preset}"))));
        assert!(verdict(&lab).ends_with("Your shop is kept, but closed."));
    }
    let mut linked = session("campaign", &write_pairs(&lab.settings.differences()));
    assert_eq!(report(&linked), report(&lab));
    assert_eq!(edit(&mut linked, "preset", "snowball")["shop"], own);
    assert_eq!(edit(&mut lab, "shop[0].by", "2")["shop"][0]["price"], 3, "an edit opens it");
}

#[test]
fn a_shop_with_no_work_in_it_follows_the_preset() {
    for shop in ["shop=[]", "shop[0].price=20"] {
        let mut lab = session("campaign", &format!("seeds=1..8&{shop}"));
        for preset in ["catchUp", "noFeedback", "snowball"] {
            edit(&mut lab, "preset", preset);
            let fresh = session("campaign", &format!("seeds=1..8&preset={preset}"));
            assert_eq!(lab.view(Lang::En).verdict, fresh.view(Lang::En).verdict, "{shop}, {preset}");
        }
    }
}

#[test]
fn a_doubted_gain_is_given_its_cause_and_no_regime() {
    for (settings, opening) in [
        (
            "preset=noFeedback&fights=16&startGold=100&loot=0&headStart=10&tax=100",
            "rounding blurs so small a lead, so the reading of 818‰",
        ),
        ("params.enemyHp=5000", "lost fights freeze the gap, so the reading of 1000‰"),
        ("params.enemyHp=5000&preset=book", "lost fights freeze the gap, so the reading of 1000‰"),
    ] {
        let verdict =
            session("campaign", &format!("seeds=1..8&player=greedy&{settings}")).view(Lang::En).verdict.clone();
        assert!(verdict.starts_with(&format!("Cannot tell yet: {opening} is not to be trusted.")), "{verdict}");
    }
}

#[test]
fn the_shop_is_edited_item_by_item_and_survives_a_link() {
    let mut lab = session("campaign", "");
    edit(&mut lab, "shop[1].price", "35");
    edit(&mut lab, "shop[0].ware", "");
    assert!(lab.settings.draft("shop[1].price").is_none(), "the box still shows another item's price");
    edit(&mut lab, "shop[0].by", "-2");
    edit(&mut lab, "shop[1].ware", "remove:jab");
    let shop = edit(&mut lab, "shop[3].ware", "raise:energyMax")["shop"].take();
    let expected = json!([
        { "price": 35, "raise": "playerHp", "by": -2 },
        { "price": 20, "remove": "jab" },
        { "price": 40, "add": "smash" },
        { "price": 20, "raise": "energyMax", "by": 1 },
    ]);
    assert_eq!(shop, expected);
    assert_eq!(report(&session("campaign", &write_pairs(&lab.settings.differences()))), report(&lab));
    for bad in ["shop[9].price=1", "shop[5].ware=add:jab", "shop[0].ware=sell:jab", "shop[0].price=0", "shop=[1]"] {
        assert_eq!(lab.settings.apply(&parse_pairs(bad)).len(), 1, "{bad}");
    }
}

#[test]
fn the_presets_stock_their_shop_from_any_deck() {
    let shop = |deck: &str| report(&session("campaign", deck))["rules"]["shop"].clone();
    let own = shop(r#"cards=[{"id":"x","cost":1,"damage":9},{"id":"y","cost":1,"damage":4}]&deck=y,y,x"#);
    assert_eq!([&own[0]["raise"], &own[2]["raise"], &own[3]["add"]], ["cards.y.damage", "cards.x.damage", "x"]);
    assert_eq!(shop("cards=&deck="), json!([{ "price": 20, "raise": "playerHp", "by": 20 }]));
}

#[test]
fn each_fight_of_a_run_opens_in_the_battle_lab_as_it_was_fought() {
    for side in ["false", "true"] {
        let view = session("campaign", &format!("enemyGrowth=9&view.run=3&view.ahead={side}")).view(Lang::En);
        let fights = attributes(view.find_figure("run").unwrap().board.as_ref().unwrap(), "data-with");
        let replayed = fights.iter().map(|overrides| {
            let battle = report(&session("battle", overrides)).clone();
            if battle["won"] == true { format!("Won with {} HP", battle["playerHp"]) } else { "Lost".to_owned() }
        });
        let told: Vec<String> = view.find_table("run").unwrap().rows.iter().map(|row| row[3].clone()).collect();
        assert_eq!(replayed.collect::<Vec<_>>(), told);
        assert!(told[0] != "Lost" && told[11] == "Lost", "{told:?}");
    }
}

#[test]
fn every_analysis_opens_on_every_preset() {
    for preset in ["noFeedback", "snowball", "catchUp", "lateCatchUp", "book"] {
        let visits = session("campaign", &format!("preset={preset}")).view(Lang::En).visits.unwrap().list;
        assert_eq!(visits.iter().map(|visit| visit.lab).collect::<Vec<_>>(), ["coupling", "scan", "region", "seek"]);
        for lab in visits.iter().map(visited) {
            assert!(lab.settings.system().as_campaign().is_some());
            assert!(!lab.view(Lang::ZhCn).verdict.is_empty());
        }
    }
}

#[test]
fn the_rows_that_a_battle_never_reads_lead_to_a_campaign_that_does() {
    let notes = session("coupling", "").view(Lang::En).notes;
    let note = notes.iter().find(|note| note.text.starts_with("Never read")).unwrap();
    let matrix = report(&visited(&note.visits[0])).clone();
    assert!(
        number(&matrix["matrix"]["rewardGold"]["worth"]) > 0 && number(&matrix["matrix"]["punishHp"]["worth"]) < 0,
        "{}",
        matrix["matrix"]
    );
    assert_eq!(matrix["zeroRows"], json!({ "turnLimit": "inactive" }));
    assert_eq!(report(&visited(&note.visits[1]))["preset"], "snowball");
}

#[test]
fn selecting_a_cell_of_the_map_gives_that_cells_gain() {
    let map =
        "seeds=1..32&map.show=true&map.row.to=100&map.col.param=enemyAttack&map.col.from=3&map.col.to=9&map.col.step=3";
    let lab = session("campaign", map);
    let figure = lab.view(Lang::En).find_figure("map").unwrap().id;
    let selected = lab.current().unwrap().outcome.select(figure, (2, 3));
    assert_eq!(write_pairs(&selected), "params.enemyAttack=9&tax=75");
    let there = session("campaign", &format!("seeds=1..32&{}", write_pairs(&selected)));
    assert_eq!(report(&there)["gainPermille"], report(&lab)["map"]["gains"][3][2]);
    assert_eq!(report(&there)["gainInterval"], report(&lab)["map"]["intervals"][3][2]);
}

#[test]
fn the_lessons_are_true() {
    let begin = |index| {
        let mut lessons = Lesson::read_all(&json_file("config/lessons/campaign.json"), &settings("campaign")).unwrap();
        let mut lab = Session::new(settings("campaign"));
        lab.begin_lesson(lessons.remove(index));
        settle(&mut lab);
        lab
    };
    let gaps = |lab: &Session| [0, 1, 3, 12].map(|fight| number(&report(lab)["meanGaps"][fight]));
    let mut late = begin(0);
    assert!(gaps(&late).is_sorted_by(|earlier, later| earlier > later));
    late.reveal();
    settle(&mut late);
    assert!(matches!(gaps(&late), [100, 101..130, 130..200, 0..50]) && report(&late)["regime"] == "convergent");

    let mut snowball = begin(1);
    assert!((1080..1130).contains(&number(&report(&snowball)["gainPermille"])));
    for (tax, met) in [("0", false), ("50", false), ("105", true), ("200", false)] {
        edit(&mut snowball, "tax", tax);
        assert_eq!(snowball.challenge_met(), met, "tax {tax}: {}", report(&snowball)["gainPermille"]);
    }
}
