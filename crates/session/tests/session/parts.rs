//! What the parts show, without a page.

use ashlab_labs::LABS;
use ashlab_session::parts::{self, Condition, Mistake, Style};
use ashlab_testing::session;
use ashlab_text::Lang;

fn text(lab: &str, overrides: &str, path: &str) -> String {
    parts::value_text(&session(lab, overrides), path, Style::Plain).unwrap_or_else(|slip| slip.message(Lang::En))
}

#[test]
fn the_figures_that_the_chapters_print_have_paths() {
    let printed: [(&str, &[(&str, &str)]); 5] = [
        (
            "feedback",
            &[
                ("regimes[*].xEnd", "[878, 292, 111]"),
                ("regimes[*].ratioEndPermille", "[1114, 1042, 1000]"),
                ("regimes[2].fixedBand", "[111, 120]"),
                ("regimes[1].fixedBand", "—"),
                ("regimes[0].ratios[0]", "1220"),
                ("regimes[-1].xs[-1]", "111"),
                ("regimes[2].kind", "convergent"),
                ("injection", "12"),
            ],
        ),
        (
            "delay",
            &[
                ("series[2].settle", "16"),
                ("series[1].reversals", "18"),
                ("series[4].reachTurns", "8"),
                ("series[7].reachTurns", "—"),
                ("history", "[60, 66, 72]"),
                ("series[1].startDistance", "51"),
            ],
        ),
        (
            "coupling",
            &[
                ("base.playerHp", "42"),
                ("matrix.enemyAttack.playerHp", "-4"),
                ("permille.energyMax.turn", "-200"),
                ("runs", "224"),
                ("zeroRows.length", "3"),
                ("params.turnLimit", "20"),
            ],
        ),
        (
            "scan",
            &[
                ("scanPoints[*].critical", "[79, 79, 65, 56, 48]"),
                ("scanRuns", "2496"),
                ("runRatioPermille", "255"),
                ("savedPermille", "745"),
                ("agree", "true"),
                ("robustness.rows[0].cells", "160"),
                ("boundary.coarseStep", "5"),
            ],
        ),
        (
            "region",
            &[
                ("bandFracPermille", "102"),
                ("refinedRows.length", "9"),
                ("refinedRows[1].width", "6"),
                ("refineEvals", "95"),
                ("robustness.seedRows[*].area", "[53, 52, 54]"),
            ],
        ),
    ];
    for (lab, figures) in printed {
        let session = session(lab, "");
        for (path, expected) in figures {
            assert_eq!(parts::value_text(&session, path, Style::Plain).as_deref(), Ok(*expected), "{lab} {path}");
        }
    }
}

