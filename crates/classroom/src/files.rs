//! What comes into the classroom as a file, and what leaves it as a file, a link or a code.

use super::action::{Action, Effect, Message};
use super::course::{Course, file_name, title_or_untitled};
use super::editor::Draft;
use super::hand_in::find_codes;
use super::lessons_file::LessonsFile;
use super::parcel::Parcel;
use super::route::{Mode, Route, Source};
use super::{Classroom, Screen};
use ashlab_input::{decode::decode, file};
use ashlab_labs::{LABS, Lab};
use ashlab_schema::{Problem, Result};
use ashlab_session::effect::File;
use ashlab_text::{Lang, class};

/// An offline file holds the whole site, and a gradebook a whole class, so both are larger than other files.
pub const MOST_FILE_BYTES: usize = 16 << 20;

/// A lessons file that was written for one lab's `lessons` attribute, and so does not say which.
pub struct Unplaced {
    /// Those that can run all its lessons.
    pub labs: Vec<&'static Lab>,
    doc: LessonsFile,
}

fn text_file(name: String, media_type: &'static str, text: String) -> Effect {
    Effect::Save(File { name, media_type, text, raster_size: None })
}

impl Classroom {
    pub(super) fn take_file(&mut self, file: Option<String>, bytes: Result<Vec<u8>>) {
        let text = bytes.and_then(|bytes| match bytes.len() {
            ..=MOST_FILE_BYTES => decode(&bytes, &mut Vec::new()),
            _ => Err(Problem::FileTooLarge { max: MOST_FILE_BYTES }.at("")),
        });
        match &mut self.screen {
            Screen::Grade(gradebook) => gradebook.add(file, text),
            Screen::Home(_) => {
                self.unplaced = None;
                if let Err(error) = text.and_then(|text| self.import(&text)) {
                    self.message = Some(Message::Refusal(error, file));
                }
            }
            _ => {}
        }
    }

    fn import(&mut self, text: &str) -> Result<()> {
        if let Some(parcel) = Parcel::in_offline_file(text) {
            return self.take_lessons(parcel.open()?);
        }
        if text.trim_start().starts_with('<') {
            self.message = Some(Message::Trouble(class::NO_LESSONS_IN_PAGE));
            return Ok(());
        }
        file::check_size(text.len(), "")?;
        match file::parse_relaxed(text) {
            Err(_) if find_codes(text).iter().any(|found| found.read().is_some()) => {
                self.message = Some(Message::Trouble(class::HAND_INS_NOT_LESSONS));
                Ok(())
            }
            doc => self.take_lessons(LessonsFile(doc?)),
        }
    }

    fn take_lessons(&mut self, doc: LessonsFile) -> Result<()> {
        match Course::read(&doc, &self.library) {
            Ok(course) => self.begin_draft(Draft::of(&course), Mode::Cover),
            Err(error) if error.problem == Problem::Missing && error.path.ends_with("].lab") => {
                let refusals = LABS.map(|lab| Course::read(&doc.in_lab(lab.id), &self.library).err());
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
                    _ => self.unplaced = Some(Unplaced { labs, doc }),
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(super) fn place(&mut self, lab: &str) {
        let taken = self.unplaced.take().map(|unplaced| self.take_lessons(unplaced.doc.in_lab(lab)));
        self.message = taken.and_then(Result::err).map(|error| Message::Refusal(error, None));
    }

    /// Only a draft whose every step is sound leaves the browser.
    pub(super) fn share(&mut self, how: &Action, lang: Lang) {
        let Screen::Share(editor) = &self.screen else { return };
        let Some(doc) = editor.finished() else { return };
        let parcel = match Course::read(&doc, &self.library).and_then(|_| Parcel::of(&doc)) {
            Ok(parcel) => parcel,
            Err(error) => return self.message = Some(Message::Refusal(error, None)),
        };
        let name = |extension| file_name(&[title_or_untitled(&editor.draft.title, lang)], extension);
        self.effects.push(match how {
            Action::SaveOffline => Effect::SaveOffline { name: name("html"), parcel },
            Action::CopyLink => Effect::CopyLink(Route::to(Source::Link(parcel), Mode::Cover).fragment()),
            _ => text_file(name("json"), "application/json", format!("{:#}\n", doc.0)),
        });
    }

    pub(super) fn hand_in(&mut self, how: &Action, lang: Lang) {
        let Screen::Walk(walk) = &mut self.screen else { return };
        walk.catch_up(&*self.platform);
        let Some(hand_in) = walk.hand_in() else { return self.message = Some(Message::Trouble(class::NAME_FIRST)) };
        let Some(code) = hand_in.write() else { return self.message = Some(Message::Trouble(class::TOO_LARGE)) };
        self.effects.push(match how {
            Action::CopyHandIn => Effect::Copy(code),
            _ => text_file(file_name(&[&hand_in.name, walk.course.title(lang)], "txt"), "text/plain", code + "\n"),
        });
    }

    pub(super) fn save_csv(&mut self, lang: Lang) {
        if let Screen::Grade(gradebook) = &self.screen {
            let name = file_name(&[gradebook.course.title(lang)], "csv");
            self.effects.push(text_file(name, "text/csv", gradebook.csv(lang)));
        }
    }
}
