//! What is wrong with one part, or missing from it, against its scope's result.

use super::chart::static_chart;
use super::page::{Content, Element, outline_of, text_of};
use super::site::Site;
use super::source::{Edit, Source};
use super::{block, written};
use ashlab_charts::markup::{Node, escape, markup};
use ashlab_input::link::parse_pairs;
use ashlab_input::typed;
use ashlab_schema::knob::Shape;
use ashlab_session::Session;
use ashlab_session::parts::{self, Condition, Kind, Mistake, Picked, Style};
use ashlab_session::restrictions::Restrictions;
use ashlab_session::settings::Settings;
use ashlab_template::{OnMissing, Variables};
use ashlab_text::{Lang, check as text, errors, say};
use std::ops::Range;

pub(crate) enum Finding {
    /// The author must fix it by hand.
    Error(String),
    /// The page disagrees with the result, and `--write` can fix it.
    Stale(String, Edit),
    /// The page is right once scripts run, but lacks static content.
    Unwritten(String, Edit),
    /// The scope runs, but ignores part of its files.
    Notice(String),
}

pub(crate) struct Part<'a> {
    pub source: &'a Source,
    pub site: &'a Site<'a>,
    pub element: &'a Element,
    pub content: &'a Content,
    pub session: &'a Session,
    /// The page's language here.
    pub lang: Lang,
    pub message_lang: Lang,
}

/// A mistake in a part's attributes.
enum PartError {
    Attribute(Mistake),
    /// With the expression that has it.
    Expression(String, ashlab_template::Mistake),
}

impl From<Mistake> for PartError {
    fn from(mistake: Mistake) -> PartError {
        PartError::Attribute(mistake)
    }
}

impl PartError {
    fn message(&self, lang: Lang) -> String {
        match self {
            PartError::Attribute(mistake) => mistake.message(lang),
            PartError::Expression(expression, mistake) => format!("{expression}: {}", mistake.message(lang)),
        }
    }
}

type Checked = Result<Option<Finding>, PartError>;

/// How a kind of static content is found in a part, and put into an empty one or before the author's own words.
struct StaticContent {
    find: fn(&str) -> Option<Range<usize>>,
    fill: fn(&Source, &Element, &Content, &str) -> Edit,
    prepend: fn(&Source, &Element, &Content, &str) -> Edit,
}

const CHART: StaticContent = StaticContent { find: written::chart_in, fill: Source::fill, prepend: Source::prepend };
const TABLE: StaticContent =
    StaticContent { find: written::table_in, fill: Source::fill_with_table, prepend: Source::prepend_table };

fn one_line(node: Option<Node>) -> String {
    node.map(|node| markup(&node).replace('\n', "")).unwrap_or_default()
}

