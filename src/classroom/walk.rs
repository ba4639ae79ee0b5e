//! Going through a course one lesson at a time: with a class, as homework, or as a trial by its author.

use super::answer::{Answer, LONGEST_ANSWER, knob_positions};
use super::course::Course;
use super::hand_in::{HandIn, tidy_name};
use super::library::{Library, Staging};
use super::replay::Replayer;
use super::storage;
use crate::input::link::Pairs;
use crate::session::Session;
use crate::session::lesson::{Goal, Guess, Lesson, Progress, Task};
use crate::session::platform::{Denied, Platform};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::{Poll, ready};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Present,
    /// Answers are stored, and handed in on a last page.
    Homework,
    /// As homework, but nothing is kept.
    Trial,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    /// By position. One past the last lesson is the closing page.
    Step(usize),
    Next,
    Previous,
    /// A clicker's two buttons. Forward reveals before it moves on, and back takes a reveal back.
    Forward,
    Backward,
    Choose(usize),
    Write(String),
    Reveal,
    /// Puts the knobs back.
    Restart,
    Name(String),
    AskToClear,
    Clear,
}

/// Where one lesson stands.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Reply {
    pub answer: Option<Answer>,
    /// After which the answer stands.
    pub revealed: bool,
    /// The lab's changes from the lesson's start.
    changes: Pairs,
}

impl Reply {
    pub fn has_moved(&self) -> bool {
        !self.changes.is_empty()
    }

