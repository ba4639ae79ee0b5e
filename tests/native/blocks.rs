//! `ashlab check` on blocks, expressions, claims and shared scopes, and the shipped templates.

use crate::check::{Book, LOOP, half};
use ashlab_testing::{read, report, session};

/// The templates of the blocks that the book prints.
const PRINTED: [&str; 8] =
    ["feedback", "delay", "coupling", "coupling-csv", "scan", "scan-warn", "region", "region-warn"];

fn lab_of(template: &str) -> &str {
    template.split('-').next().unwrap()
}

/// The lines that `--write` leaves in a fence that held `printed`, with their spacing collapsed.
fn written_lines(book: &Book, template: &str, set: &str, printed: &str) -> Vec<String> {
    let scope = format!(r#"<ash-scope lab="{}" set="{set}"></ash-scope>"#, lab_of(template));
    let page = format!("{scope}\n\n<ash-block name=\"{template}\">\n\n```text\n{printed}```\n\n</ash-block>\n");
    let (code, said) = book.put("a.md", page).check("--write a.md");
    assert_eq!(code, 0, "{template} at {set}: {said}");
    collapsed(book.read("a.md").split_once("```text\n").unwrap().1.split_once("```").unwrap().0)
}

fn collapsed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn each_shipped_template_gives_the_books_lines_but_for_the_errata() {
    let book = Book::new("shipped");
    for template in PRINTED {
        let printed = read(&format!("tests/cases/printed/{template}.txt"));
        let corrected = printed
            .replace("1114‰ fixedBand=None", "1114‰ fixedBand=[-129, -120]")
            .replace("d=4 settle=21", "d=4 settle=26")
            .replace("rows=[40,100]", "rows=[40,72]");
        assert_eq!(written_lines(&book, template, "", &printed), collapsed(&corrected), "{template}");
    }
}

#[test]
fn every_file_of_the_templates_folder_is_built_in() {
    let book = Book::new("built-in");
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/templates")).unwrap() {
        let path = entry.unwrap().path();
        let template = path.file_stem().unwrap().to_str().unwrap();
        assert!(written_lines(&book, template, "", "").len() > 3, "{template}");
    }
}

/// Each `{/pointer}` in a line stands for that figure of the report.
#[test]
fn each_shipped_template_follows_a_knob() {
    let book = Book::new("moved");
    for (template, set, line) in [
        ("feedback", "turns=2", "G=1100 x=[100, 122, 146]"),
        ("feedback", "injection=5", "injection c=5 (config.injection) x0=100 turns=16"),
        ("delay", "delay.threshold=100", "divergent d=0 reach100=4 xEnd=930"),
        ("delay", "delay.gains=1000", "critical d=0 reach200=13 xEnd=288"),
        ("coupling", "step=2", "enemyAttack 0 0 0 {/matrix/enemyAttack/playerHp} 0"),
        ("coupling", "rows=handSize", "cells=2 runs=32 elapsed=27 ms svg=9019 bytes"),
        ("coupling-csv", "step=2", "enemyAttack,-2,0,0,0,{/matrixDown/enemyAttack/playerHp},0"),
        ("scan", "cellsPerScan=8", "full : cells=305 runs=2440 87 ms"),
        ("scan", "boundary.to=70", "10 None None 是"),
        ("scan-warn", "budget.maxCells=80", "[WARN] 步长 4：粗扫格数 90 超预算 80——步长过细"),
        ("scan-warn", "boundary.to=70", "[WARN] enemyAttack=[10, 14]：扫描范围内没有换相"),
        (
            "region",
            "target.bandHi=550",
            "粗扫带内格 = {/bandCells}/272 = {/bandFracPermille}‰ 其中稳定格 = {/stableCells}",
        ),
        ("region", "target.bandLo=501&target.bandHi=502", "包围盒 None"),
        ("region-warn", "robustness.largeFracPermille=100", "[WARN] 带宽 200：可行面积占网格 102‰ > 100‰——约束过松"),
    ] {
        let session = line.contains('{').then(|| session(lab_of(template), set));
        let figure = |pointer| report(session.as_ref().unwrap()).pointer(pointer).unwrap().to_string();
        let pieces = line.split(['{', '}']).enumerate();
        let line: String =
            pieces.map(|(at, piece)| if at % 2 == 1 { figure(piece) } else { piece.to_owned() }).collect();
        let printed = read(&format!("tests/cases/printed/{template}.txt"));
        let lines = written_lines(&book, template, set, &printed);
        assert!(lines.contains(&line) && !collapsed(&printed).contains(&line), "{line} at {set}: {lines:#?}");
    }
}

