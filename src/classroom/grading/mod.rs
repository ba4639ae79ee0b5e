//! A class's hand-ins for one assignment, graded a little at a time.

mod marks;
mod report;

pub use marks::{Mark, answer_text, letter};
pub use report::Spread;

use super::course::{Course, Fingerprint};
use super::hand_in::{Found, HandIn, find_codes};
use super::library::Library;
use super::replay::Replayer;
use crate::input::file::read_text;
use crate::schema::{Error, Result};
use marks::Marker;
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::{Poll, ready};

/// Hand-ins in one gradebook, usable or not.
pub const MOST_HAND_INS: usize = 2000;

pub struct Student {
    pub hand_in: HandIn,
    /// By lesson. It is short until the student is graded.
    pub marks: Vec<Mark>,
}

/// Where an entry came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// `None` for pasted text.
    pub file: Option<String>,
    pub line: usize,
}

/// Why an entry is not simply in the table. A `String` is the student's name, as far as it is known.
#[derive(Clone, Debug, PartialEq)]
pub enum Snag {
    Unreadable(Error),
    NoCode,
    Damaged(String),
    OtherAssignment(String),
    /// The same answers again.
    Repeated(String),
    /// The student's later hand-in is the one graded.
    Resubmitted(String),
    /// Begun separately, so both are graded.
    SameName(String),
    TooMany,
}

pub struct Gradebook {
    pub course: Rc<Course>,
    /// In the order of their names.
    pub students: Vec<Student>,
    pub snags: Vec<(Origin, Snag)>,
    assignment: Fingerprint,
    unread: VecDeque<(Origin, Found)>,
    taken: usize,
    marker: Marker,
}

impl Gradebook {
    pub fn new(course: Rc<Course>) -> Gradebook {
        let (assignment, marker) = (course.fingerprint(), Marker::default());
        Gradebook {
            course,
            students: Vec::new(),
            snags: Vec::new(),
            assignment,
            unread: VecDeque::new(),
            taken: 0,
            marker,
        }
    }

    /// The same hand-ins, for a course with the same questions.
    pub fn regraded(mut self, course: Rc<Course>) -> Gradebook {
        self.students.iter_mut().for_each(|student| student.marks.clear());
        Gradebook { course, marker: Marker::default(), ..self }
    }

    /// A file or a pasted text, with any number of codes in it.
    pub fn add(&mut self, file: Option<String>, bytes: Result<Vec<u8>>) {
        let origin = |line| Origin { file: file.clone(), line };
        let found = match bytes.and_then(|bytes| read_text(&bytes, &mut Vec::new())) {
            Ok(text) => find_codes(&text),
            Err(error) => return self.snags.push((origin(1), Snag::Unreadable(error))),
        };
        let room = MOST_HAND_INS - self.taken;
        if found.is_empty() {
            self.snags.push((origin(1), Snag::NoCode));
        }
        self.snags.extend(found.get(room).map(|first_left| (origin(first_left.line), Snag::TooMany)));
        self.taken += found.len().min(room);
        self.unread.extend(found.into_iter().take(room).map(|found| (origin(found.line), found)));
    }

    fn enrol(&mut self, found: &Found) -> Option<Snag> {
        let Some(hand_in) = found.read() else { return Some(Snag::Damaged(found.lead.clone())) };
        let name = hand_in.name.clone();
        if hand_in.assignment != self.assignment || hand_in.answers.len() != self.course.lessons.len() {
            return Some(Snag::OtherAssignment(name));
        }
        let is_same = |known: &&mut Student| known.hand_in.name == name && known.hand_in.began == hand_in.began;
        if let Some(known) = self.students.iter_mut().find(is_same) {
            if known.hand_in.answers == hand_in.answers {
                known.hand_in.changed = known.hand_in.changed.max(hand_in.changed);
                return Some(Snag::Repeated(name));
            }
            if hand_in.changed >= known.hand_in.changed {
                *known = Student { hand_in, marks: Vec::new() };
            }
            return Some(Snag::Resubmitted(name));
        }
        let has_namesake = self.students.iter().any(|known| known.hand_in.name == name);
        let place = self.students.partition_point(|known| known.hand_in.name.to_lowercase() <= name.to_lowercase());
        self.students.insert(place, Student { hand_in, marks: Vec::new() });
        has_namesake.then_some(Snag::SameName(name))
    }

    /// Reads one entry or marks one answer. Says whether there was anything to do.
    pub fn work(&mut self, library: &Library, replayer: &mut Replayer) -> Poll<bool> {
        if let Some((origin, found)) = self.unread.pop_front() {
            let snag = self.enrol(&found);
            self.snags.extend(snag.map(|snag| (origin, snag)));
            return Poll::Ready(true);
        }
        let Some(student) = self.students.iter_mut().find(|student| !student.is_graded()) else {
            return Poll::Ready(false);
        };
        let at = student.marks.len();
        let answer = student.hand_in.answers[at].as_ref();
        student.marks.push(ready!(self.marker.mark(&self.course.lessons[at], answer, library, replayer)));
        Poll::Ready(true)
    }

    /// How many hand-ins are graded, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.students.iter().filter(|student| student.is_graded()).count(), self.students.len() + self.unread.len())
    }
}

impl Student {
    pub fn is_graded(&self) -> bool {
        self.marks.len() == self.hand_in.answers.len()
    }

    pub fn score(&self) -> usize {
        self.marks.iter().filter(|&mark| *mark == Mark::Right).count()
    }
}
