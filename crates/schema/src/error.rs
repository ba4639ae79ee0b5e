//! Refusals and notices as data. `text` puts them into words.

use ashlab_engine::external::Fault;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

/// Boxed, so that a `Result` stays small.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error(Box<Refusal>);

/// Why an input was refused, and where.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Refusal {
    /// Such as `params.handSize` or `deck[3]`; empty for the input as a whole.
    pub path: String,
    #[serde(flatten)]
    pub problem: Problem,
}

impl std::ops::Deref for Error {
    type Target = Refusal;
    fn deref(&self) -> &Refusal {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Problem {
    Missing,
    WrongType {
        expected: Expected,
        value: String,
    },
    NotInteger {
        value: String,
        min: i64,
        max: i64,
    },
    OutOfRange {
        value: String,
        min: i64,
        max: i64,
    },
    WrongLength {
        length: usize,
        min: usize,
        max: usize,
    },
    UnknownName {
        value: String,
        allowed: Vec<String>,
    },
    BadAction {
        value: String,
    },
    Duplicate {
        value: String,
    },
    /// Two headings were both read as the column `value`.
    #[serde(rename = "duplicate")]
    DuplicateColumn {
        value: String,
        headings: [String; 2],
    },
    ReversedRange {
        from: i64,
        to: i64,
    },
    TooManyCells {
        cells: u64,
        max: u64,
    },
    /// Dividing the seeds by `times` would be enough.
    TooMuchWork {
        times: u64,
    },
    /// Fewer seeds would not be enough.
    #[serde(rename = "tooMuchWork")]
    TooMuchWorkPerSeed {
        times: u64,
    },
    /// Solving would store more than `max` states.
    TooLargeToSolve {
        max: u64,
    },
    /// The same on seeds, where only the optimal player needs the solve.
    #[serde(rename = "tooLargeToSolve")]
    TooLargeForOptimal {
        max: u64,
    },
    /// The same for a formula, whose limit on work counts as one on its states over all turns.
    #[serde(rename = "tooLargeToSolve")]
    FormulaTooLarge {
        max: usize,
    },
    TooSlowToSolve,
    DeckCanLoop,
    /// All shuffles were asked of a player whose odds cannot be worked out.
    InexactPlayer,
    /// All shuffles were asked of a system that is neither one battle of ours nor a formula.
    InexactSystem,
    Overflow {
        turn: usize,
    },
    BadJson {
        line: usize,
        column: usize,
        value: String,
    },
    DuplicateKey {
        value: String,
        line: usize,
    },
    /// An item of a shop does none of adding, removing and raising, or more than one.
    NotOneWare,
    /// The analysis is of a battle, and the spec is a formula.
    NeedsBattle,
    /// The analysis turns a knob, and the formula has none.
    NoKnob,
    /// The first few cards of the deck that do something which no battle reads.
    UnreadEffects {
        cards: Vec<UnreadCard>,
    },
    /// A key that is not read, and was meant for `nearest`.
    UnknownKey {
        nearest: String,
    },
    NoHeader,
    /// The table has headings, but none of a name or an id.
    #[serde(rename = "noHeader")]
    NoNames {
        headings: Vec<String>,
    },
    /// The column may be `nearest`, and only its owner knows.
    DoubtfulColumn {
        heading: String,
        nearest: &'static str,
    },
    NothingToImport,
    NoCost {
        value: String,
    },
    OpenQuote,
    ExtraCells {
        value: String,
    },
    BadPacking,
    /// A formula inside an element was turned into prose.
    RewrittenByMarkdown,
    BadEncoding,
    FileTooLarge {
        max: usize,
    },
    TooDeep {
        max: usize,
    },
    UnknownPath {
        nearest: String,
    },
    NewerVersion {
        value: String,
    },
    FetchFailed {
        status: u16,
    },
    /// An engine was named for a lab that cannot run on one.
    TakesNoEngine {
        allowed: Vec<String>,
    },
    /// A function's engine was put into its config.
    #[serde(rename = "wrongType")]
    MisplacedEngine,
    /// One of our players was asked of an author's engine.
    EngineHasNoPlayers,
    /// A download was made with the engine `name`, and none was given to run it again.
    NeedsEngine {
        name: String,
    },
    /// The analysis turns a dial, and the spec of an author's engine holds no integer.
    #[serde(rename = "noKnob")]
    NoIntegerInSpec,
    /// An author's engine failed. It has a `code` of its own.
    #[serde(untagged)]
    Engine(Fault),
    /// It has a `code` of its own.
    #[serde(untagged)]
    Formula(super::formula::mistake::Mistake),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnreadCard {
    pub name: String,
    pub headings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Expected {
    Object,
    List,
    Text,
    Flag,
    Seeds,
    Bytes,
    PlainData,
    Function,
}

impl Problem {
    pub fn wrong_type(expected: Expected, value: &str) -> Problem {
        Problem::WrongType { expected, value: value.to_owned() }
    }

    pub fn unknown_name(value: &str, allowed: &[&str]) -> Problem {
        Problem::UnknownName { value: excerpt(value), allowed: allowed.iter().map(|name| excerpt(name)).collect() }
    }

    pub fn at(self, path: &str) -> Error {
        Error(Box::new(Refusal { path: path.to_owned(), problem: self }))
    }
}

/// Something a reader should know about an input that was accepted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Notice {
    UnknownKey {
        path: String,
        nearest: String,
    },
    DefaultDeck,
    ReadAsGb18030,
    TurnCapped {
        max: u32,
    },
    /// Runs of a formula that ended on an overflow or an undefined value.
    RunsStopped {
        count: u64,
    },
    CardsKept,
    OneCopyPerRow,
    /// Its `field` is settled in play, as a cost of X is.
    CardLeftOut {
        card: String,
        field: &'static str,
        value: String,
    },
    TotalSkipped {
        line: usize,
    },
    /// A row is named like a total, but its numbers are none.
    TotalKept {
        line: usize,
    },
    HeadingsSkipped {
        line: usize,
    },
    SeedsCapped {
        asked: usize,
        used: usize,
    },
}

impl Notice {
    pub const TURN_CAPPED: Notice = Notice::TurnCapped { max: super::limits::TURN_PLAYS };
}

/// Shortens a user's value for quoting in a message.
pub fn excerpt(text: &str) -> String {
    excerpt_of(text, 40)
}

pub(crate) fn excerpt_of(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
