//! What is wrong with one part, or missing from it, against its scope's result.

use super::page::{Content, Element, outline_of, text_of};
use super::source::{Edit, Source};
use ashlab::input::link::parse_pairs;
use ashlab::input::typed;
use ashlab::markup::{Node, escape, markup};
use ashlab::session::Session;
use ashlab::session::parts::{self, Condition, Mistake, Picked, Style};
use ashlab::session::settings::Settings;
use ashlab::text::{Lang, check as text, errors, say};

pub enum Fault {
    /// The author must mend it.
    Slip(String),
    /// The page says something that its scope does not give.
    Stale(String, Edit),
    /// Nothing is false once scripts run, but the page lacks something until then.
    Unwritten(String, Edit),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Value,
    Knob,
    When,
    Try,
    Chart,
    Table,
    Verdict,
}

pub const KINDS: [(&str, Kind); 7] = [
    ("ash-value", Kind::Value),
    ("ash-knob", Kind::Knob),
    ("ash-when", Kind::When),
    ("ash-try", Kind::Try),
    ("ash-chart", Kind::Chart),
    ("ash-table", Kind::Table),
    ("ash-verdict", Kind::Verdict),
];

impl Kind {
    pub fn of(element: &Element) -> Option<Kind> {
        KINDS.iter().find(|(tag, _)| *tag == element.name).map(|&(_, kind)| kind)
    }

    /// Whether what the author wrote inside it stays when the page is live.
    pub fn keeps_content(self) -> bool {
        matches!(self, Kind::When | Kind::Try)
    }
}

pub struct Part<'a> {
    pub source: &'a Source,
    pub element: &'a Element,
    pub content: &'a Content,
    pub session: &'a Session,
    /// The page's language here.
    pub lang: Lang,
    /// The language of messages.
    pub voice: Lang,
}

type Checked = Result<Option<Fault>, Mistake>;

impl Part<'_> {
    pub fn check(&self, kind: Kind) -> Option<Fault> {
        let checked = match kind {
            Kind::Value => self.value(),
            Kind::Knob => self.knob(),
            Kind::When => self.when(),
            Kind::Try => self.overrides(),
            Kind::Chart => self.chart(),
            Kind::Table => self.table(),
            Kind::Verdict => Ok(self.says("<ash-verdict>", &self.session.view(self.lang).verdict, true)),
        };
        checked.unwrap_or_else(|mistake| Some(Fault::Slip(mistake.message(self.voice))))
    }

    fn path(&self) -> &str {
        self.element.attribute("path").unwrap_or_default().trim()
    }

    /// Spaces, and the full-width or typographic form of a sign, do not make it another figure.
    fn says(&self, what: &str, right: &str, may_be_empty: bool) -> Option<Fault> {
        let plain = |text: &str| text.chars().map(typed::narrow).filter(|&one| one != ' ').collect::<String>();
        let printed = text_of(&self.content.html);
        let edit = self.source.fill(self.element, self.content, &escape(right));
        match printed.is_empty() {
            _ if plain(&printed) == plain(right) => None,
            true if may_be_empty => Some(Fault::Unwritten(say!(self.voice, text::BLANK, what, right), edit)),
            true => Some(Fault::Stale(say!(self.voice, text::BLANK, what, right), edit)),
            false => Some(Fault::Stale(say!(self.voice, text::DIFFERS, what, printed, right), edit)),
        }
    }

    fn value(&self) -> Checked {
        let style = self.element.attribute("words").map_or(Style::Plain, |_| Style::Words(self.lang));
        Ok(self.says(self.path(), &parts::value_text(self.session, self.path(), style)?, false))
    }

    fn knob(&self) -> Checked {
        let panel = self.session.settings.panel(self.lang, None);
        let picked = parts::find_knob(self.session, &panel, self.lang, self.path())?;
        // A slider keeps the author's own words.
        let Some(Picked { control, .. }) = picked.filter(|_| self.element.attribute("slider").is_none()) else {
            return Ok(None);
        };
        let value = typed::show(&control.value);
        let label = control.options.iter().find(|(key, _)| *key == value).map(|(_, label)| label);
        Ok(self.says(self.path(), label.unwrap_or(&value), true))
    }

    fn when(&self) -> Checked {
        let holds = Condition::read(|name| self.element.attribute(name).map(str::to_owned))?.holds(self.session)?;
        let (path, edit) = (self.path(), self.source.toggle_hidden(self.element));
        Ok(match (holds, self.element.hidden_at) {
            (true, Some(_)) => Some(Fault::Stale(say!(self.voice, text::SHOULD_SHOW, path), edit)),
            (false, None) => Some(Fault::Unwritten(say!(self.voice, text::SHOULD_HIDE, path), edit)),
            _ => None,
        })
    }

    /// What an `<ash-try>` sets must be accepted from the scope's starting values.
    fn overrides(&self) -> Checked {
        let pairs = parse_pairs(self.element.attribute("set").unwrap_or_default());
        parts::is_applied(self.session, &pairs, self.element.attribute("reset").is_some())?;
        let lab = self.session.lab();
        let tried = Settings::new(lab, self.session.settings.docs().clone()).and_then(|mut settings| {
            settings.apply(&pairs).into_iter().next().map_or_else(|| lab.plan(settings.docs()).map(drop), Err)
        });
        Ok(tried.err().map(|error| Fault::Slip(errors::message(self.voice, &error, None))))
    }

    fn chart(&self) -> Checked {
        let (view, height) = (self.session.view(self.lang), parts::chart_height(self.element.attribute("height")));
        let figure = parts::find_chart(self.session.lab(), &view, self.element.attribute("name"))?;
        let chart = figure.and_then(|figure| parts::static_chart(self.session, figure, self.lang, height));
        Ok(self.holds("<svg", chart, |html| self.source.fill(self.element, self.content, html)))
    }

    fn table(&self) -> Checked {
        let view = self.session.view(self.lang);
        let table = parts::find_table(self.session.lab(), &view, self.element.attribute("name"))?;
        let table = table.map(|table| parts::table_node(table, self.lang));
        Ok(self.holds("<table", table, |html| self.source.fill_with_table(self.element, self.content, html)))
    }

    /// Compares static content, which starts with `opening`. Where there is none to give, the author's own words stay.
    fn holds(&self, opening: &str, node: Option<Node>, fill: impl Fn(&str) -> Edit) -> Option<Fault> {
        let html = node.as_ref().map(|node| markup(node).replace('\n', "")).unwrap_or_default();
        let (written, tag) = (outline_of(&self.content.html), self.element.name.as_str());
        let is_written = written.first().is_some_and(|first| first == opening);
        match fill(&html) {
            _ if written == outline_of(&html) || node.is_none() && !is_written => None,
            edit if is_written => Some(Fault::Stale(say!(self.voice, text::OUTDATED, tag), edit)),
            edit => Some(Fault::Unwritten(say!(self.voice, text::UNWRITTEN, tag), edit)),
        }
    }
}
