//! A running job's bar, and for a long one the time left and a way to cancel it.

use crate::scope::Progress;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_session::loaded::LoadedLab;
use ashlab_text::{Lang, say, shell, work};
use wasm_bindgen::JsCast;
use web_sys::{HtmlProgressElement, ShadowRoot};

/// A job is long if it takes more than this in all.
const LONG_SECONDS: f64 = 1.5;

pub fn progress(lang: Lang, loaded: &LoadedLab) -> Node {
    let holder = el("div").class("progress");
    if loaded.is_stopped() {
        let said = el("span").set("role", "status").text(work::STOPPED.get(lang));
        return holder.child(
            el("div")
                .class("job")
                .flag("data-shown", true)
                .child(said)
                .child(button(&Command::Compute, work::RUN.get(lang)).set("data-act", "run")),
        );
    }
    if loaded.session.pending_job().is_none() {
        return holder;
    }
    let bar = el("progress").class("work").set("value", "0").set("aria-label", shell::WORKING.get(lang));
    let job = el("div").class("job").child(el("span").class("time-left").set("role", "timer"));
    holder.child(bar).child(job.child(button(&Command::Cancel, work::CANCEL.get(lang))))
}

fn time_left(lang: Lang, seconds: Option<f64>) -> String {
    match seconds {
        None => say!(lang, shell::WORKING),
        Some(seconds) if seconds < 100.0 => say!(lang, work::SECONDS_LEFT, count = seconds.ceil().max(1.0)),
        Some(seconds) => say!(lang, work::MINUTES_LEFT, count = (seconds / 60.0).round()),
    }
}

/// Changes the DOM directly, since progress comes far too often to draw the whole lab again.
pub fn show_progress(root: &ShadowRoot, lang: Lang, progress: Progress) -> Option<()> {
    let find = |selector| root.query_selector(selector).ok().flatten();
    find("progress.work")?.unchecked_into::<HtmlProgressElement>().set_value(progress.share);
    // Once shown it stays, so that Cancel does not vanish from under a finger.
    if progress.seconds + progress.seconds_left.unwrap_or(0.0) > LONG_SECONDS {
        find(".job")?.set_attribute("data-shown", "").ok()?;
    }
    let (label, text) = (find(".time-left")?, time_left(lang, progress.seconds_left));
    if label.text_content().as_ref() != Some(&text) {
        label.set_text_content(Some(&text));
    }
    Some(())
}
