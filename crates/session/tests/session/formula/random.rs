//! Random formulas, against an evaluator that walks the tree just as the reference describes.

use ashlab_engine::formula::{Cause, Ending, Formula, Run};
use ashlab_schema::formula::compile;
use ashlab_schema::formula::mistake::{Kind, Mistake};
use ashlab_testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::{BTreeMap, BTreeSet};

const LARGEST: i128 = (1 << 53) - 1;
const STOCKS: [&str; 2] = ["x", "y"];
/// From loosest to tightest. `not` has the empty level, and a sign comes after the last.
const LEVELS: [&[&str]; 6] =
    [&["or"], &["and"], &[], &["<", "<=", ">", ">=", "==", "!="], &["+", "-"], &["*", "/", "%"]];

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Number(i128),
    Name(&'static str),
    Prefix(&'static str, Box<Tree>),
    Infix(Box<Tree>, &'static str, Box<Tree>),
    Call(&'static str, Vec<Tree>),
}

fn tree(names: &'static [&'static str], remembers: bool) -> impl Strategy<Value = Tree> {
    let large = select(vec![1 << 31, (1 << 31) - 1, 94_906_266, 1 << 40, LARGEST]);
    let leaf = prop_oneof![8 => (0..9_i128).prop_map(Tree::Number), 1 => large.prop_map(Tree::Number), 10 => select(names).prop_map(Tree::Name)];
    leaf.prop_recursive(4, 14, 3, move |inner| {
        let calls = [("min", 2), ("max", 3), ("abs", 1), ("clamp", 3), ("if", 3), ("if", 3), ("roll", 2), ("chance", 1), ("chance", 2), ("pick", 3), ("pow", 2), ("table", 1)];
        let call = (select(calls.to_vec()), proptest::collection::vec(inner.clone(), 3));
        prop_oneof![
            1 => (select(vec!["-", "not"]), inner.clone()).prop_map(|(sign, of)| Tree::Prefix(sign, of.into())),
            6 => (inner.clone(), select(LEVELS.concat()), inner.clone()).prop_map(|(a, sign, b)| Tree::Infix(a.into(), sign, b.into())),
            3 => call.prop_map(|((name, count), all)| Tree::Call(name, all[..count].to_vec())),
            1 => (select(STOCKS.to_vec()), inner).prop_map(move |(stock, back)| {
                if remembers { Tree::Call("ago", vec![Tree::Name(stock), back]) } else { back }
            }),
        ]
    })
}

/// With no bracket that precedence makes needless. `draws` gets each draw's address in the order of the text.
fn write(tree: &Tree, within: usize, draws: &mut Vec<*const Tree>) -> String {
    let (level, text) = match tree {
        Tree::Number(number) => (7, number.to_string()),
        Tree::Name(name) => (7, (*name).to_owned()),
        Tree::Prefix(sign, of) => {
            let level = if *sign == "not" { 2 } else { 6 };
            (level, format!("{sign} {}", write(of, level, draws)))
        }
        Tree::Infix(a, sign, b) => {
            let level = LEVELS.iter().position(|signs| signs.contains(sign)).unwrap();
            // A comparison of a comparison needs its brackets: without them the two are a row.
            let left = if LEVELS[level].contains(&"<") { level + 1 } else { level };
            (level, format!("{} {sign} {}", write(a, left, draws), write(b, level + 1, draws)))
        }
        Tree::Call(name, arguments) => {
            draws.extend(matches!(*name, "roll" | "chance" | "pick").then_some(&raw const *tree));
            let arguments: Vec<_> = arguments.iter().map(|argument| write(argument, 0, draws)).collect();
            let [open, close] = if *name == "table" { ["[", "]"] } else { ["(", ")"] };
            (7, format!("{name}{open}{}{close}", arguments.join(", ")))
        }
    };
    if level < within { format!("({text})") } else { text }
}

fn mix(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}

/// Where a walker's draws come from.
pub(crate) trait Dice {
    /// A number below `faces`.
    fn below(&self, turn: u32, site: u32, faces: i128) -> i128;

    /// The position of one weight.
    fn weighted(&self, turn: u32, site: u32, weights: &[i128]) -> i128 {
        let drawn = self.below(turn, site, weights.iter().sum());
        (1..weights.len()).filter(|&count| weights[..count].iter().sum::<i128>() <= drawn).count() as i128
    }
}

struct Seed(u32);

impl Dice for Seed {
    fn below(&self, turn: u32, site: u32, faces: i128) -> i128 {
        let key = mix(self.0.wrapping_add(0x9E37_79B9));
        let draw = mix(key.wrapping_add((turn * 4096 + site).wrapping_mul(0x9E37_79B9)));
        let finer = if faces > 1 << 20 { mix(draw ^ key) } else { 0 };
        (((i128::from(draw) << 32) + i128::from(finer)) * faces) >> 64
    }
}

struct Walker<'a> {
    dice: &'a dyn Dice,
    draws: &'a [*const Tree],
    values: BTreeMap<&'static str, i128>,
    series: Vec<Vec<i64>>,
}

impl Walker<'_> {
    fn site(&self, call: &Tree) -> u32 {
        self.draws.iter().position(|&draw| std::ptr::eq(draw, call)).unwrap() as u32
    }

    fn weighted(&self, call: &Tree, weights: &[i128]) -> i128 {
        self.dice.weighted(self.values["turn"] as u32, self.site(call), weights)
    }

    fn chance(&self, call: &Tree, hits: i128, out_of: i128) -> i128 {
        let hits = hits.clamp(0, out_of);
        1 - self.weighted(call, &[hits, out_of - hits])
    }

    fn value(&self, tree: &Tree, line: u32) -> Result<i128, Ending> {
        let of = |tree| self.value(tree, line);
        let undefined = |cause| Ending::Undefined { line, cause };
        let value = match tree {
            Tree::Number(number) => *number,
            Tree::Name(name) => self.values[name],
            Tree::Prefix("not", a) => (of(a)? == 0).into(),
            Tree::Prefix(_, a) => -of(a)?,
            Tree::Infix(a, "and", b) => (of(a)? != 0 && of(b)? != 0).into(),
            Tree::Infix(a, "or", b) => (of(a)? != 0 || of(b)? != 0).into(),
            Tree::Infix(a, sign, b) => match (of(a)?, *sign, of(b)?) {
                (a, "+", b) => a + b,
                (a, "-", b) => a - b,
                (a, "*", b) => a * b,
                (a, "/", b) => a.checked_div(b).ok_or(undefined(Cause::Division))?,
                (a, "%", b) => a.checked_rem(b).ok_or(undefined(Cause::Division))?,
                (a, "!=", b) => (a != b).into(),
                (a, sign, b) => sign.contains(["<", "=", ">"][(a.cmp(&b) as i8 + 1) as usize]).into(),
            },
            Tree::Call("if", all) => of(&all[if of(&all[0])? != 0 { 1 } else { 2 }])?,
            Tree::Call("ago", all) => {
                let back = Some(of(&all[1])?).filter(|&back| back >= 0).ok_or(undefined(Cause::Ago))?;
                self.series[usize::from(matches!(all[0], Tree::Name("y")))]
                    [(self.values["turn"] - 1 - back).max(0) as usize]
                    .into()
            }
            Tree::Call(name, all) => match (*name, &all.iter().map(of).collect::<Result<Vec<_>, _>>()?[..]) {
                ("min", &[a, b]) => a.min(b),
                ("max", &[a, b, c]) => a.max(b).max(c),
                ("abs", &[a]) => a.abs(),
                ("clamp", &[a, low, high]) => a.max(low).min(high),
                ("roll", &[low, high]) if low > high => return Err(undefined(Cause::Roll)),
                ("roll", &[low, high]) => {
                    low + self.dice.below(self.values["turn"] as u32, self.site(tree), high - low + 1)
                }
                ("chance", &[permille]) => self.chance(tree, permille, 1000),
                ("chance", &[_, ..=0]) => return Err(undefined(Cause::Odds)),
                ("chance", &[hits, out_of]) => self.chance(tree, hits, out_of),
                ("pow", &[_, ..0]) => return Err(undefined(Cause::Exponent)),
                ("pow", &[-1, exponent]) => 1 - 2 * (exponent % 2),
                ("pow", &[base, exponent]) => base.checked_pow(exponent.min(200) as u32).unwrap_or(i128::MAX),
                ("table", &[index @ 0..4]) => [3, self.values["k"], -1, 0][index as usize],
                ("table", _) => return Err(undefined(Cause::Index)),
                (_, weights) => {
                    let mut total = 0;
                    for &weight in weights {
                        total += weight;
                        if weight < 0 {
                            return Err(undefined(Cause::Weights));
                        } else if total > LARGEST {
                            return Err(Ending::Overflow { line });
                        }
                    }
                    if total == 0 { return Err(undefined(Cause::Weights)) } else { self.weighted(tree, weights) }
                }
            },
        };
        if value.abs() > LARGEST { Err(Ending::Overflow { line }) } else { Ok(value) }
    }

    fn change(&mut self, values: [i128; 2]) {
        for (at, value) in values.into_iter().enumerate() {
            self.values.insert(STOCKS[at], value);
            self.series[at].push(value as i64);
        }
    }

    /// The trees are those of `HEADS`, on lines 3 to 10.
    fn play(&mut self, turns: i128, trees: &[Tree]) -> Result<Ending, Ending> {
        let on = |walker: &Self, line: u32| walker.value(&trees[line as usize - 3], line);
        self.change([on(self, 3)?, on(self, 4)?]);
        for turn in 1..=turns {
            self.values.insert("turn", turn);
            self.values.insert("a", on(self, 5)?);
            self.values.insert("b", on(self, 6)?);
            self.change([on(self, 7)?, on(self, 8)?]);
            if on(self, 9)? != 0 {
                return Ok(Ending::Won);
            }
            if on(self, 10)? != 0 {
                return Ok(Ending::Lost);
            }
        }
        Ok(Ending::TurnLimit)
    }
}

