//! `ashlab compare`: the smallest run on which two engines differ.

mod case;
mod side;

use crate::{Result, engine, files, print};
use ashlab_engine::battle::{Action, Ending};
use ashlab_engine::chance::Rng;
use ashlab_engine::external::{Engine, RunResult, SpecDial};
use ashlab_labs::view::Table;
use ashlab_labs::{SPEC_FILE, presets};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::json;
use ashlab_schema::script::{self, SCRIPT};
use ashlab_text::{Lang, cli as text, say};
use case::Case;
use side::{Side, SpecFile};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

/// Cases are run this many at a time.
const ROUND: usize = 500;

/// Runs two engines on the same random specs, actions and seeds, and prints the smallest case where they differ.
///
/// Exits with 0, with 1 if they differ, and with 2 for bad input or an engine that fails.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Python file, a JavaScript module, or `builtin` for ashlab's own rules
    first: PathBuf,
    /// The same for the other engine
    second: PathBuf,
    /// The spec whose integers are varied [default: the book's]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// How many random cases to run
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: u32,
    /// Chooses the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[arg(long, value_name = "SECONDS", help = engine::TIMEOUT_HELP, value_parser = engine::timeout_parser())]
    engine_timeout: Option<u32>,
    /// en or zh-CN [default: from LC_ALL or LANG]
    #[arg(long, value_parser = Lang::accepted_tags(), hide_possible_values = true)]
    lang: Option<String>,
}

struct Difference {
    case: Case,
    results: [RunResult; 2],
}

struct Comparer {
    sides: [Side; 2],
    dials: Vec<SpecDial>,
    /// For each side, the integers that it has returned.
    returned: [BTreeSet<String>; 2],
    /// For each side, whether it has ever said how a run was lost. One that never does has no endings to compare.
    tells_endings: [bool; 2],
    /// How many cases both sides have run.
    compared: usize,
    lang: Lang,
}

impl Comparer {
    /// Each key that both results have, with their values of it.
    fn rows(&self, [first, second]: &[RunResult; 2]) -> Vec<[String; 3]> {
        let mut rows = vec![["won".to_owned(), first.won().to_string(), second.won().to_string()]];
        if self.tells_endings == [true; 2] {
            rows.push(["ending", first.ending.name(), second.ending.name()].map(str::to_owned));
        }
        let shared = first.integers.iter().filter_map(|(name, value)| Some((name, value, second.integer(name)?)));
        rows.extend(shared.map(|(name, one, other)| [name.clone(), one.to_string(), other.to_string()]));
        rows
    }

    fn differences(&mut self, cases: Vec<Case>) -> Result<Vec<Difference>> {
        let first = self.sides[0].run(&self.dials, &cases, self.lang)?;
        let second = self.sides[1].run(&self.dials, &cases, self.lang)?;
        let both =
            |(case, (one, other)): (Case, (Option<_>, Option<_>))| Some(Difference { case, results: [one?, other?] });
        let mut runs: Vec<Difference> = cases.into_iter().zip(first.into_iter().zip(second)).filter_map(both).collect();
        self.compared += runs.len();
        for (side, result) in runs.iter().flat_map(|run| run.results.iter().enumerate()) {
            self.returned[side].extend(result.integers.iter().map(|(name, _)| name.clone()));
            self.tells_endings[side] |= matches!(result.ending, Ending::TurnLimit | Ending::OutOfActions);
        }
        runs.retain(|run| self.rows(&run.results).iter().any(|[_, one, other]| one != other));
        Ok(runs)
    }

    fn smallest(&self, differences: impl IntoIterator<Item = Difference>) -> Option<Difference> {
        differences.into_iter().min_by_key(|difference| difference.case.size(&self.dials))
    }

    /// Takes the smallest step that still differs, until there is none.
    fn shrink(&mut self, mut found: Difference) -> Result<Difference> {
        loop {
            let steps = found.case.smaller(&self.dials);
            let mut smaller = self.differences(steps.clone())?;
            if smaller.is_empty() {
                let mut reseeded: Vec<Case> = steps.iter().chain([&found.case]).flat_map(Case::reseeded).collect();
                reseeded.retain(|case| case.size(&self.dials) < found.case.size(&self.dials));
                smaller = self.differences(reseeded)?;
            }
            match self.smallest(smaller) {
                Some(next) => found = next,
                None => return Ok(found),
            }
        }
    }

