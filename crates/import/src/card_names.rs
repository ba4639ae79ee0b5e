//! What the shipped cards are called on screen, which is also what a designer's table calls them.

/// Each id, with its English and its Chinese name.
pub const SHIPPED: &[(&str, [&str; 2])] = &[
    ("guard", ["Guard", "防御"]),
    ("jab", ["Jab", "轻击"]),
    ("strike", ["Strike", "打击"]),
    ("smash", ["Smash", "重击"]),
    ("bash", ["Bash", "盾击"]),
    ("defend", ["Defend", "防守"]),
    ("sunder", ["Sunder", "破甲"]),
    ("stoke", ["Stoke", "添柴"]),
    ("study", ["Study", "思索"]),
    ("flurry", ["Flurry", "连击"]),
    ("blaze", ["Blaze", "烈焰"]),
];

pub(crate) fn id_of(name: &str) -> Option<&'static str> {
    SHIPPED.iter().find(|(_, names)| names.contains(&name)).map(|(id, _)| *id)
}
