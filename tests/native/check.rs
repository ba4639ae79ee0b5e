//! `ashlab check`, on pages in a folder of their own.

use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Book(PathBuf);

impl Book {
    pub(crate) fn new(name: &str) -> Book {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("check").join(name);
        let _ = std::fs::remove_dir_all(&folder);
        Book(folder)
    }

    pub(crate) fn put(&self, name: &str, text: impl AsRef<[u8]>) -> &Book {
        std::fs::create_dir_all(self.0.join(name).parent().unwrap()).unwrap();
        std::fs::write(self.0.join(name), text).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// The exit code, and what was said of the pages.
    pub(crate) fn check(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ashlab"));
        let run =
            command.arg("check").args(arguments.split(' ')).current_dir(&self.0).env("LC_ALL", "C").output().unwrap();
        (run.status.code().unwrap(), String::from_utf8(run.stderr).unwrap())
    }

    /// The page after `--write`, which must then pass, and stay as it is on a second run.
    #[track_caller]
    pub(crate) fn written(&self, name: &str, text: &str) -> String {
        let (code, said) = self.put(name, text).check(&format!("--write {name}"));
        assert_eq!(code, 0, "{said}");
        let once = self.read(name);
        assert_eq!(self.check(&format!("--strict {name}")), (0, String::new()), "{once}");
        self.check(&format!("--write {name}"));
        assert_eq!(self.read(name), once);
        once
    }
}

pub(crate) const LOOP: &str = r#"<ash-scope lab="feedback"></ash-scope>"#;

/// Each `«before|after»` as its first or its second half.
pub(crate) fn half(text: &str, half: usize) -> String {
    text.split(['«', '»'])
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { part.split('|').nth(half).unwrap() } else { part })
        .collect()
}

#[test]
fn a_planted_wrong_figure_is_caught() {
    let book = Book::new("planted");
    let page = |band| format!("{LOOP}\n\nThe band is\n<ash-value path=\"regimes[2].fixedBand\">{band}</ash-value>.\n");
    for name in ["a.html", "a.md"] {
        assert_eq!(book.put(name, page("[111,&nbsp;120]")).check(name), (0, String::new()));
        let said =
            format!("{name}:4: regimes[2].fixedBand: the text says [111, 121], and the right value is [111, 120].\n");
        assert_eq!(book.put(name, page("[111, 121]")).check(name), (1, said));
        assert_eq!(book.put(name, page("")).check(name).0, 1);
    }
    assert_eq!(book.check(".").1.lines().count(), 2);
}

#[test]
fn writing_leaves_every_other_byte_alone() {
    let page = "\u{feff}<!DOCTYPE html>\r\n<ASH-SCOPE lab=feedback  set='x0=7&amp;turns=3'></ASH-SCOPE>\r\n\
        <!-- <ash-value path=x0>0</ash-value> --><script>'<ash-value path=x0>0</ash-value>'</script>\r\n\
        <template><ash-value path=x0>0</ash-value></template><textarea><ash-value path=x0>0</ash-value></textarea>\r\n\
        <p title='a>b'>存量&nbsp;<ash-value\r\n path=x0 >«<b>1</b>|7»</ash-value >, <ash-knob path=turns>«|3»</ash-knob>\r\n\
        <p><ash-when path=x0 min=8«| hidden»>Big, at <ash-value path=x0>«|7»</ash-value></ash-when>\
        <ash-when« hidden=\"\"|» path=x0 max=7>Small</ash-when><ash-when path=x0« hidden=hidden|»>Some</ash-when>";
    assert_eq!(Book::new("bytes").written("a.html", &half(page, 0)), half(page, 1));
}

