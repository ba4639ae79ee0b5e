//! The formula parser, and the machine and the exact solver on whatever it accepts.
#![no_main]

use ashlab_engine::formula::{Formula, Odds, Run};
use ashlab_engine::limits::SAFE_INTEGER;
use ashlab_schema::formula::{compile, with_plain_line_ends};
use ashlab_text::{Lang, mistakes};

/// Longer runs find nothing more, and slow the search.
const MOST_WORK: u64 = 5_000;

/// Whatever a seed gives, the exact odds must allow.
fn assert_possible(run: &Run, odds: &Odds) {
    assert!((odds.probability(|_| true) - 1.0).abs() < 1e-9);
    assert!(odds.endings.iter().any(|kind| kind.ending == run.ending && kind.earliest_turn <= run.turn));
    for (series, values) in run.stocks.iter().zip(&odds.last_values) {
        assert!(series.last().is_none_or(|last| values.bins.iter().any(|bin| (bin.low..=bin.high).contains(last))));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match compile(&text) {
        Err(mistake) => {
            let text = with_plain_line_ends(&text);
            let line = text.split('\n').nth(mistake.line as usize - 1).expect("the line exists");
            assert!(mistake.column + mistake.length <= line.chars().count() + 1);
            assert_ne!(mistakes::message(Lang::En, &mistake), mistakes::message(Lang::ZhCn, &mistake));
        }
        Ok(program) if u64::from(program.turns()) * program.turn_cost() <= MOST_WORK => {
            let formula = Formula::new(program);
            let together = formula.runs(0..18);
            assert_eq!([&together[0], &together[17]], [&formula.run(0), &formula.run(17)]);
            assert!(together.iter().flat_map(|run| &run.stocks).flatten().all(|value| value.abs() <= SAFE_INTEGER));
            if let Some(odds) = Odds::exact_if_quick(&formula) {
                together.iter().for_each(|run| assert_possible(run, &odds));
            }
        }
        Ok(_) => {}
    }
});