#[test]
fn the_shipped_templates_print_at_extreme_settings() {
    let book = Book::new("extreme");
    for (template, set) in [
        ("feedback", "regimes.divergent=100000&turns=200&x0=0&injection=0"),
        ("feedback", "regimes.divergent=100000&regimes.convergent=-900&turns=200"),
        ("delay", "delay.gains=100000,-500,1000&delay.turns=200"),
        ("coupling", "step=10"),
        ("coupling-csv", "step=10"),
        ("scan-warn", "bisect.maxRounds=1&robustness.coarseStepCandidates=7,59"),
        ("region-warn", "robustness.bandWidths=1"),
    ] {
        assert!(written_lines(&book, template, set, "").len() > 3, "{template} at {set}");
    }
}

#[test]
fn a_stale_block_a_false_claim_and_an_undefined_name_are_each_found_by_line() {
    let book = Book::new("three");
    let page = format!(
        "{LOOP}\n\n<ash-block template=\"x.jinja\">\n\n```\nx0=99\n```\n\n</ash-block>\n\n\
         <ash-claim test=\"x0 > 100\">It is big.</ash-claim>\n<ash-value expr=\"x0 + trns\">1</ash-value>\n\n\
         <ash-block template=\"bad.jinja\"></ash-block>\n"
    );
    book.put("x.jinja", "x0={{ x0 }}\n").put("bad.jinja", "ok\n{{ regimes[0].xend }}").put("a.md", &page);
    let said = "a.md:3: this block says “x0=99”, and its template gives “x0=100”.\n\
        a.md:11: x0 > 100: this claim does not hold at the printed values.\n\
        a.md:12: x0 + trns: “trns” is not defined.\n\
        a.md:14: bad.jinja:2: “regimes[0].xend” is not defined.\n";
    assert_eq!(book.check("a.md"), (1, said.to_owned()));
    assert_eq!(book.check("--write a.md").0, 1);
    assert_eq!(book.read("a.md"), page.replace("x0=99", "x0=100"));
}

/// Checks the page with both line endings. Each `«before¦after»` is what `--write` changes.
#[track_caller]
fn assert_written(book: &Book, name: &str, page: &str) {
    let page = format!("{LOOP}\n\n{page}").replace('|', "│").replace('¦', "|");
    for newline in ["\n", "\r\n"] {
        let side = |side| half(&page, side).replace('│', "|").replace('\n', newline);
        assert_eq!(book.written(name, &side(0)), side(1));
    }
}

#[test]
fn writing_a_code_block_keeps_every_other_byte() {
    let book = Book::new("fences");
    book.put("t", "a<{{ x0 }}\n\n  b*\n").put("ticks", "```\n{{ x0 }}");
    for page in [
        "<ash-block template=t>\n\n~~~~ text {.wide}\n«old¦a<100\n\n  b*»\n~~~~~\n</ash-block>",
        "> 1. <ash-block template=t>\n>\n>    ```\n«¦>    a<100\n>\n>      b*\n»>    ```\n>\n>    </ash-block>\n",
        "<ash-block template=t>\n\n    «old\n    older¦a<100\n\n      b*»\n\n</ash-block>\n",
        "<ash-block template=t>«¦\n\n```text\na<100\n\n  b*\n```\n\n»</ash-block>\n\nAfter.",
        "- <ash-block template=t>\n«¦\n  ```text\n  a<100\n\n    b*\n  ```\n\n»  </ash-block>\n",
        "<ash-block template=ticks>\n\n«```\nold\n```¦````\n```\n100\n````»\n\n</ash-block>\n",
        "<div><ash-block template=t>«¦<pre>a&lt;100&#10;&#10;  b&#42;</pre>»</ash-block></div>\n",
        "!!! note \"A run\"\n\n    <ash-block template=t>\n\n    ```\n    «old¦a<100\n\n      b*»\n    ```\n\n    </ash-block>\n",
    ] {
        assert_written(&book, "a.md", page);
    }
    for page in [
        "<ash-block template=t>«¦<pre>a&lt;100\n\n  b*</pre>»</ash-block>\n",
        "<ash-block template=t><div><pre class=x><code>«<span>old</span>\n¦a&lt;100\n\n  b*»</code></pre></div></ash-block>",
        "<ash-block template=t><pre><code><span>a&lt;100<br></span><span><br></span><i>  b*</i><br></code></pre></ash-block>",
        "<ash-block template=t><table><td><pre>1\n2\n3</pre><td><pre>«old¦a&lt;100\n\n  b*»</pre></table></ash-block>",
    ] {
        assert_written(&book, "a.html", page);
    }
}

