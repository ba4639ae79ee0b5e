//! The gradebook: where hand-ins are dropped, how each question went, and the table of students.

use super::edition;
use super::widgets::{aside, button, file_caveat, file_picker, heading, kind_name, named, row};
use crate::action::Action;
use crate::editor::{Draft, DraftStore, StepKind};
use crate::grading::{Gradebook, GradebookAction, IntakeIssue, Mark, Origin, Student, answer_text, letter};
use crate::route::Mode;
use ashlab_charts::markup::{Node, el};
use ashlab_session::lesson::Task;
use ashlab_text::{Lang, class, grading as text, say, shell};

const MAX_ISSUES: usize = 200;
/// As many as a page can lay out at once. The CSV is never cut.
const MAX_CELLS: usize = 5000;

pub(crate) fn page(book: &Gradebook, draft_store: &DraftStore, lang: Lang) -> Node {
    let copy = Draft::of(&book.assignment);
    let (done, count) = book.progress();
    let paste = el("textarea").flag("data-codes", true).set("rows", "2");
    let paste = paste.set("placeholder", text::PASTE.get(lang)).set("aria-label", text::PASTE.get(lang));
    let drop = el("div").class("drop").flag("data-small", count > 0).children([
        el("b").text(text::DROP.get(lang)),
        row([paste, file_picker(text::CHOOSE.get(lang), true)]),
        aside(text::PRIVATE.get(lang)),
    ]);
    let results = (count > 0).then(|| {
        let questions = (0..book.assignment.lessons.len()).map(|position| question(book, position, lang));
        [
            el("h2").text(text::BY_QUESTION.get(lang)),
            el("ul").class("tiles spreads").children(questions),
            el("h2").text(text::BY_STUDENT.get(lang)),
            // Rows come at the end, so that they are laid out once.
            el("div").children((done == count).then(|| table(book, lang)).into_iter().flatten()),
        ]
    });
    el("main")
        .class("page")
        .flag("data-busy", done < count)
        .children([
            el("p").class("eyebrow").text(text::TITLE.get(lang)),
            heading(book.assignment.title(lang)),
            edition::line(&copy, lang),
            edition::warning(draft_store, &copy, Some(Mode::Grade), lang),
            drop,
            summary(book, lang),
            issues(book, lang),
            el("div").children(results.into_iter().flatten()),
            tools(book, lang),
            aside(class::PRACTICE_ONLY.get(lang)),
        ])
        .children(file_caveat(lang))
}

fn change_button(change: GradebookAction, label: &str) -> Node {
    button(&Action::Grade(change), label)
}

fn tools(book: &Gradebook, lang: Lang) -> Node {
    let count = book.students.len();
    if book.asks_to_clear {
        return row([
            change_button(GradebookAction::AskToClearGrades(false), class::KEEP.get(lang)),
            change_button(GradebookAction::ClearGrades, &say!(lang, text::CLEAR_FOR_GOOD, count)).class("danger"),
        ]);
    }
    let restore = book.removed.last().and_then(|row| row.last());
    let restore = restore
        .map(|last| change_button(GradebookAction::RestoreRow, &say!(lang, text::RESTORE_ROW, name = last.name)));
    let clear = (count > 0)
        .then(|| change_button(GradebookAction::AskToClearGrades(true), text::CLEAR.get(lang)).class("quiet"));
    row(restore).children(clear)
}

fn summary(book: &Gradebook, lang: Lang) -> Node {
    let (done, count) = book.progress();
    let most = book.full_score();
    let holder = el("div").class("summary").set("role", "status");
    if done < count {
        let label = say!(lang, text::PROGRESS, done, count);
        return holder
            .child(el("b").text(&label))
            .child(el("progress").attr("max", count).attr("value", done).set("aria-label", &label));
    }
    if count == 0 {
        return holder;
    }
    let mean = book.students.iter().map(Student::score).sum::<usize>() as f64 / count as f64;
    let words = match most {
        0 => say!(lang, text::HEAD_COUNT, count),
        _ => say!(lang, text::SUMMARY, count, mean = format!("{mean:.1}"), most),
    };
    let count = book.students.iter().filter(|student| student.marks.contains(&Mark::OtherVersion)).count();
    let other_version = (count > 0).then(|| el("p").class("callout").text(&say!(lang, text::OTHER_VERSIONS, count)));
    let save = button(&Action::SaveCsv, text::SAVE_CSV.get(lang)).class("primary");
    holder.children([el("b").text(&words), save]).children(other_version)
}

fn issues(book: &Gradebook, lang: Lang) -> Node {
    let holder = el("div").class("callout snags").set("role", "status");
    let count = book.issues.len();
    if count == 0 {
        return holder;
    }
    let item = |(position, (origin, issue)): (usize, &(Origin, IntakeIssue))| {
        let adopt = matches!(issue, IntakeIssue::Lookalike(_))
            .then(|| change_button(GradebookAction::Adopt(position), text::ADOPT.get(lang)));
        el("li").child(el("span").text(&issue.describe(origin, lang))).children(adopt)
    };
    let items = book.issues.iter().enumerate().take(MAX_ISSUES).map(item);
    let more = (count > MAX_ISSUES).then(|| el("li").text(&say!(lang, text::MORE_SNAGS, count = count - MAX_ISSUES)));
    holder
        .child(el("b").text(&say!(lang, text::SNAGS, count)))
        .child(el("ul").set("tabindex", "0").children(items).children(more))
}

