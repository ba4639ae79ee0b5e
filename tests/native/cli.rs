use ashlab::api;
use ashlab_labs::{Editor, LABS};
use ashlab_testing::{config, json_file, spec};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The exit code, the output and the errors.
pub(crate) fn ashlab(folder: &Path, arguments: &str) -> (i32, String, String) {
    let run = Command::new(env!("CARGO_BIN_EXE_ashlab"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("LC_ALL", "C")
        .output()
        .unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

pub(crate) fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn every_lab_prints_writes_and_replays() {
    let folder = scratch("labs");
    for lab in LABS {
        let knob = if lab.editor() == Some(Editor::Formula) { "params.cap=700" } else { "params.playerHp=70" };
        let (code, tables, errors) = ashlab(&folder, &format!("{} --set {knob} --out out --lang zh-CN", lab.id));
        assert!(
            code == 0 && tables.contains(lab.title.get(ashlab_text::Lang::ZhCn)) && tables.lines().count() > 10,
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

const CARDS: &str = "name,copies,cost,damage\nHit,9,1,7\nTotal,9,,\n";

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    entries.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
#[cfg(unix)]
fn an_input_is_never_an_output() {
    use std::os::unix::fs::symlink;
    let folder = scratch("inputs");
    fs::write(folder.join("deck.csv"), CARDS).unwrap();
    for name in ["hard", "soft"] {
        fs::create_dir(folder.join(name)).unwrap();
    }
    fs::hard_link(folder.join("deck.csv"), folder.join("hard/deck.svg")).unwrap();
    symlink("../deck.csv", folder.join("soft/deck.json")).unwrap();
    symlink("deck.csv", folder.join("alias.csv")).unwrap();
    symlink(".", folder.join("here")).unwrap();
    let places = [".", "./", "new/..", "../inputs", "here", "hard", "soft"].map(|out| ("deck.csv", out));
    for (spec, out) in places.into_iter().chain([("alias.csv", "."), ("here/deck.csv", ".")]) {
        let (code, _, errors) = ashlab(&folder, &format!("deck --spec {spec} --out {out}"));
        assert!(code == 2 && errors.contains(&format!("would replace the input {spec}")), "{out}: {errors}");
        assert_eq!(fs::read_to_string(folder.join("deck.csv")).unwrap(), CARDS);
    }
    assert_eq!(names_in(&folder), ["alias.csv", "deck.csv", "hard", "here", "new", "soft"]);

    assert_eq!(ashlab(&folder, "region --out out").0, 0);
    let download = || fs::read(folder.join("out/play15_region.json")).unwrap();
    let saved = download();
    for source in ["out/play15_region.json", "region --config out/play15_region.json"] {
        assert_eq!(ashlab(&folder, &format!("{source} --set target.bandLo=450 --out out")).0, 2);
        assert_eq!(download(), saved);
    }
    assert_eq!(ashlab(&folder, "region --set target.bandLo=450 --out out").0, 0);
    assert_ne!(download(), saved);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_changes_nothing() {
    let folder = scratch("full");
    let page = r#"<ash-scope lab="feedback"></ash-scope><ash-chart></ash-chart><p>The rest of the chapter.</p>"#;
    let old = [("a.html", page), ("deck.csv", "old"), ("deck.json", "old"), ("deck.svg", "old")];
    old.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let is_untouched = || {
        assert_eq!(names_in(&folder), old.map(|(name, _)| name));
        old.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), *text));
    };
    for arguments in ["check --write a.html", "deck --out ."] {
        // No file may grow past 512 bytes.
        let limited = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        let run = shell.args(["-c", &limited, env!("CARGO_BIN_EXE_ashlab")]).current_dir(&folder).output().unwrap();
        assert_eq!(run.status.code(), Some(2), "{arguments}");
        assert!(!String::from_utf8_lossy(&run.stdout).contains("Wrote"));
        is_untouched();
    }

    // The last of the three cannot be written, so the first two stay too.
    fs::set_permissions(folder.join("deck.json"), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    let (code, _, errors) = ashlab(&folder, "deck --out .");
    assert!(code == 2 && errors.contains("deck.json: access was denied"), "{errors}");
    is_untouched();
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions_and_its_symbolic_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = scratch("kept");
    let mode = |name: &str| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    fs::write(folder.join("real.md"), "<ash-scope lab=feedback></ash-scope><ash-value path=x0></ash-value>").unwrap();
    let usual = mode("real.md");
    fs::set_permissions(folder.join("real.md"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.md", folder.join("link.md")).unwrap();
    assert_eq!(ashlab(&folder, "check --write link.md").0, 0);
    assert!(folder.join("link.md").is_symlink());
    assert!(fs::read_to_string(folder.join("real.md")).unwrap().contains(">100<"));
    assert_eq!(ashlab(&folder, "deck --out .").0, 0);
    assert_eq!([mode("real.md"), mode("deck.svg")], [0o640, usual]);
}

#[test]
fn strict_fails_on_a_spec_that_is_not_read_in_full() {
    let folder = scratch("unread");
    let mut rules = spec();
    rules["rules"] = json!({ "poisonPerTurn": 2 });
    let mut effects = spec();
    effects["cards"][1]["unread"] = json!(["poison"]);
    for (name, spec, lab, words) in [
        ("rules.json", rules, "battle", "poisonPerTurn"),
        ("effects.json", effects, "battle", "poison"),
        ("plain.json", spec(), "feedback", "reads no spec"),
    ] {
        fs::write(folder.join(name), spec.to_string()).unwrap();
        fs::write(folder.join("a.html"), format!("<ash-scope lab={lab} spec={name}></ash-scope>")).unwrap();
        for arguments in [format!("{lab} --spec {name} --strict"), "check --strict a.html".to_owned()] {
            let (code, output, errors) = ashlab(&folder, &arguments);
            assert!(code != 0 && (output + &errors).contains(words), "{name}, {arguments}: {code} {errors}");
        }
    }
    fs::write(folder.join("a.html"), "<ash-scope lab=battle spec=plain.json></ash-scope>").unwrap();
    assert_eq!(ashlab(&folder, "check --strict a.html").0, 0);
    fs::write(folder.join("a.html"), "<ash-scope lab=battle spec=rules.json></ash-scope>").unwrap();
    let (code, _, errors) = ashlab(&folder, "check a.html");
    assert!(code == 0 && errors.starts_with("a.html:1: ") && errors.contains("poisonPerTurn"), "{errors}");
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
        ("own.json", config("deck.json", json!({ "remark": 1 })).to_string()),
        ("large.json", " ".repeat((1 << 20) + 1)),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    for (arguments, expected, words) in [
        ("scan", 0, "[Soft warning] Step 2"),
        ("scan --strict", 1, "[Soft warning] Step 2"),
        ("feedback --strict", 0, "stops at 111"),
        ("deck --spec cards.csv", 0, " [31mHit"),
        ("deck --config typo.json", 2, "typo.json (seedz): there is no such key. Did you mean “seeds”?"),
        ("deck --config own.json --strict", 1, "own.json: “remark” is not read"),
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
