//! Refusals and notices in words. Each says what is allowed, or what to do.

use super::{Lang, Text, engine, names, places};
use ashlab_input::{keys, typed};
use ashlab_schema::error::{Expected, UnreadCard};
use ashlab_schema::{Error, Notice, Problem, limits};

pub use crate::catalogue::errors::*;

fn expected(kind: Expected) -> Text {
    match kind {
        Expected::Object => OBJECT,
        Expected::List => LIST,
        Expected::Text => TEXT,
        Expected::Flag => FLAG,
        Expected::Seeds => SEEDS,
        Expected::Bytes => BYTES,
        Expected::PlainData => PLAIN_DATA,
        Expected::Function => FUNCTION,
    }
}

fn suggest(lang: Lang, sentence: String, nearest: &str) -> String {
    if nearest.is_empty() { sentence } else { say!(lang, self::NEAREST, sentence, nearest) }
}

/// What makes the job smaller, in the analysis that blames `path` for its size.
fn less_work(path: &str) -> Text {
    match path {
        "cards" => FEWER_KINDS,
        "rows" => FEWER_ROWS,
        "fights" => FEWER_FIGHTS,
        "player" | "" => FEWER_TURNS,
        _ => FEWER_CELLS,
    }
}

fn too_large(lang: Lang, max: u64, advice: Text) -> String {
    let kinds = limits::SOLVED_KINDS;
    let hand = limits::SOLVED_HAND;
    say!(lang, self::TOO_LARGE_TO_SOLVE, max, kinds, hand, advice = advice.get(lang))
}

/// Its path is the deck, but health and turns add as many states as cards do, so a message blames no one knob.
fn is_of_whole_fight(error: &Error) -> bool {
    matches!(error.problem, Problem::TooLargeToSolve { .. } | Problem::TooLargeForOptimal { .. })
}

/// The key to write, and outside English the name that the page gives it.
fn choice(lang: Lang, path: &str, key: &str) -> String {
    match places::choice(lang, path, key) {
        name if lang.translates_keys() && name != key => say!(lang, self::LABELLED, label = key, path = name),
        _ => key.to_owned(),
    }
}

fn problem(lang: Lang, error: &Error) -> String {
    match &error.problem {
        Problem::Missing => say!(lang, self::MISSING),
        Problem::WrongType { expected: kind, value } => {
            say!(lang, self::EXPECTED, value, kind = expected(*kind).get(lang))
        }
        Problem::NotInteger { value, min, max } if value.is_empty() => say!(lang, self::EMPTY, min, max),
        Problem::NotInteger { value, .. } if typed::has_two_readings(value) => say!(lang, self::TWO_READINGS, value),
        Problem::NotInteger { value, min, max } => say!(lang, self::NOT_INTEGER, value, min, max),
        Problem::OutOfRange { value, min, max } => say!(lang, self::OUT_OF_RANGE, value, min, max),
        Problem::WrongLength { length, min, max } => say!(lang, self::WRONG_LENGTH, length, min, max),
        Problem::UnknownName { value, allowed } => {
            let allowed: Vec<String> = allowed.iter().map(|key| choice(lang, &error.path, key)).collect();
            say!(lang, self::UNKNOWN_NAME, value, allowed = lang.list(&allowed))
        }
        Problem::BadAction { value } => say!(lang, self::BAD_ACTION, value),
        Problem::Duplicate { value } => say!(lang, self::DUPLICATE, value),
        Problem::DuplicateColumn { value, headings: [first, second] } => {
            say!(lang, self::DUPLICATE_COLUMN, first, second, column = names::name(lang, value))
        }
        Problem::ReversedRange { from, to } => say!(lang, self::REVERSED_RANGE, from, to),
        Problem::TooManyCells { cells, max } => say!(lang, self::TOO_MANY_CELLS, cells, max),
        Problem::TooMuchWork { times } => say!(lang, self::TOO_MUCH_WORK, times),
        Problem::TooMuchWorkPerSeed { times } => {
            say!(lang, self::TOO_MUCH_WORK_PER_SEED, times, advice = less_work(&error.path).get(lang))
        }
        Problem::TooLargeToSolve { max } => too_large(lang, *max, OR_SEEDS),
        Problem::TooLargeForOptimal { max } => too_large(lang, *max, OR_PLANNER),
        Problem::FormulaTooLarge { max } => say!(lang, self::FORMULA_TOO_LARGE, max),
        Problem::TooSlowToSolve => say!(lang, self::TOO_SLOW_TO_SOLVE),
        Problem::DeckCanLoop => say!(lang, self::DECK_CAN_LOOP),
        Problem::InexactPlayer => say!(lang, self::INEXACT_PLAYER),
        Problem::InexactSystem => say!(lang, self::INEXACT_SYSTEM),
        Problem::Overflow { turn } => say!(lang, self::OVERFLOW, turn),
        Problem::BadJson { line, column, value } => say!(lang, self::BAD_JSON, line, column, value),
        Problem::DuplicateKey { value, line } => say!(lang, self::DUPLICATE_KEY, value, line),
        Problem::NotOneWare => say!(lang, self::NOT_ONE_WARE),
        Problem::NeedsBattle => say!(lang, self::NEEDS_BATTLE),
        Problem::NoKnob => say!(lang, self::NO_KNOB),
        Problem::UnreadEffects { cards } => {
            let named =
                |card: &UnreadCard| say!(lang, self::LABELLED, label = card.name, path = lang.list(&card.headings));
            say!(lang, self::UNREAD_EFFECTS, cards = lang.list(&cards.iter().map(named).collect::<Vec<_>>()))
        }
        Problem::NoHeader => say!(lang, self::NO_HEADER),
        Problem::NoNames { headings } => say!(lang, self::NO_NAMES, headings = lang.list(headings)),
        Problem::DoubtfulColumn { nearest, .. } => {
            say!(lang, self::DOUBTFUL_COLUMN, nearest = names::name(lang, nearest))
        }
        Problem::UnknownKey { nearest } => say!(lang, self::SLIP, nearest),
        Problem::NothingToImport => say!(lang, self::NOTHING_TO_IMPORT),
        Problem::NoCost { value } => say!(lang, self::NO_COST, value),
        Problem::OpenQuote => say!(lang, self::OPEN_QUOTE),
        Problem::ExtraCells { value } => say!(lang, self::EXTRA_CELLS, value),
        Problem::RewrittenByMarkdown => say!(lang, self::REWRITTEN_BY_MARKDOWN),
        Problem::BadPacking => say!(lang, self::BAD_PACKING),
        Problem::BadEncoding => say!(lang, self::BAD_ENCODING),
        Problem::FileTooLarge { max } => say!(lang, self::FILE_TOO_LARGE, max),
        Problem::TooDeep { max } => say!(lang, self::TOO_DEEP, max),
        Problem::UnknownPath { nearest } => suggest(lang, say!(lang, self::UNKNOWN_PATH), nearest),
        Problem::NewerVersion { value } => say!(lang, self::NEWER_VERSION, value),
        Problem::TakesNoEngine { allowed } => say!(lang, engine::NOT_TAKEN, allowed = lang.list(allowed)),
        Problem::MisplacedEngine => say!(lang, engine::MISPLACED),
        Problem::EngineHasNoPlayers => say!(lang, engine::NO_PLAYERS),
        Problem::NeedsEngine { name } => say!(lang, engine::NEEDED, name),
        Problem::NoIntegerInSpec => say!(lang, engine::NO_DIAL),
        Problem::Engine(fault) => engine::fault(lang, fault),
        Problem::Formula(mistake) => super::mistakes::message(lang, mistake),
        Problem::FetchFailed { status: 0 } => say!(lang, self::UNREACHABLE),
        Problem::FetchFailed { status } => say!(lang, self::NOT_FOUND, status),
    }
}