const HEADS: [&str; 8] =
    ["stock x =", "stock y =", "let a =", "let b =", "next x =", "next y =", "win when", "lose when"];

pub(crate) fn trees() -> impl Strategy<Value = Vec<Tree>> {
    const ALL: &[&str] = &["k", "x", "y", "turn", "a", "b"];
    // An end that is seldom true lets runs go on, and stop at different turns.
    let end = || {
        let seldom = Tree::Call("chance", vec![Tree::Number(150)]);
        tree(ALL, true).prop_map(move |test| Tree::Infix(seldom.clone().into(), "and", test.into()))
    };
    let start = || tree(&ALL[..1], false);
    let next = || tree(ALL, true);
    (start(), start(), tree(&ALL[..4], true), tree(&ALL[..5], true), next(), next(), end(), end())
        .prop_map(|trees| <[Tree; 8]>::from(trees).into())
}

fn is_trap(mistake: &Mistake) -> bool {
    let is_clamp = mistake.kind == Kind::WrongArguments { usage: "clamp(x, lo, hi)" };
    is_clamp || matches!(mistake.kind, Kind::LostFraction | Kind::NumberAsTest | Kind::Percent)
}

/// A formula made of [`trees`], and the means to walk it.
pub(crate) struct Case<'a> {
    trees: &'a [Tree],
    turns: i128,
    knob: i128,
    draws: Vec<*const Tree>,
    pub text: String,
    pub formula: Formula,
}

