//! The parts whose content is the page's own: a value, a condition, a table and the verdict.

use super::{Part, Rendering, expression};
use crate::parts::scene::{Content, Drawn, Scene};
use ashlab_charts::markup::el;
use ashlab_session::parts::{self, Style};
use ashlab_text::parts as words;

pub(crate) fn value(part: &Part, scene: &Scene) -> Rendering {
    let lang = part.lang();
    let style = if part.host.has_attribute("words") { Style::Words(lang) } else { Style::Plain };
    let text = match part.attribute("expr") {
        Some(source) => {
            let Some(json) = expression::evaluate(part, scene, &source)? else { return Ok(None) };
            parts::expression_text(&source, &json, style)
        }
        None => parts::value_text(&scene.lab.session, &part.attribute("path").unwrap_or_default(), style),
    };
    let text = text.map_err(|mistake| mistake.message(lang))?;
    let pad = part.room.borrow_mut().pad(&text, scene.is_held);
    Ok(Some(Drawn::new(el("span").class("figure-text").set("data-pad", &pad).child(el("slot")), Content::Text(text))))
}

pub(crate) fn when(part: &Part, scene: &Scene) -> Rendering {
    Ok(expression::holds(part, scene)?.map(|holds| Drawn::new(el("span").child(el("slot")), Content::Shown(holds))))
}

pub(crate) fn table(part: &Part, scene: &Scene) -> Rendering {
    let lang = part.lang();
    let name = part.attribute("name");
    let found = parts::find_table(scene.lab.session.lab(), scene.view(lang), name.as_deref());
    let top = el("span").class("scroller figure-text");
    Ok(Some(match found.map_err(|mistake| mistake.message(lang))? {
        Some(table) => Drawn::new(
            top.set("role", "group").set("aria-label", &table.title).set("tabindex", "0").child(el("slot")),
            Content::Table(parts::table_node(table, lang)),
        ),
        None => Drawn::new(top.child(el("slot")), Content::Text(words::NO_ROWS.get(lang).to_owned())),
    }))
}

pub(crate) fn verdict(part: &Part, scene: &Scene) -> Drawn {
    let tree = el("span").class("figure-text").set("role", "status").child(el("slot"));
    Drawn::new(el("span").class("lines").child(tree), Content::Text(scene.view(part.lang()).verdict.clone()))
}