    fn give(&mut self, answer: Option<Answer>) {
        if !self.revealed {
            self.answer = answer;
        }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
struct Sheet {
    name: String,
    began: i64,
    changed: i64,
    /// By the lesson's position.
    replies: BTreeMap<usize, Reply>,
}

impl Sheet {
    /// Adds what a tab could not save earlier. An answer that was checked meanwhile stands.
    fn merge(&mut self, unsaved: &Sheet) {
        for (&at, reply) in &unsaved.replies {
            if !self.replies.get(&at).is_some_and(|stored| stored.revealed) {
                self.replies.insert(at, reply.clone());
            }
        }
        if !unsaved.name.is_empty() {
            self.name.clone_from(&unsaved.name);
        }
        if self.began == 0 {
            self.began = unsaved.began;
        }
    }
}

pub struct Walk {
    pub course: Rc<Course>,
    pub purpose: Purpose,
    pub at: usize,
    /// Whether the result on screen meets the challenge.
    pub is_met: bool,
    /// The answer to the number question on screen, once it is worked out; `None` inside if it has none.
    pub right_number: Option<Option<i64>>,
    pub is_unsaved: bool,
    pub asks_to_clear: bool,
    sheet: Sheet,
}

impl Walk {
    pub fn new(course: Rc<Course>, purpose: Purpose, platform: &dyn Platform) -> Walk {
        let sheet = Sheet::default();
        let mut walk = Walk {
            course,
            purpose,
            at: 0,
            is_met: false,
            right_number: None,
            is_unsaved: false,
            asks_to_clear: false,
            sheet,
        };
        walk.catch_up(platform);
        walk
    }

    /// Takes what another tab may have saved, unless this one has something that it could not save.
    pub(super) fn catch_up(&mut self, platform: &dyn Platform) {
        if self.purpose == Purpose::Homework && !self.is_unsaved {
            match storage::load(&self.key(), platform) {
                Ok(Some(stored)) => self.sheet = stored,
                Ok(None) => {}
                Err(Denied) => self.is_unsaved = true,
            }
        }
    }

    fn key(&self) -> String {
        format!("ashlab.answers.{:08x}", self.course.fingerprint().0)
    }

    /// `None` on the closing page.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.course.lessons.get(self.at)
    }

    pub fn reply(&self, position: usize) -> Reply {
        self.sheet.replies.get(&position).cloned().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    pub fn staging(&self) -> Option<Staging> {
        let lesson = self.lesson()?;
        let (knobs, changes) = (lesson.offered_knobs().map(<[String]>::to_vec), self.reply(self.at).changes);
        Some(Staging { lab: lesson.lab, start: lesson.start.clone(), changes, knobs, chart: lesson.chart })
    }

    /// A student commits to an answer first, and is never shown a challenge's solution.
    pub fn can_reveal(&self) -> bool {
        let reply = self.reply(self.at);
        let Some(lesson) = self.lesson().filter(|lesson| lesson.has_reveal() && !reply.revealed) else { return false };
        match (&lesson.task, self.purpose, &reply.answer) {
            (Task::Challenge { .. }, purpose, _) => purpose == Purpose::Present && !self.is_met,
            (_, Purpose::Present, _) => true,
            (Task::Number { .. }, _, Some(Answer::Text(text))) => Guess::parse(text).is_some(),
            (_, _, answer) => answer.is_some(),
        }
    }

    /// Says whether the lab must be staged again.
    pub fn update(&mut self, step: Move, platform: &dyn Platform) -> bool {
        let (at, changes) = (self.at, self.reply(self.at).changes);
        let restages = self.make(step, platform);
        if self.at != at {
            self.catch_up(platform);
        }
        // Saving brings in the knobs as another tab left them.
        restages || self.reply(self.at).changes != changes
    }

    fn make(&mut self, step: Move, platform: &dyn Platform) -> bool {
        let (is_presenting, revealed) = (self.purpose == Purpose::Present, self.reply(self.at).revealed);
        self.asks_to_clear = step == Move::AskToClear;
        match step {
            Move::Forward if is_presenting && self.can_reveal() => return self.make(Move::Reveal, platform),
            Move::Forward | Move::Next => return self.go_to(self.at + 1),
            Move::Backward if is_presenting && revealed => {
                self.change_reply(platform, |reply| (reply.revealed, reply.changes) = (false, Vec::new()));
                return true;
            }
            Move::Backward | Move::Previous => return self.go_to(self.at.saturating_sub(1)),
            Move::Step(position) => return self.go_to(position),
            Move::Reveal => {
                let Some(reveal) = self.lesson().filter(|_| self.can_reveal()).map(|lesson| lesson.reveal().clone())
                else {
                    return false;
                };
                // What is checked is the answer on this screen, whatever another tab has picked since.
                let shown = self.reply(self.at).answer;
                self.change_reply(platform, |reply| {
                    reply.give(shown.clone());
                    (reply.revealed, reply.changes) = (true, reveal.clone());
                });
                return true;
            }
            Move::Restart => {
                self.change_reply(platform, |reply| {
                    reply.changes.clear();
                    reply.revealed &= !is_presenting;
                });
                return true;
            }
            Move::Choose(choice) => self.change_reply(platform, |reply| reply.give(Some(Answer::Choice(choice)))),
            Move::Write(text) => {
                let text: String = text.chars().take(LONGEST_ANSWER).collect();
                let answer = (!text.is_empty()).then_some(Answer::Text(text));
                self.change_reply(platform, |reply| reply.give(answer.clone()));
            }
            Move::Name(name) => self.change_sheet(platform, |sheet| sheet.name.clone_from(&name)),
            Move::Clear => self.change_sheet(platform, |sheet| *sheet = Sheet::default()),
            Move::AskToClear => {}
        }
        false
    }

    pub fn go_to(&mut self, position: usize) -> bool {
        let last = self.course.lessons.len() - usize::from(self.purpose == Purpose::Trial);
        let moves = position <= last && position != self.at;
        if moves {
            (self.at, self.is_met, self.right_number) = (position, false, None);
        }
        moves
    }

    fn change_reply(&mut self, platform: &dyn Platform, change: impl Fn(&mut Reply)) {
        let (at, mut reply) = (self.at, self.reply(self.at));
        change(&mut reply);
        if reply != self.reply(at) && self.lesson().is_some() {
            self.change_sheet(platform, |sheet| change(sheet.replies.entry(at).or_default()));
        }
    }

    /// The change goes to what is stored, so that two tabs on one assignment lose nothing.
    fn change_sheet(&mut self, platform: &dyn Platform, change: impl Fn(&mut Sheet)) {
        let now = platform.now();
        let change = |sheet: &mut Sheet| {
            change(sheet);
            (sheet.began, sheet.changed) = (if sheet.began == 0 { now } else { sheet.began }, now);
        };
        change(&mut self.sheet);
        if self.purpose == Purpose::Homework {
            let (key, was_unsaved) = (self.key(), self.is_unsaved);
            let stored = storage::change(&key, platform, |stored: &mut Sheet| {
                if was_unsaved {
                    stored.merge(&self.sheet);
                }
                change(stored);
                self.sheet.clone_from(stored);
            });
            self.is_unsaved = stored.is_err();
        }
    }

    /// Call when the lab on screen has changed.
    pub fn observe(&mut self, session: &Session, platform: &dyn Platform) {
        let Some(lesson) = self.lesson() else { return };
        let mut positions = None;
        if let Task::Challenge { goals } = &lesson.task {
            positions = Some(knob_positions(lesson, &session.settings));
            // The verdict stands while the next result is on its way, so that it does not flicker during a drag.
            if let Some(current) = session.up_to_date() {
                self.is_met = Goal::all_met(goals, &current.report);
            }
        }
        self.change_reply(platform, |reply| {
            reply.changes = session.settings.changes();
            if let Some(positions) = &positions {
                reply.answer = (!positions.is_empty()).then(|| Answer::Knobs(positions.clone()));
            }
        });
    }

    /// Says whether there was anything to do.
    pub fn work(&mut self, library: &Library, replayer: &mut Replayer) -> Poll<bool> {
        let is_due = self.right_number.is_none() && self.reply(self.at).revealed;
        let Some(lesson @ Lesson { task: Task::Number { question, reveal }, .. }) = self.lesson().filter(|_| is_due)
        else {
            return Poll::Ready(false);
        };
        let result = ready!(replayer.poll(library.settings_after(lesson.lab, &[&lesson.start, reveal])));
        self.right_number = Some(result.and_then(|result| question.answer(&result.report)));
        Poll::Ready(true)
    }

    /// A student's answers are stored, and stay out of the address, which may be passed on.
    pub fn progress(&self) -> Option<Progress> {
        let reply = if self.purpose == Purpose::Present { self.reply(self.at) } else { Reply::default() };
        let lesson = self.lesson()?.id.clone();
        let mut progress = Progress { lesson, changes: reply.changes, revealed: reply.revealed, ..Progress::default() };
        match reply.answer {
            Some(Answer::Choice(choice)) => progress.prediction = Some(choice),
            Some(Answer::Text(text)) => progress.guess = text,
            Some(Answer::Knobs(_)) | None => {}
        }
        Some(progress)
    }

    /// Says whether the course has that lesson.
    pub fn resume(&mut self, progress: &Progress) -> bool {
        let Some(at) = progress.position_in(&self.course.lessons) else { return false };
        self.go_to(at);
        if self.purpose == Purpose::Present {
            let guess = Some(progress.guess.clone()).filter(|guess| !guess.is_empty()).map(Answer::Text);
            let answer = progress.prediction.map(Answer::Choice).or(guess);
            let reply = Reply { answer, revealed: progress.revealed, changes: progress.changes.clone() };
            self.sheet.replies.insert(at, reply);
        }
        true
    }

    /// `None` until the student gives a name.
    pub fn hand_in(&self) -> Option<HandIn> {
        Some(HandIn {
            assignment: self.course.fingerprint(),
            name: Some(tidy_name(&self.sheet.name)).filter(|name| !name.is_empty())?,
            began: self.sheet.began,
            changed: self.sheet.changed,
            answers: (0..self.course.lessons.len()).map(|position| self.reply(position).answer).collect(),
        })
    }
}
