//! The gradebook: where hand-ins are dropped, how each question went, and the table of students.

use super::edition;
use super::widgets::{aside, button, file_caveat, file_picker, heading, kind_name, named, row};
use crate::action::Action;
use crate::editor::{Draft, Kind, Shelf};
use crate::grading::{Change, Gradebook, Mark, Origin, Snag, Student, answer_text, letter};
use crate::route::Mode;
use ashlab_charts::markup::{Node, el};
use ashlab_session::lesson::Task;
use ashlab_text::{Lang, class, grading as text, say, shell};

const MOST_SNAGS: usize = 200;
/// As many as a page can lay out at once. The CSV is never cut.
const MOST_CELLS: usize = 5000;

pub fn page(book: &Gradebook, shelf: &Shelf, lang: Lang) -> Node {
    let copy = Draft::of(&book.course);
    let (done, count) = book.progress();
    let paste = el("textarea").flag("data-codes", true).set("rows", "2");
    let paste = paste.set("placeholder", text::PASTE.get(lang)).set("aria-label", text::PASTE.get(lang));
    let drop = el("div").class("drop").flag("data-small", count > 0).children([
        el("b").text(text::DROP.get(lang)),
        row([paste, file_picker(text::CHOOSE.get(lang), true)]),
        aside(text::PRIVATE.get(lang)),
    ]);
    let results = (count > 0).then(|| {
        let questions = (0..book.course.lessons.len()).map(|position| question(book, position, lang));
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
            heading(book.course.title(lang)),
            edition::line(&copy, lang),
            edition::warning(shelf, &copy, Some(Mode::Grade), lang),
            drop,
            summary(book, lang),
            snags(book, lang),
            el("div").children(results.into_iter().flatten()),
            tools(book, lang),
            aside(class::PRACTICE_ONLY.get(lang)),
        ])
        .children(file_caveat(lang))
}

fn change_button(change: Change, label: &str) -> Node {
    button(&Action::Grade(change), label)
}

fn tools(book: &Gradebook, lang: Lang) -> Node {
    let count = book.students.len();
    if book.asks_to_clear {
        return row([
            change_button(Change::AskToClearGrades(false), class::KEEP.get(lang)),
            change_button(Change::ClearGrades, &say!(lang, text::CLEAR_FOR_GOOD, count)).class("danger"),
        ]);
    }
    let restore = book.removed.last().and_then(|row| row.last());
    let restore =
        restore.map(|last| change_button(Change::RestoreRow, &say!(lang, text::RESTORE_ROW, name = last.name)));
    let clear =
        (count > 0).then(|| change_button(Change::AskToClearGrades(true), text::CLEAR.get(lang)).class("quiet"));
    row(restore).children(clear)
}

fn summary(book: &Gradebook, lang: Lang) -> Node {
    let ((done, count), most) = (book.progress(), book.full_score());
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

fn snags(book: &Gradebook, lang: Lang) -> Node {
    let (holder, count) = (el("div").class("callout snags").set("role", "status"), book.snags.len());
    if count == 0 {
        return holder;
    }
    let item = |(position, (origin, snag)): (usize, &(Origin, Snag))| {
        let adopt =
            matches!(snag, Snag::Lookalike(_)).then(|| change_button(Change::Adopt(position), text::ADOPT.get(lang)));
        el("li").child(el("span").text(&snag.describe(origin, lang))).children(adopt)
    };
    let items = book.snags.iter().enumerate().take(MOST_SNAGS).map(item);
    let more = (count > MOST_SNAGS).then(|| el("li").text(&say!(lang, text::MORE_SNAGS, count = count - MOST_SNAGS)));
    holder
        .child(el("b").text(&say!(lang, text::SNAGS, count)))
        .child(el("ul").set("tabindex", "0").children(items).children(more))
}

fn question(book: &Gradebook, position: usize, lang: Lang) -> Node {
    let (lesson, spread) = (&book.course.lessons[position], book.spread(position));
    let mut bars: Vec<(String, usize, bool)> = match &lesson.task {
        Task::Predict { choices, answer, .. } => {
            let counted = choices.iter().zip(&spread.choices).enumerate();
            counted
                .map(|(at, (choice, &count))| (format!("{}. {}", letter(at), choice.get(lang)), count, at == *answer))
                .collect()
        }
        Task::Number { question, .. } => {
            let right = spread.right_number.map_or_else(
                || say!(lang, text::RIGHT),
                |answer| say!(lang, text::RIGHT_NUMBER, answer = question.with_unit(answer)),
            );
            vec![(right, spread.right, true), (say!(lang, text::WRONG), spread.wrong, false)]
        }
        Task::Challenge { .. } => {
            vec![(say!(lang, text::MET), spread.right, true), (say!(lang, text::NOT_MET), spread.wrong, false)]
        }
        Task::Discuss { .. } => vec![(say!(lang, text::WRITTEN), spread.written, false)],
    };
    bars.extend((spread.blank > 0).then(|| (say!(lang, text::BLANK), spread.blank, false)));
    bars.extend((spread.other_version > 0).then(|| (say!(lang, text::OTHER_VERSION), spread.other_version, false)));
    let bar = |(label, count, is_right): (String, usize, bool)| {
        let bar = el("progress").attr("max", book.progress().0.max(1)).attr("value", count).set("aria-hidden", "true");
        el("li").flag("data-correct", is_right).children([
            el("span").text(&label),
            el("b").text(&count.to_string()),
            bar,
        ])
    };
    el("li").class("tile").children([
        el("p").class("eyebrow").text(&format!("{} · {}", position + 1, kind_name(Kind::of(&lesson.task), lang))),
        el("h3").text(lesson.title.get(lang)),
        el("ul").class("bars").children(bars.into_iter().map(bar)),
    ])
}

fn table(book: &Gradebook, lang: Lang) -> Vec<Node> {
    let lessons = &book.course.lessons;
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
        let remove =
            named(change_button(Change::RemoveRow(student.hand_in.sheet()), "×"), &say!(lang, text::REMOVE_ROW, name));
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
    let (shown, total) = (MOST_CELLS / (lessons.len() + 3), book.students.len());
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
