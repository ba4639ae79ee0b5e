//! `ashlab check`: whether the figures in an author's pages are the ones that their scopes compute.

mod block;
mod chart;
mod markdown;
mod markdown_blocks;
mod page;
mod parts;
mod printed;
mod scopes;
mod site;
mod source;
mod written;

use super::engine::{self, EngineHosts};
use super::files::io_message;
use super::{Result, output, print};
use ashlab_session::parts::{KINDS, Kind};
use ashlab_text::{Lang, check as text, say};
use page::Element;
use parts::{Finding, Part};
use scopes::{LAB, SCOPE, Scopes};
use site::Site;
use source::Source;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const MARKDOWN: [&str; 3] = ["md", "markdown", "mdx"];
const HTML: [&str; 2] = ["html", "htm"];

/// Checks the figures, names and paths in pages that use ashlab's tags.
///
/// Exits with 0, with 1 if anything is wrong, and with 2 if a page cannot be read or written.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// HTML or Markdown files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Fill in the values, and rewrite each block, and put each chart and table inside its element
    #[arg(long)]
    write: bool,
    /// Also fail if --write has anything to add, or a scope has a notice, such as a rule in its spec that nothing reads
    #[arg(long)]
    strict: bool,
    /// Also give each number knob its range, so that it can be moved before the wasm arrives
    #[arg(long)]
    ranges: bool,
    /// en or zh-CN: the language of messages, and of a page that does not give its own [default for a page: en]
    #[arg(long, value_parser = Lang::accepted_tags(), hide_possible_values = true)]
    lang: Option<String>,
    /// The folder that a spec, config, engine or template URL starting with / is in
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The site's config folder, if you have edited its presets [default: the built-in ones]
    #[arg(long, value_name = "DIR")]
    presets: Option<PathBuf>,
    #[arg(long, value_name = "SECONDS", help = engine::TIMEOUT_HELP, value_parser = engine::timeout_parser())]
    engine_timeout: Option<u32>,
}

#[derive(Default)]
struct Counts {
    parts: usize,
    wrong: usize,
    /// Places that `--write` changes.
    edits: usize,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The file itself, or the pages below a folder.
fn pages(path: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "node_modules"
    };
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| error.to_string()));
    let is_page = |path: &PathBuf| path.is_file() && (has_extension(path, &MARKDOWN) || has_extension(path, &HTML));
    Ok(paths.collect::<Result<Vec<_>>>()?.into_iter().filter(is_page).collect())
}

struct Checker<'a> {
    source: &'a Source,
    site: &'a Site<'a>,
    elements: &'a [Element],
    scopes: Scopes<'a>,
    /// For a page that gives no language.
    lang: Lang,
    message_lang: Lang,
    writes_ranges: bool,
}

impl Checker<'_> {
    /// Whether a part around it replaces its own content, and this element with it.
    fn is_replaced(&self, element: &Element) -> bool {
        let mut around = std::iter::successors(element.parent, |&index| self.elements[index].parent);
        around.any(|index| Kind::of(&self.elements[index].name).is_some_and(|kind| !kind.keeps_content()))
    }

    fn findings(&self, index: usize) -> Vec<Finding> {
        let element = &self.elements[index];
        let message_lang = self.message_lang;
        let tag = element.name.as_str();
        let error = |message| vec![Finding::Error(message)];
        if scopes::has_state(element) {
            return self.scopes.findings(index);
        }
        if tag != LAB && Kind::of(&element.name).is_none() {
            let tags: Vec<String> =
                [SCOPE, LAB].into_iter().chain(KINDS.map(|(tag, _)| tag)).map(str::to_owned).collect();
            return error(say!(message_lang, text::NO_SUCH_TAG, tag, tags = message_lang.list(&tags)));
        }
        let scope = match self.scopes.scope_of(index) {
            Ok(scope) => scope,
            Err(message) => return error(message),
        };
        let Some(kind) = Kind::of(&element.name) else { return Vec::new() };
        let Some(content) = &element.content else { return error(say!(message_lang, text::UNCLOSED, tag)) };
        // A scope that cannot run is reported once, at its own line.
        let Some(session) = self.scopes.session(scope) else { return Vec::new() };
        let lang = element.lang(&self.elements[scope]).map_or(self.lang, Lang::of);
        let part = Part { source: self.source, site: self.site, element, content, session, lang, message_lang };
        let mut findings = part.check(kind);
        if self.writes_ranges && kind == Kind::Knob {
            findings.extend(part.knob_range(&scopes::restrictions(&self.elements[scope])));
        }
        findings
    }
}

