use ashlab_charts::markup::Node;
use ashlab_charts::{Drawing, Hits, type_size};
use ashlab_labs::{LABS, download};
use ashlab_testing::{draw, report, session};
use ashlab_text::Lang;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn snapshot(name: &str, lab: &str, overrides: &str, lang: Lang) {
    let session = session(lab, overrides);
    let (svg, _) = download::svg(session.lab(), &*session.current().unwrap().outcome, &session.context(lang));
    insta::assert_snapshot!(name, svg);
}

#[test]
fn presets_match_their_snapshots() {
    LABS.iter().for_each(|lab| snapshot(lab.id, lab.id, "", Lang::En));
}

#[test]
fn moved_knobs_match_their_snapshots() {
    snapshot("overflow", "feedback", "regimes.divergent=90000&regimes.convergent=-900", Lang::ZhCn);
    snapshot("missed", "scan", "boundary.coarseStep=32&params.playerHp=70", Lang::ZhCn);
}

/// The colour and the pixel heights of each plotted series.
fn curves(drawing: &Drawing) -> Vec<(&str, Vec<f64>)> {
    let series = drawing.svg.children.iter().filter(|node| node.get("stroke-width") == Some("2"));
    let height = |point: &str| point.split_once(' ').unwrap().1.parse().unwrap();
    series
        .map(|node| (node.get("stroke").unwrap(), node.get("d").unwrap()[1..].split('L').map(height).collect()))
        .collect()
}

pub(crate) fn distinct_curves(lab: &str, overrides: &str) -> usize {
    let drawing = draw(&session(lab, overrides), 0, Lang::En, (640.0, 360.0));
    curves(&drawing).iter().map(|(color, _)| color).collect::<BTreeSet<_>>().len()
}

/// The book's plot runs from pixel 40 to 270, so this draws one that does too.
pub(crate) fn edge_case(id: &str, input: &Value) -> Value {
    let gains = &input["gains"];
    let overrides = format!(
        "regimes.divergent={}&regimes.critical={}&regimes.convergent={}&injection={}&x0={}&turns={}",
        gains[0], gains[1], gains[2], input["injection"], input["x0"], input["turns"]
    );
    let session = session("feedback", &overrides);
    let drawing = draw(&session, 0, Lang::En, (1200.0, 325.0));
    let Hits::Columns { top, bottom, .. } = drawing.hits else { panic!("not a line chart") };
    let heights: Vec<f64> = curves(&drawing).into_iter().flat_map(|(_, heights)| heights).collect();
    let regimes = report(&session)["regimes"].as_array().unwrap();
    let states: Vec<i64> =
        regimes.iter().flat_map(|one| one["xs"].as_array().unwrap()).flat_map(Value::as_i64).collect();
    assert_eq!(heights.len(), states.len());
    assert!(heights.iter().all(|height| (top..=bottom).contains(height)), "{heights:?}");
    let height_of = |state: Option<&i64>| heights[states.iter().position(|known| Some(known) == state).unwrap()];
    assert!(height_of(states.iter().max()) < height_of(states.iter().min()));
    match id {
        "chart-hi-zero" => json!("draw with y range min..max"),
        _ => json!({ "pixelYWithin": [top.min(40.0) as i64, bottom.max(270.0) as i64] }),
    }
}

#[test]
fn a_heat_map_has_a_path_per_colour_and_finds_cells_by_arithmetic() {
    let session = session("scan", "boundary.to=239&boundary.full2dColTo=101");
    let drawing = draw(&session, 0, Lang::En, (900.0, 600.0));
    assert_eq!(drawing.hits.size(), (200, 100));
    assert!(drawing.svg.children.iter().filter(|node| node.get("class") == Some("cells")).count() <= 1 + 4 * 5);
    assert!(drawing.svg.children.len() < 100);
    for spot in [(0, 0), (199, 99), (57, 31)] {
        let ((left, top), (right, bottom)) = drawing.hits.bounds(spot);
        assert_eq!(drawing.hits.find((left + right) / 2.0, (top + bottom) / 2.0), Some(spot));
    }
    assert_eq!(drawing.hits.find(0.0, 0.0), None);
}

#[derive(Debug, PartialEq)]
struct Label {
    text: String,
    left: f64,
    right: f64,
    y: f64,
}

/// Each text at the top of the tree.
fn texts(drawing: &Drawing) -> Vec<Label> {
    let measure = |node: &Node| {
        let number = |name| node.get(name).map(|value| value.parse::<f64>().unwrap());
        let text = node.text.clone();
        let width = type_size::width(&text, number("font-size").unwrap_or(type_size::SMALL));
        let lead = node.get("text-anchor").map_or(0.0, |anchor| if anchor == "end" { width } else { width / 2.0 });
        let left = number("x").unwrap() - lead;
        Label { text, left, right: left + width, y: number("y").unwrap() }
    };
    drawing.svg.children.iter().filter(|node| node.tag == "text").map(measure).collect()
}

const PHONE: (f64, f64) = (328.0, 280.0);

#[test]
fn no_label_covers_another_on_a_phone() {
    for (lab, overrides) in [
        ("region", "grid.col.param=enemyHp&grid.row.param=enemyAttack&grid.col.from=100001&grid.col.to=100030"),
        ("stability", "stability.gains=-100007,-100006,-100005,-100004,-100003,-100002,-100001"),
        ("scan", "boundary.fixedValues=24,25,26,27,28,29,30"),
        ("feedback", "regimes.divergent=1001&regimes.convergent=999"),
        ("feedback", "regimes.divergent=90000&regimes.critical=91000"),
        ("feedback", "x0=-9000000000000000"),
        ("delay", "delay.delays=0,1,2,3,4,5,6,7"),
    ] {
        let texts = texts(&draw(&session(lab, overrides), 0, Lang::En, PHONE));
        assert!(texts.len() > 5);
        for (at, one) in texts.iter().enumerate() {
            let covered = texts[..at]
                .iter()
                .find(|two| one.left < two.right && two.left < one.right && (one.y - two.y).abs() < 10.0);
            assert_eq!(covered, None, "{one:?} in {lab} {overrides}");
        }
    }
}

#[test]
fn last_values_stand_beside_their_curves_and_in_their_order() {
    let drawing = draw(&session("delay", ""), 0, Lang::En, PHONE);
    let Hits::Columns { left, spacing, cols, .. } = drawing.hits else { panic!("not a line chart") };
    let mut ends = texts(&drawing);
    ends.retain(|end| end.left > left + spacing * (cols - 1) as f64 && end.right <= PHONE.0);
    ends.sort_by(|one, other| one.y.total_cmp(&other.y));
    assert_eq!(ends.iter().map(|end| &end.text).collect::<Vec<_>>(), ["109", "99", "93", "79"]);
}
