//! Compiles and runs Jinja within the [`limits`].
//!
//! MiniJinja's fuel pays for every operation but one: `[0] * n` is free, and printing or searching it then takes `n`
//! steps. Since `n` can come from a link, each `*` is compiled to a call that pays first.

use crate::mistake::{Cause, Mistake};
use crate::{filters, limits};
use minijinja::machinery::{self, CodeGenerator, Instruction, Instructions};
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, State, UndefinedBehavior, Value, context};
use std::collections::BTreeMap;

/// No template can spell this name.
const MULTIPLY: &str = "*";
/// What compiling and running the product itself costs.
const MULTIPLY_STEPS: u64 = 20;

pub(crate) fn environment<'source>() -> Environment<'source> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::STEPS));
    environment.set_recursion_limit(limits::RECURSION);
    // Only then does an error name what is undefined.
    environment.set_debug(true);
    environment.add_function(MULTIPLY, multiply);
    environment.add_filter("percent", filters::percent);
    environment.add_filter("signed", filters::signed);
    environment.add_filter("row", filters::row);
    environment
}

/// How many items a list has, or how many times a number repeats one.
fn count(value: &Value) -> u64 {
    value.len().map_or_else(|| u64::try_from(value.clone()).unwrap_or_default(), |length| length as u64)
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

fn multiply(state: &State, left: Value, right: Value) -> Result<Value, Error> {
    let items = if is_list(&left) || is_list(&right) { count(&left).saturating_mul(count(&right)) } else { 0 };
    state.consume_fuel(MULTIPLY_STEPS + items.min(limits::STEPS))?;
    // A new error gets the line of the author's template.
    let relocate = |error: Error| Error::new(error.kind(), error.detail().unwrap_or_default().to_owned());
    state.env().compile_expression("left * right")?.eval(context! { left, right }).map_err(relocate)
}

pub(crate) struct Program<'source>(Instructions<'source>);

impl<'source> Program<'source> {
    pub(crate) fn template(source: &'source str) -> Result<Program<'source>, Mistake> {
        let mut generator = generator(source)?;
        generator.compile_stmt(&machinery::parse(source, "", Default::default())?);
        Program::finish(generator)
    }

    pub(crate) fn expression(source: &'source str) -> Result<Program<'source>, Mistake> {
        let mut generator = generator(source)?;
        generator.compile_expr(&machinery::parse_expr(source)?);
        Program::finish(generator)
    }

    fn finish(generator: CodeGenerator<'source>) -> Result<Program<'source>, Mistake> {
        let (mut instructions, _) = generator.finish();
        let mut position = 0;
        while let Some(instruction) = instructions.get_mut(position) {
            match instruction {
                Instruction::Mul => *instruction = Instruction::CallFunction(MULTIPLY, Some(2)),
                // The compiler has already multiplied constants.
                Instruction::LoadConst(value) if is_list(value) && count(value) > limits::STEPS => {
                    return Err(Mistake { cause: Cause::TooManySteps, line: instructions.get_line(position) });
                }
                _ => {}
            }
            position += 1;
        }
        Ok(Program(instructions))
    }

    /// Appends what a template prints to `output`. Gives an expression's value.
    pub(crate) fn run(
        &self,
        environment: &Environment<'source>,
        variables: &Value,
        output: &mut String,
    ) -> Result<Value, Mistake> {
        let blocks = BTreeMap::new();
        let mut output = machinery::make_string_output(output);
        let (value, _) =
            machinery::eval(environment, &self.0, variables.clone(), &blocks, &mut output, AutoEscape::None)?;
        Ok(value.unwrap_or_default())
    }
}

fn generator(source: &str) -> Result<CodeGenerator<'_>, Cause> {
    if source.len() > limits::SOURCE_BYTES { Err(Cause::SourceTooLong) } else { Ok(CodeGenerator::new("", source)) }
}
