use ashlab_template::{Cause, OnMissing, TableRows, Variables, limits};
use ashlab_text::Lang;

fn variables() -> Variables {
    Variables::new(
        r#"{ "area": 54, "band": null, "huge": 1000000000, "name": "<b>&\u001b",
             "rows": [{ "id": "a", "xs": [1, 2] }, { "id": "b", "xs": [3] }] }"#,
    )
}

fn cause(template: &str) -> (Cause, Option<usize>) {
    let mistake = variables().render(template, "").unwrap_err();
    (mistake.cause, mistake.line)
}

#[test]
fn a_template_prints_as_python_would() {
    for (template, output) in [
        ("{{ '%4d|%-3s|%+d' | format(area, 'x', 1) }}\n", "  54|x  |+1"),
        ("{{ rows[0].xs }} {{ band }} {{ area > 1 }} {{ -7 // 2 }}", "[1, 2] None True -4"),
        ("\u{feff}{% for row in rows[::-1] %}\r\n{{ row.id }}  {% endfor %}\r\n\r\n", "b\na"),
        ("{{ name }}", "<b>& "),
    ] {
        assert_eq!(variables().render(template, "").unwrap(), output);
    }
}

#[test]
fn printed_keeps_what_only_the_authors_run_knows() {
    let template = "area={{ area }} {{ printed('area=', 1) }}\n{{ printed('wrote') }}";
    assert_eq!(
        variables().render(template, "area=1  in 27 ms\nwrote a.csv\n").unwrap(),
        "area=54 in 27 ms\nwrote a.csv"
    );
    assert_eq!(variables().render(template, "").unwrap(), "area=54");
}

#[test]
fn a_mistake_has_its_line() {
    assert_eq!(cause("a\n{{ aera }}"), (Cause::Undefined(Some("aera".into())), Some(2)));
    assert_eq!(cause("\n\n{{ '%d' | format(rows[0].x) }}").1, Some(3));
    assert!(matches!(cause("\n{% if aera %}{% endif %}"), (Cause::Undefined(_), Some(2))));
    assert!(matches!(cause("\n{% for %}"), (Cause::Syntax(_), Some(2))));
    assert!(matches!(cause("\n{{ area * band }}"), (Cause::Operation(_), Some(2))));
    assert!(matches!(cause("{{ area // 0 }}"), (Cause::Operation(_), Some(1))));
    assert!(matches!(cause("{{ area | nope }}"), (Cause::Call(_), Some(1))));
    assert!(matches!(cause("{% include 'other' %}"), (Cause::Syntax(_), Some(1))));
    let mistake = variables().render("\n{{ aera }}", "").unwrap_err();
    assert_eq!(mistake.in_file(Lang::En, "a.jinja"), "a.jinja:2: “aera” is not defined.");
}

#[test]
fn time_and_size_are_limited() {
    let loops = "\n{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
    assert_eq!(cause(loops), (Cause::TooManySteps, Some(2)));
    assert_eq!(cause("{% for a in range(99) %}{{ 'x' * 9999 }}{% endfor %}").0, Cause::OutputTooLong);
    assert_eq!(cause(&"x".repeat(limits::SOURCE_BYTES + 1)).0, Cause::SourceTooLong);
    for template in [
        "{{ 'x' * huge }}",
        "{{ range(huge) }}",
        "{{ ('%' ~ huge ~ 'd') | format(1) }}",
        "{{ [1] * 99999999 }}",
        "{{ 2 in [1] * (huge // 11) }}",
        "{{ (huge // 99 * rows) | string }}",
        "{{ 'x' | indent(huge, true) }}",
        "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}",
        &format!("{{{{ {}1 }}}}", "(".repeat(9999)),
    ] {
        assert!(variables().render(template, "").is_err(), "{template}");
    }
    for expression in ["range(99999)", "['x' * 9999] * 999"] {
        assert_eq!(variables().evaluate(expression, OnMissing::GiveNone).unwrap_err().cause, Cause::OutputTooLong);
    }
}

#[test]
fn an_expression_gives_json() {
    for (expression, json) in [
        ("area - rows[1].xs[0]", "51"),
        ("(rows | row(id='b')).xs", "[3]"),
        ("rows | map(attribute='id') | join('、')", r#""a、b""#),
        ("[102, 500, -5] | map('percent')", r#"["10.2%","50%","-0.5%"]"#),
        ("[area * 2, area * 0.5, 'ab' * rows[0].xs[1], rows[1].xs * 2]", r#"[108,27.0,"abab",[3,3]]"#),
        ("[4, 0, -8] | map('signed')", r#"["+4","0","−8"]"#),
        ("band", "null"),
    ] {
        assert_eq!(variables().evaluate(expression, OnMissing::Fail).unwrap(), json);
    }
    assert_eq!(variables().test("area > 40 and rows | length == 2", OnMissing::Fail), Ok(true));
}

#[test]
fn a_missing_figure_is_a_mistake_only_at_the_authors_values() {
    for expression in
        ["aera", "rows[5].id", "rows | row(id='c')", "band + 1", "band | signed", "rows | map(attribute='x') | list"]
    {
        assert!(variables().evaluate(expression, OnMissing::Fail).is_err(), "{expression}");
        assert_eq!(variables().evaluate(expression, OnMissing::GiveNone).unwrap(), "null");
        assert_eq!(variables().test(expression, OnMissing::GiveNone), Ok(false));
    }
    assert!(variables().evaluate("area +", OnMissing::GiveNone).is_err());
}

#[test]
fn output_becomes_rows() {
    let row = |cells: &str| cells.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let read = |output| TableRows::read(output, &row("x y"));
    assert_eq!(read("1|2\n\n| 3 | a\\|b |"), TableRows { head: None, body: vec![row("1 2"), row("3 a|b")] });
    assert_eq!(read("x | y\n1|2"), TableRows { head: Some(row("x y")), body: vec![row("1 2")] });
    assert_eq!(read("p|q\n---|:--\n1|2"), TableRows { head: Some(row("p q")), body: vec![row("1 2")] });
    assert_eq!(read(""), TableRows { head: None, body: Vec::new() });
}
