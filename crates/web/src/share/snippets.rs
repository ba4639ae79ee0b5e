//! The link and the embed codes that reopen a lab.

use crate::attributes::Attributes;
use crate::browser::{document, locate, window};
use ashlab_charts::markup::{Node, escape, markup};
use ashlab_input::link::{Link, Pairs, write_pairs};
use ashlab_input::overrides::addresses_spec;
use ashlab_input::packed_link::shorten;
use ashlab_session::command::Snippet;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::page::lender;
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, shell};
use web_sys::{Element, Url};

const FRAME_HEIGHT: u32 = 720;
/// The attributes that name an author's files.
const OWN_FILES: [&str; 3] = ["spec", "config", "engine"];

/// Which snippets would work for a lab.
#[derive(Clone, Copy)]
pub(crate) struct SnippetSupport {
    /// A link holds only differences from the presets, so it cannot describe a lab on an author's own files.
    link: bool,
    /// The single file and the npm package have no `embed.js` or `frame.html` to point at.
    embed: bool,
}

impl SnippetSupport {
    pub(crate) fn of(host: &Element) -> SnippetSupport {
        // A path on the reader's own disk opens nothing for anyone else.
        let is_hosted = locate("index.html").starts_with("http");
        SnippetSupport {
            link: !OWN_FILES.iter().any(|name| host.has_attribute(name)) && is_hosted,
            embed: !locate("embed.js").is_empty(),
        }
    }

    pub(crate) fn has(self, snippet: Snippet) -> bool {
        match snippet {
            Snippet::Link => self.link,
            Snippet::Embed => self.embed,
            Snippet::Frame => self.link && self.embed,
        }
    }
}

pub(crate) fn write_snippet(snippet: Snippet, lab: &LoadedLab, host: &Element, lang: Lang) -> String {
    let settings = &lab.session.settings;
    let mut link = lab.link();
    if snippet != Snippet::Link {
        link.attributes = copied_attributes(&Attributes::of(host), &["knobs", "locked"]);
        link.attributes.insert(0, ("lang".to_owned(), lang.tag().to_owned()));
    }
    let fragment = shorten(&link.fragment());
    match snippet {
        Snippet::Link => page_url(&fragment),
        Snippet::Embed => embed_code(settings, host, lang, &fragment),
        Snippet::Frame => frame_code(settings, lang, &fragment),
    }
}

pub(crate) fn open_playground(mut differences: Pairs, setting: &Pairs) {
    let Some(target) = lender() else { return };
    differences.retain(|(path, _)| addresses_spec(path));
    let mut link = Link::to(target.id);
    link.add(target.id, [differences, setting.clone()].concat());
    let url = page_url(&shorten(&link.fragment()));
    let _ = window().open_with_url_and_target_and_features(&url, "_blank", "noopener");
}

fn page_url(fragment: &str) -> String {
    format!("{}#{fragment}", locate("index.html"))
}

fn copied_attributes(attributes: &Attributes, names: &[&str]) -> Vec<(String, String)> {
    names.iter().filter_map(|&name| Some((name.to_owned(), attributes.get(name)?))).collect()
}

/// The attributes that start a lab or a scope on the current settings.
fn start_attributes(settings: &Settings, attributes: &Attributes) -> String {
    let mut pairs = vec![("lab".to_owned(), settings.lab.id.to_owned())];
    let set = Some(write_pairs(&settings.differences())).filter(|set| !set.is_empty());
    pairs.extend(set.map(|set| ("set".to_owned(), set)));
    pairs.extend(copied_attributes(attributes, &["knobs", "locked"]));
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    let own_files = copied_attributes(attributes, &OWN_FILES).into_iter();
    pairs.extend(own_files.map(|(name, url)| (name, Url::new_with_base(&url, &base).map_or(url, |url| url.href()))));
    pairs.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect()
}

/// Empty in the single file and the npm package, which have no script to point at.
fn script_line() -> String {
    let url = Some(locate("embed.js")).filter(|url| !url.is_empty());
    url.map(|url| format!("<script type=\"module\" src=\"{}\"></script>\n", escape(&url))).unwrap_or_default()
}

/// Its fallback is an iframe, which still works where the site sends no CORS header and so the script cannot load.
fn embed_code(settings: &Settings, host: &Element, lang: Lang, fragment: &str) -> String {
    let fallback = if SnippetSupport::of(host).has(Snippet::Frame) {
        let link = format!("<a href=\"{}\">{}</a>", escape(&page_url(fragment)), shell::FALLBACK.get(lang));
        frame_code(settings, lang, fragment) + &link
    } else {
        escape(&settings.lab.heading(lang))
    };
    format!("{}<ash-lab{}>{fallback}</ash-lab>", script_line(), start_attributes(settings, &Attributes::of(host)))
}

/// One part, after the script and the scope that it needs.
pub(crate) fn part_code(settings: &Settings, host: &Element, tag: &Node) -> String {
    let scope = start_attributes(settings, &Attributes::of(host));
    format!("{}<ash-scope{scope}></ash-scope>\n{}", script_line(), markup(tag).trim_end())
}

fn frame_code(settings: &Settings, lang: Lang, fragment: &str) -> String {
    let url = escape(&format!("{}#{fragment}", locate("frame.html")));
    let title = settings.lab.heading(lang);
    format!(
        "<iframe src=\"{url}\" title=\"{title}\" width=\"100%\" height=\"{FRAME_HEIGHT}\" frameborder=\"0\" loading=\"lazy\" allow=\"clipboard-write\"></iframe>"
    )
}
