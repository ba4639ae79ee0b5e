//! Cuts straight-line code into stages, one for each draw.
//!
//! After a stage, only the values that later code reads are kept, and states that agree on those are merged. Twenty
//! dice that are added up therefore take 20 stages of at most 101 states, and not 6²⁰ paths.

use super::frame::Frame;
use crate::formula::program::{Instruction, Register};

/// An instruction and its place in the text's order, which decides the fault that a run ends on.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub order: usize,
    pub instruction: Instruction,
}

#[derive(Default)]
pub(crate) struct Stage {
    /// The columns of the states that it reads.
    pub inputs: Vec<Register>,
    /// Only the first stage has none.
    pub draw: Option<Step>,
    /// All that can be worked out once the draw is known. Doing so early lets its operands be forgotten early.
    pub steps: Vec<Step>,
    /// The columns of the states that it gives.
    pub outputs: Vec<Register>,
    /// Whether the fault register is one of its columns.
    pub carries_fault: bool,
    /// The operations that one outcome of the draw takes.
    pub cost: u64,
}

/// Stages that turn states of `inputs` into states of `outputs`.
pub(crate) fn stages(frame: &Frame, code: &[Instruction], inputs: &[Register], outputs: &[Register]) -> Vec<Stage> {
    let mut stages = vec![Stage::default()];
    let mut known_from = vec![0; frame.len()];
    let mut needed_until = vec![0; frame.len()];
    for (order, &instruction) in code.iter().enumerate().filter(|(_, each)| !frame.is_constant(each.result)) {
        let step = Step { order, instruction };
        let operands = frame.operands(&instruction);
        let stage = if instruction.action.is_draw() {
            stages.push(Stage { draw: Some(step), ..Stage::default() });
            stages.len() - 1
        } else {
            let stage = operands.iter().map(|operand| known_from[operand.0]).max().unwrap_or(0);
            stages[stage].steps.push(step);
            stage
        };
        stages[stage].cost += frame.program().cost(instruction.action);
        known_from[instruction.result.0] = stage;
        for operand in operands {
            needed_until[operand.0] = stage.max(needed_until[operand.0]);
        }
    }
    for output in outputs {
        needed_until[output.0] = stages.len();
    }

    let last = stages.len() - 1;
    let mut live = inputs.to_vec();
    for (position, stage) in stages.iter_mut().enumerate() {
        stage.inputs = live.clone();
        stage.carries_fault = live.contains(&frame.fault);
        live.extend(stage.draw.iter().chain(&stage.steps).map(|step| step.instruction.result));
        live.retain(|register| needed_until[register.0] > position);
        stage.outputs = if position == last { outputs.to_vec() } else { live.clone() };
    }
    stages
}
