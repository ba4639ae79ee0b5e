use crate::support::{config, json_file, spec};
use ashlab::api;
use ashlab::lab::LABS;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The exit code, the output and the errors.
pub fn ashlab(folder: &Path, arguments: &str) -> (i32, String, String) {
    let run = Command::new(env!("CARGO_BIN_EXE_ashlab"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("LC_ALL", "C")
        .output()
        .unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn every_lab_prints_writes_and_replays() {
    let folder = scratch("labs");
    for lab in LABS {
        let knob = if lab.edits_formula() { "params.cap=700" } else { "params.playerHp=70" };
        let (code, tables, errors) = ashlab(&folder, &format!("{} --set {knob} --out out --lang zh-CN", lab.id));
        assert!(
            code == 0 && tables.contains(lab.title.get(ashlab::text::Lang::Zh)) && tables.lines().count() > 10,
            "{errors}"
        );
        let saved = |extension| fs::read_to_string(folder.join(format!("out/{}.{extension}", lab.file_stem))).unwrap();
        assert!(saved("svg").starts_with("<?xml") && saved("csv").starts_with('\u{feff}'));
        let (code, replayed, _) = ashlab(&folder, &format!("out/{}.json --json", lab.file_stem));
        assert_eq!((code, replayed.trim_end()), (0, saved("json").as_str()));
    }
}

#[test]
fn a_long_run_on_threads_gives_the_single_threaded_report() {
    let (_, printed, _) = ashlab(&scratch("threads"), "scan --json --set freshSeeds=200000");
    let expected = api::phase_scan(&spec(), &config("gd_play_06_scan.json", json!({ "freshSeeds": 200_000 }))).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["report"], expected);
}

#[test]
fn exit_codes() {
    let folder = scratch("codes");
    let mut altered = json_file("tests/compat/v1/downloads/play15_region.json");
    altered["report"]["refinedArea"] = json!(1);
    for (name, text) in [
        ("altered.json", altered.to_string()),
        ("newer.json", altered.to_string().replace(r#""version":1"#, r#""version":2"#)),
        ("cards.csv", "name,copies,cost,damage\n\u{1b}[31mHit,9,1,7".to_owned()),
        ("typo.json", config("deck.json", json!({ "seedz": 1 })).to_string()),
        ("large.json", " ".repeat((1 << 20) + 1)),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    for (arguments, expected, words) in [
        ("scan", 0, "[Soft warning] Step 2"),
        ("scan --strict", 1, "[Soft warning] Step 2"),
        ("feedback --strict", 0, "stops at 111"),
        ("deck --spec cards.csv", 0, " [31mHit"),
        ("deck --config typo.json --strict", 1, "typo.json: “seedz” is not read. The nearest known name is “seeds”"),
        ("altered.json", 1, "differs from the report saved"),
        ("newer.json", 2, "version “2”"),
        ("nope", 2, "is not one of: feedback"),
        ("scan --spec absent.json", 2, "absent.json: there is no such file"),
        ("scan --spec large.json", 2, "large.json: larger than 1048576 bytes"),
        ("scan --set params.handSize=1.5", 2, "“1.5” is not a whole number"),
        ("scan --set boundary.to=1000000 --lang zh-CN", 2, "超过上限 250000"),
        ("scan --out cards.csv --lang zh-CN", 2, "cards.csv: 这里需要文件夹"),
    ] {
        let (code, output, errors) = ashlab(&folder, arguments);
        assert!(
            code == expected && (output.clone() + &errors).contains(words),
            "{arguments}: {code}\n{output}\n{errors}"
        );
    }
}