#[test]
fn spacing_alone_does_not_fail_a_block() {
    let book = Book::new("spacing");
    let page = format!("{LOOP}\n\n<ash-block template=t>\n\n```\nx0 = 100\n```\n\n</ash-block>\n");
    assert_eq!(book.put("t", "x0 =  {{ x0 }}").put("a.md", page).check("a.md"), (0, String::new()));
    assert_eq!(book.check("--strict a.md").0, 1);
}

#[test]
fn a_tables_rows_come_and_go_and_true_cells_keep_their_formatting() {
    let book = Book::new("rows");
    book.put("t", "{% for r in regimes[1:] %}{{ r.regime }} | {{ r.xEnd }}\n{% endfor %}");
    book.put("headed", "from {{ x0 }}|b\n---|---\na_b\\|c").put("none", "");
    let block = |template, inside| format!("<ash-block template={template}>\n\n{inside}\n\n</ash-block>\n");
    for (template, table) in [
        ("t", "| Loop | End |\n|:--|--:|\n| `critical`  |  «1¦292» |«¦\n| convergent | 111 |»"),
        ("t", "Loop | End\n--|--\ncritical | **292**\n«x¦convergent» | 111«\ny | 2\nz | 3¦»"),
        ("t", "| Loop | End |\n|---|---|«¦\n| critical | 292 |\n| convergent | 111 |»"),
        ("t", "| Loop | End |\n|---|---|\n«| critical¦| critical | 292 |»\n«|||¦| convergent | 111 |»"),
        ("headed", "| «a¦from 100» | b |\n|---|---|\n«| 1 | 2 |¦| a&#95;b&#124;c |  |»"),
        ("none", "| a | b |\n|---|---|«\n| 1 | 2 |¦»"),
    ] {
        assert_written(&book, "a.md", &block(template, table));
    }
    let quoted = "> <ash-block template=t>\n>\n> | a | b |\n> |---|---|\n> | critical | 292 |«¦\n> | convergent | 111 |»\n>\n> </ash-block>";
    assert_written(&book, "a.md", quoted);
    for table in [
        "<table><thead><tr><th>a<th>b<tbody><tr><td><b>critical</b><td class=n>«1¦292»«¦<tr><td>convergent</td><td>111</td></tr>»</table>",
        "<table>\n<tr><td>critical</td><td>292</td></tr>\n<tr><td>convergent</td><td>111</td></tr>«\n<tr><td>x</td></tr>¦»\n</table>",
        "<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody>«¦<tr><td>critical</td><td>292</td></tr><tr><td>convergent</td><td>111</td></tr>»</tbody></table>",
    ] {
        assert_written(&book, "a.html", &block("t", table));
    }
}

#[test]
fn printed_json_keeps_its_layout_and_gets_the_right_numbers() {
    let book = Book::new("json");
    let json = "{ \"note\": \"第 7 章\", \"turns\":«1¦16», ...\n  \"delay\": { \"gains\": [900, «-5¦1100»] } }";
    assert_written(&book, "a.md", &format!("<ash-block source=config>\n\n```json\n{json}\n```\n\n</ash-block>\n"));
    let card = "> <ash-block source=spec path=cards>\n>\n> ```\n> [{ \"id\": \"jab\",\n>    \"damage\": «44¦4» }]\n> ```\n>\n> </ash-block>";
    assert_written(&book, "a.md", card);
    let highlighted = "<ash-block source=config><pre><b>&#34;x0&#34;</b>:\n<i>«34¦100»</i></pre></ash-block>";
    assert_written(&book, "a.html", highlighted);
}

