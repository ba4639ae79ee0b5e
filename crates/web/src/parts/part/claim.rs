//! `<ash-claim>`: a sentence that always shows, and is marked while it does not hold.

use super::{Part, Rendering, expression};
use crate::parts::scene::{Content, Drawn, Scene};
use ashlab_charts::markup::el;
use ashlab_text::templates as text;

pub(crate) fn render(part: &Part, scene: &Scene) -> Rendering {
    let Some(holds) = expression::holds(part, scene)? else { return Ok(None) };
    let lang = part.lang();
    let sentence = el("span").class("claim").flag("data-broken", !holds).child(el("slot"));
    let mark = el("span").class("broken-mark").set("part", "mark").set("lang", lang.tag()).text(text::BROKEN.get(lang));
    Ok(Some(Drawn::new(el("span").child(sentence).children((!holds).then_some(mark)), Content::Holds(holds))))
}
