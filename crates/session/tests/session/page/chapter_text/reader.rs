//! Reads a chapter's Markdown as the page shows it. Each part asks `parts` what the page's element would ask.

use ashlab_input::link::parse_pairs;
use ashlab_session::Session;
use ashlab_session::parts::{self, Condition, Mistake, Style};
use ashlab_template::{OnMissing, SHIPPED, Variables};
use ashlab_text::Lang;
use html5gum::{StartTag, Token, Tokenizer};

/// Stands before a claim that does not hold.
pub(crate) const BROKEN: &str = "✗";

/// What is inside these is not the chapter's running text.
const OUTSIDE_TEXT: [&str; 2] = ["figure", "details"];

fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

fn has_class(tag: &StartTag<()>, class: &str) -> bool {
    attribute(tag, "class").is_some_and(|classes| classes.split(' ').any(|known| known == class))
}

struct OpenElement {
    name: String,
    is_shown: bool,
    is_way_back: bool,
}

pub(crate) struct Reader<'a> {
    session: &'a Session,
    open: Vec<OpenElement>,
    /// Whether an `.astray` condition holds. The page then shows the `.way-back` in place of the text.
    is_astray: bool,
    prose: String,
}

impl Reader<'_> {
    pub(crate) fn new(session: &Session) -> Reader<'_> {
        Reader { session, open: Vec::new(), is_astray: false, prose: String::new() }
    }

    /// Panics if a part that a reader can see shows a mistake.
    pub(crate) fn prose(mut self, markdown: &str) -> String {
        let (_, body) = markdown.split_once("</ash-scope>").unwrap();
        let lines: Vec<&str> = body.lines().filter(|line| !line.starts_with("## ")).collect();
        for token in Tokenizer::new(&lines.join("\n")).flatten() {
            match token {
                Token::StartTag(tag) => self.start(&tag),
                Token::EndTag(tag) => assert_eq!(self.open.pop().unwrap().name.as_bytes(), tag.name.as_slice()),
                Token::String(text) => self.write(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        self.prose.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn is_shown(&self) -> bool {
        self.open.iter().all(|element| element.is_shown)
    }

    fn is_in_text(&self) -> bool {
        !self.open.iter().any(|element| OUTSIDE_TEXT.contains(&element.name.as_str()))
    }

    fn is_text_shown(&self) -> bool {
        self.is_shown() && self.is_astray == self.open.iter().any(|element| element.is_way_back)
    }

    fn write(&mut self, text: &str) {
        if self.is_in_text() && self.is_text_shown() {
            self.prose += text;
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let is_visible = if self.is_in_text() { self.is_text_shown() } else { self.is_shown() };
        let shows_content = match self.draw(&name, tag) {
            Ok(shows_content) => shows_content,
            Err(mistake) if is_visible && !has_class(tag, "astray") => panic!("{}", mistake.message(Lang::En)),
            Err(_) => false,
        };
        self.is_astray |= shows_content && has_class(tag, "astray");
        self.open.push(OpenElement { name, is_shown: shows_content, is_way_back: has_class(tag, "way-back") });
    }

    fn variables(&self) -> Variables {
        Variables::new(&parts::variables(self.session.current().unwrap(), &[]))
    }

    fn holds(&self, tag: &StartTag<()>) -> Result<bool, Mistake> {
        match attribute(tag, "test") {
            Some(test) => Ok(self.variables().test(&test, OnMissing::GiveNone).unwrap()),
            None => Condition::read(|name| attribute(tag, name))?.holds(self.session),
        }
    }

    /// Writes a part's figure. Returns whether the element shows what the author put inside it.
    fn draw(&mut self, element: &str, tag: &StartTag<()>) -> Result<bool, Mistake> {
        let session = self.session;
        let path = attribute(tag, "path").unwrap_or_default();
        let name = attribute(tag, "name");
        match element {
            "ash-when" => return self.holds(tag),
            "ash-claim" => {
                if !self.holds(tag)? {
                    self.write(BROKEN);
                }
                return Ok(true);
            }
            "ash-block" => {
                let (_, template) = SHIPPED.iter().find(|(known, _)| name.as_deref() == Some(known)).unwrap();
                self.write(&self.variables().render(template, "").unwrap());
            }
            "ash-try" => {
                let pairs = parse_pairs(&attribute(tag, "set").unwrap_or_default());
                return parts::is_applied(session, &pairs, attribute(tag, "reset").is_some()).map(|_| true);
            }
            "ash-value" => {
                let style = attribute(tag, "words").map_or(Style::Plain, |_| Style::Words(Lang::En));
                self.write(&parts::value_text(session, &path, style)?);
            }
            // A knob's value is in a box, and so is not part of the text.
            "ash-knob" => drop(parts::find_knob(session, &session.settings.panel(Lang::En, None), Lang::En, &path)?),
            "ash-chart" => drop(parts::find_chart(session.lab(), &session.view(Lang::En), name.as_deref())?),
            "ash-table" => drop(parts::find_table(session.lab(), &session.view(Lang::En), name.as_deref())?),
            _ => return Ok(true),
        }
        Ok(false)
    }
}
