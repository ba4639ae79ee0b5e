//! A gradebook's reports: the distribution of answers, the intake issues, and the CSV.

use super::marks::{Mark, answer_text};
use super::{Gradebook, IntakeIssue, MAX_HAND_INS, Origin};
use ashlab_labs::export::csv;
use ashlab_schema::error::excerpt;
use ashlab_session::lesson::Answer;
use ashlab_session::lesson::Task;
use ashlab_text::{Lang, errors, grading, say};

/// How a class answered one question.
#[derive(Debug, Default, PartialEq)]
pub struct Distribution {
    /// For a prediction, how many took each choice.
    pub choices: Vec<usize>,
    pub right: usize,
    pub wrong: usize,
    pub written: usize,
    pub blank: usize,
    pub other_version: usize,
    pub right_number: Option<f64>,
}

impl Mark {
    pub(crate) fn describe(&self, lang: Lang) -> String {
        match self {
            Mark::Right => say!(lang, grading::RIGHT),
            Mark::Wrong => say!(lang, grading::WRONG),
            Mark::Blank => say!(lang, grading::BLANK),
            Mark::Written => say!(lang, grading::WRITTEN),
            Mark::NotOnOffer(path) => say!(lang, grading::NOT_ON_OFFER, path),
            Mark::Unusable => say!(lang, grading::UNUSABLE),
            Mark::OtherVersion => say!(lang, grading::OTHER_VERSION),
        }
    }
}

impl IntakeIssue {
    pub fn describe(&self, origin: &Origin, lang: Lang) -> String {
        let place = match (origin.file.as_deref().map(excerpt), origin.line) {
            (Some(file), 1) => file,
            (Some(file), line) => say!(lang, grading::FILE_LINE, file, line),
            (None, line) => say!(lang, grading::PASTED_LINE, line),
        };
        match self {
            IntakeIssue::Unreadable(error) => errors::message(lang, error, Some(&place)),
            IntakeIssue::NoCode => say!(lang, grading::NO_CODE, place),
            IntakeIssue::Damaged(name) if name.is_empty() => say!(lang, grading::DAMAGED_UNNAMED, place),
            IntakeIssue::Damaged(name) => say!(lang, grading::DAMAGED, name, place),
            IntakeIssue::OtherAssignment(name) => say!(lang, grading::OTHER_ASSIGNMENT, name, place),
            IntakeIssue::Lookalike(hand_in) => say!(lang, grading::LOOKALIKE, name = hand_in.name, place),
            IntakeIssue::Renamed { from, to } => say!(lang, grading::RENAMED, from, to, place),
            IntakeIssue::Repeated(name) => say!(lang, grading::REPEATED, name, place),
            IntakeIssue::Resubmitted(name) => say!(lang, grading::RESUBMITTED, name, place),
            IntakeIssue::SameName(name) => say!(lang, grading::SAME_NAME, name, place),
            IntakeIssue::TooMany => say!(lang, grading::TOO_MANY, place, most = MAX_HAND_INS),
        }
    }
}

impl Gradebook {
    /// The score of a student who has everything right.
    pub(crate) fn full_score(&self) -> usize {
        self.assignment.lessons.iter().filter(|lesson| !matches!(lesson.task, Task::Discuss { .. })).count()
    }

    /// Over the students who are graded.
    pub fn distribution(&self, position: usize) -> Distribution {
        let lesson = &self.assignment.lessons[position];
        let mut distribution =
            Distribution { right_number: self.grader.right_number(lesson), ..Distribution::default() };
        if let Task::Predict { choices, .. } = &lesson.task {
            distribution.choices = vec![0; choices.len()];
        }
        for student in self.students.iter().filter(|student| student.is_graded()) {
            match student.marks[position] {
                Mark::Right => distribution.right += 1,
                Mark::Wrong | Mark::NotOnOffer(_) | Mark::Unusable => distribution.wrong += 1,
                Mark::Written => distribution.written += 1,
                Mark::Blank => distribution.blank += 1,
                Mark::OtherVersion => distribution.other_version += 1,
            }
            if let Some(Answer::Choice(choice)) = student.answers[position] {
                distribution.choices.get_mut(choice).into_iter().for_each(|count| *count += 1);
            }
        }
        distribution
    }

    /// One row per student: the score, each question's point and answer, and a code that can be imported again.
    pub(crate) fn csv(&self, lang: Lang) -> String {
        let mut head = vec![say!(lang, grading::NAME), say!(lang, grading::SCORE_OF, most = self.full_score())];
        for (lesson, n) in self.assignment.lessons.iter().zip(1..) {
            head.push(say!(lang, grading::POINT_COLUMN, n, title = lesson.title.get(lang)));
            head.push(say!(lang, grading::ANSWER_COLUMN, n));
        }
        head.push(say!(lang, grading::CODE_COLUMN));
        let mut rows = vec![head];
        for student in self.students.iter().filter(|student| student.is_graded()) {
            let mut row = vec![student.hand_in.name.clone(), student.score().to_string()];
            for ((lesson, answer), mark) in self.assignment.lessons.iter().zip(&student.answers).zip(&student.marks) {
                let is_scored = !matches!(lesson.task, Task::Discuss { .. }) && *mark != Mark::OtherVersion;
                let text = answer.as_ref().map(|answer| answer_text(lesson, answer, lang)).unwrap_or_default();
                row.push(if is_scored { u8::from(*mark == Mark::Right).to_string() } else { String::new() });
                row.push(match mark {
                    Mark::NotOnOffer(_) | Mark::Unusable => format!("{text} ({})", mark.describe(lang)),
                    Mark::OtherVersion => mark.describe(lang),
                    _ => text,
                });
            }
            row.push(student.hand_in.code().unwrap_or_default());
            rows.push(row);
        }
        csv::write_text(&rows)
    }
}