/// For a message that stands right beside its field.
pub fn problem_alone(lang: Lang, error: &Error) -> String {
    let mut said = problem(lang, error);
    said.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    said
}

/// `label` is what a reader knows the file as.
pub fn message(lang: Lang, error: &Error, label: Option<&str>) -> String {
    // It names its own file, and no knob is to blame.
    if let Problem::Engine(fault) = &error.problem {
        return engine::fault(lang, fault);
    }
    let in_table = error.path.split_once(':').filter(|(line, _)| line.parse::<u32>().is_ok());
    // A path that does not exist is quoted as it was written.
    let is_known = !matches!(error.problem, Problem::UnknownPath { .. } | Problem::UnknownKey { .. });
    let in_words = || places::in_words(lang, &error.path).filter(|_| lang.translates_keys() && is_known);
    let path = match in_table {
        _ if is_of_whole_fight(error) && label.is_none() => return problem_alone(lang, error),
        _ if is_of_whole_fight(error) => String::new(),
        Some((line, column)) if lang.translates_keys() => {
            say!(lang, self::LINE, line, column = places::column(lang, column))
        }
        Some((line, column)) => say!(lang, self::LINE, line, column),
        None => in_words().unwrap_or_else(|| error.path.clone()),
    };
    let field = match (label, path.trim_end()) {
        (None, "") => say!(lang, self::INPUT),
        (Some(name), "") | (None, name) => name.to_owned(),
        (Some(label), path) => say!(lang, self::LABELLED, label, path),
    };
    say!(lang, self::AT, field, problem = problem(lang, error))
}

/// For a knob that has a control. In English its path is near enough to words to help.
pub fn of_control(lang: Lang, error: &Error, label: Option<&str>) -> String {
    match label {
        _ if is_of_whole_fight(error) => problem_alone(lang, error),
        Some(label) if lang.translates_keys() && !matches!(error.problem, Problem::Engine(_)) => {
            say!(lang, self::AT, field = places::within(lang, label, &error.path), problem = problem(lang, error))
        }
        _ => message(lang, error, label),
    }
}

pub fn notice(lang: Lang, notice: &Notice) -> String {
    match notice {
        Notice::UnknownKey { path, nearest } => {
            let sentence = match places::holder(lang, path).filter(|_| lang.translates_keys()) {
                Some((place, key)) => say!(lang, self::UNKNOWN_KEY_IN, place, key),
                None => say!(lang, self::UNKNOWN_KEY, path),
            };
            suggest(lang, sentence, if keys::is_near(path, nearest) { nearest } else { "" })
        }
        Notice::DefaultDeck => say!(lang, self::DEFAULT_DECK),
        Notice::ReadAsGb18030 => say!(lang, self::AS_GB18030),
        Notice::TurnCapped { max } => say!(lang, self::TURN_CAPPED, max),
        Notice::TotalSkipped { line } => say!(lang, self::TOTAL_SKIPPED, line),
        Notice::TotalKept { line } => say!(lang, self::TOTAL_KEPT, line),
        Notice::HeadingsSkipped { line } => say!(lang, self::HEADINGS_SKIPPED, line),
        Notice::RunsStopped { count } => say!(lang, self::RUNS_STOPPED, count),
        Notice::CardsKept => say!(lang, self::CARDS_KEPT),
        Notice::OneCopyPerRow => say!(lang, self::ONE_COPY_PER_ROW),
        Notice::CardLeftOut { card, field, value } => {
            say!(lang, self::CARD_LEFT_OUT, card, value, field = names::name(lang, field))
        }
        Notice::SeedsCapped { asked, used } => say!(lang, self::SEEDS_CAPPED, asked, used),
    }
}
