//! A template's output as the rows of a table: one for each line, with `|` between cells.

use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
pub struct TableRows {
    /// `None` leaves the author's header as it is.
    pub head: Option<Vec<String>>,
    pub body: Vec<Vec<String>>,
}

/// As in Markdown, the bars at the ends are optional, and `\|` is a bar inside a cell.
fn cells(line: &str) -> Vec<String> {
    // Output holds no control character, so this one can stand in for an escaped bar.
    let line = line.trim().replace("\\|", "\0");
    let line = line.strip_prefix('|').unwrap_or(&line);
    let line = line.strip_suffix('|').unwrap_or(line);
    line.split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn is_rule(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.contains("--") && cell.chars().all(|character| "-:".contains(character)))
}

fn without_spaces(cells: &[String]) -> String {
    cells.join("|").split_whitespace().collect()
}

impl TableRows {
    /// The first line is the header if a line of dashes follows it, or if it reads the same as `printed_head`.
    pub fn read(output: &str, printed_head: &[String]) -> TableRows {
        let mut body: Vec<Vec<String>> = output.lines().filter(|line| !line.trim().is_empty()).map(cells).collect();
        let has_rule = body.get(1).is_some_and(|second| is_rule(second));
        if has_rule {
            body.remove(1);
        }
        let repeats_head = body.first().is_some_and(|first| without_spaces(first) == without_spaces(printed_head));
        let head = (has_rule || repeats_head).then(|| body.remove(0));
        TableRows { head, body }
    }
}