#[test]
fn a_wrong_path_names_the_near_ones() {
    for (path, expected) in [
        ("regimes[2].xend", "The report has no “regimes[2].xend”. Try: regimes[2].xEnd, "),
        ("regime[2].xEnd", "The report has no “regime[2].xEnd”. Try: regimes[2].xEnd, "),
        ("regimes[3].xEnd", "The report has no “regimes[3].xEnd”. Try: regimes[0].xEnd, regimes[2].xEnd."),
        ("regimes.xEnd", "The report has no “regimes.xEnd”. Try: regimes[0].xEnd, "),
        ("xend", "The report has no “xend”. Try: regimes[0].xEnd, regimes[1].xEnd, regimes[2].xEnd."),
        ("turns.x", "The report has no “turns.x”. Try: turns."),
        ("regimes[二", "The report has no “regimes[二”. Try: regimes[0], "),
        ("regimes[2]", "“regimes[2]” holds several figures. Try: regimes[2].fixedBand, "),
        (" ", "This part needs a “path” attribute."),
    ] {
        let message = text("feedback", "", path);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_figure_that_the_reader_has_done_away_with_is_a_dash() {
    assert_eq!(text("feedback", "turns=5", "regimes[2].xs[12]"), "—");
    assert_eq!(text("feedback", "regimes.convergent=1000", "regimes[2].fixedBand[0]"), "—");
    assert_eq!(text("coupling", "rows=handSize", "matrix.energyMax.turn"), "—");
    assert!(text("coupling", "rows=handSize", "matrix.energy.turn").starts_with("The report has no"));
}

#[test]
fn a_key_may_hold_dots_and_a_name_may_be_said_in_words() {
    assert_eq!(text("coupling", "rows=cards.jab.damage", "matrix.cards.jab.damage.dealt"), "0");
    let said = parts::value_text(&session("scan", ""), "swept", Style::Words(Lang::En));
    assert_eq!(said.as_deref(), Ok("Enemy HP"));
}

#[test]
fn a_condition_holds_by_its_bounds_or_its_value() {
    let session = session("feedback", "");
    let holds = |attributes: &str| {
        let pairs = ashlab_input::link::parse_pairs(attributes);
        let attribute = |name: &str| pairs.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone());
        Condition::read(attribute)?.holds(&session)
    };
    for (attributes, expected) in [
        ("path=regimes[2].xEnd&min=111&max=111", true),
        ("path=regimes[2].xEnd&min=112", false),
        ("path=regimes[2].xEnd&max=110&not", true),
        ("path=regimes[2].kind&equals=convergent", true),
        ("path=regimes[2].fixedBand&equals=[111,120]", true),
        ("path=regimes[1].fixedBand&equals=null", true),
        ("path=regimes[1].fixedBand[0]&max=5", false),
        ("path=regimes[0].repelling", true),
        ("path=regimes[2].repelling", false),
        ("path=regimes[2].repelling&equals=false", true),
    ] {
        assert_eq!(holds(attributes), Ok(expected), "{attributes}");
    }
    assert_eq!(holds("path=x0&min=1.5"), Err(Mistake::NotANumber { attribute: "min", value: "1.5".into() }));
}

#[test]
fn every_lab_has_a_main_chart_and_refuses_a_wrong_name() {
    for lab in LABS {
        let view = session(lab.id, "").view(Lang::En);
        assert_eq!(parts::find_chart(lab, &view, None).unwrap().unwrap().id.name(), lab.figures[0]);
        assert_eq!(parts::find_table(lab, &view, None).unwrap().unwrap().name, lab.tables[0]);
        let slip = parts::find_chart(lab, &view, Some(&format!("{}x", lab.figures[0]))).err().unwrap();
        assert!(slip.message(Lang::En).contains(&format!("Try: {}", lab.figures[0])), "{slip:?}");
    }
}

#[test]
fn every_tag_on_offer_is_one_that_works() {
    for lab in LABS {
        let session = session(lab.id, "");
        let view = session.view(Lang::ZhCn);
        let panel = session.settings.panel(Lang::ZhCn, None);
        let offers = parts::offers(&session, &view, Lang::ZhCn, "");
        assert_eq!(offers.kinds.len(), 5, "{}", lab.id);
        for parts::Offer { tag, label } in offers.kinds.iter().flat_map(|(_, offers)| offers) {
            let path = tag.get("path").unwrap_or_default();
            let name = tag.get("name");
            let works = match tag.tag {
                "ash-chart" => parts::find_chart(lab, &view, name).is_ok_and(|found| found.is_some()),
                "ash-table" => parts::find_table(lab, &view, name).is_ok_and(|found| found.is_some()),
                "ash-knob" => parts::find_knob(&session, &panel, Lang::ZhCn, path).is_ok_and(|found| found.is_some()),
                "ash-value" => parts::value_text(&session, path, Style::Plain) == Ok(tag.text.clone()),
                _ => tag.text == view.verdict,
            };
            assert!(works, "{}: {label}", lab.id);
        }
    }
}

#[test]
fn a_cards_copies_are_a_knob_and_a_figure_like_any_other() {
    let session = session("deck", "cards.smash.copies=4");
    let panel = session.settings.panel(Lang::En, None);
    assert_eq!(parts::value_text(&session, "cards.smash.copies", Style::Plain).as_deref(), Ok("4"));
    assert_eq!(parts::find_knob(&session, &panel, Lang::En, "cards.smash.copies").unwrap().unwrap().control.value, 4);
    assert_eq!(parts::is_applied(&session, &vec![("cards.smash.copies".into(), "4".into())], false), Ok(true));
}
