//! `key=value&key=value` text, and the versioned link made of it. Books print these, so the format only grows.

use super::file::check_size;
use super::overrides::addresses_spec;
use super::shared;
use ashlab_schema::error::excerpt;
use ashlab_schema::kind::{FORMATS, is_definition};
use ashlab_schema::{Error, Problem};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub type Pairs = Vec<(String, String)>;

pub(crate) const VERSION: &str = "1";
/// The key that holds the rest of a long link, compressed.
const PACKED: &str = "z";
/// Keys that say how a lab is shown, and are not knobs.
pub const ATTRIBUTES: [&str; 5] = ["lang", "theme", "knobs", "locked", PARAGRAPH];
/// The id of the element that the playground scrolls to, in place of the whole lab.
pub const PARAGRAPH: &str = "at";

/// More than this many would bury the lab.
pub const MAX_ERRORS: usize = 10;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b'_').remove(b':').remove(b'[').remove(b']');

/// A key with no `=` gets an empty value.
pub fn parse_pairs(text: &str) -> Pairs {
    let decode = |part: &str| percent_decode_str(part.trim()).decode_utf8_lossy().into_owned();
    // Mail and chat programs escape a link as HTML, some of them twice.
    let unescaped = text.split('&').map(shared::after_entity);
    let pairs = unescaped.filter(|pair| !pair.trim().is_empty());
    pairs
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .map(|(key, value)| (decode(key), decode(value)))
        .collect()
}

/// The pairs of a URL's fragment, without what a mail or a chat did to it.
pub fn pairs_as_sent(fragment: &str) -> Pairs {
    let mut pairs = parse_pairs(&shared::restore(fragment.trim_start_matches('#')));
    shared::trim_sentence_end(&mut pairs);
    pairs
}

pub fn write_pairs(pairs: &[(String, String)]) -> String {
    let write = |(key, value): &(String, String)| {
        format!("{}={}", utf8_percent_encode(key, ESCAPED), utf8_percent_encode(value, ESCAPED))
    };
    pairs.iter().map(write).collect::<Vec<_>>().join("&")
}

/// What a URL's fragment holds. A path is the opened lab's, unless it is written `lab:path`.
///
/// A plain path of a battle's spec also reaches the other labs that the link names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub lab: Option<String>,
    pub attributes: Pairs,
    changes: Pairs,
    /// What is wrong with the link as a whole. The rest of it still opens.
    pub errors: Vec<Error>,
}

impl Link {
    /// `labs` are the ids that exist.
    pub fn parse(fragment: &str, labs: &[&str]) -> Link {
        let mut link = Link::default();
        if let Err(error) = check_size(fragment.len(), "#") {
            link.errors.push(error);
            return link;
        }
        let unknown_lab = |id: &str| Problem::unknown_name(id, labs).at("lab");
        for (key, value) in pairs_as_sent(fragment) {
            match (key.as_str(), Self::owner(&key)) {
                ("v", _) if value == VERSION => {}
                ("v", _) => link.errors.push(Problem::NewerVersion { value: excerpt(&value) }.at("v")),
                // The loader unpacks a long link before it gets here, so this one would not unpack.
                (PACKED, _) => link.errors.push(Problem::BadPacking.at(PACKED)),
                ("lab", _) if labs.contains(&value.as_str()) => link.lab = Some(value),
                ("lab", _) => link.errors.push(unknown_lab(&value)),
                (_, Some((lab, _))) if !labs.contains(&lab) => link.errors.push(unknown_lab(lab)),
                (name, _) if ATTRIBUTES.contains(&name) => link.attributes.push((key, value)),
                _ => link.changes.push((key, value)),
            }
        }
        link.errors.truncate(MAX_ERRORS);
        link
    }

    fn owner(key: &str) -> Option<(&str, &str)> {
        key.split_once(':').filter(|_| !addresses_spec(key))
    }

    pub fn to(lab: &str) -> Link {
        Link { lab: Some(lab.to_owned()), ..Link::default() }
    }

    /// Adds one lab's changes, the opened lab's first.
    pub fn add(&mut self, lab: &str, changes: Pairs) {
        let Some(opened) = self.lab.clone().filter(|opened| opened != lab) else {
            return self.changes.extend(changes);
        };
        // The opened lab's spec must not reach this one.
        if !changes.is_empty() && !self.opens_own_system() {
            for (path, _) in self.changes.iter_mut().filter(|(path, _)| addresses_spec(path)) {
                *path = format!("{opened}:{path}");
            }
        }
        self.changes.extend(changes.into_iter().map(|(path, value)| (format!("{lab}:{path}"), value)));
    }

    fn opens_own_system(&self) -> bool {
        defines_own_system(self.lab.as_deref().unwrap_or_default(), &self.changes)
    }

    /// The plain paths of a battle's spec. A system that the link defines is the opened lab's alone.
    pub fn battle_spec(&self) -> Pairs {
        let is_battle = !self.opens_own_system();
        self.changes.iter().filter(|(path, _)| is_battle && addresses_spec(path)).cloned().collect()
    }

    /// The changes meant for a lab. `opened` says whether it is the one that the link opens.
    pub fn changes_for(&self, lab: &str, opened: bool) -> Pairs {
        let own = |(key, value): &(String, String)| match Self::owner(key) {
            Some((owner, path)) => (owner == lab).then(|| (path.to_owned(), value.clone())),
            None => opened.then(|| (key.clone(), value.clone())),
        };
        let own: Pairs = self.changes.iter().filter_map(own).collect();
        if opened || defines_own_system(lab, &own) || own.is_empty() { own } else { [self.battle_spec(), own].concat() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Without the `#`.
    pub fn fragment(&self) -> String {
        let mut pairs = vec![("v".to_owned(), VERSION.to_owned())];
        pairs.extend(self.lab.iter().map(|lab| ("lab".to_owned(), lab.clone())));
        pairs.extend(self.attributes.iter().chain(&self.changes).cloned());
        write_pairs(&pairs)
    }
}

/// Whether a lab, under these changes, runs on a system that a text defines.
fn defines_own_system(lab: &str, changes: &Pairs) -> bool {
    FORMATS.iter().any(|format| format.definition.is_some() && format.home_lab == Some(lab))
        || changes.iter().any(|(path, _)| is_definition(path))
}
