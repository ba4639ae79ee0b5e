//! What a chat or a web page wraps around the data that is copied from it.

/// The text with one kind of line ending, and only its code blocks if it has any.
/// Every line keeps its number.
pub fn unwrap(text: &str) -> String {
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
        if inside && !is_fence(line) { line } else { "" }
    });
    kept.collect::<Vec<_>>().join("\n")
}

pub fn starts_as_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}
