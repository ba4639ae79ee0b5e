//! A running job's bar, and for a long one the time left and a way to cancel it.

use crate::scheduler::{Phase, Progress};
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_schema::{Error, Problem};
use ashlab_session::command::Command;
use ashlab_session::loaded::{LoadedLab, Status};
use ashlab_text::{Lang, Text, say, shell, work};
use wasm_bindgen::JsCast;
use web_sys::{HtmlProgressElement, ShadowRoot};

/// A job is long if it takes more than this in all.
const LONG_SECONDS: f64 = 1.5;

pub(super) fn engine_fault(loaded: &LoadedLab) -> Option<&Error> {
    loaded.session.conflict.as_ref().filter(|error| matches!(error.problem, Problem::Engine(_)))
}

/// Why there is no result, and a button that computes it.
fn offer_to_run(lang: Lang, reason: &str, action: Text) -> Node {
    let run = button(&Command::Compute, action.get(lang)).set("data-act", "run");
    let job = el("div").class("job").flag("data-shown", true).child(el("span").set("role", "status").text(reason));
    el("div").class("progress").child(job.child(run))
}

pub(crate) fn progress(lang: Lang, loaded: &LoadedLab) -> Node {
    if loaded.status() == Status::Idle {
        return offer_to_run(lang, work::NEEDS_PYTHON.get(lang), work::START);
    }
    if loaded.is_stopped() {
        return offer_to_run(lang, work::STOPPED.get(lang), work::RUN);
    }
    let holder = el("div").class("progress");
    if loaded.session.pending_job().is_none() {
        return engine_fault(loaded).map_or(holder, |_| offer_to_run(lang, work::ENGINE_FAILED.get(lang), work::RETRY));
    }
    let bar = el("progress").class("work").set("value", "0").set("aria-label", shell::WORKING.get(lang));
    let job = el("div").class("job").child(el("span").class("time-left").set("role", "timer"));
    holder.child(bar).child(job.child(button(&Command::Cancel, work::CANCEL.get(lang))))
}

fn describe(lang: Lang, progress: Progress) -> String {
    match (progress.phase, progress.seconds_left) {
        (Phase::Downloading(share), _) => say!(lang, work::DOWNLOADING_PYTHON, percent = (100.0 * share).floor()),
        (Phase::StartingPython, _) => say!(lang, work::STARTING_PYTHON),
        (_, None) => say!(lang, shell::WORKING),
        (_, Some(seconds)) if seconds < 100.0 => say!(lang, work::SECONDS_LEFT, count = seconds.ceil().max(1.0)),
        (_, Some(seconds)) => say!(lang, work::MINUTES_LEFT, count = (seconds / 60.0).round()),
    }
}

/// Changes the DOM directly, since progress comes far too often to draw the whole lab again.
pub(crate) fn show_progress(root: &ShadowRoot, lang: Lang, progress: Progress) -> Option<()> {
    let find = |selector| root.query_selector(selector).ok().flatten();
    let (share, is_long) = match progress.phase {
        Phase::Downloading(share) => (share, true),
        Phase::StartingPython => (1.0, true),
        Phase::Importing | Phase::Ready => {
            (progress.share, progress.seconds + progress.seconds_left.unwrap_or(0.0) > LONG_SECONDS)
        }
    };
    find("progress.work")?.unchecked_into::<HtmlProgressElement>().set_value(share);
    // Once shown it stays, so that Cancel does not vanish from under a finger.
    if is_long {
        find(".job")?.set_attribute("data-shown", "").ok()?;
    }
    let label = find(".time-left")?;
    let text = describe(lang, progress);
    if label.text_content().as_ref() != Some(&text) {
        label.set_text_content(Some(&text));
    }
    Some(())
}