#[test]
fn in_markdown_code_holds_no_parts() {
    let page = "\u{feff}---\r\ntitle: <ash-value path=x0>0</ash-value>\r\n---\r\n\r\n<ash-scope lab=\"feedback\"></ash-scope>\r\n\r\n\
        Write `<ash-value path=\"x0\">0</ash-value>` or \\<ash-value> for <ash-value path=\"x0\">«**0**|100»</ash-value>.\r\n\r\n\
        ```html\r\n<ash-scope lab=\"nope\"></ash-scope>\r\n```\r\n\r\n    <ash-value path=\"x0\">0</ash-value>\r\n\r\n\
        > - 引文 <ash-when\r\n>   path=\"x0\" max=\"5\"«| hidden»>低</ash-when> <ash-value path=\"turns\">«|16»</ash-value>\r\n\r\n\
        <div>\r\n<ash-value path=\"x0\">«1|100»</ash-value>\r\n</div>\r\n";
    assert_eq!(Book::new("code").written("a.md", &half(page, 0)), half(page, 1));
}

#[test]
fn a_part_follows_its_for_then_the_scope_around_then_the_last_before() {
    let page = r#"<ash-value for="late" path="x0">«|4»</ash-value>
        <ash-scope lab="feedback" set="x0=1"><ash-scope lab="feedback" set="x0=2" id="inner"></ash-scope>
          <p><ash-value path="x0">«|1»</ash-value> <ash-value for="inner" path="x0">«|2»</ash-value></p>
        </ash-scope>
        <ash-lab lab="feedback" set="x0=4" id="late"></ash-lab><ash-lab for="inner"></ash-lab>
        <ash-value path="x0">«|2»</ash-value>"#;
    assert_eq!(Book::new("scopes").written("a.html", &half(page, 0)), half(page, 1));
}

