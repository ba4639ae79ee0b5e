//! An author's own engine on the command line. These tests need `python3` and `node`.

use crate::cli::{ashlab, scratch};
use ashlab_testing::read;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Each lab, with few enough runs for a Python engine.
const LABS: [&str; 6] = [
    "coupling",
    "synergy",
    "scan --set cellsPerScan=4 --set boundary.full2dColFrom=20 --set boundary.full2dColTo=22",
    "region --set grid.row.from=64 --set grid.row.to=72 --set grid.col.from=14 --set grid.col.to=22",
    "critical --set cellsPerScan=4",
    "seek --set seeds=1..16 --set free[0].from=70 --set free[0].to=72 --set free[1].from=16 --set free[1].to=19",
];

fn folder(name: &str) -> PathBuf {
    let folder = scratch(&format!("engines-{name}"));
    let examples = ["examples/engines/port.py", "examples/engines/port.mjs"];
    for path in examples.into_iter().chain([
        "tests/engines/siege.py",
        "tests/engines/siege.json",
        "tests/engines/siege-region.json",
    ]) {
        fs::write(folder.join(Path::new(path).file_name().unwrap()), read(path)).unwrap();
    }
    folder
}

#[track_caller]
fn download(folder: &Path, arguments: &str) -> Value {
    let (code, printed, errors) = ashlab(folder, &format!("{arguments} --json"));
    assert_eq!(code, 0, "{arguments}: {errors}");
    serde_json::from_str(&printed).unwrap()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in {text:?}"));
}

fn assert_gives_built_in_reports(port: &str) {
    let folder = folder(port);
    for lab in LABS {
        let mut expected = download(&folder, lab)["report"].take();
        if let Some(illustrative) = expected.get_mut("illustrative") {
            assert_eq!(std::mem::replace(illustrative, false.into()), true);
        }
        assert_eq!(download(&folder, &format!("{lab} --engine {port}"))["report"], expected, "{lab}");
    }
}

#[test]
fn the_python_port_gives_the_built_in_reports() {
    assert_gives_built_in_reports("port.py");
}

#[test]
fn the_javascript_port_gives_the_built_in_reports() {
    assert_gives_built_in_reports("port.mjs");
}

#[test]
fn nothing_speaks_of_a_reconstruction_or_of_fitted_seeds() {
    let folder = folder("wording");
    for (lang, words) in [("en", ["reconstruction", "illustrative"]), ("zh-CN", ["重建", "示意"])] {
        let shown = |engine: &str| {
            let (_, printed, _) = ashlab(&folder, &format!("coupling --out out --lang {lang}{engine}"));
            printed + &fs::read_to_string(folder.join("out/mech12_coupling.svg")).unwrap()
        };
        assert_says(&shown(""), &words);
        let own = shown(" --engine port.mjs");
        assert!(own.contains("port.mjs") && words.iter().all(|word| !own.contains(word)), "{own}");
    }
}

#[test]
fn another_game_agrees_with_a_brute_force_loop() {
    let folder = folder("siege");
    let brute = Command::new("python3").args(["siege.py", "siege.json"]).current_dir(&folder).output().unwrap();
    let plane: Vec<Vec<Value>> = serde_json::from_slice(&brute.stdout).unwrap();
    let at = |archers: usize, wall: usize, key: &str| plane[archers - 3][wall - 20][key].as_i64().unwrap();
    let coarse = |key: &str, seeds: i64| -> Vec<Vec<i64>> {
        (3..=8)
            .map(|archers| (20..=60).step_by(4).map(|wall| at(archers, wall, key).div_euclid(seeds)).collect())
            .collect()
    };
    let report = |arguments: &str| {
        download(&folder, &format!("{arguments} --engine siege.py --spec siege.json"))["report"].take()
    };

    let region = report("region --config siege-region.json");
    let area =
        plane.iter().flatten().filter(|cell| (400..=600).contains(&cell["winPermille"].as_i64().unwrap())).count();
    assert!(area > 5);
    assert_eq!(region["winPermille"], json!(coarse("winPermille", 1)));
    assert_eq!(region["refinedArea"], area);
    assert_eq!(
        report("region --config siege-region.json --set observable=wall")["winPermille"],
        json!(coarse("wall", 20))
    );

    let coupling = report("coupling --set seeds=1..20 --set rows=archers,castle.walls[0],banners,turns");
    let change = |archers, wall, key| at(archers, wall, key) - at(5, 40, key);
    assert_eq!(
        coupling["baseSums"],
        json!({ "arrows": at(5, 40, "arrows"), "wall": at(5, 40, "wall"), "winPermille": 20 * at(5, 40, "winPermille") })
    );
    assert_eq!(coupling["sumDelta"]["archers"]["wall"], change(6, 40, "wall"));
    assert_eq!(coupling["sumDeltaDown"]["castle.walls[0]"]["wall"], change(5, 39, "wall"));
    assert_eq!(coupling["zeroRows"], json!({ "banners": "unread" }));
}