    fn describe(&self, Difference { case, results }: &Difference, names: &[String; 2]) -> String {
        let lang = self.lang;
        let turn = |(&position, value): (&usize, &i64)| format!("{}={value}", self.dials[position].path);
        let turned: Vec<String> = case.turned.iter().map(turn).collect();
        let mut lines = vec![say!(lang, text::SMALLEST_CASE), say!(lang, text::CASE_SEED, seed = case.seed)];
        lines.push(match turned.is_empty() {
            true => say!(lang, text::CASE_AS_WRITTEN),
            false => say!(lang, text::CASE_CHANGES, changes = turned.join(" ")),
        });
        if let Some(actions) = &case.actions {
            let actions: Vec<String> = actions.iter().map(Action::to_string).collect();
            lines.push(say!(lang, text::CASE_ACTIONS, actions = format!("{actions:?}")));
        }
        let marked = |row: [String; 3]| {
            let mark = if row[1] == row[2] { "" } else { "≠" };
            row.into_iter().chain([mark.to_owned()]).collect()
        };
        let rows: Vec<Vec<String>> = self.rows(results).into_iter().map(marked).collect();
        let head = vec![String::new(), names[0].clone(), names[1].clone(), String::new()];
        lines.push(print::table(&Table { name: "", title: String::new(), head, total: rows.len(), rows }, lang));
        lines.join("\n")
    }

    /// What was compared, and what only one side returns.
    fn coverage(&self) -> Vec<String> {
        let [first, second] = &self.returned;
        let mut shared = vec!["won".to_owned()];
        shared.extend((self.tells_endings == [true; 2]).then(|| "ending".to_owned()));
        shared.extend(first.intersection(second).cloned());
        let mut sentences = vec![say!(self.lang, text::KEYS_COMPARED, keys = self.lang.list(&shared))];
        let alone: Vec<String> = first.symmetric_difference(second).cloned().collect();
        sentences
            .extend((!alone.is_empty()).then(|| say!(self.lang, text::KEYS_SKIPPED, keys = self.lang.list(&alone))));
        sentences
    }
}

fn read_spec(arguments: &Arguments, lang: Lang) -> Result<SpecFile> {
    Ok(match &arguments.spec {
        Some(path) => SpecFile { name: path.display().to_string(), bytes: files::read_bytes(lang, path)? },
        None => SpecFile { name: SPEC_FILE.to_owned(), bytes: presets::text(SPEC_FILE).unwrap_or_default().into() },
    })
}

/// Whether a spec has a script of `pN` and `e`, so that its engine can be given others.
fn has_script(text: &str) -> bool {
    json::parse(text, "").is_ok_and(|spec| matches!(script::find(&SCRIPT, &JsonCursor::root(&spec)), Ok(Some(_))))
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let lang = crate::message_lang(arguments.lang.as_deref());
    let spec = read_spec(arguments, lang)?;
    let paths = [&arguments.first, &arguments.second];
    let [first, second] = paths.map(|path| Side::open(path, &spec, arguments.engine_timeout, lang));
    let sides = [first?, second?];
    let written = spec.written(&Engine::new(side::BUILT_IN, ""), lang)?;
    let has_actions = has_script(written.spec().text()) || sides.iter().any(|side| matches!(side, Side::BuiltIn(_)));
    let dials = written.spec().dials().to_vec();
    let mut comparer =
        Comparer { sides, dials, returned: Default::default(), tells_endings: [false; 2], compared: 0, lang };

    let mut rng = Rng::new(arguments.seed);
    let mut differing = 0;
    let mut smallest = None;
    for start in (0..arguments.cases as usize).step_by(ROUND) {
        let count = ROUND.min(arguments.cases as usize - start);
        let cases = (0..count).map(|_| Case::random(&comparer.dials, has_actions, &mut rng)).collect();
        let found = comparer.differences(cases)?;
        differing += found.len();
        smallest = comparer.smallest(found.into_iter().chain(smallest));
    }

    let cases = comparer.compared;
    let names = paths.map(|path| path.display().to_string());
    let [first, second] = &names;
    let verdict = match differing {
        0 => say!(lang, text::ENGINES_AGREE, first, second, cases),
        _ => say!(lang, text::ENGINES_DIFFER, first, second, cases, differing),
    };
    let smallest = smallest.map(|found| comparer.shrink(found)).transpose()?;
    let mut parts = vec![lang.paragraph(&[vec![verdict], comparer.coverage()].concat())];
    parts.extend(smallest.map(|found| comparer.describe(&found, &names)));
    print::to_stdout(&parts.join("\n\n"))?;
    Ok(ExitCode::from(u8::from(differing > 0)))
}
