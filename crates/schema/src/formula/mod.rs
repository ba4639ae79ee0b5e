//! The formula language: text to the engine's program. `docs/reference/formulas.md` is its reference.

mod compile;
mod functions;
pub mod limits;
pub mod mistake;
mod names;
mod reals;
mod source;
mod spelling;
mod syntax;
mod traps;
mod tree;
mod values;

pub use source::with_plain_line_ends;
pub use syntax::is_keyword;

use super::cursor::JsonCursor;
use super::error::{Expected, Problem, Result, excerpt};
use super::knob::{ANY_INTEGER, Knob, Shape};
use ashlab_engine::formula::{Formula, Program};
use ashlab_engine::system::{Dial, System};
use mistake::{Kind, Mistake};
use source::Source;

pub const TEXT: Knob = Knob::new("formula", Shape::Formula);
/// The key that holds the values of its knobs.
pub const PARAMS: &str = "params";
pub const SEED: Knob = Knob::int("seed", ANY_INTEGER).slider(1, 1000).or(1);

/// ```
/// use crate::formula::compile;
/// let program = compile("turns 3\nstock x = 1\nnext x = 2 * x").unwrap();
/// assert_eq!(ashlab_engine::formula::Formula::new(program).run(1).stocks, [[1, 2, 4, 8]]);
/// ```
pub fn compile(text: &str) -> std::result::Result<Program, Mistake> {
    // Enough to hold one character too many, even if every line ends in two.
    let enough = text.char_indices().nth(2 * limits::CHARACTERS + 2).map_or(text, |(end, _)| &text[..end]);
    let source = Source::new(enough);
    let compiled = match source.plain().char_indices().nth(limits::CHARACTERS) {
        Some((end, _)) => Err(Kind::TextTooLong { max: limits::CHARACTERS }.at(&source.plain()[end..end])),
        None => traps::parse(&source).and_then(|lines| {
            let program = compile::compile(&source, &lines)?;
            traps::check_fractions(&source, &lines, &program).map(|()| program)
        }),
    };
    compiled.map_err(|slip| source.locate(slip))
}

/// As an override writes it.
pub fn knob_path(name: &str) -> String {
    format!("{PARAMS}.{name}")
}

/// The slider of one of a formula's knobs. Its path is only a pattern.
pub(crate) fn dial_knob(system: &System, dial: Dial) -> Knob {
    let default = system.as_formula().and_then(|formula| formula.knob(dial)).map(|knob| knob.default);
    Knob { default, ..Knob::int("params.<knob>", system.range(dial)) }
}

pub fn read_seed(spec: &JsonCursor) -> Result<u32> {
    Ok(SEED.read_int(spec)? as u32)
}

pub(crate) fn read_text(text: &JsonCursor) -> Result<Program> {
    compile(text.text()?).map_err(|mistake| Problem::Formula(mistake).at(&text.path))
}

/// A spec's formula, with its `params` set.
pub fn read(spec: &JsonCursor) -> Result<Formula> {
    let mut formula = Formula::new(read_text(&spec.get(TEXT.path)?)?);
    let Some(params) = spec.find(PARAMS)? else { return Ok(formula) };
    let Some(values) = params.value.as_object() else {
        return params.refuse(Problem::wrong_type(Expected::Object, &params.quoted()));
    };
    for (name, value) in values.iter().filter(|(_, value)| !value.is_null()) {
        let knobs = formula.program().knobs();
        let path = params.path_to(&excerpt(name));
        let Some(knob) = knobs.iter().position(|knob| knob.name == *name) else {
            let names: Vec<&str> = knobs.iter().map(|knob| knob.name.as_str()).collect();
            return Err(Problem::unknown_name(name, &names).at(&path));
        };
        formula.set_knob(knob, JsonCursor::named(value, &path).int(knobs[knob].range)?);
    }
    Ok(formula)
}