impl<'a> Case<'a> {
    /// `None` for a text that is refused as a trap.
    pub(crate) fn new(trees: &'a [Tree], turns: i128, knob: i128) -> Option<Self> {
        let mut draws = Vec::new();
        let lines: Vec<_> =
            HEADS.iter().zip(trees).map(|(head, tree)| format!("{head} {}", write(tree, 0, &mut draws))).collect();
        let text = format!("turns {turns}\nknob k = {knob} in -2..5\n{}\nlist table = 3, k, -1, 0", lines.join("\n"));
        let compiled = Some(compile(&text)).filter(|compiled| !compiled.as_ref().is_err_and(is_trap))?;
        Some(Case { trees, turns, knob, draws, text, formula: Formula::new(compiled.unwrap()) })
    }

    pub(crate) fn walk(&self, dice: &dyn Dice) -> Run {
        let values = BTreeMap::from([("k", self.knob), ("turn", 0)]);
        let mut walker = Walker { dice, draws: &self.draws, values, series: vec![Vec::new(); 2] };
        let (Ok(ending) | Err(ending)) = walker.play(self.turns, self.trees);
        Run { turn: walker.series[0].len().saturating_sub(1) as u32, stocks: walker.series, ending }
    }
}

#[test]
fn random_formulas_run_as_the_reference_says() {
    let endings = std::cell::RefCell::new(BTreeSet::new());
    proptest!(seeded(1500), |(trees in trees(), turns in 0..12_i128, knob in -2..6_i128)| {
        let case = Case::new(&trees, turns, knob);
        // Such a text is drawn again, and counts as no case.
        prop_assume!(case.is_some());
        let case = case.unwrap();
        let Case { text, formula, .. } = &case;
        // More seeds than lanes, so that lanes are used again.
        for (seed, together) in (0..).zip(formula.runs(0..37)) {
            let expected = case.walk(&Seed(seed));
            prop_assert_eq!(&together, &expected, "seed {} of\n{}", seed, text);
            prop_assert_eq!(&formula.run(seed), &expected, "seed {} alone of\n{}", seed, text);
            if expected.turn > 3 {
                endings.borrow_mut().insert(format!("{:?}", expected.ending)[..3].to_owned());
            }
        }
    });
    assert_eq!(endings.borrow().len(), 5, "each ending comes up in a run of some length");
}