#[test]
fn a_scope_reads_the_files_that_its_page_names() {
    let book = Book::new("files");
    let spec = ashlab_testing::read("config/play_spec.json");
    let config = ashlab_testing::config(ashlab_testing::LOOP, serde_json::json!({ "x0": 9 })).to_string();
    book.put("ch/my spec.json", spec.replace(r#""playerHp": 60"#, r#""playerHp": 77"#)).put("site/loop.json", &config);
    let page = r#"<ash-scope lab="battle" spec="my%20spec.json?v=2"></ash-scope><ash-value path="params.playerHp">77</ash-value>
        <ash-scope lab="feedback" config="/loop.json"></ash-scope><ash-value path="x0">9</ash-value>"#;
    assert_eq!(book.put("ch/a.html", page).check("ch/a.html --root site"), (0, String::new()));
    assert!(book.check("ch/a.html").1.starts_with("ch/a.html:2: “/loop.json” starts at the site's root."));

    book.put("presets/play_spec.json", spec).put("presets/gd_mech_07_feedback.json", config);
    book.put("b.html", format!("{LOOP}<ash-value path=x0>9</ash-value>"));
    assert_eq!((book.check("b.html").0, book.check("b.html --presets presets").0), (1, 0));
}

#[test]
fn a_slip_is_named_with_its_line_and_writing_does_not_hide_it() {
    let book = Book::new("slips");
    for (tags, words) in [
        ("<ash-value path='regimes[2].xend'></ash-value>", "regimes[2].xEnd"),
        ("<ash-knob path=trns></ash-knob>", "turns"),
        ("<ash-chart name=state></ash-chart>", "states"),
        ("<ash-table name=regime></ash-table>", "regimes"),
        ("<ash-when path=x0 min=many></ash-when>", "many"),
        ("<ash-try set=turns=-1>Try</ash-try>", "out of range"),
        ("<ash-value for=nope path=x0></ash-value>", "no scope has the id “nope”"),
        ("<ash-valeu path=x0></ash-valeu>", "ash-value"),
        ("<p><ash-value path=x0 /></p>", "needs its </ash-value>"),
        ("<ash-lab lab=feedbak></ash-lab>", "feedback"),
        ("<ash-lab lab=scan knobs=enemyHp></ash-lab>", "params.enemyHp"),
        ("<ash-scope lab=region set=target.bandLo=900></ash-scope><ash-verdict></ash-verdict>", "backward"),
        ("<ash-scope lab=scan spec=gone.json></ash-scope>", "no such file"),
        ("<ash-scope lab=scan spec=//example.org/a.json></ash-scope>", "only local files"),
    ] {
        let (code, said) = book.put("a.html", format!("{LOOP}\n{tags}")).check("--write a.html");
        assert!(
            code == 1 && said.starts_with("a.html:2: ") && said.contains(words) && said.lines().count() == 1,
            "{said}"
        );
    }
    assert!(book.put("a.html", "<ash-verdict></ash-verdict>").check("a.html").1.contains("has no <ash-scope>"));
    assert_eq!(book.put("a.html", b"\xb4\xe6\xc1\xbf").check("a.html").0, 2);
    assert_eq!(book.check("gone.html").0, 2);
}

#[test]
fn static_content_is_optional_but_never_out_of_date() {
    let book = Book::new("static");
    let page = format!("{LOOP}<ash-chart>A chart.</ash-chart><ash-table></ash-table><ash-verdict></ash-verdict>");
    assert_eq!((book.put("a.html", &page).check("a.html").0, book.check("--strict a.html").0), (0, 1));
    let written = book.written("a.html", &page);
    assert!(written.contains("</svg>A chart.</ash-chart>"), "{written}");
    assert!(written.contains("<ash-chart><svg") && written.contains("<td>[111, 120]</td>"), "{written}");
    assert_eq!(book.put("a.html", written.replace("><", ">\n  <")).check("--strict a.html").0, 0);
    let (code, said) =
        book.put("a.html", written.replace("lab=\"feedback\"", "lab=feedback set=injection=5")).check("a.html");
    assert_eq!((code, said.lines().count()), (1, 3), "{said}");
}

#[test]
fn a_table_stays_inside_its_element() {
    let book = Book::new("tables");
    let table = "<ash-table></ash-table>";
    let alone = book.written("a.md", &format!("{LOOP}\n\n> {table}\n\nAfter."));
    assert!(
        alone.contains("> <ash-table>\n> <table>") && alone.ends_with("</table>\n> </ash-table>\n\nAfter."),
        "{alone}"
    );
    for (name, text) in [("b.md", format!("{LOOP}\n{table}")), ("b.html", format!("{LOOP}<p>See {table}</p>"))] {
        assert!(book.written(name, &text).contains("<ash-table><object><table>"));
    }
    book.written("d.md", &format!("{LOOP}\n\nA heading <ash-table>\n</ash-table>\n---"));
    book.written("c.md", &format!("{LOOP}\n\n1. <ash-chart>\n\n   A chart.\n\n   </ash-chart>\n2. {table}\n"));
}

#[test]
fn the_language_is_the_nearest_lang_or_else_the_flag() {
    let book = Book::new("lang");
    let word = |text: &str| format!(r#"<ash-value words path="regimes[0].kind">{text}</ash-value>"#);
    let en = word("Divergent");
    let zh = word("发散");
    let page =
        format!("<html lang=zh-CN>{LOOP}<p lang=en>{en}<p>{zh}<ul><li lang=en>{en}<br lang=zh>{en}<li>{zh}</ul>");
    assert_eq!(book.put("a.html", page).check("a.html"), (0, String::new()));
    let page = format!("<html lang=en><ash-scope lab=feedback lang=zh></ash-scope><p>{zh}<p lang=en>{en}");
    assert_eq!(book.put("b.html", page).check("b.html"), (0, String::new()));
    book.put("a.md", format!("{LOOP}{zh}"));
    assert_eq!((book.check("a.md").0, book.check("a.md --lang zh-CN").0), (1, 0));
}

#[test]
fn our_own_page_and_the_examples_are_true() {
    let root = Book(env!("CARGO_MANIFEST_DIR").into());
    for pages in
        ["www/chapters/en examples/plain examples/mdbook/src", "--lang zh-CN www/chapters/zh-CN examples/hugo/content"]
    {
        assert_eq!(root.check(pages), (0, String::new()), "{pages}");
    }
}

#[test]
fn a_formula_inside_a_scope_or_beside_the_page_gives_its_figures() {
    let book = Book::new("formula");
    let text = "turns 3\n  knob k = 2 in 0..9\n  stock x = 1\n  next x = if(x < 100, k * x, 0)";
    let value = "<ash-value path=\"stocks.x[-1]\"></ash-value>";
    let page = format!(
        "<ash-scope lab=\"formula\" set=\"params.k=3\"><script type=\"text/plain\">\n  {text}\n</script></ash-scope><p>{value}</p>\n\
         <ash-scope lab=\"formula\" spec=\"loop.txt\"></ash-scope><p>{value}</p>"
    );
    let written = book.put("loop.txt", text).written("page.html", &page);
    assert!(written.contains(">27</ash-value>") && written.contains(">8</ash-value>"), "{written}");
}

#[test]
fn an_authors_own_picture_stays_as_it_is() {
    let book = Book::new("pictures");
    for (name, part) in [
        ("a.html", r#"<ash-chart><img src="loop.png" alt="The loop"></ash-chart>"#),
        ("b.html", r#"<ash-chart><svg viewBox="0 0 9 9"><path d="M0 0L9 9"/></svg></ash-chart>"#),
        ("c.html", r#"<ash-chart><noscript><img src="loop.png"></noscript></ash-chart>"#),
        ("d.html", r#"<ash-table><object data="table.pdf"></object></ash-table>"#),
        ("e.html", r#"<ash-verdict><img src="verdict.png"></ash-verdict>"#),
        ("a.md", "<ash-chart>\n\n![The loop](loop.png)\n\n</ash-chart>\n"),
    ] {
        let page = format!("{LOOP}\n\n{part}");
        assert_eq!(book.written(name, &page), page);
    }
}

#[test]
fn an_authors_words_stay_beside_a_chart_or_a_table_and_are_checked() {
    let book = Book::new("words");
    let words = "From <ash-value path=x0>«1|100»</ash-value>, *by hand*.<!-- a note -->";
    for (tag, end) in [("ash-chart", "</svg>"), ("ash-table", "</table>")] {
        for (name, part) in [
            ("a.html", format!("<{tag}><p>{words}</p></{tag}>")),
            ("b.html", format!("<p>See <{tag}>{words}</{tag}></p>")),
            ("a.md", format!("<{tag}>{words}</{tag}>\n")),
            ("b.md", format!("<{tag}>\n\n{words}\n\n</{tag}>\n")),
            ("c.md", format!("> <{tag}>\n> {words}\n> </{tag}>\n")),
        ] {
            let first = book.written(name, &half(&format!("{LOOP}\n\n{part}"), 0));
            let second = book.written(name, &first.replace("lab=\"feedback\"", "lab=\"feedback\" set=\"injection=5\""));
            for page in [&first, &second] {
                assert!(page.contains(&half(words, 1)) && page.matches(end).count() == 1, "{page}");
            }
            assert_ne!(first.split_once(tag).unwrap().1, second.split_once(tag).unwrap().1);
        }
    }
}

#[test]
fn an_authors_own_table_is_checked_but_never_replaced() {
    let book = Book::new("own-table");
    let ours = book.written("a.html", &format!("{LOOP}<ash-table></ash-table>"));
    let own = ours.replace("<table>", "<table class=wide>").replace("</caption>", ", by me</caption>");
    assert_eq!(book.written("a.html", &own), own);
    let wrong = own.replace("[111, 120]", "[111, 121]");
    let (code, said) = book.put("a.html", &wrong).check("--write a.html");
    assert!(code == 1 && said.contains("your own table"), "{said}");
    assert_eq!(std::fs::read_to_string(book.0.join("a.html")).unwrap(), wrong);
}

#[test]
fn a_visible_claim_that_is_false_fails() {
    let book = Book::new("when");
    let page = format!("{LOOP}\n<ash-when path=x0 min=101«| hidden»>It starts above 100.</ash-when>");
    let said = "a.html:2: x0: this <ash-when> does not hold, so it must start hidden.\n";
    assert_eq!(book.put("a.html", half(&page, 0)).check("a.html"), (1, said.to_owned()));
    assert_eq!(book.written("a.html", &half(&page, 0)), half(&page, 1));
}

#[test]
fn a_formula_that_markdown_made_code_is_read_as_typed() {
    let book = Book::new("blank-line");
    let page = ashlab_testing::read("tests/cases/faults/formula-blank-line.md");
    assert_eq!(book.put("a.md", &page).check("--strict a.md"), (0, String::new()));
    let compared = page.replace("rate * gold / 1000", "if(gold < 1200, rate, 0)\n\n    # a & \"b\"");
    assert!(book.written("a.md", &compared).contains(">1200</ash-value>"));
    let (code, said) = book.put("a.md", page.replace("rate * gold", "rat * gold")).check("a.md");
    assert!(code == 1 && said.contains("line 5, column 20") && said.contains("“rat”"), "{said}");
}

#[test]
fn a_formula_that_markdown_made_prose_is_refused_with_the_cause() {
    let book = Book::new("prose");
    let page = ashlab_testing::read("tests/cases/faults/formula-blank-line.md");
    let in_a_paragraph = "<ash-scope lab=\"formula\"><script type=\"text/plain\">\nturns 3\nstock x = 1\n\
        next x = if(x < 9, 2*x*x, x)\n</script></ash-scope>\n";
    for page in [
        page.replace("    next", "next"),
        page.replace("    next", "# Interest\nnext"),
        page.replace("  </script>", "    </script>"),
        in_a_paragraph.to_owned(),
    ] {
        let (code, said) = book.put("a.md", &page).check("a.md");
        assert!(code == 1 && said.contains("Markdown has rewritten") && said.lines().count() == 1, "{page}\n{said}");
    }
}

#[test]
fn a_static_chart_follows_its_theme_and_width() {
    let book = Book::new("looks");
    let chart = |attributes: &str| book.written("a.html", &format!("{LOOP}<ash-chart {attributes}></ash-chart>"));
    let paper = |page: &str| page.split_once("<rect").unwrap().1.split_once('>').unwrap().0.to_owned();
    assert!(paper(&chart("")).contains(r#"width="600""#));
    assert!(paper(&chart("width=374")).contains(r#"width="374""#));
    assert!(paper(&chart("width=1")).contains(r#"width="200""#));
    assert_ne!(paper(&chart("theme=dark")), paper(&chart("theme=light")));
}

#[test]
fn number_knobs_get_their_ranges_on_request() {
    let book = Book::new("ranges");
    let page = r#"<ash-scope lab="feedback" locked="turns"></ash-scope><ash-knob path="turns">16</ash-knob>
        <ash-knob path="x0" min="0" max="50"«| data-range="0 100 100"»>100</ash-knob>
        <ash-knob« data-range='1 2 3'| data-range="5 500 100"» slider path="x0" min="5" max="500"«| data-label="LABEL"»></ash-knob>"#;
    assert_eq!(book.written("a.html", &half(page, 0)), half(page, 0));
    assert_eq!(book.check("--ranges --strict a.html").0, 1);
    assert_eq!(book.check("--ranges --write a.html").0, 0);
    let written = std::fs::read_to_string(book.0.join("a.html")).unwrap();
    let label = written.split_once("data-label=\"").unwrap().1.split_once('"').unwrap().0;
    assert!(!label.is_empty());
    assert_eq!(written, half(page, 1).replace("LABEL", label));
    assert_eq!(book.check("--ranges --strict a.html"), (0, String::new()));
}
