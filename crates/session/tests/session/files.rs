//! Files as people save them: each gives what the clean one gives, or a refusal that names the cause.

use ashlab::api;
use ashlab_input::link::{Link, write_pairs};
use ashlab_input::typed;
use ashlab_labs::{LABS, Lab, download};
use ashlab_schema::knob::{ANY_INTEGER, Knob};
use ashlab_session::Session;
use ashlab_testing::{LOOP, SCAN, changed, config, read, seeded, session, settings, settle, spec, verdict};
use ashlab_text::{Lang, errors};
use proptest::prelude::*;
use serde_json::{Value, json};

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        encoding_rs::GB18030.encode(text).0.into(),
    ]
}

fn load(text: &str) -> Value {
    api::load_spec(text.as_bytes()).unwrap()
}

#[test]
fn json_in_every_form() {
    let clean = read("config/play_spec.json").replacen(r#""id": "jab","#, r#""id": "jab", "name": "轻击 // 12","#, 1);
    let commented = clean.replacen('{', "// 规格\n{ /* one\ntwo */", 1).replacen(r#""e""#, r#""e" /* , */"#, 1);
    let texts = [
        clean.replace("\n  }", ",\n  }").replace("\n  ]", ",\n  ]"),
        clean.replace(": 12", ": 12.0").replace(": 60", ": 6e1"),
        clean.replace(": 12", r#": "12""#).replace(": 50", r#": " ５０ ""#),
    ];
    for bytes in encodings(&commented).into_iter().chain(texts.map(String::into_bytes)) {
        assert_ne!(bytes, clean.as_bytes());
        assert_eq!(api::load_spec(&bytes).unwrap()["spec"], serde_json::from_str::<Value>(&clean).unwrap());
    }
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused() {
    let bytes: Vec<u8> = TABLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(verdict(api::import_deck(&spec(), &bytes)), "badEncoding at ");
}

#[test]
fn the_configs_load_as_the_book_lays_them_out() {
    for (lab, file) in [("feedback", LOOP), ("scan", SCAN)] {
        // The book prints them with a Chinese note and no indentation.
        let printed = config(file, json!({ "note": "全整数（千分比）：禁浮点" }));
        let text: Vec<String> = format!("{printed:#}").lines().map(|line| line.trim().to_owned()).collect();
        let mut notices = Vec::new();
        assert_eq!(Lab::find(lab).unwrap().read_config(text.join("\n").as_bytes(), &mut notices), Ok(printed.into()));
        assert_eq!(notices, []);
    }
}

#[test]
fn every_preset_is_read_in_full() {
    for (lab, file) in LABS.iter().filter_map(|lab| Some((lab, lab.config_file()?))) {
        let mut notices = Vec::new();
        lab.read_config(read(&format!("config/{file}")).as_bytes(), &mut notices).unwrap();
        assert_eq!(notices, [], "{file}");
    }
}

#[test]
fn a_spec_without_cards_runs_on_the_default_deck_and_says_so() {
    let bare = json!({ "seed": 301, "params": spec()["params"], "cardList": [] });
    let loaded = load(&bare.to_string());
    assert_eq!(
        loaded["notices"],
        json!([{ "code": "unknownKey", "path": "cardList", "nearest": "cards" }, { "code": "defaultDeck" }])
    );
    for doc in [&bare, &loaded["spec"]] {
        assert_eq!(api::run_spec(doc, &Value::Null), api::run_spec(&spec(), &Value::Null));
    }
}

#[test]
fn unknown_keys_come_with_the_nearest_known_name() {
    let mut doc = changed(spec(), json!({ "params.enemyHpBonus": 1 }));
    doc["cards"][0]["damageType"] = "fire".into();
    let notice = |path, nearest| json!({ "code": "unknownKey", "path": path, "nearest": nearest });
    assert_eq!(
        load(&doc.to_string())["notices"],
        json!([notice("params.enemyHpBonus", "enemyHp"), notice("cards[0].damageType", "damage")])
    );
}

#[test]
fn a_refusal_gives_the_file_the_place_the_value_and_what_is_allowed() {
    let said = |lang, bytes: &[u8]| errors::message(lang, &api::import_deck(&spec(), bytes).unwrap_err(), Some("mine"));
    for (bytes, words) in [
        (&b"{ /* a\nb */ \"seed\": 1,\n\"seed\": 2 }"[..], "mine: line 3 repeats the key “seed”"),
        ("{\n\"seed\"：1}".as_bytes(), "mine: not valid JSON at line 2, column 7: “\"seed\"：1}”"),
        (
            br#"{"params": {"handSize": "1.5"}}"#,
            "mine (params.handSize): “1.5” is not a whole number. Use one from 0 to 1000000.",
        ),
        (
            b"name,cost\r\n\r\na,1\r\nb,-2",
            "mine (line 4 cost): -2 is out of range. Use a whole number from 0 to 1000000.",
        ),
        (b"PK\x03\x04\x00\x00\xff", "Save a workbook as CSV first."),
    ] {
        assert!(said(Lang::En, bytes).contains(words), "{}", said(Lang::En, bytes));
    }
    assert_eq!(
        said(Lang::ZhCn, "名称,费用\n甲,一".as_bytes()),
        "mine（第 2 行 费用）：“一”不是整数，请填 0 到 1000000 之间的整数。"
    );
}

fn import(text: &str) -> Value {
    api::import_deck(&spec(), text.as_bytes()).unwrap()["spec"].take()
}

const TABLE: &str = "name,copies,cost,damage,block,exhaust\n重击,2,2,9,0,true\n\"Wall, tall\",3,1,0,5,false\n";

#[test]
fn csv_in_every_form() {
    let clean = import(TABLE);
    assert_eq!(
        clean["cards"],
        json!([{ "id": "重击", "name": "重击", "cost": 2, "damage": 9, "block": 0, "exhaust": true },
        { "id": "Wall, tall", "name": "Wall, tall", "cost": 1, "damage": 0, "block": 5 }])
    );
    assert_eq!(
        (&clean["deck"], &clean["player"]),
        (&json!(["重击", "重击", "Wall, tall", "Wall, tall", "Wall, tall"]), &json!("planner"))
    );
    let texts = [
        "name;copies;cost;damage;block;exhaust\n重击;2;2;9;0;TRUE\nWall, tall;3;1;0;5;FALSE",
        "Block\tCOST\tCard Name\tExhaust\tDamage\tQty\n\t2\t重击\tx\t9\t2\n5\t1\tWall, tall\t\t\t3\n",
        "名称,张数,费用,伤害值,格挡值,消耗\n重击,2,2,9,0,是\n\"Wall, tall\",3,1,0,5,否",
        "名稱,張數,消耗,傷害,格擋,用后移除\n重击,2,2,9,0,是\n\"Wall, tall\",3,1,0,5,否",
        "我的牌库,,,,,\n,,,,,\n名称,张数,费用,伤害（点）,格挡,移除,\n\n重击,２,2.0, 9 ,0,是,\n,,,,,\n\"Wall, tall\",3,1,0,5,否,\n\n",
    ];
    for bytes in encodings(TABLE).into_iter().chain(texts.map(Vec::from)) {
        assert_eq!(api::import_deck(&spec(), &bytes).unwrap()["spec"], clean);
    }
}

#[test]
fn a_row_of_totals_is_skipped_with_a_notice() {
    let imported = api::import_deck(&spec(), format!("{TABLE}合计：,5,3,9,5,\n,,,,,").as_bytes()).unwrap();
    assert_eq!(imported, json!({ "spec": import(TABLE), "notices": [{ "code": "totalSkipped", "line": 4 }] }));
    assert_eq!(import("name,copies,cost\na,1,1\n小计,1,1\nb,1,1")["deck"], json!(["a", "b"]));
    assert_eq!(import("id,copies,cost,positions\nTotal,1,1,1")["deck"], json!(["Total"]));
}

#[test]
fn an_ambiguous_table_is_refused_by_line() {
    for (text, expected) in [
        ("name,cost\na,1.5", "notInteger at 2:cost"),
        ("name;damage;cost\na;1,000;1", "notInteger at 2:damage"),
        ("name,cost,damage\na,1,1,000", "extraCells at 2:"),
        ("name,cost,费用\na,1,1", "duplicate at 1:费用"),
        ("name,cost\na,1\na,2", "duplicate at 3:name"),
        ("name,copies,cost\na,1,1\n备注,1,", "notInteger at 3:cost"),
        ("name,damage\nnew,1", "noCost at 2:"),
        ("名称,张数,能量,伤害,消耗\n劈砍,5,2,6,0", "noCost at 2:"),
        ("copies,cost,name\n1,1,\"a\n2,2,b", "openQuote at 2:"),
        ("name,copies,cost\ra,1,1\rb,1,y", "notInteger at 3:cost"),
        ("name,cost\n,1", "missing at 2:name"),
        ("name,cost,exhaust\na,1,2", "wrongType at 2:exhaust"),
        ("name,copies,cost\na,150,1\nb,51,1", "wrongLength at deck"),
        ("a,1,1\nb,2,2", "noHeader at "),
        ("", "noHeader at "),
    ] {
        assert_eq!(verdict(api::import_deck(&spec(), text.as_bytes())), expected, "{text}");
    }
}

#[test]
fn a_partial_import_changes_only_what_it_holds() {
    let mut expected = changed(spec(), json!({ "player": "planner" }));
    expected["cards"][1]["damage"] = json!(7);
    assert_eq!(import("id,damage\njab,7"), expected);
    assert_eq!(import(r#"{ "cards": [{ "id": "jab", "damage": 7 }] }"#), expected);
    assert_eq!(import("名称,伤害\n轻击,7"), expected);
    assert_eq!(import(r#"{ "params": { "enemyHp": 70 } }"#), changed(spec(), json!({ "params.enemyHp": 70 })));
    let fewer = import("name,copies\nJab,1");
    assert_eq!((&fewer["cards"], fewer["deck"].as_array().unwrap().len()), (&spec()["cards"], 8));
}

#[test]
fn a_whole_deck_inherits_nothing() {
    let first = import("编号,名称,张数,费用,伤害,易伤\n1,痛击,5,2,8,2");
    let second = api::import_deck(&first, "编号,名称,张数,费用,格挡\n1,防御,4,1,5".as_bytes()).unwrap();
    assert_eq!(second["spec"]["cards"], json!([{ "id": "1", "name": "防御", "cost": 1, "block": 5 }]));
    let same = api::import_deck(&spec(), b"name,copies,cost,damage\nbash,5,2,8").unwrap();
    assert_eq!(same["spec"]["cards"], json!([{ "id": "bash", "name": "bash", "cost": 2, "damage": 8 }]));
}

#[test]
fn a_suggestion_has_something_in_common_with_the_word() {
    let notices =
        api::import_deck(&spec(), "名称,张数,费用,伤害量,备注\n甲,1,1,高,好".as_bytes()).unwrap()["notices"].take();
    assert_eq!((&notices[0]["nearest"], &notices[1]["nearest"]), (&json!("伤害"), &json!("")));
    let refused = settings("scan").apply(&[("enemyHp".to_owned(), "70".to_owned())]);
    assert!(errors::message(Lang::En, &refused[0], None).ends_with("“params.enemyHp”."));
}

const HOSTILE: [&str; 6] = ["<img src=x onerror=alert(1)>", "=1+1", "'@a", "a,b&c=d%2C\"", "火.焰[0]", "12"];

fn hostile_deck() -> Session {
    let cards = HOSTILE.map(|name| json!({ "id": name, "name": name, "cost": 1, "damage": name.len() }));
    let mut session = session("deck", "");
    ashlab_workshop::deck::import(
        &mut session.settings,
        json!({ "cards": cards, "deck": ([5, 0, 1, 2, 3, 4, 0].map(|at| HOSTILE[at])) }).to_string().as_bytes(),
    )
    .unwrap();
    settle(&mut session);
    session
}

#[test]
fn hostile_names_stay_text_and_survive_every_way_out_and_back() {
    let deck = hostile_deck();
    let current = deck.current().unwrap();
    let expected = &deck.settings.game();
    let svg = download::svg(deck.lab(), &*current.outcome, &deck.context(Lang::En)).0;
    let csv = download::csv(&*current.outcome);
    assert!(svg.contains("&lt;img") && !svg.contains("<img"));
    assert!(csv.contains("\r\n'=1+1,'=1+1,"));
    for file in [csv, download::json(deck.lab(), &*current.outcome, &current.inputs).to_string()] {
        let mut other = settings("deck");
        assert_eq!(ashlab_workshop::deck::import(&mut other, file.as_bytes()), Ok(Vec::new()));
        assert_eq!(&other.game(), expected);
    }
    assert_eq!(&session("region", &write_pairs(&deck.settings.differences())).settings.game(), expected);
}

#[test]
fn typed_numbers() {
    let typed = |text| typed::read(&Knob::int("n", ANY_INTEGER), "n", text).ok().and_then(|value| value.as_i64());
    for (text, number) in
        [("－１２", -12), ("− 12", -12), ("—12", -12), ("\u{3000}+12 ", 12), ("1 200", 1200), ("12.0", 12)]
    {
        assert_eq!(typed(text), Some(number), "{text}");
    }
    for text in ["1.5", "１．５", "1.000", "1,000", "1 2", "1e3", "0x10", "--1", "-", "99999999999999999999"] {
        assert_eq!(typed(text), None, "{text}");
    }
}

/// A good file with some pieces cut, or swapped for the kind of text that breaks parsers.
fn mangled(sources: Vec<String>) -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "",
        "0",
        "-1",
        "1e999",
        "9007199254740993",
        "1000000",
        "null",
        "[]",
        "{}",
        "\"",
        "\"\"",
        "\\",
        ",",
        "\n",
        "/*",
        "%",
        "é",
        "[0]",
        "true",
        "&",
    ];
    let edit = (any::<prop::sample::Index>(), prop::sample::select(pieces.to_vec()));
    (prop::sample::select(sources), prop::collection::vec(edit, 1..4)).prop_map(|(source, edits)| {
        let mut tokens: Vec<&[u8]> = source
            .as_bytes()
            .chunk_by(|one, next| one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric())
            .collect();
        for (at, piece) in edits {
            let from = at.index(tokens.len());
            // Most edits hit a number, which leaves the syntax whole and so reaches further in.
            let number = (from..tokens.len())
                .find(|&at| tokens[at].first().is_some_and(u8::is_ascii_digit))
                .filter(|_| from % 4 > 0);
            tokens[number.unwrap_or(from)] = piece.as_bytes();
        }
        tokens.concat()
    })
}

fn run_if_light(mut session: Session) {
    session.update();
    if session.pending_job().is_none() && session.current().is_some() {
        crate::labs::show_everything(&session);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_spec_or_table_panics(bytes in mangled(vec![spec().to_string(), read("config/decks/combo.json"), TABLE.to_owned()]), lab in 0..LABS.len()) {
        let _ = api::load_spec(&bytes);
        let mut settings = settings(LABS[lab].id);
        let before = settings.inputs().clone();
        prop_assert!(ashlab_workshop::deck::import(&mut settings, &bytes).is_ok() || *settings.inputs() == before);
        run_if_light(Session::new(settings));
    }

    #[test]
    fn no_config_panics((lab, bytes) in prop::sample::select(LABS.iter().filter_map(|lab| Some((lab.id, lab.config_file()?))).collect::<Vec<_>>())
        .prop_flat_map(|(lab, file)| (Just(lab), mangled(vec![config(file, json!({})).to_string()])))) {
        let lab = Lab::find(lab).unwrap();
        if let Ok(config) = lab.read_config(&bytes, &mut Vec::new()) {
            run_if_light(Session::new(ashlab_session::settings::Settings::new(lab, ashlab_input::overrides::Inputs::new(spec(), config)).unwrap()));
        }
    }

    #[test]
    fn no_link_panics(lab in 0..LABS.len(), bytes in mangled(vec![
        "v=1&lab=seek&free[2].param=handSize&free[2].from=1&free[2].to=3&seeds=1..9&cards.jab.copies=7&enemy.pattern=0,2000&view.cell=56,19&step=2".to_owned(),
        write_pairs(&hostile_deck().settings.differences())])) {
        let (link, mut settings) = (Link::parse(&String::from_utf8_lossy(&bytes), &Lab::ids()), settings(LABS[lab].id));
        settings.apply(&link.changes_for(LABS[lab].id, true));
        run_if_light(Session::new(settings));
    }
}
