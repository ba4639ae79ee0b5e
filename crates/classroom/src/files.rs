//! Imports files, and exports files, links and hand-in codes.

use super::action::{Action, Effect, Message};
use super::assignment::{Assignment, file_name, title_or_untitled};
use super::editor::Draft;
use super::hand_in::find_codes;
use super::lessons_file::LessonsFile;
use super::packed_lessons::PackedLessons;
use super::route::{LessonSource, Mode, Route};
use super::{Classroom, Screen};
use ashlab_input::{decode::decode, file};
use ashlab_labs::{LABS, Lab};
use ashlab_schema::{Problem, Result};
use ashlab_session::effect::File;
use ashlab_text::{Lang, class};

/// An offline file holds the whole site, and a gradebook a whole class, so both are larger than other files.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// A lessons file that names no lab, because it was written for one lab's `lessons` attribute.
pub struct LessonsWithoutLab {
    /// The labs that can run all its lessons.
    pub(crate) labs: Vec<&'static Lab>,
    doc: LessonsFile,
}

fn text_file(name: String, media_type: &'static str, text: String) -> Effect {
    Effect::Save(File { name, media_type, text, raster_size: None })
}

impl Classroom {
    pub(super) fn take_file(&mut self, file: Option<String>, bytes: Result<Vec<u8>>) {
        let text = bytes.and_then(|bytes| match bytes.len() {
            ..=MAX_FILE_BYTES => decode(&bytes, &mut Vec::new()),
            _ => Err(Problem::FileTooLarge { max: MAX_FILE_BYTES }.at("")),
        });
        match &mut self.screen {
            Screen::Grade(gradebook) => gradebook.add(file, text),
            Screen::Home(_) => {
                self.without_lab = None;
                if let Err(error) = text.and_then(|text| self.import(&text)) {
                    self.message = Some(Message::Refusal(error, file));
                }
            }
            _ => {}
        }
    }

    fn import(&mut self, text: &str) -> Result<()> {
        if let Some(packed) = PackedLessons::in_offline_file(text) {
            return self.take_lessons(packed.open()?);
        }
        if text.trim_start().starts_with('<') {
            self.message = Some(Message::Failure(class::NO_LESSONS_IN_PAGE));
            return Ok(());
        }
        file::check_size(text.len(), "")?;
        match file::parse_relaxed(text) {
            Err(_) if find_codes(text).iter().any(|found| found.read().is_some()) => {
                self.message = Some(Message::Failure(class::HAND_INS_NOT_LESSONS));
                Ok(())
            }
            doc => self.take_lessons(LessonsFile(doc?)),
        }
    }

    fn take_lessons(&mut self, doc: LessonsFile) -> Result<()> {
        match Assignment::read(&doc, &self.library) {
            Ok(assignment) => self.begin_draft(Draft::of(&assignment), Mode::Cover),
            Err(error) if error.problem == Problem::Missing && error.path.ends_with("].lab") => {
                let refusals = LABS.map(|lab| Assignment::read(&doc.in_lab(lab.id), &self.library).err());
                let labs: Vec<&Lab> = LABS
                    .into_iter()
                    .zip(&refusals)
                    .filter(|(_, refusal)| refusal.is_none())
                    .map(|(lab, _)| lab)
                    .collect();
                match labs[..] {
                    // A mistake that every lab finds has nothing to do with the lab.
                    [] if refusals.iter().all(|refusal| *refusal == refusals[0]) => {
                        return Err(refusals[0].clone().unwrap_or(error));
                    }
                    [] => return Err(error),
                    [only] => return self.take_lessons(doc.in_lab(only.id)),
                    _ => self.without_lab = Some(LessonsWithoutLab { labs, doc }),
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(super) fn place(&mut self, lab: &str) {
        let taken = self.without_lab.take().map(|without_lab| self.take_lessons(without_lab.doc.in_lab(lab)));
        self.message = taken.and_then(Result::err).map(|error| Message::Refusal(error, None));
    }

    /// A draft can be shared only when every step is valid.
    pub(super) fn share(&mut self, how: &Action, lang: Lang) {
        let Screen::Share(editor) = &self.screen else { return };
        let Some(doc) = editor.finished() else { return };
        let packed = match Assignment::read(&doc, &self.library).and_then(|_| PackedLessons::of(&doc)) {
            Ok(packed) => packed,
            Err(error) => return self.message = Some(Message::Refusal(error, None)),
        };
        let name = |extension| file_name(&[title_or_untitled(&editor.draft.title, lang)], extension);
        self.effects.push(match how {
            Action::SaveOffline => Effect::SaveOffline { name: name("html"), packed },
            Action::CopyLink => Effect::CopyLink(Route::to(LessonSource::Link(packed), Mode::Cover).fragment()),
            _ => text_file(name("json"), "application/json", format!("{:#}\n", doc.0)),
        });
    }

    pub(super) fn hand_in(&mut self, how: &Action, lang: Lang) {
        let Screen::Walkthrough(walkthrough) = &mut self.screen else { return };
        walkthrough.catch_up(&*self.platform);
        let Some(hand_in) = walkthrough.hand_in() else {
            return self.message = Some(Message::Failure(class::NAME_FIRST));
        };
        let Some(code) = hand_in.write() else { return self.message = Some(Message::Failure(class::TOO_LARGE)) };
        self.effects.push(match how {
            Action::CopyHandIn => Effect::Copy(code),
            _ => text_file(
                file_name(&[&hand_in.name, walkthrough.assignment.title(lang)], "txt"),
                "text/plain",
                code + "\n",
            ),
        });
    }

    pub(super) fn save_csv(&mut self, lang: Lang) {
        if let Screen::Grade(gradebook) = &self.screen {
            let name = file_name(&[gradebook.assignment.title(lang)], "csv");
            self.effects.push(text_file(name, "text/csv", gradebook.csv(lang)));
        }
    }
}
