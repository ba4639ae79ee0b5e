//! The `<ash-…>` elements of a file, nested as a browser would nest them.

use super::markdown::Rendered;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use std::collections::BTreeMap;
use std::ops::Range;

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
/// Each of these ends an open paragraph.
const BLOCKS: &str = "address article aside blockquote dd details dialog div dl dt fieldset figcaption figure footer form \
    h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul";
/// A tag inside one of these cannot close an element outside it.
const SCOPE_MARKERS: &str = "object button template";
/// In each group, one that starts ends another that is still open.
const SIBLINGS: [&str; 4] = ["li", "dt dd", "td th", "tr"];

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub(crate) fn utf8(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(crate) fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// The text of some HTML, with its white space collapsed.
pub(crate) fn text_of(html: &str) -> String {
    let texts = tokens(html).filter_map(|token| if let Token::String(text) = token { Some(utf8(&text)) } else { None });
    texts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Some HTML's tags, attributes and words, without what a formatter would change.
pub(crate) fn outline_of(html: &str) -> Vec<String> {
    let words = tokens(html).flat_map(|token| match token {
        Token::StartTag(tag) => {
            let attributes = tag.attributes.iter().map(|(name, value)| format!("{}={}", utf8(name), utf8(value)));
            [format!("<{}", utf8(&tag.name))].into_iter().chain(attributes).collect()
        }
        Token::String(text) => utf8(&text).split_whitespace().map(str::to_owned).collect(),
        _ => Vec::new(),
    });
    words.collect()
}

/// What stands between an element's tags.
pub(crate) struct Content {
    pub source: Range<usize>,
    pub html: String,
    /// Where `html` starts in the rendered page.
    pub rendered_at: usize,
}

/// Whether an element is inside a `<p>`, which cannot hold a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paragraph {
    Outside,
    /// It is all that the paragraph holds.
    Alone,
    Shared,
}

pub(crate) struct Element {
    pub name: String,
    attributes: BTreeMap<String, String>,
    /// Each element around it that has a `lang`, from the outermost: where it starts, and that language.
    langs_around: Vec<(usize, String)>,
    /// The position of the nearest `<ash-…>` element around it.
    pub parent: Option<usize>,
    pub paragraph: Paragraph,
    /// The start tag, in the source.
    pub tag: Range<usize>,
    /// Where each attribute's name starts in the source.
    pub attribute_starts: BTreeMap<String, usize>,
    /// `None` unless its own end tag closes it.
    pub content: Option<Content>,
    /// The text of the first `<script type="text/plain">` among its children.
    pub script: Option<String>,
}

impl Element {
    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        // React renames `for` in the pages that it builds.
        let renamed = || self.attributes.get("htmlfor").filter(|_| name == "for");
        self.attributes.get(name).or_else(renamed).map(String::as_str)
    }

    /// That of the text around it. The scope's own `lang` outranks any that the two have in common, as in a page.
    pub(crate) fn lang<'a>(&'a self, scope: &'a Element) -> Option<&'a str> {
        let nearest = self.langs_around.last();
        let apart = nearest.filter(|mark| !scope.langs_around.contains(mark));
        let apart = apart.map(|(_, tag)| tag.as_str());
        let nearest = nearest.map(|(_, tag)| tag.as_str());
        self.attribute("lang").or(apart).or(scope.attribute("lang").filter(|tag| !tag.is_empty())).or(nearest)
    }
}

/// An element of any kind whose end has not been reached.
struct Open {
    name: String,
    lang: Option<String>,
    /// The start tag, in the rendered HTML.
    tag: Range<usize>,
    /// The position of the nearest `<ash-…>` element, which may be this one.
    nearest: Option<usize>,
}

struct Reader<'a> {
    rendered: &'a Rendered,
    open: Vec<Open>,
    elements: Vec<Element>,
    /// The element whose script has just started.
    script_of: Option<usize>,
}