#[test]
fn every_lab_makes_its_own_config_for_another_game() {
    let folder = folder("defaults");
    for lab in ["coupling", "synergy", "scan", "region", "critical", "seek"] {
        let (code, printed, errors) = ashlab(&folder, &format!("{lab} --engine siege.py --spec siege.json --out out"));
        assert!(code == 0 && printed.contains("archers"), "{lab}: {errors}");
        // This engine never says how a run was lost.
        assert!(!printed.contains("turn limit"), "{printed}");
    }
}

#[test]
fn a_download_replays_only_with_its_engine() {
    let folder = folder("replay");
    let turned = "--set spec.turns=5 --set waves.horde.raiders=12";
    let saved =
        download(&folder, &format!("region --engine siege.py --spec siege.json --config siege-region.json {turned}"));
    fs::write(folder.join("saved.json"), saved.to_string()).unwrap();
    let sum = Command::new("python3")
        .args(["-c", "import hashlib; print(hashlib.sha256(open('siege.py', 'rb').read()).hexdigest(), end='')"])
        .current_dir(&folder)
        .output();
    assert_eq!(saved["engine"]["name"], "siege.py");
    assert_eq!(saved["engine"]["sha256"].as_str().unwrap().as_bytes(), sum.unwrap().stdout);
    assert_eq!(saved["spec"]["turns"], 5);
    assert_eq!(download(&folder, "saved.json --engine siege.py"), saved);

    fs::write(
        folder.join("siege.py"),
        read("tests/engines/siege.py").replace("< spec", "> 0.1 + spec") + "open('ran', 'w')",
    )
    .unwrap();
    for arguments in ["saved.json", "region --spec saved.json"] {
        let (code, _, errors) = ashlab(&folder, arguments);
        assert_eq!(code, 2);
        assert_says(&errors, &["siege.py", "--engine"]);
    }
    assert!(!folder.join("ran").exists());
    let (code, _, errors) = ashlab(&folder, "saved.json --engine siege.py");
    assert_eq!(code, 1);
    assert_says(&errors, &["whose contents differ", "differs from the report"]);
    assert!(folder.join("ran").exists());
}

#[test]
fn a_released_download_of_an_engine_still_replays() {
    let folder = folder("compat");
    fs::write(folder.join("saved.json"), read("tests/compat/v4/engine-download.json")).unwrap();
    let (code, _, errors) = ashlab(&folder, "saved.json --engine siege.py");
    assert_eq!(code, 0, "{errors}");
}

