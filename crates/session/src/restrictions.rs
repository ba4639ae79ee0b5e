//! Which knobs an author lets the reader change.

use ashlab_input::overrides::addresses_spec;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restrictions {
    /// The only knobs to show; `None` for the lab's own choice.
    pub knobs: Option<Vec<String>>,
    pub locked: Vec<String>,
}

impl Restrictions {
    /// A lock on a list, such as `shop`, holds for its items too.
    pub fn is_locked(&self, path: &str) -> bool {
        let mut rests = self.locked.iter().filter_map(|locked| path.strip_prefix(locked.as_str()));
        rests.any(|rest| rest.is_empty() || rest.starts_with('['))
    }

    pub fn allows(&self, path: &str) -> bool {
        self.knobs.as_ref().is_none_or(|knobs| knobs.iter().any(|knob| knob == path)) && !self.is_locked(path)
    }

    /// An import or another deck could replace any part of the spec, so any restriction on the spec rules them out.
    pub fn allows_other_decks(&self) -> bool {
        self.knobs.is_none() && !self.locked.iter().any(|path| addresses_spec(path))
    }
}