impl Reader<'_> {
    fn innermost_block(&self) -> Option<(usize, &str)> {
        let mut names = self.open.iter().map(|open| open.name.as_str()).enumerate();
        names.rfind(|(_, name)| is_among(BLOCKS, name) || is_among(SCOPE_MARKERS, name))
    }

    /// The end tags that HTML lets an author leave out.
    fn close_implied_by(&mut self, name: &str) {
        let siblings = SIBLINGS.into_iter().find(|group| is_among(group, name));
        let ends = |open: &str| {
            open == "p" && is_among(BLOCKS, name)
                || siblings.is_some_and(|group| is_among(group, open))
                || name == "tr" && is_among("td th", open)
        };
        while let Some((depth, _)) = self.innermost_block().filter(|(_, open)| ends(open)) {
            self.open.truncate(depth);
        }
    }

    fn start(&mut self, tag: &StartTag<usize>) {
        let name = utf8(&tag.name);
        self.close_implied_by(&name);
        let is_inside = |name: &str| self.open.iter().any(|open| open.name == name);
        if is_among(VOID, &name) || tag.self_closing && (name == "svg" || is_inside("svg")) {
            return;
        }
        let attributes: BTreeMap<_, _> = tag.attributes.iter().map(|(name, value)| (utf8(name), utf8(value))).collect();
        let lang = attributes.get("lang").filter(|tag| !tag.is_empty()).cloned();
        let mut nearest = self.open.last().and_then(|open| open.nearest);
        if name == "script" && attributes.get("type").is_some_and(|own| own.eq_ignore_ascii_case("text/plain")) {
            let is_child = self.open.last().is_some_and(|parent| parent.name.starts_with("ash-"));
            let is_first = |&parent: &usize| self.elements[parent].script.is_none();
            self.script_of = nearest.filter(|_| is_child && !is_inside("template")).filter(is_first);
        }
        if name.starts_with("ash-") && !is_inside("template") {
            let in_paragraph = self.innermost_block().is_some_and(|(_, name)| name == "p");
            let source = |at| self.rendered.source_of(at);
            self.elements.push(Element {
                name: name.clone(),
                attributes,
                langs_around: self.open.iter().filter_map(|open| Some((open.tag.start, open.lang.clone()?))).collect(),
                parent: nearest.replace(self.elements.len()),
                paragraph: if in_paragraph { Paragraph::Shared } else { Paragraph::Outside },
                tag: source(tag.span.start)..source(tag.span.end - 1) + 1,
                attribute_starts: tag
                    .attributes
                    .iter()
                    .map(|(name, value)| (utf8(name), source(value.span.start)))
                    .collect(),
                content: None,
                script: None,
            });
        }
        self.open.push(Open { name, lang, tag: tag.span.start..tag.span.end, nearest });
    }

    fn text(&mut self, text: &[u8]) {
        if let Some(element) = self.script_of {
            self.elements[element].script.get_or_insert_default().push_str(&utf8(text));
        }
    }

    fn end(&mut self, name: &str, end_tag: Range<usize>) {
        self.script_of = None;
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else { return };
        // A browser ignores an inline element's end tag while a block inside it is open.
        let is_blocked = self.innermost_block().is_some_and(|(block, _)| block > depth);
        if is_blocked && !is_among(BLOCKS, name) && !is_among(SCOPE_MARKERS, name) {
            return;
        }
        let open = &self.open[depth];
        let html = &self.rendered.html;
        let around = depth.checked_sub(1).and_then(|depth| self.open[depth].nearest);
        if let Some(element) = open.nearest.filter(|&own| Some(own) != around).map(|own| &mut self.elements[own]) {
            let source = element.tag.end..self.rendered.source_of(end_tag.start);
            let inside = html[open.tag.end..end_tag.start].to_owned();
            element.content = Some(Content { source, html: inside, rendered_at: open.tag.end });
            if html[..open.tag.start].ends_with("<p>") && html[end_tag.end..].starts_with("</p>") {
                element.paragraph = Paragraph::Alone;
            }
        }
        self.open.truncate(depth);
    }
}

/// Each `</ash-…>` with no start tag, and where it is in the source. Markdown takes a malformed start tag for text.
pub(crate) fn stray_end_tags(rendered: &Rendered) -> Vec<(String, usize)> {
    let mut open = Vec::new();
    let mut strays = Vec::new();
    for token in tokens(&rendered.html) {
        match token {
            Token::StartTag(tag) if tag.name.starts_with(b"ash-") => open.push(tag.name),
            Token::EndTag(tag) if tag.name.starts_with(b"ash-") => {
                match open.iter().rposition(|name| *name == tag.name) {
                    Some(depth) => drop(open.remove(depth)),
                    None => strays.push((utf8(&tag.name), rendered.source_of(tag.span.start))),
                }
            }
            _ => {}
        }
    }
    strays
}

/// In the order of the page.
pub(crate) fn elements(rendered: &Rendered) -> Vec<Element> {
    let mut reader = Reader { rendered, open: Vec::new(), elements: Vec::new(), script_of: None };
    for token in tokens(&rendered.html) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&utf8(&tag.name), tag.span.start..tag.span.end),
            Token::String(text) => reader.text(&text),
            _ => {}
        }
    }
    reader.elements
}
