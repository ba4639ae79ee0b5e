use crate::support::{assert_holds, config, json_file, spec};
use ashlab::api;
use serde_json::json;

#[test]
fn presets_give_the_printed_figures() {
    let cases = json_file("tests/cases/book.json");
    for (name, case) in cases.as_object().unwrap() {
        let function = match name.as_str() {
            "feedback" => api::feedback,
            "delay" => api::delay,
            "coupling_matrix" => api::coupling_matrix,
            "phase_scan" => api::phase_scan,
            "phase_scan_warn" => api::phase_scan_warn,
            "region_scan" => api::region_scan,
            "region_scan_warn" => api::region_scan_warn,
            other => panic!("no function for {other}"),
        };
        let report = function(&spec(), &config(case["config"].as_str().unwrap(), json!({}))).unwrap();
        assert_holds(&report, &case["report"], name);
    }
}
