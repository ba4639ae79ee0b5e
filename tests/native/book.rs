use ashlab::api;
use ashlab_schema::cursor::follow;
use ashlab_testing::{assert_holds, config, json_file, read, report, session, spec};
use serde_json::{Value, json};

#[test]
fn presets_give_the_printed_figures() {
    let cases = json_file("tests/cases/book.json");
    for (name, case) in cases.as_object().unwrap() {
        let function = match name.as_str() {
            "feedback" => api::feedback,
            "delay" => api::delay,
            "coupling_matrix" => api::coupling_matrix,
            "phase_scan" => api::phase_scan,
            "phase_scan_warn" => api::phase_scan_warn,
            "region_scan" => api::region_scan,
            "region_scan_warn" => api::region_scan_warn,
            other => panic!("no function for {other}"),
        };
        let report = function(&spec(), &config(case["config"].as_str().unwrap(), json!({}))).unwrap();
        assert_holds(&report, &case["report"], name);
    }
}

/// Each row of `docs/reference/book.md` as its lab, its path and its value.
fn documented_figures() -> Vec<(String, String, Value)> {
    let page = read("docs/reference/book.md");
    let mut figures = Vec::new();
    for section in page.split("\n## ").skip(1).filter(|section| !section.starts_with("Where ashlab differs")) {
        let lab = section.split('`').nth(1).unwrap();
        for row in section.lines().filter(|row| row.starts_with('|') && row.contains('`')) {
            let [_, _, path, value, _] = row.split('|').collect::<Vec<_>>()[..] else { panic!("{row}") };
            figures.push((lab.to_owned(), path.trim().replace('`', ""), serde_json::from_str(value).unwrap()));
        }
    }
    figures
}

/// The path of every value in a case. A list of numbers is one value.
fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| leaves(field, &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().enumerate().flat_map(|(index, item)| leaves(item, &format!("{path}[{index}]"))).collect()
        }
        _ => vec![path.trim_start_matches('.').to_owned()],
    }
}

/// A path without its positions, and without the knob and observable that pick a cell of a matrix.
fn pattern(path: &str) -> String {
    let keyed = ["matrix.", "matrixDown.", "base.", "zeroRows."].into_iter().find(|table| path.starts_with(table));
    let indexless = || path.split(['[', ']']).step_by(2).collect();
    keyed.map_or_else(indexless, str::to_owned)
}

#[test]
fn each_documented_path_gives_its_value() {
    for figures in documented_figures().chunk_by(|one, other| one.0 == other.0) {
        let session = session(&figures[0].0, "");
        for (lab, path, value) in figures {
            assert_eq!(follow(report(&session), path), Some(value), "{lab}: {path}");
        }
    }
}

#[test]
fn each_printed_figure_has_a_documented_path_in_its_lab() {
    let cases = json_file("tests/cases/book.json");
    let documented = documented_figures();
    for (case, lab, prefix) in [
        ("feedback", "feedback", ""),
        ("delay", "delay", ""),
        ("coupling_matrix", "coupling", ""),
        ("phase_scan", "scan", ""),
        ("phase_scan_warn", "scan", "robustness."),
        ("region_scan", "region", ""),
        ("region_scan_warn", "region", "robustness."),
    ] {
        let printed = &cases[case]["report"];
        let session = session(lab, "");
        for leaf in leaves(printed, "") {
            let path = format!("{prefix}{leaf}");
            assert_eq!(follow(report(&session), &path), follow(printed, &leaf), "{lab}: {path}");
            let listed =
                documented.iter().any(|(known, example, _)| known == lab && pattern(example) == pattern(&path));
            assert!(listed, "docs/reference/book.md lacks {lab}: {path}");
        }
    }
}
