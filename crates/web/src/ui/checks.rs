//! The buttons that test a result, and what they found.

use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_schema::seeds::FRESH;
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_text::{Lang, battle, noise};

pub(crate) fn checks(lang: Lang, session: &Session) -> Node {
    let lab = session.lab();
    let pinned = session.pinned.is_some();
    let has_seeds = lab.config_knobs().iter().any(|knob| knob.path == FRESH.path)
        && session.current().is_none_or(|current| !current.is_exact());
    let buttons = [
        Some(button(&Command::Pin, if pinned { noise::UNPIN } else { noise::PIN }.get(lang))),
        has_seeds.then(|| button(&Command::Recheck, noise::RECHECK.get(lang))),
        (lab.can_centre() && session.settings.is_books_game())
            .then(|| button(&Command::Centre, battle::CENTRE.get(lang))),
    ];
    let found = |class, lines: Vec<String>| {
        el("div").class(class).set("role", "status").children(lines.iter().map(|line| el("p").text(line)))
    };
    el("div").class("checks").children([
        el("div").class("actions").children(buttons.into_iter().flatten()),
        found("found comparison", session.comparison_lines(lang)),
        found("found truth", session.truth_lines(lang)),
        found("found recheck", session.recheck_lines(lang)),
    ])
}
