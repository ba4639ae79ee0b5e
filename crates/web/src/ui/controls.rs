//! Sliders, boxes and choices. Each input's `name` is its knob's path.

use ashlab_charts::markup::{Node, el};
use ashlab_input::link::write_pairs;
use ashlab_labs::panel::{Control, Panel};
use ashlab_schema::knob::Shape;
use ashlab_schema::value::KnobValue;
use ashlab_session::Session;
use ashlab_session::restrictions::Restrictions;
use ashlab_text::{Lang, errors, parts, say, shell};

/// A longer list is edited as text alone.
const MAX_ITEM_SLIDERS: usize = 8;
/// A slider with more values than this gets − and + buttons, since a drag may skip values.
const MAX_BY_PIXEL: i64 = 200;
const MAX_RADIOS: usize = 3;

pub(crate) fn groups(lang: Lang, session: &Session, panel: &Panel, restrictions: &Restrictions) -> Vec<Node> {
    let mut nodes = Vec::new();
    for group in &panel.groups {
        let field = |control: &Control| {
            let locked = restrictions.is_locked(&control.path);
            Field { lang, control, item: None, locked, shows_draft: true }.node(session, panel)
        };
        let controls = el("div").class("controls").children(group.controls.iter().map(field));
        let changed = group.controls.iter().any(|control| session.settings.is_changed(&control.path));
        nodes.push(match &group.title {
            Some(title) => el("details")
                .class("group")
                .child(el("summary").flag("data-changed", changed).text(title))
                .child(controls),
            None => controls,
        });
    }
    nodes
}

pub fn spin_button(field: Node, (min, max): (i64, i64), value: i64) -> Node {
    // A phone's number pad has no minus sign.
    let field =
        field.class("number").set("role", "spinbutton").set("inputmode", if min < 0 { "text" } else { "numeric" });
    field.attr("aria-valuemin", min).attr("aria-valuemax", max).attr("aria-valuenow", value)
}

pub(crate) struct Field<'a> {
    pub(crate) lang: Lang,
    pub(crate) control: &'a Control,
    /// The position of the one number that it shows, of a knob that holds a list.
    pub(crate) item: Option<usize>,
    pub(crate) locked: bool,
    /// Whether it shows what was typed for its knob, and why that was refused. Otherwise it shows the value in force.
    pub(crate) shows_draft: bool,
}