#[test]
fn expressions_tests_and_claims() {
    assert_written(
        &Book::new("expressions"),
        "a.md",
        "It is <ash-value expr=\"regimes[0].xEnd - regimes[2].xEnd\">«¦767»</ash-value>, \
         <ash-value expr=\"(regimes | row(regime='convergent')).gainPermille | percent\">«1%¦90%»</ash-value>, \
         <ash-value expr=\"regimes[1].fixedBand\">«¦—»</ash-value>, \
         <ash-value words expr=\"regimes[:2] | map(attribute='kind')\">«¦Divergent, Critical»</ash-value>, \
         <ash-value expr=\"[spec.params.rewardGold, config.turns]\">«¦[12, 16]»</ash-value>.\n\
         <ash-when test=\"x0 > 100\"«¦ hidden»>Big.</ash-when><ash-when not test=\"x0 > 100\"« hidden¦»>Small.</ash-when>\n\
         <ash-claim test=\"x0 == 100 and turns < 20\">From <ash-value path=x0>«¦100»</ash-value>.</ash-claim>\n\
         <ash-claim path=x0 min=100>No template is needed.</ash-claim>\n",
    );
}

#[test]
fn a_shared_scope_takes_the_others_files_and_settings() {
    let book = Book::new("share");
    book.put("loop.json", read("config/gd_mech_07_feedback.json").replace("\"turns\": 20", "\"turns\": 9"));
    let page = r#"<ash-scope lab="delay" share="loop"></ash-scope>
        <ash-value expr="[injection, turns]">«|[7, 9]»</ash-value>
        <ash-scope lab="feedback" id="loop" config="loop.json" set="params.rewardGold=7&turns=3"></ash-scope>
        <ash-scope lab="coupling" share="loop"></ash-scope><ash-value path="params.rewardGold">«|7»</ash-value>"#;
    assert_eq!(book.written("a.html", &half(page, 0)), half(page, 1));
}

#[test]
fn a_mistake_around_a_block_says_how_to_mend_it() {
    let book = Book::new("block-mistakes");
    book.put("t", "a|b|c")
        .put("endless", "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}");
    for (tags, words) in [
        ("<ash-block>\n```\nx\n```\n</ash-block>", "leave a blank line"),
        ("See <ash-block></ash-block>.", "lines of its own"),
        ("<ash-block name=feedbak></ash-block>", "coupling-csv"),
        ("<ash-block template=gone.jinja></ash-block>", "no such file"),
        ("<ash-block template=endless></ash-block>", "endless:1: This takes more than 200000 steps."),
        ("<ash-block template=t>\n\n| a | b |\n|---|---|\n\n</ash-block>", "more cells"),
        ("<ash-block source=cnfig></ash-block>", "config or spec"),
        ("<ash-block source=config>\n\n```\n{ \"convergent\": 900 }\n```\n\n</ash-block>", "no number at convergent"),
        ("<ash-block source=config>\n\n```\nwords\n```\n\n</ash-block>", "no printed JSON"),
        ("<ash-value expr='regimes[0]'></ash-value>", "several figures"),
        ("<ash-when test='x0 >'>a</ash-when>", "not valid Jinja"),
        (r#"<ash-claim test="regimes[0].kind == "divergent"">a</ash-claim>"#, "has no start tag"),
        ("<ash-value\u{a0}path=x0>1</ash-value>", "has no start tag"),
        ("<ash-claim>a</ash-claim>", "needs a"),
        ("<ash-scope lab=delay share=nope></ash-scope>", "no scope has the id"),
        ("<ash-scope lab=delay id=me share=me></ash-scope>", "a share of its own"),
    ] {
        let page = format!("{LOOP}\n\n{tags}\n");
        let (code, said) = book.put("a.md", &page).check("--write a.md");
        assert!(
            code == 1 && said.starts_with("a.md:3: ") && said.contains(words) && said.lines().count() == 1,
            "{said}"
        );
        assert_eq!(book.read("a.md"), page);
    }
}
