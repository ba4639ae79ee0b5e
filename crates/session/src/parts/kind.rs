//! The kinds of part, and their tags.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Value,
    Knob,
    When,
    Try,
    Chart,
    Table,
    Verdict,
    Block,
    Claim,
}

pub const KINDS: [(&str, Kind); 9] = [
    ("ash-value", Kind::Value),
    ("ash-knob", Kind::Knob),
    ("ash-when", Kind::When),
    ("ash-try", Kind::Try),
    ("ash-chart", Kind::Chart),
    ("ash-table", Kind::Table),
    ("ash-verdict", Kind::Verdict),
    ("ash-block", Kind::Block),
    ("ash-claim", Kind::Claim),
];

impl Kind {
    pub fn of(tag: &str) -> Option<Kind> {
        KINDS.iter().find(|(known, _)| *known == tag).map(|&(_, kind)| kind)
    }

    /// Whether what the author wrote inside it stays after `check --write`.
    pub fn keeps_content(self) -> bool {
        !matches!(self, Kind::Value | Kind::Knob | Kind::Verdict)
    }
}
