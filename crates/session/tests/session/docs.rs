//! `docs/reference/knobs.md` is written from the knobs' own declarations. `UPDATE_DOCS=1 cargo test` rewrites it.

use ashlab_input::columns::COPIES;
use ashlab_labs::LABS;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::value::KnobValue;
use ashlab_schema::{card, spec};
use ashlab_testing::read;

const INTRODUCTION: &str = "# Knobs

Every path that a link, the `set` attribute or `--set` can change. A file holds the same paths as nested keys.
A list is written with commas. A dial is a parameter's name, such as `enemyHp`, or a card's number, such as
`cards.jab.damage`. The ends of an axis must also lie in their dial's range. With a [formula](formulas.md), the spec's
paths are `formula`, `params.<knob>` and `seed`, and axes and levels take the ranges of its knobs and stocks.
";

fn allowed(knob: &Knob) -> String {
    let end = |end: i64| {
        if end.abs() < 1 << 52 { end.to_string() } else { format!("{}(2⁵³−1)", if end < 0 { "−" } else { "" }) }
    };
    let range = format!("{} to {}", end(knob.range.0), end(knob.range.1));
    let names = knob.names.join(", ");
    let length = format!("{} to {}", knob.length.0, knob.length.1);
    match knob.shape {
        Shape::Int => range,
        Shape::Ints => format!("{length} numbers, each {range}"),
        Shape::Choice => format!("one of {names}"),
        Shape::Choices => format!("any of {names}"),
        Shape::Actions => "actions such as `p0,p1,e`".to_owned(),
        Shape::Seeds => "a list of seeds, `first..last`, or `all`".to_owned(),
        Shape::SeedCount => format!("{range}, or `all`"),
        Shape::Flag => "true or false".to_owned(),
        Shape::Text => format!("{length} characters"),
        Shape::Name if knob.path.ends_with("observable") => "one of the system's observables".to_owned(),
        Shape::Name if knob.path == "stock" => "a stock's name".to_owned(),
        Shape::Names if knob.path == "view.stocks" => format!("{length} stocks' names"),
        Shape::Name => "a dial".to_owned(),
        Shape::Names if knob.path == "observables" => "any of the system's observables".to_owned(),
        Shape::Names => format!("{length} {}", if knob.path == "deck" { "card ids" } else { "dials" }),
        Shape::CardList => format!("{length} cards, as JSON"),
        Shape::Shop => format!("{length} [items](../guides/campaign.md#the-shop), as JSON"),
        Shape::Formula => "the text of a [formula](formulas.md)".to_owned(),
        Shape::Spans => format!("{length} windows `from..to`, within {range}"),
        Shape::Strategies => format!("{length} hand positions"),
    }
}

fn section(title: &str, prefix: &str, knobs: &[&Knob]) -> String {
    let row =
        |knob: &&Knob| format!("| `{prefix}{}` | {} | {} |\n", knob.path, allowed(knob), KnobValue::default_of(knob));
    format!(
        "\n## {title}\n\n| Path | Allowed | If absent |\n|---|---|---|\n{}",
        knobs.iter().map(row).collect::<String>()
    )
}

#[test]
fn the_table_of_knobs_is_current() {
    let mut page = INTRODUCTION.to_owned() + &section("The spec", "", &spec::KNOBS);
    page += &section("A card", "cards.<id>.", &card::FIELDS.iter().chain([&COPIES]).collect::<Vec<_>>());
    for lab in LABS {
        let file = lab.config_file().map(|file| format!(", in `config/{file}`")).unwrap_or_default();
        page += &section(&format!("`{}`{file}", lab.id), "", &lab.config_knobs());
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/knobs.md"), &page).unwrap();
    }
    assert!(read("docs/reference/knobs.md") == page, "docs/reference/knobs.md is out of date");
}
