//! A formula written inside an element, in a page that may have been through Markdown.
//!
//! A blank line ends Markdown's block of raw HTML, so the lines after it arrive as a code block or as prose.

use super::formula::from_page;
use ashlab_schema::formula::{TEXT, compile};
use ashlab_schema::{Problem, Result};

const CODE_BLOCK: (&str, &str) = ("<pre><code>", "</code></pre>");
/// What makes a line code, and is taken off it.
const CODE_INDENT: &str = "    ";
/// The ampersand is last, so that nothing is unescaped twice.
const ESCAPES: [(&str, &str); 4] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
/// What Markdown puts into prose, besides escapes. No statement has any of these.
const MARKUP: [&str; 9] = ["</", "<p>", "<em>", "<strong>", "<pre", "<br", "<hr", "<ul>", "<ol"];

/// Turns each code block back into the lines that were typed. Nothing of them was lost.
fn without_code_blocks(script: &str) -> String {
    let mut typed = String::new();
    let mut rest = script;
    while let Some((before, after)) = rest.split_once(CODE_BLOCK.0)
        && let Some((code, after)) = after.split_once(CODE_BLOCK.1)
    {
        typed.push_str(before);
        let code = ESCAPES.iter().fold(code.to_owned(), |code, (escape, character)| code.replace(escape, character));
        for line in code.lines() {
            typed.extend(["\n", CODE_INDENT, line]);
        }
        rest = after;
    }
    // Some renderers start a paragraph for the script's end tag.
    typed + rest.trim_end().trim_end_matches("<p>")
}

fn is_rewritten(line: &str) -> bool {
    let escapes = ESCAPES.map(|(escape, _)| escape);
    MARKUP.iter().chain(&escapes).any(|mark| line.contains(mark))
}

/// The formula in a `<script>`. Prose cannot be turned back, so it is refused. The author's own mistakes are found later.
pub fn read(script: &str) -> Result<String> {
    let as_it_came = from_page(script);
    if compile(&as_it_came).is_ok() {
        return Ok(as_it_came);
    }
    let text = from_page(&without_code_blocks(script));
    let wrong_line = compile(&text).err().and_then(|mistake| text.lines().nth(mistake.line.checked_sub(1)? as usize));
    if wrong_line.is_some_and(is_rewritten) {
        return Err(Problem::RewrittenByMarkdown.at(TEXT.path));
    }
    Ok(text)
}
