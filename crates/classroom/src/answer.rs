//! Keeps answers valid across edits of a lesson, and records and restores a challenge's knobs.

use super::encoding::checksum;
use super::library::Library;
use ashlab_input::columns::COPIES;
use ashlab_input::deck::is_copies;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_session::lesson::{Answer, Lesson, Task};
use ashlab_session::settings::Settings;

/// Characters in a discussion's answer.
pub(crate) const MAX_ANSWER_LENGTH: usize = 500;

/// Identifies the chosen text, so that an answer follows it when the choices are reordered.
pub(crate) fn choice_checksum(answer: &Answer, lesson: &Lesson) -> Option<u32> {
    match (answer, &lesson.task) {
        (Answer::Choice(choice), Task::Predict { choices, .. }) => Some(checksum(&choices.get(*choice)?.checksummed())),
        _ => None,
    }
}

/// Moves an answer to the choice whose checksum is `chosen`. If none has it, the text was corrected in place.
pub(crate) fn follow_choice(answer: Answer, chosen: Option<u32>, lesson: &Lesson) -> Answer {
    let (Answer::Choice(_), Task::Predict { choices, .. }, Some(_)) = (&answer, &lesson.task, chosen) else {
        return answer;
    };
    let mut candidates = [answer.clone()].into_iter().chain((0..choices.len()).map(Answer::Choice));
    candidates.find(|candidate| choice_checksum(candidate, lesson) == chosen).unwrap_or(answer)
}

/// `None` for a knob that is left to its default.
fn position(settings: &Settings, path: &str) -> Option<(String, String)> {
    let inputs = settings.inputs();
    let value = if is_copies(path) { inputs.effective_value(&COPIES, path) } else { inputs.value_at(path) };
    (!value.is_unset()).then(|| (path.to_owned(), value.to_string()))
}

/// The positions of the offered knobs, or nothing if none has moved. `settings` must start at the lesson's start.
pub(crate) fn knob_positions(lesson: &Lesson, settings: &Settings) -> Pairs {
    let Some(paths) = lesson.offered_knobs() else { return settings.changes() };
    let positions =
        |settings: &Settings| -> Pairs { paths.iter().filter_map(|path| position(settings, path)).collect() };
    let mut start = settings.clone();
    start.reset();
    Some(positions(settings)).filter(|now| *now != positions(&start)).unwrap_or_default()
}

/// The first of these knobs that the lesson does not offer.
pub(crate) fn not_on_offer<'a>(lesson: &Lesson, positions: &'a Pairs) -> Option<&'a str> {
    let offered = lesson.offered_knobs()?;
    positions.iter().map(|(path, _)| path).find(|path| !offered.contains(path)).map(String::as_str)
}

/// The lesson's start with these knobs moved. As in the lab, knobs that depend on them move too.
pub(crate) fn settings_at(lesson: &Lesson, positions: &Pairs, library: &Library) -> Result<Settings> {
    let mut settings = library.settings_after(lesson.lab, &[&lesson.start])?;
    for (path, text) in positions.iter().filter(|_| lesson.offered_knobs().is_some()) {
        settings.edit(path, text);
    }
    settings.apply(positions).into_iter().next().map_or(Ok(settings), Err)
}