#[test]
fn what_cannot_run_on_an_engine_is_refused() {
    let folder = folder("refusals");
    fs::write(folder.join("own.json"), read("tests/engines/siege-region.json").replace("archers", "enemyHp")).unwrap();
    fs::write(folder.join("list.json"), "[1]").unwrap();
    fs::write(folder.join("words.json"), r#"{ "seed": 1, "name": "x" }"#).unwrap();
    for (arguments, said) in [
        ("battle --engine port.py", "cannot run on an engine"),
        ("region --engine siege.json", "a Python file"),
        ("region --engine absent.py", "no such file"),
        ("region --set engine=port.py", "--set engine"),
        ("region --engine port.py --set formula=x", "--set formula"),
        ("region --engine port.py --set player=greedy", "--set player"),
        ("region --engine port.py --set players=greedy", "own rules"),
        ("region --engine port.py --set observable=gold", "dealt, played, turn, playerHp, winPermille"),
        ("region --engine port.py --set freshSeeds=100000", "too much work"),
        ("region --engine siege.py --spec siege.json --config own.json", "grid.row.param"),
        ("region --engine port.py --spec list.json", "object"),
        ("region --engine port.py --spec words.json", "no integer"),
    ] {
        let (code, _, errors) = ashlab(&folder, arguments);
        assert_eq!(code, 2, "{arguments}");
        assert_says(&errors, &[said]);
    }
}

/// Eight seeds in each of 2 × 9 cells.
const SMALL: &str = "region --set seedPool=1..8 --set strategies=0 --set grid.row.to=44 --set grid.col.to=10";

/// An engine whose line 4 runs on one seed of one cell.
fn write_engine(folder: &Path, extension: &str, line: &str) -> String {
    let source = match extension {
        "py" => format!(
            "import os, random, sys, time\ndef run_spec(spec, actions):\n    if (spec['seed'], spec['params']['enemyHp'], spec['params']['enemyAttack']) == (7, 44, 9):\n        {line}\n    return {{'won': spec['seed'] % 2 == 0, 'gold': 3}}\n"
        ),
        _ => format!(
            "import * as fs from 'node:fs';\nexport function run_spec(spec, actions) {{\n  if (spec.seed === 7 && spec.params.enemyHp === 44 && spec.params.enemyAttack === 9) {{\n    {line}\n  }}\n  return {{ won: spec.seed % 2 === 0, gold: 3 }};\n}}\n"
        ),
    };
    let name = format!("engine.{extension}");
    fs::write(folder.join(&name), source).unwrap();
    name
}

#[test]
fn a_broken_run_is_named_by_its_seed_and_dials() {
    let folder = folder("broken");
    for (extension, line, said) in [
        ("py", "raise ValueError('no such card')", &["line 4", "ValueError: no such card"][..]),
        ("mjs", "throw new RangeError('no such card');", &["line 4", "RangeError: no such card"]),
        ("py", "while True: pass", &["line 4", "within 2 s"]),
        ("mjs", "for (;;);", &["within 2 s"]),
        ("py", "sys.exit(3)", &["line 4", "exited", "SystemExit: 3"]),
        ("py", "os._exit(3)", &["exited", "status: 3"]),
        ("mjs", "process.exit(3);", &["exited", "status: 3"]),
        ("py", "return {'win': True}", &["no `won`", "{'win': True}"]),
        ("py", "return None", &["no `won`", "None"]),
        ("mjs", "return { won: 'yes' };", &["no `won`", r#"{"won":"yes"}"#]),
        ("py", "return {'won': True}", &["no integer `gold`"]),
    ] {
        let engine = write_engine(&folder, extension, line);
        let (code, printed, errors) =
            ashlab(&folder, &format!("{SMALL} --set observable=gold --engine {engine} --engine-timeout 2"));
        assert_eq!((code, printed.as_str()), (2, ""), "{line}");
        assert_says(&errors, &[&engine, "seed 7", "enemyHp=44", "enemyAttack=9"]);
        assert_says(&errors, said);
    }
    let engine = write_engine(&folder, "py", "raise ValueError('没有这张牌')");
    let (_, _, errors) = ashlab(&folder, &format!("{SMALL} --engine {engine} --lang zh-CN"));
    assert_says(&errors, &["引擎 engine.py 第 4 行", "种子 7", "enemyAttack=9", "ValueError: 没有这张牌"]);
}

#[test]
fn an_engine_that_is_broken_as_a_whole_says_how() {
    let folder = folder("whole");
    for (name, source, said) in [
        ("a.py", "x = 1\ndef run_spec(:\n", &["could not be loaded", "line 2", "SyntaxError"][..]),
        ("b.py", "\n\nimport no_such_module\n", &["line 3", "no_such_module"]),
        ("c.py", "def run(spec, actions): pass\n", &["could not be loaded", "run_spec"]),
        ("d.mjs", "const x = 1;\nexport function run_spec( {{\n", &["could not be loaded", "line 2", "SyntaxError"]),
        ("e.mjs", "export const run = () => 1;\n", &["could not be loaded", "run_spec"]),
        ("f.mjs", "export const run_spec = async () => ({ won: true });\n", &["no `won`", "Promise"]),
        (
            "g.py",
            "import random\ndef run_spec(s, a): return {'won': True, 'n': random.getrandbits(40)}\n",
            &["two answers on seed ", "first won=true n="],
        ),
        (
            "h.cjs",
            "let n = 0;\nexports.run_spec = () => ({ won: true, n: n++ + 1000 * process.pid });\n",
            &["two answers"],
        ),
        (
            "i.py",
            "import time\ndef run_spec(s, a):\n    time.sleep(0.2)\n    return {'won': True}\n",
            &["minutes", "Divide"],
        ),
    ] {
        fs::write(folder.join(name), source).unwrap();
        let size = if name == "i.py" { "region --set strategies=0 --set seedPool=1..40" } else { SMALL };
        let (code, _, errors) = ashlab(&folder, &format!("{size} --engine {name}"));
        assert_eq!(code, 2, "{name}");
        assert_says(&errors, &[name]);
        assert_says(&errors, said);
    }
}

#[test]
fn printing_and_changing_the_arguments_change_nothing() {
    let folder = folder("rude");
    let expected =
        download(&folder, &format!("{SMALL} --engine {}", write_engine(&folder, "py", "pass")))["report"].take();
    for (extension, line) in [
        (
            "py",
            "[print('chatter') for _ in range(9999)]; os.write(1, b'raw'); sys.stdin.read(); spec['params'].clear(); actions.clear()",
        ),
        (
            "mjs",
            "for (let n = 0; n < 999; n++) console.log('chatter'); fs.writeSync(1, 'raw'); delete spec.params.enemyHp; actions.length = 0;",
        ),
    ] {
        let engine = write_engine(&folder, extension, line);
        // Every later run would fail on what an earlier one left behind.
        let source = fs::read_to_string(folder.join(&engine)).unwrap();
        let source = source.replace("'gold': 3", "'gold': 3 if spec['seed'] == 7 else actions.index('e')");
        fs::write(
            folder.join(&engine),
            source.replace("{ won: spec", "{ won: (spec.seed === 7 || actions.length > 0) && spec"),
        )
        .unwrap();
        let (code, printed, errors) = ashlab(&folder, &format!("{SMALL} --engine {engine} --json"));
        assert_eq!(code, 0, "{errors}");
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["report"], expected);
        assert!((1..=20).contains(&errors.matches("chatter").count()), "{errors}");
    }
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashlab"));
    command.args(arguments.split(' ')).current_dir(folder).env("LC_ALL", "C");
    command
}

#[test]
fn a_missing_interpreter_is_named() {
    let folder = folder("missing");
    for (engine, program) in [("port.py", "`python3`"), ("port.mjs", "`node`")] {
        let run = command(&folder, &format!("region --engine {engine}")).env("PATH", &folder).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert_says(&String::from_utf8(run.stderr).unwrap(), &[engine, program]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_the_command() {
    fn eventually(mut holds: impl FnMut() -> bool) -> bool {
        (0..400).any(|_| {
            holds() || {
                std::thread::sleep(std::time::Duration::from_millis(50));
                false
            }
        })
    }
    let is_alive = |pid: &str| fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    let folder = folder("orphans");
    // Each starts a process of its own, notes both ids, and hangs.
    let python = "import os, subprocess\ndef run_spec(s, a):\n    child = subprocess.Popen(['sleep', '100'])\n    with open('pids', 'a') as file: file.write(f'{os.getpid()} {child.pid} ')\n    while True: pass\n";
    let node = "import { spawn } from 'node:child_process';\nimport { appendFileSync } from 'node:fs';\nexport function run_spec() {\n  appendFileSync('pids', `${process.pid} ${spawn('sleep', ['100']).pid} `);\n  for (;;);\n}\n";
    for (engine, source) in [("hang.py", python), ("hang.mjs", node)] {
        fs::write(folder.join(engine), source).unwrap();
        for (signal, timeout) in [(Some("INT"), 100), (Some("KILL"), 100), (None, 2)] {
            fs::write(folder.join("pids"), "").unwrap();
            let pids = || fs::read_to_string(folder.join("pids")).unwrap();
            let arguments = format!("region --engine {engine} --engine-timeout {timeout}");
            // A shell's background job ignores SIGINT, and so would the command if the tests were started as one.
            let mut command = Command::new("env");
            command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_ashlab")]).args(arguments.split(' '));
            let mut run = command.current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
            assert!(eventually(|| !pids().is_empty()));
            if let Some(signal) = signal {
                assert!(pids().split_whitespace().all(is_alive));
                Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.id())]).status().unwrap();
            }
            assert!(eventually(|| run.try_wait().unwrap().is_some()), "{engine} ran on after {signal:?}");
            assert!(!run.wait().unwrap().success());
            assert!(eventually(|| !pids().split_whitespace().any(is_alive)), "{engine} after {signal:?}");
        }
    }
}

#[test]
fn compare_finds_no_difference_between_the_ports() {
    let folder = folder("same");
    fs::write(folder.join("combo.json"), read("config/decks/combo.json")).unwrap();
    for pair in [
        "builtin port.py",
        "port.mjs builtin --spec combo.json",
        "port.py port.mjs",
        "siege.py siege.py --spec siege.json",
    ] {
        let (code, printed, errors) = ashlab(&folder, &format!("compare {pair} --cases 500"));
        assert_eq!(code, 0, "{printed}{errors}");
        assert_says(&printed, &["agree on all 500"]);
    }
}

#[test]
fn compare_shrinks_a_planted_difference() {
    let folder = folder("planted");
    let planted = "\n_right = run_spec\ndef run_spec(spec, actions):\n    result = _right(spec, actions)\n    if spec['params']['enemyAttack'] >= 9 and result['turn'] >= 2:\n        result['playerHp'] += 1\n    return result\n";
    fs::write(folder.join("planted.py"), read("examples/engines/port.py") + planted).unwrap();
    let (code, printed, _) = ashlab(&folder, "compare builtin planted.py --cases 300");
    assert_eq!(code, 1);
    assert_says(&printed, &["seed: 0\n", "spec: params.enemyAttack=9\n", "actions: [\"e\"]\n"]);
    let differing: Vec<Vec<&str>> =
        printed.lines().filter(|line| line.ends_with('≠')).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(differing, [["playerHp", "51", "52", "≠"]]);
}

#[test]
fn check_follows_the_attribute() {
    let folder = folder("check");
    let page = r#"<ash-scope id="map" lab="region" engine="siege.py" spec="siege.json" config="siege-region.json" set="castle.walls[0]=41"></ash-scope>
<p><ash-value path="refinedArea">0</ash-value> <ash-knob path="castle.walls[0]"></ash-knob> <ash-chart></ash-chart></p>
<ash-scope lab="coupling" share="map"></ash-scope> <ash-value path="zeroRows.banners"></ash-value>
<ash-knob path="castle.walls[0]" id="shared"></ash-knob>"#;
    fs::write(folder.join("page.html"), page).unwrap();
    assert_eq!(ashlab(&folder, "check page.html").0, 1);
    let (code, _, errors) = ashlab(&folder, "check --write page.html");
    assert_eq!(code, 0, "{errors}");
    let region = download(&folder, "region --engine siege.py --spec siege.json --config siege-region.json");
    let area = format!(r#""refinedArea">{}<"#, region["report"]["refinedArea"]);
    assert_says(
        &fs::read_to_string(folder.join("page.html")).unwrap(),
        &[&area, r#""shared">41<"#, "<svg", ">unread<"],
    );
    assert_eq!(ashlab(&folder, "check page.html").0, 0);

    fs::write(folder.join("siege.py"), "def run_spec(spec, actions):\n    return spec['moat']\n").unwrap();
    let (code, _, errors) = ashlab(&folder, "check page.html");
    assert_eq!(code, 1);
    assert_says(&errors, &["page.html:1:", "line 2", "KeyError: 'moat'"]);
}