fn check_page(
    path: &Path,
    arguments: &Arguments,
    engines: &EngineHosts,
    message_lang: Lang,
    counts: &mut Counts,
) -> Result<()> {
    let bytes = fs::read(path).map_err(|error| io_message(message_lang, path, &error))?;
    let text = site::utf8_text(bytes, path, message_lang)?;
    let source = Source::new(text, has_extension(path, &MARKDOWN));
    let elements = source.elements();
    let site = Site { page: path, root: arguments.root.as_deref(), presets: arguments.presets.as_deref(), engines };
    let lang = arguments.lang.as_deref().map_or(Lang::En, Lang::of);
    let checker = Checker {
        source: &source,
        site: &site,
        elements: &elements,
        scopes: Scopes::new(&elements, &site, message_lang),
        lang,
        message_lang,
        writes_ranges: arguments.ranges,
    };

    let mut edits = Vec::new();
    for (index, element) in elements.iter().enumerate().filter(|(_, element)| !checker.is_replaced(element)) {
        counts.parts += usize::from(Kind::of(&element.name).is_some());
        for finding in checker.findings(index) {
            let (message, is_shown, is_wrong, edit) = match finding {
                Finding::Error(message) => (message, true, true, None),
                Finding::Notice(message) => (message, true, arguments.strict, None),
                Finding::Stale(message, edit) => (message, true, !arguments.write, Some(edit)),
                Finding::Unwritten(message, edit) => {
                    let fails = arguments.strict && !arguments.write;
                    (message, fails, fails, Some(edit))
                }
            };
            if is_shown {
                print::to_stderr(&format!("{}:{}: {message}", path.display(), source.line_at(element.tag.start)));
            }
            counts.wrong += usize::from(is_wrong);
            edits.extend(edit);
        }
    }
    for (tag, at) in page::stray_end_tags(&source.rendered) {
        let message = say!(message_lang, text::UNOPENED, tag);
        print::to_stderr(&format!("{}:{}: {message}", path.display(), source.line_at(at)));
        counts.wrong += 1;
    }
    let count = edits.len();
    if arguments.write && count > 0 {
        // The author may have saved the page during a long check.
        if fs::read(path).map_err(|error| io_message(message_lang, path, &error))? != source.text.as_bytes() {
            return Err(format!("{}: {}", path.display(), text::CHANGED_MEANWHILE.get(message_lang)));
        }
        output::replace(message_lang, &[(path, source.edited(edits).as_bytes())])?;
    }
    counts.edits += count;
    Ok(())
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let message_lang = crate::message_lang(arguments.lang.as_deref());
    let mut counts = Counts::default();
    let pages = arguments.files.iter().map(|path| pages(path)).collect::<Result<Vec<_>>>()?.concat();
    let engines = EngineHosts::new(arguments.engine_timeout);
    let unreadable: Vec<String> = pages
        .iter()
        .filter_map(|path| check_page(path, arguments, &engines, message_lang, &mut counts).err())
        .collect();
    unreadable.iter().for_each(|message| print::to_stderr(message));

    let Counts { parts, wrong, edits: count } = counts;
    let files = pages.len() - unreadable.len();
    let mut summary = vec![say!(message_lang, text::SUMMARY, parts, files, wrong)];
    match (count, arguments.write) {
        (0, _) => {}
        (_, true) => summary.push(say!(message_lang, text::WROTE, count)),
        (_, false) => summary.push(say!(message_lang, text::CAN_WRITE, count)),
    }
    print::to_stdout(&message_lang.paragraph(&summary))?;
    Ok(ExitCode::from(if unreadable.is_empty() { u8::from(wrong > 0) } else { 2 }))
}
