//! From arguments to a finished lab, and from that to the terminal and to files.

mod check;
mod files;
mod output;
mod print;
mod threads;

use ashlab_input::link::parse_pairs;
use ashlab_labs::view::Tone;
use ashlab_labs::{Lab, download};
use ashlab_session::Session;
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, cli as text, errors};
use clap::Parser;
use output::Downloads;
use serde_json::Value;
use std::path::PathBuf;
use std::process::ExitCode;

/// A refusal, in the reader's words.
type Result<T> = std::result::Result<T, String>;

/// Runs a lab and prints its tables.
///
/// Exits with 0, with 1 for a soft warning under --strict or a replay that differs, and with 2 for bad input.
#[derive(Parser)]
#[command(name = "ashlab", version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true)]
struct CommandLine {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    lab: Option<Arguments>,
}

#[derive(clap::Subcommand)]
enum Task {
    Check(check::Arguments),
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

/// The language of messages.
fn voice(asked: Option<&str>) -> Lang {
    let from_locale = ["LC_ALL", "LANG"].iter().find_map(|name| std::env::var(name).ok().filter(|tag| !tag.is_empty()));
    Lang::of(asked.or(from_locale.as_deref()).unwrap_or_default())
}

pub fn main() -> ExitCode {
    run(&CommandLine::parse()).unwrap_or_else(|message| {
        print::aside(&format!("ashlab: {message}"));
        ExitCode::from(2)
    })
}

fn run(line: &CommandLine) -> Result<ExitCode> {
    match (&line.task, &line.lab) {
        (Some(Task::Check(arguments)), _) => check::run(arguments),
        (None, Some(arguments)) => run_lab(arguments),
        (None, None) => unreachable!("the parser requires a lab or a task"),
    }
}

/// A later version may add keys to a report, and still agrees with an earlier one.
fn agrees(saved: &Value, now: &Value) -> bool {
    match (saved, now) {
        (Value::Object(saved), Value::Object(now)) => {
            saved.iter().all(|(key, value)| now.get(key).is_some_and(|now| agrees(value, now)))
        }
        (Value::Array(saved), Value::Array(now)) => {
            saved.len() == now.len() && saved.iter().zip(now).all(|(saved, now)| agrees(saved, now))
        }
        _ => saved == now,
    }
}

fn run_lab(arguments: &Arguments) -> Result<ExitCode> {
    let lang = voice(arguments.lang.as_deref());
    let opened = files::open(arguments, lang)?;
    let (lab, refusal) = (opened.lab, |error| errors::message(lang, &error, None));
    let mut session = Session::new(Settings::new(lab, opened.inputs).map_err(refusal)?);
    let refused = session.settings.apply(&parse_pairs(&arguments.set.join("&")));
    refused.into_iter().next().map_or(Ok(()), |error| Err(format!("--set {}", refusal(error))))?;
    lab.plan(session.settings.inputs()).map_err(refusal)?;
    let in_folder = |folder| Downloads::in_folder(lang, folder, lab.file_stem, &opened.read_paths);
    let downloads = arguments.out.as_deref().map(in_folder).transpose()?;
    opened.notices.iter().for_each(|notice| print::aside(notice));

    threads::finish(&mut session, lang).map_err(refusal)?;
    let (Some(current), view) = (session.current(), session.view(lang)) else { return Ok(ExitCode::FAILURE) };
    let json = format!("{:#}", download::json(lab, &*current.outcome, &current.inputs));
    if let Some(paths) = downloads {
        let svg = download::svg(lab, &*current.outcome, &session.context(lang)).0;
        let csv = download::csv(&*current.outcome);
        output::replace(lang, &[(&paths.svg, &svg), (&paths.csv, &csv), (&paths.json, &json)])?;
    }
    let warnings: Vec<_> = view.notes.iter().filter(|note| note.tone == Tone::Warning).collect();
    if arguments.json {
        warnings.iter().for_each(|note| print::aside(&note.text));
    }
    print::out(&if arguments.json { json } else { print::view(lab, &current.inputs, &view, lang) })?;

    let differs = opened.saved_report.is_some_and(|saved| arguments.set.is_empty() && !agrees(&saved, &current.report));
    if differs {
        print::aside(text::DIFFERS.get(lang));
    }
    let fails = differs || arguments.strict && warnings.len() + opened.notices.len() > 0;
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
