use ashlab_input::link::{Link, parse_pairs};
use ashlab_labs::{LABS, Lab};
use ashlab_schema::{Notice, Problem, spec};
use ashlab_testing::{session, settings, verdict};
use ashlab_text::{Lang, errors};

/// The changes that survive, and the complaints, when `fragment` opens the region lab.
fn open(fragment: &str) -> (String, Vec<String>) {
    let link = Link::parse(fragment, &Lab::ids());
    let mut settings = settings("region");
    let errors = [link.errors.clone(), settings.apply(&link.changes_for("region", true))].concat();
    let mut kept = Link::to("region");
    kept.add("region", settings.differences());
    (kept.fragment(), errors.into_iter().map(|error| verdict::<()>(Err(error))).collect())
}

#[test]
fn a_link_holds_only_the_differences_and_reads_back() {
    let changes = "target.bandLo=450&cards.jab.damage=5&deck=jab,smash&seedPool=1..24&strategies=0,2";
    let mut link = Link::to("region");
    link.add("region", session("region", &format!("target.bandHi=600&{changes}")).settings.differences());
    assert_eq!(link.fragment(), format!("v=1&lab=region&{changes}"));
    assert_eq!(open(&link.fragment()), (link.fragment(), Vec::new()));
}

#[test]
fn a_damaged_link_names_each_fault_and_keeps_the_rest() {
    let (kept, errors) = open("#v=9&lab=region&target.bandLo=450&target.bandHi=6x&tar&nope:a=1&params.handSize=%FF");
    assert_eq!(kept, "v=1&lab=region&target.bandLo=450");
    let expected = [
        "newerVersion at v",
        "unknownName at lab",
        "notInteger at target.bandHi",
        "unknownPath at tar",
        "notInteger at params.handSize",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn full_width_digits_are_digits() {
    assert_eq!(open("#target.bandLo= ４５０ &strategies=０，２").0, "v=1&lab=region&target.bandLo=450&strategies=0,2");
}

#[test]
fn a_link_survives_what_a_chat_adds_to_it() {
    let ends = [
        "，你看看",
        "%EF%BC%8C%E4%BD%A0%E7%9C%8B",
        "）。怎么样？",
        "?from=singlemessage&isappinstalled=0",
        "&utm_source=x",
        "#wechat_redirect",
        "?from=timeline#rd",
        "\"",
        "%22",
        "]",
        "…",
        "……",
        "\u{200b}",
        "%E2%80%8B",
        "\").",
    ];
    for last in ["target.bandLo=450", "strategies=0,2", "player=greedy", "deck=jab,smash"] {
        let clean = format!("v=1&lab=region&{last}");
        let escaped = ["&#38;", "&#x26;", "&amp;#38;"].map(|escape| clean.replace('&', escape));
        let encoded = clean.replace('=', "%3D").replace('&', "%26");
        for fragment in ends.map(|end| format!("{clean}{end}")).into_iter().chain(escaped).chain([encoded]) {
            assert_eq!(open(&fragment), (clean.clone(), Vec::new()), "{fragment}");
        }
    }
    assert_eq!(open("target.bandLo=4百").1, ["notInteger at target.bandLo"]);
}

#[test]
fn text_in_a_link_stays_whole() {
    let last = |fragment: &str| Link::parse(fragment, &Lab::ids()).changes_for("region", true).pop().unwrap().1;
    let formula = "turns 2\nstock x = 1\nnext x = (x + 1)";
    for (key, value) in [
        ("cards.jab.name", "好，打！"),
        ("cards.jab.name", "Why?x=1 #2 [a]\""),
        ("view.title", "涨了，还是跌了？"),
        ("lesson", "1、《反馈》"),
        ("deck", "jab，打击"),
        ("grid.row.param", "cards.好，打.damage"),
        ("cards", r#"[{"id":"好，打?a=1","cost":1}]"#),
        ("formula", formula),
        ("formula", &format!("{formula} # 看，涨了？")),
        ("formula", "turns 2\nnext x = (x +)"),
    ] {
        assert_eq!(last(&format!("{key}={value}")), value);
        assert_eq!(last(&format!("{key}={value}?from=singlemessage&isappinstalled=0")), value);
    }
    assert_eq!(last(&format!("formula={formula}），你看看")), formula);
    assert_eq!(last(r#"cards=[{"id":"a"}]]，你看看"#), r#"[{"id":"a"}]"#);
    assert_eq!(last(r#"cards=[{"id":"好。打"}]&deck=好。打,好。打"#), "好。打,好。打");
    assert_eq!(last("v%3D1%26cards.jab.name%3Da%2526b"), "a&b");
}

#[test]
fn invisible_characters_are_no_part_of_a_number() {
    let kept = open("target.bandLo=\u{202a}4\u{200b}50\u{feff}&strategies=0,\u{2060}2").0;
    assert_eq!(kept, "v=1&lab=region&target.bandLo=450&strategies=0,2");
}

/// The place that a Chinese refusal at `path` starts with.
fn place(path: &str) -> String {
    errors::message(Lang::ZhCn, &Problem::Missing.at(path), None).replace("：缺少这一项。", "")
}

#[test]
fn every_knob_and_every_group_of_knobs_has_a_chinese_name() {
    let has_key = |said: &str| said.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let knobs = LABS.iter().flat_map(|lab| lab.config_knobs()).chain(spec::KNOBS.iter().copied());
    for knob in knobs {
        let groups = knob.path.match_indices(['.', '[']).map(|(end, _)| knob.path[..end].to_owned());
        for path in groups.chain([knob.path.to_owned(), format!("{}[1]", knob.path)]) {
            assert!(!has_key(&place(&path)), "{path}: {}", place(&path));
        }
        for name in knob.names {
            let said = errors::message(Lang::ZhCn, &Problem::unknown_name("?", knob.names).at(knob.path), None);
            assert!(said.contains(&format!("{name}（")), "{said}");
        }
    }
    for (path, words) in [
        ("grid", "网格"),
        ("target.bandLo", "目标下限"),
        ("free[0].to", "自由参数第 1 项的终点"),
        ("slice.fixed.enemyHp", "切片上固定的敌人血量"),
        ("campaign.shop[2].price", "商店第 3 项的价格"),
        ("seeds.count", "种子的个数"),
        ("2:位置[0]", "第 2 行 位置第 1 项"),
        ("cards[0].positions[1]", "第 1 张牌的位置第 2 项"),
    ] {
        assert_eq!(place(path), words);
    }
}

#[test]
fn what_a_reader_wrote_is_quoted_as_written() {
    let refusal = |pairs| errors::message(Lang::ZhCn, &settings("region").apply(&parse_pairs(pairs))[0], None);
    assert!(refusal("player=smart").contains("greedy（贪心）、careful（谨慎）"));
    assert!(refusal("target.band=1").starts_with("target.band："));
    let unread = |path: &str| errors::notice(Lang::ZhCn, &Notice::UnknownKey { path: path.into(), nearest: "".into() });
    assert_eq!(unread("cards[0].effects"), "第 1 张牌里的“effects”不会被读取。");
    assert_eq!(unread("target.lo"), "目标里的“lo”不会被读取。");
    assert_eq!(unread("No.1"), "“No.1”不会被读取。");
}
