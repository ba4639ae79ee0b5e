//! Buttons. Each carries the command that it sends.

use super::{Surface, closest};
use crate::share::{SnippetSupport, open_playground};
use crate::{dialog, editors, events};
use ashlab_charts::markup::Node;
use ashlab_input::link::{Pairs, parse_pairs};
use ashlab_input::overrides::addresses_spec;
use ashlab_labs::Lab;
use ashlab_session::command::{Command, Snippet};
use ashlab_session::loaded::LoadedLab;
use serde::Serialize;
use serde::de::IgnoredAny;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};

/// `data-act` is the command's name, as a hook for styles and tests.
pub fn button(command: &impl Serialize, label: &str) -> Node {
    events::button(command, &events::variant_name(command), label)
}

pub(crate) fn on_click(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let click = surface.dom.click::<IgnoredAny>(event, target);
    let is_repeat = event.dyn_ref::<MouseEvent>()?.detail() > 1;
    // A lab's own boards hold overrides, so that they need no knowledge of commands.
    if let Some((button, overrides)) = closest(target, "data-set") {
        // A double click must not play two moves: the first click has changed the hand.
        if is_repeat && button.has_attribute("data-once") {
            return None;
        }
        surface.scope.send(Command::Set(parse_pairs(&overrides)));
        surface.scope.finish_drawing_in_sight();
    } else if let Some((_, overrides)) = closest(target, "data-open") {
        open_setting(surface, parse_pairs(&overrides));
    } else if let Some((button, lab)) = closest(target, "data-visit") {
        let mut overrides = surface.scope.read(|lab| lab.session.settings.differences())?;
        overrides.retain(|(path, _)| addresses_spec(path));
        overrides.extend(parse_pairs(&button.get_attribute("data-with")?));
        dialog::open(&surface.root.host(), &surface.scope.host, Lab::find(&lab)?, &overrides, surface.lang.get())
            .ok()?;
    } else {
        // The first click put another button under the pointer: the next row's, or the one that confirms.
        click.filter(|click| !is_repeat || click.is_same_button)?;
        surface.scope.send(events::carried(target, events::MESSAGE).or_else(|| editors::read_command(target))?);
    }
    Some(())
}

/// On the page the other labs take the setting at once. From anywhere else, the page opens with it.
fn open_setting(surface: &Surface, setting: Pairs) {
    let scope = &surface.scope;
    let differences = |lab: &LoadedLab| lab.preset_edits.write_link(lab.session.settings.differences(), false);
    let alone = scope.read(|lab| (!lab.is_shared).then(|| differences(lab))).flatten();
    match alone.filter(|_| SnippetSupport::of(&scope.host).has(Snippet::Link)) {
        Some(differences) => open_playground(differences, &setting),
        None => scope.send(Command::OpenSetting(setting)),
    }
}