impl Field<'_> {
    fn name(&self) -> String {
        self.item.map_or_else(|| self.control.path.clone(), |index| format!("{}[{index}]", self.control.path))
    }

    /// The text to show. Refused text, or a refused choice, stays on show beside its error.
    pub(crate) fn text(&self, session: &Session) -> String {
        let draft = session.settings.draft(&self.control.path).filter(|_| self.shows_draft);
        let draft =
            draft.filter(|draft| self.control.options.is_empty() && self.item.is_none() || draft.error.is_some());
        let typed =
            draft.and_then(|draft| self.item.map_or(Some(&*draft.text), |index| draft.text.split(',').nth(index)));
        typed.map_or_else(|| self.control.value.to_string(), str::to_owned)
    }

    /// Why the text on show was refused, if it was.
    pub(crate) fn refusal(&self, session: &Session, panel: &Panel) -> Option<String> {
        let path = &self.control.path;
        let settings = &session.settings;
        let conflict = session.conflict.as_ref().filter(|_| settings.last_edited() == Some(path));
        let error =
            settings.draft(path).and_then(|draft| draft.error.as_ref()).or(conflict).filter(|_| self.shows_draft)?;
        let is_another_item = self.item.is_some() && error.path.ends_with(']') && error.path != self.name();
        let blamed = panel.find(&error.path).or_else(|| panel.find(error.path.split('[').next()?));
        (!is_another_item).then(|| errors::of_control(self.lang, error, blamed.map(|control| control.label.as_str())))
    }

    pub(crate) fn node(&self, session: &Session, panel: &Panel) -> Node {
        let lang = self.lang;
        let Control { path, label, options, .. } = self.control;
        let settings = &session.settings;
        let text = self.text(session);
        let message = self.refusal(session, panel);
        let mut name = el("label").set("id", &format!("label-{path}")).child(el("span").text(label));
        if self.locked {
            name = name.child(el("small").text(shell::LOCKED.get(lang)));
        }

        let node = el("div").class("control").flag("data-changed", settings.is_changed(path));
        let node = if self.picks_several() || self.control.spelled_out || (1..=MAX_RADIOS).contains(&options.len()) {
            node.child(name).child(self.toggles(&text))
        } else {
            let field = if options.is_empty() { self.text_box(&text) } else { self.menu(&text) };
            let field = field.set("id", &format!("knob-{path}")).attr("aria-invalid", message.is_some());
            let field = field.set("aria-describedby", &format!("error-{path}"));
            node.child(name.set("for", &format!("knob-{path}")))
                .children(self.shortcut())
                .child(field)
                .child(self.sliders())
        };
        let error = el("div").class("message").set("id", &format!("error-{path}")).set("aria-live", "assertive");
        let remedies = message.as_ref().and_then(|_| super::alerts::remedies(lang, session));
        node.child(error.children(message.map(|message| el("p").class("error").text(&message))).children(remedies))
    }

    pub(crate) fn picks_several(&self) -> bool {
        matches!(self.control.knob.shape, Shape::Choices | Shape::Names) && !self.control.options.is_empty()
    }

    fn input(&self, tag: &'static str) -> Node {
        let input = el(tag).set("name", &self.name()).flag("disabled", self.locked);
        self.item.into_iter().fold(input, |input, index| input.attr("data-item", index))
    }

    /// A text box rather than `type=number`, which hides what was typed when it is no number.
    pub(crate) fn text_box(&self, text: &str) -> Node {
        let field = self.input("input").set("type", "text").set("value", text);
        let field = field.set("autocomplete", "off").set("autocapitalize", "off").set("spellcheck", "false");
        match self.control.knob.shape {
            Shape::Int => spin_button(field, self.control.knob.range, self.control.value.as_i64().unwrap_or(0)),
            _ => field.class(if self.control.item_sliders { "list" } else { "list long" }),
        }
    }

    pub(crate) fn menu(&self, chosen: &str) -> Node {
        let options = self.control.options.iter().map(|(value, label)| el("option").set("value", value).text(label));
        self.input("select").set("value", chosen).children(options)
    }

    fn toggles(&self, current: &str) -> Node {
        let control = self.control;
        let several = self.picks_several();
        let chosen: Vec<&str> = current.split(',').collect();
        let toggle = |(key, label): &(String, String)| {
            let key = &KnobValue::from(vec![key.as_str()]).to_string();
            let checked = chosen.contains(&key.as_str());
            let mut input = self.input("input").set("type", "radio").set("value", key).flag("checked", checked);
            if several {
                let toggled =
                    chosen.iter().copied().filter(|other| other != key).chain((!checked).then_some(key.as_str()));
                input = input.set("type", "checkbox").set("value", &toggled.collect::<Vec<_>>().join(","));
                input = input.flag("disabled", self.locked || (checked && chosen.len() == 1));
            }
            el("label").child(input).child(el("span").text(label))
        };
        let group = el("div").class("toggles").set("role", if several { "group" } else { "radiogroup" });
        group.set("aria-labelledby", &format!("label-{}", control.path)).children(control.options.iter().map(toggle))
    }

    fn shortcut(&self) -> Option<Node> {
        let (label, text) = self.control.shortcut.clone().filter(|_| !self.locked)?;
        Some(
            el("button")
                .set("type", "button")
                .set("data-set", &write_pairs(&[(self.control.path.clone(), text)]))
                .text(&label),
        )
    }

    /// `www/embed/steer.js` handles dragging, and the − and + of a long slider. A keyboard uses the arrow keys.
    fn slider(&self, value: &KnobValue, name: &str, label: &str) -> Node {
        let (min, max) = self.control.knob.slider;
        let slider = self.input("input").set("type", "range").attr("min", min).attr("max", max);
        let slider = slider.set("value", &value.to_string()).set("aria-label", name);
        let holder = el("div").class("slider");
        if max - min <= MAX_BY_PIXEL || self.locked {
            return holder.child(slider);
        }
        let nudge = |by: i64, sign, name: String| {
            el("span").set("role", "button").attr("data-nudge", by).set("aria-label", &name).text(sign)
        };
        let lower = nudge(-1, "−", say!(self.lang, parts::LOWER, label));
        holder.flag("data-long", true).children([slider, lower, nudge(1, "+", say!(self.lang, parts::RAISE, label))])
    }

    fn sliders(&self) -> Node {
        let lang = self.lang;
        let Control { label, value, knob, options, item_sliders, .. } = self.control;
        let sliders = el("div").class("sliders");
        if knob.shape == Shape::Int && options.is_empty() {
            return sliders.child(self.slider(value, &say!(lang, shell::SLIDER, label), label));
        }
        let items =
            value.as_list().filter(|items| *item_sliders && items.len() <= MAX_ITEM_SLIDERS).into_iter().flatten();
        sliders.children(items.enumerate().map(|(index, item)| {
            let name = say!(lang, shell::ITEM, label, n = index + 1);
            Field { item: Some(index), ..*self }.slider(item, &name, &name)
        }))
    }
}
