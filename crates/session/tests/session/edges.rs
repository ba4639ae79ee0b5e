//! Every case of `tests/cases/edges.jsonl`: settings where the printed scripts crash or mislead.
//!
//! Each function turns a case's input into our answer, in the shape of the case's `right`. Where `right` is
//! prose, the function asserts the facts and returns the prose that they amount to.

use ashlab::api;
use ashlab_analysis::coupling::Effect;
use ashlab_analysis::intervals::{self, TargetBand};
use ashlab_analysis::region::{self, Measured, config::Config};
use ashlab_analysis::{feedback, scanner};
use ashlab_engine::recurrence::permille;
use ashlab_engine::stats::Estimate;
use ashlab_engine::sweep::{Endings, Plane};
use ashlab_schema::Result;
use ashlab_schema::axis::Axis;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::Spec;
use ashlab_testing::{COUPLING, LOOP, REGION, SCAN, config, read, spec, verdict};
use serde_json::{Value, json};

#[test]
fn every_edge_case_gets_its_right_answer() {
    let cases = read("tests/cases/edges.jsonl");
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let id = case["id"].as_str().unwrap();
        let input = &case["input"];
        let answer = match case["analysis"].as_str().unwrap() {
            "7.1 feedback" => feedback_case(id, input),
            "7.2 delay" => delay_case(id, input),
            "6.3 scan" if input["curve"].is_array() => Ok(curve_case(input, &case["book"])),
            "6.3 scan" => scan_case(id, input),
            "12.1 coupling" => coupling_case(id, input),
            "15.2 region" => region_case(id, input),
            other => panic!("unknown analysis {other}"),
        };
        if case["right"] == "reject" {
            assert_eq!(verdict(answer), refusal(id), "{id}");
        } else {
            assert_eq!(answer.as_ref(), Ok(&case["right"]), "{id}");
        }
    }
}

/// Why each case that is to be rejected must be.
fn refusal(id: &str) -> &str {
    match id {
        "delay-negative" => "outOfRange at delay.delays[0]",
        "scan-step-zero" => "outOfRange at boundary.coarseStep",
        "scan-no-seeds" => "outOfRange at cellsPerScan",
        "scan-reversed" => "reversedRange at boundary.from",
        "scan-no-slices" => "wrongLength at boundary.fixedValues",
        "region-pools-exceed-seeds" | "region-pools-zero" => "outOfRange at subPools",
        "region-reversed" => "reversedRange at grid.col.from",
        other => panic!("no refusal is named for {other}"),
    }
}

fn book() -> Spec {
    Spec::read(&spec()).unwrap()
}

fn ints(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|item| item.as_i64().unwrap()).collect()
}

fn feedback_case(id: &str, input: &Value) -> Result<Value> {
    if id.starts_with("band-") {
        return api::fixed_band(&input["gain"], &input["injection"]);
    }
    if id == "ratio-floor" {
        return Ok(json!(feedback::ratios(&ints(&input["xs"]))));
    }
    if id.starts_with("chart-") {
        return Ok(crate::charts::edge_case(id, input));
    }
    let changes = json!({ "regimes.critical": input["gain"], "injection": input["injection"], "x0": input["x0"],
        "turns": input["turns"].as_u64().unwrap_or(16) });
    let regime = &api::feedback(&spec(), &config(LOOP, changes))?["regimes"][1];
    let fate = &regime["longRun"];
    Ok(match (id.starts_with("verdict-"), fate["kind"].as_str().unwrap()) {
        (true, "alternates") => json!(["alternating"]),
        (true, "cycle") => json!(["cycle", fate["low"], fate["high"]]),
        (true, "fixed") => json!(["fixed", fate["at"]]),
        (true, "diverges") => json!(["exp", fate["direction"]]),
        _ if id == "trunc-negative" => regime["xs"].clone(),
        _ => json!({ "xs": regime["xs"], "ratios": regime["ratios"] }),
    })
}

