//! `docs/reference/names.md` lists exactly the charts and tables that the labs show.

use ashlab_labs::LABS;
use ashlab_testing::{read, session};
use ashlab_text::{Lang, places};

fn documented(page: &str, lab: &str, kind: &str) -> Vec<String> {
    let section = page.split("\n## ").find(|section| section.starts_with(&format!("`{lab}`")));
    let rows = section.unwrap_or_else(|| panic!("docs/reference/names.md has no section for {lab}")).lines();
    let cells = rows.filter_map(|row| row.strip_prefix(&format!("| {kind} |"))?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

#[test]
fn the_page_lists_each_labs_names_with_the_main_one_first() {
    let page = read("docs/reference/names.md");
    for lab in LABS {
        assert_eq!(documented(&page, lab.id, "chart"), lab.figures, "{}", lab.id);
        assert_eq!(documented(&page, lab.id, "table"), lab.tables, "{}", lab.id);
    }
}

#[test]
fn each_declared_name_is_shown_once() {
    for lab in LABS {
        let overrides = match lab.id {
            "delay" => "delay.gains=100,200,300,400,500,600,700,800",
            "campaign" => "threeSeries=true",
            "battle" => "mode=hand&coach=true&actions=e",
            "formula" => "formula=turns 1%0Aknob p = 1 in 0..9%0Astock x = 0%0Awin when chance(p)",
            _ => "",
        };
        let view = session(lab.id, overrides).view(Lang::En);
        assert_eq!(view.figures.iter().map(|figure| figure.id.name()).collect::<Vec<_>>(), lab.figures);
        let mut shown = view.tables.iter().map(|table| table.name).collect::<Vec<_>>();
        let mut declared = lab.tables.to_vec();
        shown.sort_unstable();
        declared.sort_unstable();
        assert_eq!(shown, declared, "{}", lab.id);
    }
}

#[test]
fn every_knob_has_a_label() {
    let config_knobs = LABS.into_iter().flat_map(|lab| lab.config_knobs());
    let knobs = config_knobs.chain(ashlab_schema::spec::KNOBS.iter().copied());
    let unnamed: Vec<&str> =
        knobs.map(|knob| knob.path).filter(|path| places::in_words(Lang::En, path).is_none()).collect();
    assert_eq!(unnamed, [""; 0]);
}
