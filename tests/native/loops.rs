use ashlab::api;
use ashlab_engine::recurrence::{Band, LongRun, Loop};
use ashlab_testing::{LOOP, config, seeded, spec, verdict};
use proptest::prelude::*;
use serde_json::{Value, json};

fn gains() -> impl Strategy<Value = i64> {
    prop_oneof![-3000..3000_i64, 990..1010_i64, -1010..-990_i64, -2..3_i64]
}

fn step(gain: i64, injection: i64, x: i64) -> i64 {
    gain * x / 1000 + injection
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_closed_form_band_is_the_set_of_fixed_states(gain in gains(), injection in -25..=25_i64) {
        let window = -27_000..=27_000;
        let fixed: Vec<i64> = window.clone().filter(|&x| step(gain, injection, x) == x).collect();
        let expected: Vec<i64> = match (Loop { gain, injection }).fixed_band() {
            Band::None => Vec::new(),
            Band::All => window.collect(),
            Band::Span(low, high) => (low..=high).collect(),
        };
        prop_assert_eq!(fixed, expected);
    }

    #[test]
    fn the_long_run_is_what_iterating_shows(gain in gains(), injection in -25..=25_i64, start in -3000..3000_i64) {
        let mut xs = vec![start];
        while xs.len() < 30_000 && xs[xs.len() - 1].abs() < 1 << 40 {
            xs.push(step(gain, injection, xs[xs.len() - 1]));
        }
        let &[.., first, second, third] = &xs[..] else { unreachable!() };
        let direction = (third - second).signum();
        let seen = match () {
            () if second == third => LongRun::Fixed { at: third },
            () if first == third => LongRun::Cycle { low: second.min(third), high: second.max(third) },
            () if (second - first).signum() != direction => LongRun::Alternates,
            () if third - second == xs[1] - xs[0] => LongRun::Drifts { direction },
            () => LongRun::Diverges { direction },
        };
        prop_assert_eq!(Loop { gain, injection }.long_run(start), seen);
    }
}

#[test]
fn overflow_stops_a_report_and_refuses_a_bare_loop() {
    let run = |turns| api::run_loop(&json!(2000), &json!(0), &json!(turns), &json!(1), &Value::Null, &Value::Null);
    assert_eq!(run(52).unwrap()[52], 1_i64 << 52);
    assert_eq!(verdict(run(53)), "overflow at turns");

    let changes = json!({ "regimes.divergent": 2000, "injection": 0, "x0": 1, "turns": 100,
        "delay.gains": [2000], "delay.delays": [1], "delay.history": [], "delay.turns": 200 });
    let regime = &api::feedback(&spec(), &config(LOOP, changes.clone())).unwrap()["regimes"][0];
    assert_eq!((&regime["overflowAt"], &regime["xEnd"]), (&json!(53), &json!(1_i64 << 52)));
    assert_eq!(api::delay(&spec(), &config(LOOP, changes)).unwrap()["series"][0]["overflowAt"], 105);
}

#[test]
fn settle_is_null_without_a_band_or_when_never_reached() {
    let settle = |gain, delay, history| {
        let changes = json!({ "delay.gains": [gain], "delay.delays": [delay], "delay.history": history });
        api::delay(&spec(), &config(LOOP, changes)).unwrap()["series"][0]["settle"].clone()
    };
    assert_eq!(settle(1000, 0, [60]), Value::Null);
    assert_eq!(settle(1100, 0, [60]), Value::Null);
    assert_eq!(settle(999, 100, [60]), Value::Null);
    assert_eq!(settle(900, 3, [115]), 0);
}