fn delay_case(id: &str, input: &Value) -> Result<Value> {
    let changes = match id.starts_with("delay-") {
        true => input.clone(),
        false => {
            json!({ "delay.gains": [input["gain"]], "delay.delays": [input["delay"]], "injection": input["injection"],
            "delay.history": input["history"], "delay.turns": input["turns"] })
        }
    };
    let report = api::delay(&spec(), &config(LOOP, changes))?;
    let curve = &report["series"][0];
    let xs = ints(&curve["xs"]);
    Ok(match id {
        _ if id.starts_with("settle-") => json!({ "settle": curve["settle"], "withinWindow": curve["withinWindow"] }),
        _ if id.starts_with("no-oscillation") => json!({ "reversals": curve["reversals"], "shape": curve["shape"] }),
        "permanent-sawtooth" => {
            assert_eq!(curve["longRun"], json!({ "kind": "periodic", "low": 111, "high": 120 }));
            json!({ "kind": "period 2 inside the band", "tail": xs[xs.len() - 4..] })
        }
        "split-divergence" => {
            assert_eq!(curve["longRun"]["kind"], "split");
            assert_eq!([&curve["chains"][0]["direction"], &curve["chains"][1]["direction"]], [-1, 1]);
            json!({ "kind": "chains diverge in opposite directions", "tail": xs[xs.len() - 2..] })
        }
        "delay-history-empty" => {
            assert_eq!((&report["history"], &xs[..2]), (&json!([100]), &[100, 102][..]));
            json!("fall back to [x0]")
        }
        "delay-five-delays" => {
            assert_eq!(crate::charts::distinct_curves("delay", "delay.delays=0,1,2,3,4"), 5);
            json!("five curves")
        }
        "delay-turns-zero" => json!(curve["xs"].to_string()),
        _ => json!(xs),
    })
}

fn axis(from: &Value, to: &Value, step: &Value) -> Axis {
    let doc = json!({ "grid": { "row": { "param": "enemyHp", "from": from, "to": to, "step": step } } });
    Axis::read(&book().fight().into(), &JsonCursor::root(&doc), &region::config::ROW).unwrap()
}

/// A curve is a list of `[from, rate]` steps.
fn rate_at(curve: &Value, value: i64) -> i64 {
    curve.as_array().unwrap().iter().map(ints).rfind(|step| step[0] <= value).unwrap()[1]
}

fn curve_case(input: &Value, book: &Value) -> Value {
    let axis = axis(&input["from"], &input["to"], &input["step"]);
    let above = |value| rate_at(&input["curve"], value) >= input["cross"].as_i64().unwrap();
    let exact = scanner::full_grid(0, axis, &above);
    let found = scanner::scan(&exact, axis, input["maxRounds"].as_u64().unwrap() as usize, &above);
    // The scanner is the thing being taught, so it must miss exactly where the book's does.
    assert_eq!(
        json!([found.critical, found.coarse_cells, found.bisect_rounds]),
        json!([book["critical"], book["coarseCells"], book["rounds"]])
    );
    assert_eq!(found.miss.is_some(), found.critical != exact.critical);
    json!({ "startsAbove": exact.starts_above, "crossings": exact.crossings })
}

fn scan_case(id: &str, input: &Value) -> Result<Value> {
    let report = |changes| api::phase_scan(&spec(), &config(SCAN, changes));
    Ok(match id {
        "scan-seeds-capped" => {
            let report = report(json!({ "cellsPerScan": input["cellsPerScan"] }))?;
            assert_eq!(report["notices"], json!([{ "code": "seedsCapped", "asked": 100, "used": 64 }]));
            json!(format!("reject, or say {} were used", report["seeds"]))
        }
        "scan-warning-blame" => {
            let report =
                report(json!({ "boundary.to": input["to"], "robustness.coarseStepCandidates": [input["step"]] }))?;
            let expected = json!([{ "code": "noCrossingInRange", "count": 2, "fixedValues": [10, 14] },
                { "code": "stepTooFine", "coarseStep": 1, "cells": 155, "maxCells": 90 }]);
            assert_eq!(report["robustness"]["warnings"], expected);
            json!("two crossings lie outside the range")
        }
        "scan-budget" => {
            let report = report(json!({ "budget.maxRuns": input["maxRuns"], "budget.maxCells": input["maxCells"],
                "boundary.full2dColFrom": input["full2dCol"][0], "boundary.full2dColTo": input["full2dCol"][1] }))?;
            assert_eq!(report["needSampling"], false);
            json!(if report["overBudget"] == true { "over budget" } else { "within budget" })
        }
        _ => {
            let report = report(input["override"].clone())?;
            let criticals: Value =
                report["scanPoints"].as_array().unwrap().iter().map(|point| point["critical"].clone()).collect();
            json!(format!("criticals {criticals}"))
        }
    })
}

