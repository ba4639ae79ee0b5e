//! The command line: parses the arguments, runs a lab, and prints or saves its result.

mod check;
mod compare;
mod engine;
mod files;
mod init;
mod output;
mod print;
mod replay;
mod threads;

use ashlab_input::link::parse_pairs;
use ashlab_labs::view::Tone;
use ashlab_labs::{Lab, download};
use ashlab_session::Session;
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, cli as text, errors};
use clap::Parser;
use engine::EngineHost;
use output::Downloads;
use std::path::PathBuf;
use std::process::ExitCode;

/// The error is a message in the user's language.
type Result<T> = std::result::Result<T, String>;

/// Runs a lab and prints its tables.
///
/// Exits with 0, with 1 for a soft warning under --strict or a replay that differs, and with 2 for bad input.
#[derive(Parser)]
#[command(name = "ashlab", version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true)]
struct CommandLine {
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
    #[command(flatten)]
    lab: Option<Arguments>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    Check(check::Arguments),
    Init(init::Arguments),
    Compare(compare::Arguments),
}

#[derive(clap::Args)]
struct Arguments {
    #[arg(help = format!("One of: {}. Or a lab's JSON download, to run it again", Lab::ids().join(", ")))]
    lab: PathBuf,
    /// A spec in JSON, the text of a formula, or a table of cards in CSV [default: the book's]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// Say what a column of that table is, such as mp_cost=cost, or leave it out with HEADING=; may be repeated
    #[arg(long, value_name = "HEADING=NAME", requires = "spec")]
    column: Vec<String>,
    /// The lab's config [default: the book's]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run the spec on your own engine: a Python file or a JavaScript module with run_spec(spec, actions)
    #[arg(long, value_name = "FILE", conflicts_with = "column")]
    engine: Option<PathBuf>,
    #[arg(long, value_name = "SECONDS", help = engine::TIMEOUT_HELP, value_parser = engine::timeout_parser())]
    engine_timeout: Option<u32>,
    /// Change a knob, as a link does; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// en or zh-CN [default: from LC_ALL or LANG]
    #[arg(long, value_parser = Lang::accepted_tags(), hide_possible_values = true)]
    lang: Option<String>,
    /// Write the lab's SVG, CSV and JSON into this folder, unless one of them is an input
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the JSON download instead of the tables
    #[arg(long)]
    json: bool,
    /// Fail on a soft warning or a notice
    #[arg(long)]
    strict: bool,
}

/// The language of messages: the one asked for, or else the locale's.
fn message_lang(asked: Option<&str>) -> Lang {
    let from_locale = ["LC_ALL", "LANG"].iter().find_map(|name| std::env::var(name).ok().filter(|tag| !tag.is_empty()));
    Lang::of(asked.or(from_locale.as_deref()).unwrap_or_default())
}

pub fn main() -> ExitCode {
    run(&CommandLine::parse()).unwrap_or_else(|message| {
        print::to_stderr(&format!("ashlab: {message}"));
        ExitCode::from(2)
    })
}

fn run(line: &CommandLine) -> Result<ExitCode> {
    match (&line.subcommand, &line.lab) {
        (Some(Subcommand::Check(arguments)), _) => check::run(arguments),
        (Some(Subcommand::Init(arguments)), _) => init::run(arguments),
        (Some(Subcommand::Compare(arguments)), _) => compare::run(arguments),
        (None, Some(arguments)) => run_lab(arguments),
        (None, None) => unreachable!("the parser requires a lab or a subcommand"),
    }
}

fn run_lab(arguments: &Arguments) -> Result<ExitCode> {
    let lang = message_lang(arguments.lang.as_deref());
    let open_engine = |path| EngineHost::open(path, arguments.engine_timeout, lang);
    let mut host = arguments.engine.as_deref().map(open_engine).transpose()?;
    let opened = files::open(arguments, host.as_ref().map(|host| &host.engine), lang)?;
    let lab = opened.lab;
    let describe = |error| errors::message(lang, &error, None);
    let mut session = Session::new(Settings::new(lab, opened.inputs).map_err(describe)?);
    let refused = session.settings.apply(&parse_pairs(&arguments.set.join("&")));
    if let Some(error) = refused.into_iter().next() {
        return Err(format!("--set {}", describe(error)));
    }
    lab.plan(session.settings.inputs()).map_err(describe)?;
    let in_folder = |folder| Downloads::in_folder(lang, folder, lab.file_stem, &opened.read_paths);
    let downloads = arguments.out.as_deref().map(in_folder).transpose()?;
    opened.notices.iter().for_each(|notice| print::to_stderr(notice));

    threads::finish(&mut session, host.as_mut(), lang).map_err(describe)?;
    drop(host);
    let Some(current) = session.current() else { return Ok(ExitCode::FAILURE) };
    let view = session.view(lang);
    let json = format!("{:#}", download::json(lab, &*current.outcome, &current.inputs));
    if let Some(paths) = downloads {
        let svg = download::svg(lab, &*current.outcome, &session.context(lang)).0;
        let csv = download::csv(&*current.outcome);
        output::replace(
            lang,
            &[(&paths.svg, svg.as_bytes()), (&paths.csv, csv.as_bytes()), (&paths.json, json.as_bytes())],
        )?;
    }
    let warnings: Vec<_> = view.notes.iter().filter(|note| note.tone == Tone::Warning).collect();
    if arguments.json {
        warnings.iter().for_each(|note| print::to_stderr(&note.text));
    }
    print::to_stdout(&if arguments.json { json } else { print::view(lab, &current.inputs, &view, lang) })?;

    let differs =
        opened.saved_report.is_some_and(|saved| arguments.set.is_empty() && !saved.agrees_with(&current.report));
    if differs {
        print::to_stderr(text::DIFFERS.get(lang));
    }
    let fails = differs || arguments.strict && warnings.len() + opened.notices.len() > 0;
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
