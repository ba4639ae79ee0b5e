//! `<ash-block>`: printed output or a table against its template, and printed JSON against the scope's files.

use super::parts::{Finding, Part};
use super::printed::{self, CodeBlock, Printed, Table};
use super::source::Edit;
use super::written;
use ashlab_session::parts::{self, InputFile};
use ashlab_template::TableRows;
use ashlab_text::{check as text, or_dash, say, templates};

type Checked = Result<Vec<Finding>, String>;

pub(crate) fn check(part: &Part) -> Vec<Finding> {
    let printed = printed::find(part.source, part.content);
    let checked = match part.element.attribute("source") {
        Some(file) => check_json(part, file, printed),
        None => check_output(part, printed),
    };
    checked.unwrap_or_else(|message| vec![Finding::Error(message)])
}

fn check_json(part: &Part, source: &str, printed: Option<Printed>) -> Checked {
    let lang = part.message_lang;
    let file = InputFile::read(source).map_err(|mistake| mistake.message(lang))?;
    let Some(Printed::Code(code)) = printed else { return Err(say!(lang, text::NO_FENCE)) };
    let numbers = parts::numbers_in(&code.text, part.path());
    if numbers.is_empty() {
        return Err(say!(lang, templates::NO_JSON));
    }
    let mut findings = Vec::new();
    for number in numbers {
        let printed = &code.text[number.range.clone()];
        let what = &number.path;
        match file.number(part.session, what) {
            None => findings.push(Finding::Error(say!(lang, text::NOT_IN_FILE, source, path = what))),
            Some(right) if printed.parse() == Ok(right) => {}
            Some(right) => {
                let edit = Edit::new(code.source_of(number.range), right.to_string());
                findings.push(Finding::Stale(say!(lang, text::DIFFERS, what, printed, right), edit));
            }
        }
    }
    Ok(findings)
}

fn check_output(part: &Part, printed: Option<Printed>) -> Checked {
    let lang = part.message_lang;
    let template = part.site.template(part.element, part.session.lab(), lang)?;
    let render = |printed: &str| {
        let output = part.variables().render(&template.text, printed);
        output.map_err(|mistake| mistake.in_file(lang, &template.name))
    };
    let finding = match printed {
        Some(Printed::Code(code)) => compare_lines(part, &code, &render(&code.text)?),
        Some(Printed::Table(table)) => compare_rows(part, &table, &render("")?)?,
        None if written::is_blank(&part.content.html) => {
            let edit = printed::new_code_block(part.source, part.element, part.content, &render("")?);
            let edit = edit.ok_or_else(|| say!(lang, text::BLOCK_IN_PARAGRAPH))?;
            Some(Finding::Unwritten(say!(lang, text::UNWRITTEN, tag = part.element.name), edit))
        }
        None => return Err(say!(lang, text::NO_FENCE)),
    };
    Ok(finding.into_iter().collect())
}

/// A message about the first line that differs in more than its spacing.
fn first_difference(part: &Part, printed: &str, right: &str) -> Option<String> {
    let lines = |text: &str| -> Vec<String> {
        let collapse = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        text.lines().map(collapse).filter(|line| !line.is_empty()).collect()
    };
    let printed = lines(printed);
    let right = lines(right);
    let tight = |line: Option<&String>| line.map(|line| line.replace(' ', ""));
    let at = (0..printed.len().max(right.len())).find(|&at| tight(printed.get(at)) != tight(right.get(at)))?;
    Some(say!(part.message_lang, text::STALE_BLOCK, printed = or_dash(printed.get(at)), right = or_dash(right.get(at))))
}

fn compare_lines(part: &Part, code: &CodeBlock, output: &str) -> Option<Finding> {
    if code.text.trim_end().lines().map(str::trim_end).eq(output.lines()) {
        return None;
    }
    let edit = code.rewrite(part.source, output);
    Some(match first_difference(part, &code.text, output) {
        Some(message) => Finding::Stale(message, edit),
        None if code.text.trim().is_empty() => return None,
        None => Finding::Unwritten(say!(part.message_lang, text::BLOCK_SPACING), edit),
    })
}

fn compare_rows(part: &Part, table: &Table, output: &str) -> Result<Option<Finding>, String> {
    let printed = table.texts();
    let mut right = TableRows::read(output, printed.head.as_deref().unwrap_or_default());
    if let Some(columns) = printed.head.as_ref().map(Vec::len) {
        for row in right.head.iter_mut().chain(&mut right.body) {
            if row.len() > columns {
                return Err(say!(part.message_lang, text::TOO_MANY_CELLS, row = row.join(" | "), columns));
            }
            row.resize(columns, String::new());
        }
    }
    // A table with no header of its own shows the template's as its first row.
    match (&printed.head, right.head.take()) {
        (None, head) => right.body.splice(..0, head).for_each(drop),
        (own, head) => right.head = head.or_else(|| own.clone()),
    }
    let lines =
        |rows: &TableRows| rows.head.iter().chain(&rows.body).map(|row| row.join(" | ") + "\n").collect::<String>();
    let difference = first_difference(part, &lines(&printed), &lines(&right));
    Ok(difference.map(|message| Finding::Stale(message, table.rewrite(part.source, &right))))
}