fn coupling_case(id: &str, input: &Value) -> Result<Value> {
    let report = |changes| api::coupling_matrix(&spec(), &config(COUPLING, changes));
    Ok(match id {
        "coupling-own-param" => report(json!({ "rows": [input["row"]] }))?["matrix"]["enemyHp"]["dealt"].clone(),
        "coupling-other-point" => {
            let report = report(input.clone())?;
            assert_eq!(report["operatingPoint"], json!({ "enemyAttack": 10 }));
            assert!(report["matrix"]["enemyAttack"]["playerHp"].as_i64().unwrap() < 0);
            json!("a matrix")
        }
        _ if id.starts_with("coupling-floor") => {
            let base = ints(&input["basePerSeed"]);
            let moved = ints(&input["perturbedPerSeed"]);
            let differences = || moved.iter().zip(&base).map(|(moved, base)| moved - base);
            let estimate = Estimate::new(
                differences().sum(),
                differences().map(|one| (one * one) as u64).sum(),
                base.len() as u64,
            );
            let effect = Effect::new(base.iter().sum::<i64>().into(), estimate, base.len() as i64);
            json!({ "sumDelta": effect.sum_delta, "n": base.len() })
        }
        _ => json!(permille(input["delta"].as_i64().unwrap(), input["base"].as_i64().unwrap())),
    })
}

/// A region measured on made-up battles. `won` takes a row value, a column value and a seed's position.
fn synthetic(changes: Value, won: impl Fn(i64, i64, usize) -> bool) -> Measured {
    let config = Config::read(&book().fight().into(), &JsonCursor::root(&config(REGION, changes))).unwrap();
    let cols = config.col.with_step(1);
    let plane = |seeds: std::ops::Range<usize>| {
        let cell = |(row, col)| {
            let wins = seeds.clone().filter(|&seed| won(row, col, seed)).count();
            Endings { won: wins as u64, died: (seeds.len() - wins) as u64, ..Endings::default() }
        };
        let cells: Vec<Endings> =
            config.row.values().flat_map(|row| cols.values().map(move |col| (row, col))).map(cell).collect();
        Plane::new(cols.count(), 1, cells.clone(), vec![0; cells.len()])
    };
    let parts: Vec<Plane> = config.segments().into_iter().map(plane).collect();
    Measured::new(config, &parts)
}

fn region_case(id: &str, input: &Value) -> Result<Value> {
    let grid = |param, ends: &Value| json!({ "param": param, "from": ends[0], "to": ends[1], "step": ends[2] });
    let axes = json!({ "grid.row": grid("enemyHp", &input["rows"]), "grid.col": grid("enemyAttack", &input["cols"]) });
    let report = |measured: &Measured| json!(region::Report::new(&book().fight().into(), measured));
    if input["curve"].is_array() {
        let band = TargetBand { band_lo: ints(&input["band"])[0], band_hi: ints(&input["band"])[1] };
        return Ok(json!(intervals::runs(axis(&input["from"], &input["to"], &json!(1)), band, &|at| rate_at(
            &input["curve"],
            at
        ))));
    }
    if input["wins"].is_array() {
        let wins = ints(&input["wins"]);
        let one_cell = json!({ "grid.row.to": 40, "grid.col.to": 2, "subPools": input["subPools"],
            "seedPool": { "from": 0, "count": wins.len() } });
        let measured = synthetic(one_cell, |_, _, seed| wins[seed] == 1);
        let report = report(&measured);
        return Ok(match id {
            "region-ignores-stability" => {
                json!({ "bandArea": report["refinedArea"], "feasibleArea": report["stableArea"] })
            }
            "region-uneven-pools" => {
                json!({ "spread": measured.spread(0, 0), "pools": measured.config.pools().map(|pool| &wins[pool]).collect::<Vec<_>>() })
            }
            _ => json!(if report["stableCells"].is_null() && report["stableArea"].is_null() {
                "stability not measured"
            } else {
                "measured"
            }),
        });
    }
    Ok(match id {
        "region-bbox" => report(&synthetic(axes, |row, col, seed| match &input["inBandIntervals"][row.to_string()] {
            Value::Null => false,
            ends => col < ints(ends)[0] || (col <= ints(ends)[1] && seed % 2 == 0),
        }))["bbox"]
            .clone(),
        "region-empty-bbox" => report(&synthetic(axes, |_, _, _| false))["bbox"].clone(),
        "region-end-off-step" => json!({ "area": report(&synthetic(axes, |_, _, seed| seed % 2 == 0))["refinedArea"] }),
        "region-reversed" => api::region_scan(&spec(), &config(REGION, json!({ "grid.col": axes["grid.col"] })))?,
        "region-warn-labels" => {
            let changes =
                json!({ "robustness.bandWidths": [input["bandWidth"]], "robustness.seedCounts": [input["seedCount"]] });
            let report = api::region_scan_warn(&spec(), &config(REGION, changes))?;
            json!({ "effectiveWidth": report["widthRows"][0]["effectiveWidth"], "seedCount": report["seedRows"][0]["seedCount"] })
        }
        _ => api::region_scan(&spec(), &config(REGION, json!({ "subPools": input["subPools"] })))?,
    })
}