impl Part<'_> {
    pub(crate) fn check(&self, kind: Kind) -> Vec<Finding> {
        let checked = match kind {
            Kind::Value => self.value(),
            Kind::Knob => self.knob(),
            Kind::When => self.when(),
            Kind::Claim => self.claim(),
            Kind::Block => return block::check(self),
            Kind::Try => self.try_phrase(),
            Kind::Chart => self.chart(),
            Kind::Table => self.table(),
            Kind::Verdict => Ok(self.compare_text("<ash-verdict>", &self.session.view(self.lang).verdict, true)),
        };
        checked.unwrap_or_else(|mistake| Some(Finding::Error(mistake.message(self.message_lang)))).into_iter().collect()
    }

    pub(crate) fn variables(&self) -> Variables {
        Variables::new(&self.session.current().map(|result| parts::variables(result, &[])).unwrap_or_default())
    }

    pub(crate) fn path(&self) -> &str {
        self.element.attribute("path").unwrap_or_default().trim()
    }

    /// Ignores spaces, and the full-width or typographic forms of signs.
    fn compare_text(&self, what: &str, right: &str, may_be_empty: bool) -> Option<Finding> {
        let plain = |text: &str| text.chars().map(typed::narrow).filter(|&one| one != ' ').collect::<String>();
        let printed = text_of(&self.content.html);
        let edit = self.source.fill(self.element, self.content, &escape(right));
        match printed.is_empty() {
            _ if plain(&printed) == plain(right) => None,
            true if written::has_picture(&self.content.html) => None,
            false if written::has_picture(&self.content.html) => {
                Some(Finding::Error(say!(self.message_lang, text::DIFFERS, what, printed, right)))
            }
            true if may_be_empty => Some(Finding::Unwritten(say!(self.message_lang, text::BLANK, what, right), edit)),
            true => Some(Finding::Stale(say!(self.message_lang, text::BLANK, what, right), edit)),
            false => Some(Finding::Stale(say!(self.message_lang, text::DIFFERS, what, printed, right), edit)),
        }
    }

    fn value(&self) -> Checked {
        let style = self.element.attribute("words").map_or(Style::Plain, |_| Style::Words(self.lang));
        let Some(expression) = self.element.attribute("expr") else {
            return Ok(self.compare_text(self.path(), &parts::value_text(self.session, self.path(), style)?, false));
        };
        let value = self.variables().evaluate(expression, OnMissing::Fail);
        let value = value.map_err(|mistake| PartError::Expression(expression.to_owned(), mistake))?;
        Ok(self.compare_text(expression, &parts::expression_text(expression, &value, style)?, false))
    }

    fn knob(&self) -> Checked {
        let panel = self.session.settings.panel(self.lang, None);
        let picked = parts::find_knob(self.session, &panel, self.lang, self.path())?;
        // A slider keeps the author's own words.
        let Some(Picked { control, .. }) = picked.filter(|_| self.element.attribute("slider").is_none()) else {
            return Ok(None);
        };
        let value = control.value.to_string();
        let label = control.options.iter().find(|(key, _)| *key == value).map(|(_, label)| label);
        Ok(self.compare_text(self.path(), label.unwrap_or(&value), true))
    }

    /// Whether its `test` holds, or else the condition on its `path`.
    fn holds(&self) -> Result<bool, PartError> {
        let Some(test) = self.element.attribute("test") else {
            return Ok(Condition::read(|name| self.element.attribute(name).map(str::to_owned))?.holds(self.session)?);
        };
        let holds = self.variables().test(test, OnMissing::Fail);
        let holds = holds.map_err(|mistake| PartError::Expression(test.to_owned(), mistake))?;
        Ok(holds != self.element.attribute("not").is_some())
    }

    fn claim(&self) -> Checked {
        let test = self.element.attribute("test").unwrap_or(self.path());
        Ok((!self.holds()?).then(|| Finding::Error(say!(self.message_lang, text::FALSE_CLAIM, test))))
    }

    fn when(&self) -> Checked {
        let holds = self.holds()?;
        let path = self.element.attribute("test").unwrap_or(self.path());
        let edit = self.source.set_hidden(self.element, !holds);
        Ok(match (holds, self.element.attribute("hidden")) {
            (true, Some(_)) => Some(Finding::Stale(say!(self.message_lang, text::SHOULD_SHOW, path), edit)),
            (false, None) => Some(Finding::Stale(say!(self.message_lang, text::SHOULD_HIDE, path), edit)),
            _ => None,
        })
    }

    /// The attributes that let a number knob be moved before the wasm arrives.
    pub(crate) fn knob_range(&self, restrictions: &Restrictions) -> Vec<Finding> {
        let panel = self.session.settings.panel(self.lang, None);
        let Ok(Some(Picked { control, .. })) = parts::find_knob(self.session, &panel, self.lang, self.path()) else {
            return Vec::new();
        };
        let is_free_number =
            control.knob.shape == Shape::Int && control.options.is_empty() && !restrictions.is_locked(&control.path);
        let Some(value) = control.value.as_i64().filter(|_| is_free_number) else { return Vec::new() };
        let bound = |name| typed::number(self.element.attribute(name)?).as_i64();
        let low = bound("min").unwrap_or(control.knob.slider.0).min(value);
        let high = bound("max").unwrap_or(control.knob.slider.1).max(value);
        let mut wanted = vec![("data-range", format!("{low} {high} {value}"))];
        wanted.extend(self.element.attribute("slider").map(|_| ("data-label", control.label)));
        wanted.retain(|(name, text)| self.element.attribute(name) != Some(text));
        let finding = |(name, text): (&str, String)| {
            let message = say!(self.message_lang, text::NO_RANGE, path = self.path(), name);
            Finding::Unwritten(message, self.source.set_attribute(self.element, name, &text))
        };
        wanted.into_iter().map(finding).collect()
    }

    /// What an `<ash-try>` sets must be accepted from the scope's starting values.
    fn try_phrase(&self) -> Checked {
        let pairs = parse_pairs(self.element.attribute("set").unwrap_or_default());
        parts::is_applied(self.session, &pairs, self.element.attribute("reset").is_some())?;
        let lab = self.session.lab();
        let tried = Settings::new(lab, self.session.settings.inputs().clone()).and_then(|mut settings| {
            settings.apply(&pairs).into_iter().next().map_or_else(|| lab.plan(settings.inputs()).map(drop), Err)
        });
        Ok(tried.err().map(|error| Finding::Error(errors::message(self.message_lang, &error, None))))
    }

    fn chart(&self) -> Checked {
        let view = self.session.view(self.lang);
        let figure = parts::find_chart(self.session.lab(), &view, self.element.attribute("name"))?;
        let chart = figure.and_then(|figure| static_chart(self.session, figure, self.lang, self.element));
        Ok(self.compare_markup(&one_line(chart), &CHART))
    }

    fn table(&self) -> Checked {
        let view = self.session.view(self.lang);
        let table = parts::find_table(self.session.lab(), &view, self.element.attribute("name"))?;
        let table = one_line(table.map(|table| parts::table_node(table, self.lang)));
        let inside = &self.content.html;
        // A table of the author's own is never replaced, but its cells must be true.
        if let Some(cells) = written::cells(inside).filter(|_| written::table_in(inside).is_none()) {
            let differs = cells != written::cells(&table).unwrap_or_default();
            return Ok(differs.then(|| Finding::Error(say!(self.message_lang, text::OWN_TABLE_DIFFERS))));
        }
        Ok(self.compare_markup(&table, &TABLE))
    }

    /// Compares the static content with `html`, which is empty if there is none to give. Whatever else is there stays.
    fn compare_markup(&self, html: &str, kind: &StaticContent) -> Option<Finding> {
        let Part { source, element, content, message_lang, .. } = *self;
        let inside = content.html.as_str();
        let tag = element.name.as_str();
        let Some(old) = (kind.find)(inside) else {
            if html.is_empty() || written::has_picture(inside) {
                return None;
            }
            let write = if written::is_blank(inside) { kind.fill } else { kind.prepend };
            return Some(Finding::Unwritten(
                say!(message_lang, text::UNWRITTEN, tag),
                write(source, element, content, html),
            ));
        };
        if outline_of(&inside[old.clone()]) == outline_of(html) {
            return None;
        }
        let edit = match written::is_blank(&inside[..old.start]) && written::is_blank(&inside[old.end..]) {
            true => (kind.fill)(source, element, content, html),
            false => source.replace(content, old, html),
        };
        Some(Finding::Stale(say!(message_lang, text::OUTDATED, tag), edit))
    }
}
