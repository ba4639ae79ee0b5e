//! What a chat or a web page wraps around the data that is copied from it.

/// The text with one kind of line ending, and only its code blocks if it has any.
/// Every line keeps its number.
pub fn unwrap(text: &str) -> String {
    keep(text, true)
}

/// The same, but what stands outside the code blocks.
pub fn prose(text: &str) -> String {
    keep(text, false)
}

fn keep(text: &str, code: bool) -> String {
    let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    let is_fence = |line: &str| line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
    let Some(first) = text.lines().position(is_fence) else { return text };
    // A fence inside a quoted cell or a comment belongs to the data.
    let before: String = text.lines().take(first).collect();
    if before.matches('"').count() % 2 == 1 || starts_as_json(&before) && before.contains("/*") {
        return text;
    }
    let mut inside = false;
    let kept = text.split('\n').map(|line| {
        inside ^= is_fence(line);
        if inside == code && !is_fence(line) { line } else { "" }
    });
    kept.collect::<Vec<_>>().join("\n")
}

pub fn starts_as_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}

/// JSON that follows a line of prose or a colon, with no fence. It keeps its lines and columns.
pub fn json_after_prose(text: &str) -> Option<String> {
    let opens = |&start: &usize| {
        text[..start].trim_end_matches([' ', '\t']).ends_with(['\n', ':', '：'])
            && text[start + 1..].trim_start().starts_with(['{', '"'])
    };
    let start = text.match_indices(['[', '{']).map(|(start, _)| start).find(opens)?;
    let closing = if text[start..].starts_with('[') { ']' } else { '}' };
    let end = text.rfind(closing).filter(|&end| end > start).map_or(text.len(), |end| end + 1);
    let blank = text[..start].chars().map(|character| if character == '\n' { '\n' } else { ' ' });
    Some(blank.chain(text[start..end].chars()).collect())
}
