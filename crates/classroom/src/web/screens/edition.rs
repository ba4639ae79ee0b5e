//! Shows which copy of an assignment this is, since an old and a corrected one have the same title.

use super::widgets::{aside, button, row};
use crate::action::Action;
use crate::editor::{Draft, DraftStore, OtherKey};
use crate::route::{LessonSource, Mode};
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, class, say};
use js_sys::{Date, JSON};

/// In the reader's time zone.
fn time_text(time: i64, lang: Lang) -> String {
    let options = JSON::parse(r#"{ "dateStyle": "medium", "timeStyle": "short" }"#).unwrap_or_default();
    Date::new(&(time as f64).into()).to_locale_string(lang.tag(), &options).into()
}

pub(crate) fn line(copy: &Draft, lang: Lang) -> Node {
    let mark = say!(lang, class::KEY_MARK, mark = copy.key_mark());
    let revised = copy.revised.map(|time| say!(lang, class::REVISED, time = time_text(time, lang)));
    aside(&revised.into_iter().chain([mark]).collect::<Vec<_>>().join(" · ")).class("aside edition")
}

/// Empty unless another copy has another key. A later one can be opened for `mode`.
pub(crate) fn warning(draft_store: &DraftStore, copy: &Draft, mode: Option<Mode>, lang: Lang) -> Node {
    let holder = el("div").class("callout other-key");
    match draft_store.other_key(copy) {
        None => holder,
        Some(OtherKey::Undated) => holder.child(el("p").text(class::OTHER_KEY.get(lang))),
        Some(OtherKey::Later(id)) => {
            let open = mode
                .map(|mode| row([button(&Action::Open(LessonSource::Draft(id), mode), class::OPEN_LATER.get(lang))]));
            holder.child(el("p").text(class::LATER_KEY.get(lang))).children(open)
        }
    }
}
