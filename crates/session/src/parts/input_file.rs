//! The file that an `<ash-block source>` prints.

use super::knob::find_knob;
use super::mistake::Mistake;
use crate::Session;
use ashlab_input::overrides::addresses_spec;
use ashlab_labs::panel::Panel;
use ashlab_schema::knob::Shape;
use ashlab_text::Lang;

#[derive(Clone, Copy, PartialEq)]
pub enum InputFile {
    Spec,
    Config,
}

impl InputFile {
    pub fn read(attribute: &str) -> Result<InputFile, Mistake> {
        match attribute.trim() {
            "spec" => Ok(InputFile::Spec),
            "config" => Ok(InputFile::Config),
            other => Err(Mistake::NoSource(other.to_owned())),
        }
    }

    fn has(self, path: &str) -> bool {
        addresses_spec(path) == (self == InputFile::Spec)
    }

    /// Whether the number at `path` can be a knob. A lab has none for the sections of its config that it never reads.
    pub fn has_knob(self, session: &Session, panel: &Panel, lang: Lang, path: &str) -> bool {
        let picked = self.has(path).then(|| find_knob(session, panel, lang, path).ok()?).flatten();
        picked.is_some_and(|picked| picked.control.knob.shape == Shape::Int)
    }

    /// The number at `path`, or else its knob's default.
    pub fn number(self, session: &Session, path: &str) -> Option<i64> {
        let inputs = session.settings.inputs();
        let default = || {
            let knob = inputs.find_knob(&session.lab().config_knobs(), path).ok()?;
            inputs.effective_value(&knob, path).as_i64()
        };
        self.has(path).then(|| inputs.value_at(path).as_i64().or_else(default))?
    }
}
