//! Lists of cards from spreadsheets, chats and other programs: each is read right, or refused with the cause.

use ashlab::api;
use ashlab_import::{self as import, Choice};
use ashlab_input::link::Link;
use ashlab_input::unread::unread_in;
use ashlab_input::{columns, typed};
use ashlab_labs::download;
use ashlab_testing::{changed, json_file, session, settings, spec, verdict};
use ashlab_text::{Lang, errors};
use serde_json::{Value, json};

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/imports/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each card that the book's deck lacks, as `name copies/cost/damage/block`.
fn new_cards(imported: &Value) -> String {
    let cards =
        imported["cards"].as_array().unwrap().iter().filter(|card| !spec()["cards"].as_array().unwrap().contains(card));
    let line = |card: &Value| {
        let copies = imported["deck"].as_array().unwrap().iter().filter(|id| **id == card["id"]).count();
        let [cost, damage, block] = ["cost", "damage", "block"].map(|key| card[key].as_i64().unwrap_or(0));
        format!("{} {copies}/{cost}/{damage}/{block}", card["name"].as_str().or(card["id"].as_str()).unwrap())
    };
    cards.map(line).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check_with(bytes: impl AsRef<[u8]>, choices: &[Choice], expected: &str) {
    match import::import_with(&spec(), bytes.as_ref(), choices) {
        Ok(loaded) => assert_eq!(new_cards(&loaded.spec), expected),
        refused => assert_eq!(verdict(refused), expected),
    }
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, expected: &str) {
    check_with(bytes, &[], expected);
}

const TWO: &str = "Poke 5/1/7/0, Wall 4/1/0/6";

#[test]
fn a_stray_quote_never_moves_numbers_to_another_card() {
    check(case("stray-quote.tsv"), "Poke 5/1/7/0, Wall 4/1/0/0, Pike 2/2/12/0, Bolt 1/0/3/0");
    check(
        "name\tcost\n\"Big\" Poke\t1\n\"Wall\t2\n\"Say \"\"hi\"\"\"\t3",
        "\"Big\" Poke 1/1/0/0, \"Wall 1/2/0/0, Say \"hi\" 1/3/0/0",
    );
    check("name\tnote\tcost\nPoke\t\"two\nlines\"\t1\nWall\t\t2", "Poke 1/1/0/0, Wall 1/2/0/0");
    check("name\tnote\tcost\nPoke\t\"two\nlines\"\t1\nWall\t\"a\t2\nPike\tb\"\t3", "openQuote at 4:");
    check(String::from_utf8(case("stray-quote.tsv")).unwrap().replace('\t', ","), "openQuote at 2:");
    check("name,cost,note\nPoke,1,\"Hold\nWall,2,yield\"", "openQuote at 2:");
    check("name,cost,note\nPoke,1,\"Deal 7,\nthen draw, then rest\"", "Poke 1/1/0/0");
}

#[test]
fn json_cards_take_what_a_table_takes() {
    check(case("count.json"), TWO);
    check(case("keyed.json"), "Poke 1/1/7/0, Wall 1/1/0/6");
    for text in [
        r#"[{"Card Name":"Poke","QTY":5,"Mana":"1","DMG":7},{"名稱":"Wall","張數":4,"費用":1,"傷害":"—","格擋":6}]"#,
        r#"{"cards":{"Poke":{"copies":5,"cost":1,"damage":7},"Wall":{"copies":4,"cost":1,"block":6}}}"#,
        r#"{"Cards":[{"ID":1,"name":"Poke","count":5,"cost":1,"attack":7},{"ID":2,"name":"Wall","count":4,"cost":1,"armor":6}]}"#,
        r#"{"deck":[{"name":"Poke","count":5,"cost":1,"damage":7,"attack":true},{"name":"Wall","count":4,"cost":1,"block":6}]}"#,
        r#"{"cards":[{"id":1,"Name":"Poke","Cost":1,"dmg":7},{"name":"Wall","cost":1,"Block":6}],"deck":[1,1,1,1,1,"Wall","Wall","Wall","Wall"]}"#,
    ] {
        check(text, TWO);
    }
    check(r#"{"Name":"007","cost":1,"damage":7}"#, "007 1/1/7/0");
    check(r#"[{"name":"Poke","cost":1,"dmg":7,"attack":2}]"#, "duplicate at cards[0].dmg");
    check(r#"[{"name":"Poke","cost":1,"damage":{"base":7}}]"#, "notInteger at cards[0].damage");
    check(r#"{"title":"My deck","author":"me"}"#, "nothingToImport at ");
}

#[test]
fn json_cards_are_found_in_their_wrapping_and_counted_in_a_deck() {
    let list = r#"[{"name":"Poke","count":5,"cost":1,"damage":7},{"name":"Wall","count":4,"cost":1,"block":6}]"#;
    let cards = r#""cards":[{"id":"Poke","cost":1,"damage":7},{"id":"Wall","cost":1,"block":6}]"#;
    for (text, expected) in [
        (r#"{"data":{"cards":LIST}}"#, TWO),
        (r#"{"code":0,"data":{"page":1,"list":LIST}}"#, TWO),
        (r#"{"deck":{"name":"Mine","cards":LIST}}"#, TWO),
        (r#"{"decks":[{"name":"Mine","cards":LIST}]}"#, TWO),
        (r#"[{"name":"Mine","Cards":LIST}]"#, TWO),
        (r#"{"data":{CARDS,"deck":["Poke","Wall","Poke"]}}"#, "Poke 2/1/7/0, Wall 1/1/0/6"),
        (r#"{"decks":[{"cards":LIST},{"cards":LIST}]}"#, "nothingToImport at "),
        (r#"{"attacks":LIST,"skills":LIST}"#, "nothingToImport at "),
        (r#"[{"name":"Poke","cost":1,"effects":[{"name":"burn","damage":3}]}]"#, "Poke 1/1/0/0"),
        (r#"{CARDS,"deck":{"Poke":5,"Wall":"4"}}"#, TWO),
        (r#"{CARDS,"deck":[{"id":"Poke","count":5},{"card":"Wall","qty":"4"}]}"#, TWO),
        (r#"{CARDS,"deck":{"Poke":2.5}}"#, "notInteger at deck.Poke"),
        (r#"{CARDS,"deck":{"Poke":200,"Wall":200}}"#, "wrongLength at deck"),
    ] {
        check(text.replace("LIST", list).replace("CARDS", cards), expected);
    }
}

#[test]
fn headings_and_dashes_as_people_write_them() {
    for text in [
        "卡牌名稱,數量,能量消耗,攻擊力,護甲\nPoke,5,1,7,0\nWall,4,1,0,6",
        "名称,张数,费用,伤害,格挡\nname,copies,cost,damage,block\nstring,int,int,int,int\nPoke,5,1,7,0\nWall,4,1,0,6",
        "name,num,mp,damage,block\n名称,张数,费用,伤害,格挡\nPoke,5,1,7,0\nWall,4,1,0,6",
        "name,copies,cost,damage,block\n名称,牌库里有几张,消耗的费用,造成的伤害,获得的格挡\nPoke,5,1,7,0\nWall,4,1,0,6",
        "名称,张数,费用,效果,\n,,,伤害,格挡\nPoke,5,1,7,0\nWall,4,1,0,6",
        "name,copies,cost,damage,block,exhaust\nPoke,5,1,7,-,—\nWall,4,1,－,6,–",
    ] {
        check(text, TWO);
    }
    check("name,cost,damage\nWhirl,X,five", "notInteger at 2:cost");
    check("name,cost,damage\nAttack,X,five", "notInteger at 2:cost");
    check("name,cost,damage\nPoke,1,7\nname,damage,cost\nWall,0,1", "notInteger at 3:cost");
}

#[test]
fn what_is_copied_from_a_chat_loads() {
    check(case("markdown-table.txt"), "Poke 5/1/7/0, Wall 4/1/0/0");
    check(
        "Here it is:\n\n**Name** | Copies | Cost\n:--|--:|:-:\n**A\\|B** | 2 | `1`\n\nEnjoy, and tell me more!",
        "A|B 2/1/0/0",
    );
    check("Sure, here:\n```csv\nname,copies,cost\nPoke,2,1\n```\nAnything else, 1, 2?", "Poke 2/1/0/0");
    check("Try:\n~~~json\n[\n\u{a0}\u{a0}{\"name\": \"Poke\", \"cost\": 1}\n]\n~~~", "Poke 1/1/0/0");
    check("name,cost,note\nPoke,1,\"see\n```\ncode\n```\"", "Poke 1/1/0/0");
    check("Two:\n```\nname,cost\nPoke,x\n```", "notInteger at 4:cost");
    let loaded = api::load_spec(&case("spec-markdown-fence.json")).unwrap();
    assert_eq!(loaded, json!({ "spec": json_file("config/decks/starter.json"), "notices": [] }));
}

#[test]
fn another_code_page_is_told_to_save_as_utf8() {
    let error = api::import_deck(&spec(), &case("trad-big5.csv")).unwrap_err();
    for lang in [Lang::En, Lang::ZhCn] {
        assert!(errors::message(lang, &error, None).contains("CSV UTF-8"));
    }
    check(encoding_rs::BIG5.decode(&case("trad-big5.csv")).0.as_bytes(), "突刺 5/1/7/0, 鐵壁 4/1/0/6");
}

#[test]
fn a_preview_suggests_columns_and_the_reader_decides() {
    for (bytes, refusal, suggested, cards) in [
        (case("mp-cost.csv"), "noCost at 2:", "id name cost damage", "Poke 1/1/7/0"),
        (case("card-and-name.csv"), "duplicate at 1:Name", "- name copies cost damage", "Poke 5/1/7/0"),
        (b"Spell;AP cost;Base damage\nPoke;1;7".into(), "noHeader at ", "name cost damage", "Poke 1/1/7/0"),
        (
            br#"[{"name":"Poke","stats":{"cost":1,"damage":7}}]"#.into(),
            "noCost at cards[0].",
            "name cost damage",
            "Poke 1/1/7/0",
        ),
    ] {
        check(&bytes, refusal);
        let choices = import::preview(&bytes).unwrap().choices;
        let names: Vec<&str> = choices.iter().map(|(_, column)| column.map_or("-", |column| column.path)).collect();
        assert_eq!(names.join(" "), suggested);
        check_with(&bytes, &choices, cards);
    }
    let say = |heading: &str, column| (heading.to_owned(), columns::named(column));
    check_with(
        "Poke,1,7\nWall,2,0",
        &[say("#1", "name"), say("#2", "cost"), say("#3", "damage")],
        "Poke 1/1/7/0, Wall 1/2/0/0",
    );
    check_with("名称,能量\n劈砍,2", &[say("能量", "cost")], "劈砍 1/2/0/0");
    check_with("name,cost\na,1", &[say("mana", "cost")], "unknownName at columns");
}

#[test]
fn a_card_with_an_unread_effect_is_marked() {
    let table =
        "name,copies,cost,damage,poison,price,text\nPoke,1,1,7,0,50,Hit\nVenom,1,1,2,3,75,Ail\nFlex,1,0,0,,50,Grow";
    let imported = api::import_deck(&spec(), table.as_bytes()).unwrap();
    let marks: Vec<String> =
        imported["spec"]["cards"].as_array().unwrap().iter().map(|card| unread_in(card).join(" ")).collect();
    assert_eq!(marks, ["", "poison", "price text"]);
    assert_eq!(imported["notices"][0], json!({ "code": "unknownKey", "path": "poison", "nearest": "" }));
    assert_eq!(api::load_spec(imported["spec"].to_string().as_bytes()).unwrap()["notices"], json!([]));
    let again = api::import_deck(&imported["spec"], b"name,copies,cost,damage\nVenom,1,1,5").unwrap();
    assert_eq!(unread_in(&again["spec"]["cards"][0]), [""; 0]);
}

#[test]
fn a_message_offers_only_a_name_that_is_near() {
    let said = |key: &str| {
        let notices = import::import(&spec(), json!({ "seed": 1, key: 1 }).to_string().as_bytes()).unwrap().notices;
        errors::notice(Lang::En, &notices[0])
    };
    assert_eq!(said("extra"), "“extra” is not read.");
    assert_eq!(said("parmas"), "“parmas” is not read. The nearest known name is “params”.");
}

#[test]
fn a_link_survives_being_escaped_or_ending_a_sentence() {
    let parse = |fragment: &str| Link::parse(fragment, &["scan"]);
    for clean in ["v=1&lab=scan", "v=1&lab=scan&params.enemyHp=70&seedPool=1..9", "v=1&lab=scan&deck=jab,smash"] {
        let damaged = [".", "%E3%80%82", "。", ").", ",", "!"].map(|end| format!("{clean}{end}"));
        for fragment in damaged.into_iter().chain(["&amp;", "&amp;amp;"].map(|escape| clean.replace('&', escape))) {
            assert_eq!(parse(&fragment), parse(clean), "{fragment}");
        }
    }
    let last = |fragment: &str| parse(fragment).changes_for("scan", true).pop().unwrap().1;
    assert_eq!(last("cards.jab.name=Mr."), "Mr.");
    assert_eq!(last(r#"cards=[{"id":"Jr.","cost":1}]&deck=Jr.,Jr.."#), "Jr.,Jr.");
}

#[test]
fn a_megabyte_of_titles_is_refused_after_its_first_thousand_lines() {
    let titled = |count: usize| (0..count).map(|n| format!("Deck,v{n}\n")).collect::<String>() + "name,cost\nPoke,1";
    check(titled(999), "Poke 1/1/0/0");
    check(titled(70_000), "noHeader at ");
    check(format!("name,cost{}\n{}", ",x".repeat(200_000), "total\n".repeat(100_000)), "noHeader at ");
}

#[test]
fn a_chinese_message_names_the_place_in_words() {
    for (text, start) in [
        (r#"{"params":{"handSize":-1}}"#, "手牌数："),
        (r#"[{"name":"甲","cost":1},{"name":"乙","cost":"一"}]"#, "第 2 张牌的费用："),
        (r#"{"deck":["jab","nope"]}"#, "牌库（按顺序）第 2 项："),
        ("名称,费用\n甲,1\n甲,2", "第 3 行 名称："),
        ("名称,费用", "卡牌列表："),
    ] {
        let said = errors::message(Lang::ZhCn, &api::import_deck(&spec(), text.as_bytes()).unwrap_err(), None);
        assert!(said.starts_with(start), "{said}");
    }
}

#[test]
fn a_program_and_the_command_line_can_name_a_column() {
    let import = |columns| api::import_columns(&spec(), &case("mp-cost.csv"), &columns);
    assert_eq!(new_cards(&import(json!({ "mp_cost": "cost", "damage": null })).unwrap()["spec"]), "Poke 1/1/0/0");
    assert_eq!(verdict(import(json!({ "mp_cost": "mana" }))), "unknownName at columns");
    assert_eq!(verdict(import(json!(["cost"]))), "wrongType at columns");
    for (flags, cards) in [("mp-cost.csv --column mp_cost=cost", "Poke 1/1/7/0"), ("count.json", TWO)] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ashlab"));
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/imports"));
        let run = command.args(["battle", "--json", "--spec"]).args(flags.split(' ')).output().unwrap();
        assert_eq!(new_cards(&serde_json::from_slice::<Value>(&run.stdout).unwrap()["spec"]), cards);
    }
}

/// The notices of an import, as `code` and the heading or line that each is about.
fn notices(text: &str, choices: &[Choice]) -> Vec<String> {
    let said = |notice: Value| {
        format!("{} {}", typed::show(&notice["code"]), typed::show(&notice["heading"]) + &typed::show(&notice["line"]))
    };
    let notices = import::import_with(&spec(), text.as_bytes(), choices).unwrap().notices;
    notices.iter().map(|notice| said(json!(notice))).filter(|said| !said.ends_with(' ')).collect()
}

fn field(text: &str, key: &str) -> Value {
    let imported = import::import(&spec(), text.as_bytes()).unwrap().spec;
    imported["cards"].as_array().unwrap().iter().map(|card| card[key].clone()).collect()
}

#[test]
fn a_doubtful_column_waits_for_its_answer() {
    for (text, refusal, cards) in [
        ("Name,Copies,Energy,Damage,Block\nStrike,5,2,7,0", "noCost at 2:", "Strike 5/2/7/0"),
        ("名称,张数,能量,伤害,格挡\n打击,5,2,7,0", "noCost at 2:", "打击 5/2/7/0"),
        ("名称,张数,能量,伤害,消耗\n打击,5,2,7,1", "noCost at 2:", "打击 5/2/7/0"),
        (r#"[{"name":"Strike","copies":5,"energy":2,"damage":7}]"#, "noCost at cards[0].", "Strike 5/2/7/0"),
        ("id,energy\njab,2", "doubtfulColumn at 1:energy", "jab 4/2/4/0"),
        ("Name,Copies,Cost (gold),Energy,Damage\nA,3,50,1,6", "doubtfulColumn at 1:Energy", "A 3/1/6/0"),
        ("Name,Copies,Cost (gold),Energy,Damage\nA,3,15000,1,6", "doubtfulColumn at 1:Energy", "A 3/1/6/0"),
        ("Name,Copies,Cost,Energy,Damage\nA,3,50,1,6", "doubtfulColumn at 1:Energy", "A 3/1/6/0"),
        ("名称,数量,能量,伤害,费用（金币）\n甲,5,1,6,50", "doubtfulColumn at 1:能量", "甲 5/1/6/0"),
        ("Name,Copies,Cost (gold),Damage\nA,3,2,6", "doubtfulColumn at 1:Cost (gold)", "A 3/2/6/0"),
        ("name,copies,cost,dammage\nA,3,2,6", "doubtfulColumn at 1:dammage", "A 3/2/6/0"),
        ("名称,张数,费用,伤害量\n甲,3,2,6", "doubtfulColumn at 1:伤害量", "甲 3/2/6/0"),
        ("name,amount,cost,damage\nA,3,2,6", "doubtfulColumn at 1:amount", "A 3/2/6/0"),
    ] {
        check(text, refusal);
        check_with(text, &import::preview(text.as_bytes()).unwrap().choices, cards);
    }
    let priced = "Name,Copies,Cost (gold),Energy,Damage\nA,3,50,1,6";
    check_with(priced, &[("Energy".to_owned(), columns::named("cost"))], "A 3/1/6/0");
    check("name,cost,energy\nA,0,2", "A 1/0/0/0");
    check("name,cost (mana),energy\nA,1,1", "A 1/1/0/0");
    check("name,copies,cost,damage,upgraded damage,hit_count,rarity\nA,3,1,6,9,1,2", "A 3/1/6/0");
    assert_eq!(field("名称,回能\n防御,2", "energy")[0], 2);
}

#[test]
fn a_count_of_something_else_is_not_offered_as_copies() {
    let bytes = case("suggest-copies.csv");
    let preview = import::preview(&bytes).unwrap();
    let names: Vec<&str> = preview.choices.iter().map(|(_, column)| column.unwrap().path).collect();
    assert_eq!((names, preview.cards), (vec!["id", "name", "cost", "damage", "draw"], 3));
    let imported = import::import_with(&spec(), &bytes, &preview.choices).unwrap().spec;
    assert_eq!(new_cards(&imported), "Jab 1/1/6/0, Slam 1/2/14/0, Peek 1/1/0/0");
    assert_eq!(imported["cards"][2]["draw"], 2);
    check_with(&bytes, &[("mp_cost".to_owned(), columns::named("cost"))], "doubtfulColumn at 1:draw_count");
}

#[test]
fn a_list_with_no_copies_is_a_deck_of_its_own() {
    let deck = |text: &str| import::import(&spec(), text.as_bytes()).unwrap().spec["deck"].take();
    assert_eq!(deck("name,cost,damage\nPoke,1,7\nPike,2,12"), json!(["Poke", "Pike"]));
    assert_eq!(deck("name,cost,damage,block\nStrike,1,6,0\nGuard,1,0,5"), json!(["Strike", "Guard"]));
    assert_eq!(deck(r#"[{"id":"strike","cost":1,"damage":6}]"#), json!(["strike"]));
    check("name,cost,damage\nPoke,1,7\nPike,2,12\nPoke,1,7", "Poke 2/1/7/0, Pike 1/2/12/0");

    let own = import::import(&spec(), b"name,copies,cost,damage\nPoke,5,1,7\nPike,2,2,12").unwrap().spec;
    let after = |text: &str| new_cards(&import::import(&own, text.as_bytes()).unwrap().spec);
    assert_eq!(after("name,cost,damage\nPike,3,20"), "Poke 5/1/7/0, Pike 2/3/20/0");
    assert_eq!(after("name,cost,damage\nPike,3,20\nBolt,0,3"), "Pike 1/3/20/0, Bolt 1/0/3/0");
}

#[test]
fn a_list_of_effects_is_read_as_far_as_a_battle_has_them() {
    check(case("effects-list.json"), "slash 5/1/6/0, guard 4/1/0/5");
    let card = |effects: &str| {
        let card = format!(r#"{{"id":"a","cost":1,"effects":{effects}}}"#);
        let listed = import::import(&spec(), format!("[{card}]").as_bytes()).unwrap().spec["cards"][0].take();
        let whole = changed(spec(), json!({ "cards": "CARDS", "deck": ["a"] })).to_string();
        let loaded = api::load_spec(whole.replace("\"CARDS\"", &format!("[{card}]")).as_bytes()).unwrap();
        let read =
            |card: &Value| json!([card["damage"], card["block"], card["draw"], card["exhaust"], unread_in(card)]);
        assert_eq!(read(&listed), read(&loaded["spec"]["cards"][0]), "{effects}");
        read(&listed).to_string().replace("null", "-").replace('"', "")
    };
    for (effects, expected) in [
        (r#"[{"kind":"DealDamage","amount":"6","target":"enemy"},{"type":"exhaust"}]"#, "[6,-,-,true,[]]"),
        (r#"[{"type":"damage","value":3},{"type":"damage","value":4},{"draw_cards":1}]"#, "[7,-,1,-,[]]"),
        (r#"[{"type":"attack","damage":6},{"type":"block","block":5}]"#, "[6,5,-,-,[]]"),
        (r#"[{"type":"attack","value":2,"damage":6}]"#, "[-,-,-,-,[effects]]"),
        (r#"{"damage":6,"block":2}"#, "[6,2,-,-,[]]"),
        (r#"[{"type":"damage","value":6},{"type":"poison","value":3}]"#, "[6,-,-,-,[effects]]"),
        (r#"[{"type":"damage","value":6,"target":"self"}]"#, "[-,-,-,-,[effects]]"),
        (r#"[{"type":"damage","value":6,"times":2}]"#, "[-,-,-,-,[effects]]"),
    ] {
        assert_eq!(card(effects), expected);
    }
}

#[test]
fn a_card_with_an_x_is_left_out_by_name() {
    check(case("x-cost.csv"), "Slash 5/1/6/0, Guard 4/1/0/5");
    let notices = import::import(&spec(), &case("x-cost.csv")).unwrap().notices;
    assert_eq!(json!(notices), json!([{ "code": "cardLeftOut", "card": "Spin", "field": "cost", "value": "X" }]));
    check("名称,张数,费用,伤害\n甲,5,1,6\n乙,1,Ｘ费,5\n丙,1,1,5x", "甲 5/1/6/0");
    check("name,copies,cost\nA,1,1\nB,X,1", "notInteger at 3:copies");
}

#[test]
fn a_scientific_number_is_read_and_one_with_two_readings_is_named() {
    check("name,copies,cost,damage\nA,5E+00,1.000000000000000000e+00,1.20E+03", "A 5/1/1200/0");
    check("name,copies,cost\nA,1.25E+01,1", "notInteger at 2:copies");
    for (cell, cause) in [("1,200", "thousands or a fraction"), ("1.200", "thousands or"), ("1.25", "not a whole")] {
        let error = api::import_deck(&spec(), format!("name;cost;damage\nA;1;{cell}").as_bytes()).unwrap_err();
        assert!(errors::message(Lang::En, &error, None).contains(cause), "{cell}");
    }
}

#[test]
fn a_table_is_told_which_column_it_lacks() {
    for text in ["name,rarity,text\nPoke,common,Hit", "name\nPoke\nWall", "name,copies,damage\nStrike,5,6"] {
        check(text, "noCost at 2:");
    }
    let error = api::import_deck(&spec(), b"Spell,cost,damage\nPoke,1,7").unwrap_err();
    assert!(errors::message(Lang::En, &error, None).contains("the cards' names: Spell, cost, damage."));
}

#[test]
fn a_table_gets_the_planner_by_every_way_in() {
    let bytes = case("x-cost.csv");
    let mut page = settings("deck");
    ashlab_workshop::deck::import(&mut page, &bytes).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ashlab"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/imports"));
    let run = command.args(["battle", "--json", "--spec", "x-cost.csv"]).output().unwrap();
    let imported = api::import_deck(&spec(), &bytes).unwrap()["spec"].take();
    assert_eq!(imported["player"], "planner");
    assert_eq!(serde_json::from_slice::<Value>(&run.stdout).unwrap()["spec"], imported);
    assert_eq!(*page.inputs().spec().as_json(), imported);
    let careful = changed(spec(), json!({ "player": "careful" }));
    assert_eq!(api::import_deck(&careful, &bytes).unwrap()["spec"]["player"], "careful");
}

#[test]
fn a_whole_spec_has_the_player_that_it_has_alone() {
    let scripted = changed(spec(), json!({ "deck": ["jab", "smash"] }));
    let unscripted = changed(scripted.clone(), json!({ "script": null }));
    for doc in [scripted, unscripted] {
        let mut page = session("deck", "player=careful").settings;
        ashlab_workshop::deck::import(&mut page, doc.to_string().as_bytes()).unwrap();
        let player = |doc| ashlab_schema::spec::Spec::read(doc).unwrap().player;
        assert_eq!(player(page.inputs().spec().as_json()), player(&doc));
    }
}

#[test]
fn the_books_deck_comes_back_from_its_csv_unchanged() {
    let csv = download::csv(&*session("deck", "").current().unwrap().outcome);
    let mut page = settings("deck");
    ashlab_workshop::deck::import(&mut page, csv.as_bytes()).unwrap();
    assert_eq!(*page.inputs().spec().as_json(), spec());
    assert_eq!(api::import_deck(&spec(), csv.as_bytes()).unwrap()["spec"], spec());
}

#[test]
fn what_is_spent_is_the_cost_where_its_numbers_say_so() {
    let text = "名称,张数,消耗,能量,伤害\n打击,5,1,0,6\n重击,2,1,0,9";
    check(text, "打击 5/1/6/0, 重击 2/1/9/0");
    assert_eq!(field(text, "exhaust"), json!([null, null]));
    check("名称,张数,消耗,能量,伤害\n甲,5,2,0,6\n乙,2,0,2,0", "甲 5/2/6/0, 乙 2/0/0/0");
}

#[test]
fn a_cross_is_no_and_so_is_an_x_beside_a_tick() {
    for (first, second, exhausts) in [
        ("√", "x", json!([true, null])),
        ("Ｘ", "✔\u{fe0f}", json!([null, true])),
        ("✓", "×", json!([true, null])),
        ("✗", "✘", json!([null, null])),
        ("x", "", json!([true, null])),
    ] {
        assert_eq!(field(&format!("name,copies,cost,exhaust\nA,1,1,{first}\nx,1,1,{second}"), "exhaust"), exhausts);
    }
}

#[test]
fn totals_are_told_from_cards() {
    let with = |row: &str| format!("type,name,copies,cost,damage,block\nhit,Poke,5,1,7,0\ntotal,Wall,4,1,0,6\n{row}");
    let sums =
        "总和,Subtotal,Sub-total,Attack Total,Total cards,Total attacks,合 计,合　计：,攻击牌小计,Total (all),Sum";
    let others = [
        "Total,,9,2,7,6",
        "Total,2 kinds,9,2,7,6",
        ",Total,9,9,35,24",
        ",Total,9,2,7,5",
        ",Total,9,,,",
        ",Average,4.5,1,3.5,3",
        ",平均,5,1,4,3",
        ",Mean,,1,4,3",
    ];
    for row in sums.split(',').map(|label| format!(",{label},9,2,7,6")).chain(others.map(String::from)) {
        check(with(&row), TWO);
        assert_eq!(notices(&with(&row), &[]), ["totalSkipped 4"], "{row}");
    }
    check("name,copies,cost,damage,block\nTotal,9,2,7,6\nPoke,5,1,7,0\nWall,4,1,0,6", TWO);
    for name in ["Mean", "Sum", "力量总和", "Total", "Average"] {
        check(with(&format!(",{name},4,1,9,0")), &format!("{TWO}, {name} 4/1/9/0"));
    }
    check(with(",Sum,9,2,12,0"), &format!("{TWO}, Sum 9/2/12/0"));
    check(with(",Mean,2,2,9,0\n,Total,11,4,16,6"), &format!("{TWO}, Mean 2/2/9/0"));
    check(with(",Total Defense,1,2,0,12"), &format!("{TWO}, Total Defense 1/2/0/12"));
    assert_eq!(notices(&with(",Total Defense,1,2,0,12"), &[]), ["totalKept 4"]);
    assert_eq!(notices(&with(",Summon,9,2,7,6"), &[]), [""; 0]);
}

#[test]
fn a_refusal_names_what_is_repeated() {
    let error = api::import_deck(&spec(), b"Name,Cost,Damage,Damage (upgraded)\nA,1,6,9").unwrap_err();
    assert!(
        errors::message(Lang::En, &error, None).contains("“Damage” and “Damage (upgraded)” were both read as damage")
    );
    assert!(errors::message(Lang::ZhCn, &error, None).contains("两列都被读成了伤害"));
    assert_eq!([&json!(error)["code"], &json!(error)["value"]], ["duplicate", "damage"]);
    check("id,name,cost\n1,A,1\n1,B,1", "duplicate at 3:id");
}

#[test]
fn data_is_found_beside_prose_and_commands() {
    let list = r#"[{"name":"Poke","cost":1,"damage":7}]"#;
    for text in [
        format!("Here is the JSON:\n{list}"),
        format!("牌库如下：{list}\n还需要什么？"),
        "| Name | Cost | Damage |\n|--|--|--|\n| Poke | 1 | 7 |\n\nRun it:\n```\nashlab deck | less\n```".to_owned(),
    ] {
        check(text, "Poke 1/1/7/0");
    }
    let broken = api::import_deck(&spec(), b"Here:\n[{\"name\" 1}]").unwrap_err();
    assert_eq!((&json!(broken)["code"], &json!(broken)["line"]), (&json!("badJson"), &json!(2)));
}

#[test]
fn only_an_effect_makes_a_card_incomplete() {
    let indexed = ",name,copies,cost,damage\n0,A,3,1,6\n1,B,3,1,5";
    assert!(!import::preview(indexed.as_bytes()).unwrap().has_unread);
    for (text, marks) in [
        (indexed, json!([null, null])),
        ("name,copies,cost,damage,hits\nA,3,1,6,1\nTwin,3,1,5,2", json!([null, ["hits"]])),
        ("名称,张数,费用,伤害,段数\n甲,3,1,6,1\n乙,3,1,5,", json!([null, null])),
        ("name,copies,cost,damage,poison\nA,3,1,6,1\nB,3,1,5,2", json!([["poison"], ["poison"]])),
        (
            r#"[{"name":"A","copies":1,"cost":1,"damage":6,"effects":[{"poison":3}]},
                {"name":"B","copies":1,"cost":1,"damage":6,"effects":[],"tags":["attack"]}]"#,
            json!([["effects"], null]),
        ),
    ] {
        assert_eq!(field(text, "unread"), marks, "{text}");
    }
    assert_eq!(unread_in(&json!({ "hits": 1, "tags": ["a"], "effects": [{ "poison": 3 }] })), ["effects"]);
}

#[test]
fn totals_do_not_count_towards_the_most_cards() {
    let import = |count: usize| {
        let rows: String = (0..count).map(|card| format!("c{card},1,6\nSubtotal,1,6\nname,copies,cost\n")).collect();
        import::import_with(&spec(), format!("name,copies,cost\n{rows}").as_bytes(), &[])
    };
    assert_eq!(import(200).unwrap().spec["deck"].as_array().unwrap().len(), 200);
    assert_eq!(verdict(import(201)), "wrongLength at cards");
    assert_eq!(verdict(import(20_000)), "wrongLength at cards");
}