fn question(book: &Gradebook, position: usize, lang: Lang) -> Node {
    let lesson = &book.assignment.lessons[position];
    let distribution = book.distribution(position);
    let mut bars: Vec<(String, usize, bool)> = match &lesson.task {
        Task::Predict { choices, answer, .. } => {
            let counted = choices.iter().zip(&distribution.choices).enumerate();
            counted
                .map(|(at, (choice, &count))| (format!("{}. {}", letter(at), choice.get(lang)), count, at == *answer))
                .collect()
        }
        Task::Number { question, .. } => {
            let right = distribution.right_number.map_or_else(
                || say!(lang, text::RIGHT),
                |answer| say!(lang, text::RIGHT_NUMBER, answer = question.with_unit(answer)),
            );
            vec![(right, distribution.right, true), (say!(lang, text::WRONG), distribution.wrong, false)]
        }
        Task::Challenge { .. } => {
            vec![
                (say!(lang, text::MET), distribution.right, true),
                (say!(lang, text::NOT_MET), distribution.wrong, false),
            ]
        }
        Task::Discuss { .. } => vec![(say!(lang, text::WRITTEN), distribution.written, false)],
    };
    bars.extend((distribution.blank > 0).then(|| (say!(lang, text::BLANK), distribution.blank, false)));
    bars.extend(
        (distribution.other_version > 0).then(|| (say!(lang, text::OTHER_VERSION), distribution.other_version, false)),
    );
    let bar = |(label, count, is_right): (String, usize, bool)| {
        let bar = el("progress").attr("max", book.progress().0.max(1)).attr("value", count).set("aria-hidden", "true");
        el("li").flag("data-correct", is_right).children([
            el("span").text(&label),
            el("b").text(&count.to_string()),
            bar,
        ])
    };
    el("li").class("tile").children([
        el("p").class("eyebrow").text(&format!("{} · {}", position + 1, kind_name(StepKind::of(&lesson.task), lang))),
        el("h3").text(lesson.title.get(lang)),
        el("ul").class("bars").children(bars.into_iter().map(bar)),
    ])
}

fn table(book: &Gradebook, lang: Lang) -> Vec<Node> {
    let lessons = &book.assignment.lessons;
    let numbers =
        lessons.iter().zip(1..).map(|(lesson, n)| say!(lang, class::STEP_TITLED, n, title = lesson.title.get(lang)));
    let head =
        [say!(lang, text::NAME), say!(lang, text::SCORE)].into_iter().chain(numbers).chain([say!(lang, text::REMOVE)]);
    let head = el("tr").children(head.map(|title| el("th").set("scope", "col").set("title", &title).text(&title)));
    let line = |student: &Student| {
        let cells = lessons.iter().zip(&student.answers).zip(&student.marks).map(|((lesson, answer), mark)| {
            let given = answer.as_ref().map(|answer| answer_text(lesson, answer, lang)).unwrap_or_default();
            let (sign, words) = match mark {
                Mark::Right => ("right", format!("✓ {given}")),
                Mark::Wrong => ("wrong", format!("✗ {given}")),
                Mark::NotOnOffer(_) | Mark::Unusable => ("wrong", format!("✗ {}", mark.describe(lang))),
                Mark::Written => ("written", given.clone()),
                Mark::OtherVersion => ("blank", mark.describe(lang)),
                Mark::Blank => ("blank", "—".to_owned()),
            };
            el("td")
                .set("data-mark", sign)
                .set("title", &say!(lang, shell::PAIR, name = mark.describe(lang), value = given))
                .text(&words)
        });
        let name = &student.hand_in.name;
        let remove = named(
            change_button(GradebookAction::RemoveRow(student.hand_in.sheet()), "×"),
            &say!(lang, text::REMOVE_ROW, name),
        );
        let name = match &student.former_names[..] {
            [] => name.clone(),
            former => say!(lang, text::FORMERLY, name, former = lang.list(former)),
        };
        el("tr")
            .child(el("th").set("scope", "row").set("dir", "auto").set("title", &name).text(&name))
            .child(el("td").class("score").text(&student.score().to_string()))
            .children(cells)
            .child(el("td").class("remove").child(remove.class("quiet")))
    };
    let shown = MAX_CELLS / (lessons.len() + 3);
    let total = book.students.len();
    let table = el("table")
        .child(el("thead").child(head))
        .child(el("tbody").children(book.students.iter().take(shown).map(line)));
    let scroller = el("div")
        .class("marks")
        .set("role", "group")
        .set("aria-label", text::BY_STUDENT.get(lang))
        .set("tabindex", "0");
    [scroller.child(table)]
        .into_iter()
        .chain((shown < total).then(|| aside(&say!(lang, shell::TABLE_CUT, shown, total))))
        .collect()
}
