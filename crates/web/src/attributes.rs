//! What an element's attributes ask for. In the iframe page they come from the URL's fragment instead.

use super::browser::fragment;
use ashlab_input::inline;
use ashlab_input::link::{Link, Pairs, parse_pairs};
use ashlab_labs::Lab;
use ashlab_labs::view::TITLE;
use ashlab_schema::formula::TEXT;
use ashlab_schema::{Error, Problem, Result};
use ashlab_session::restrictions::Restrictions;
use web_sys::Element;

pub(crate) struct Attributes<'a> {
    host: &'a Element,
    link: Option<Link>,
}

fn current_link() -> Link {
    Link::parse(&fragment(), &Lab::ids())
}

impl<'a> Attributes<'a> {
    pub(crate) fn of(host: &'a Element) -> Self {
        Attributes { host, link: host.has_attribute("framed").then(current_link) }
    }

    pub(crate) fn is_framed(&self) -> bool {
        self.link.is_some()
    }

    pub(crate) fn get(&self, name: &str) -> Option<String> {
        let linked = self.link.iter().flat_map(|link| &link.attributes).find(|(key, _)| key == name);
        linked.map(|(_, value)| value.clone()).or_else(|| self.host.get_attribute(name))
    }

    /// An engine is code, so only the page's own attribute names one, and never a link.
    pub(crate) fn engine(&self) -> Option<String> {
        self.host.get_attribute("engine").filter(|url| !url.is_empty() && !self.is_framed())
    }

    /// A list of knob paths, split at commas and spaces.
    pub(crate) fn paths(&self, name: &str) -> Option<Vec<String>> {
        let text = self.get(name)?;
        Some(text.split([',', ' ', '\n']).filter(|path| !path.is_empty()).map(str::to_owned).collect())
    }

    pub(crate) fn restrictions(&self) -> Restrictions {
        Restrictions { knobs: self.paths("knobs"), locked: self.paths("locked").unwrap_or_default() }
    }

    pub(crate) fn lab(&self) -> Result<&'static Lab> {
        let id = self.link.as_ref().and_then(|link| link.lab.clone()).or_else(|| self.get("lab")).unwrap_or_default();
        let unknown = || Problem::unknown_name(&id, &Lab::ids()).at("lab");
        Lab::find(id.trim())
            .ok_or_else(|| self.link_errors().into_iter().find(|error| error.path == "lab").unwrap_or_else(unknown))
    }

    pub(crate) fn preset(&self, lab: &Lab) -> Result<Pairs> {
        Ok(match &self.link {
            Some(link) => link.changes_for(lab.id, true),
            None => {
                let formula = self.inline_formula().transpose()?.map(|text| (TEXT.path.to_owned(), text));
                let heading = self.get("heading").filter(|_| lab.config_knobs().contains(&&TITLE));
                let heading = heading.map(|heading| (TITLE.path.to_owned(), heading));
                formula.into_iter().chain(heading).chain(parse_pairs(&self.get("set").unwrap_or_default())).collect()
            }
        })
    }

    /// A formula written inside the element. A script of this type is only text to a browser.
    pub(crate) fn inline_formula(&self) -> Option<Result<String>> {
        let script = self.host.query_selector(":scope > script[type='text/plain']").ok()??;
        script.text_content().map(|text| inline::read(&text))
    }

    pub(crate) fn link_errors(&self) -> Vec<Error> {
        self.link.as_ref().map(|link| link.errors.clone()).unwrap_or_default()
    }
}
