//! Every public item of the first release, but for the constants of wording, at the path that it had.

use ashlab::analysis::boundary::find as _;
use ashlab::analysis::compare::{Comparison as _, plan as _};
use ashlab::analysis::coupling::{
    Effect as _, KNOBS as _, OBSERVABLES as _, Report as _, Row as _, Silence as _, plan as _,
};
use ashlab::analysis::critical::{
    CRITICAL_DRIFT as _, Critical as _, EXPONENT_DRIFT as _, Exponent as _, FIXED as _, Fall as _, KNOBS as _,
    LOG_BASE as _, Map as _, OFFSETS as _, Pool as _, Report as _, SLICE as _, SWEEP as _, WIN_SPREAD as _,
    WINDOW_MAX as _, WINDOW_MIN as _, WINDOWS as _, Warning as _, plan as _,
};
use ashlab::analysis::deck::{
    COMPARE_CARDS as _, Change as _, Flip as _, KNOBS as _, Report as _, Skill as _, Worth as _, plan as _,
};
use ashlab::analysis::delay::{
    Curve as _, DELAYS as _, Fate as _, GAINS as _, HISTORY as _, KNOBS as _, Report as _, THRESHOLD as _, TURNS as _,
    report as _,
};
use ashlab::analysis::exponent::{Fit as _, LOG_BITS as _, Point as _, log2 as _};
use ashlab::analysis::feedback::{
    GAINS as _, INJECTION as _, KNOBS as _, REGIMES as _, Regime as _, Report as _, TURNS as _, X0 as _, kind as _,
    ratios as _, read_injection as _, report as _,
};
use ashlab::analysis::intervals::{Bisected as _, Certainty as _, TargetBand as _, bisect_row as _, runs as _};
use ashlab::analysis::measure::{
    Observed as _, Sums as _, WinPlane as _, observe as _, read_player as _, win_plane as _,
};
use ashlab::analysis::operating_point::{
    OperatingPoint as _, POINT_PARAM as _, POINT_VALUE as _, PROBE_PATTERN as _, PROBE_TURNS as _, ROWS as _,
    SEEDS as _, STEP as _,
};
use ashlab::analysis::region::config::{
    BAND_HI as _, BAND_LO as _, BAND_WIDTHS as _, COL as _, Config as _, KNOBS as _, LARGE_FRACTION as _, ROW as _,
    SEED_COUNTS as _, SEED_POOL as _, SLOTS_PER_TURN as _, SPREAD_MAX as _, STRATEGIES as _, SUB_POOLS as _,
    TURNS as _, Target as _,
};
use ashlab::analysis::region::{
    Bbox as _, Measured as _, Region as _, Report as _, Sensitivity as _, Warning as _, plan as _,
};
use ashlab::analysis::replay::{Event as _, Frame as _, Replay as _};
use ashlab::analysis::scan::{
    Budget as _, CROSS as _, Config as _, FIXED as _, FIXED_VALUES as _, KNOBS as _, MAX_CELLS as _, MAX_ROUNDS as _,
    MAX_RUNS as _, Report as _, SEED_POOL as _, SEEDS_PER_CELL as _, STEP_CANDIDATES as _, SWEPT as _, Scan as _,
    StepReport as _, StepRow as _, Warning as _, plan as _, read_seeds as _,
};
use ashlab::analysis::scanner::{
    Crossing as _, Direction as _, FullPoint as _, Miss as _, ScanPoint as _, Slice as _, bisect as _, full_grid as _,
    scan as _,
};
use ashlab::analysis::seek::{FREE as _, KNOBS as _, Report as _, Solution as _, Stage as _, UNUSED as _, plan as _};
use ashlab::analysis::stability::{
    Cell as _, Class as _, DELAYS as _, GAIN as _, GAINS as _, KNOBS as _, Map as _, Report as _, SCALED_DELAYS as _,
    SCALES as _, SHRINK_DEN as _, SHRINK_NUM as _, TURNS as _, report as _,
};
use ashlab::analysis::synergy::{KNOBS as _, Kind as _, OBSERVABLE as _, Pair as _, Report as _, plan as _};
use ashlab::api::{
    coupling_matrix as _, critical_point as _, deck_report as _, delay as _, feedback as _, fixed_band as _,
    goal_seek as _, import_deck as _, load_config as _, load_spec as _, observe as _, phase_scan as _,
    phase_scan_warn as _, region_scan as _, region_scan_warn as _, run_loop as _, run_spec as _, stability_map as _,
    synergy_matrix as _, win_plane as _,
};
use ashlab::chart::{
    Anchor as _, Canvas as _, Color as _, Drawing as _, Hits as _, Key as _, Marker as _, Node as _, Palette as _,
    Pen as _, Plot as _, Scale as _, Spot as _, Swatch as _, Theme as _, el as _, label as _, tooltip as _,
};
use ashlab::export::csv::write as _;
use ashlab::export::json::document as _;
use ashlab::export::svg::{escape as _, markup as _, sheet as _};
use ashlab::input::card_names::{SHIPPED as _, id_of as _};
use ashlab::input::file::{
    EXPORT_FORMAT as _, EXPORT_VERSION as _, LoadedSpec as _, check_size as _, check_spec as _, is_export as _,
    load_spec as _, parse_document as _, parse_relaxed as _, part_of as _, read_document as _, read_text as _,
    unquote_numbers as _,
};
use ashlab::input::import::{import as _, is_json as _, list as _, set_copies as _};
use ashlab::input::keys::{MOST_LISTED as _, nearest as _, unknown as _, unknown_in_spec as _};
use ashlab::input::link::{
    ATTRIBUTES as _, Link as _, MOST_ERRORS as _, Pairs as _, VERSION as _, parse_pairs as _, write_pairs as _,
};
use ashlab::input::overrides::{Docs as _, Overrides as _, addresses_spec as _};
use ashlab::input::table::{COLUMNS as _, COPIES as _, POSITIONS as _, read as _};
use ashlab::input::typed::{narrow as _, number as _, parse as _, show as _};
use ashlab::lab::checks::Finding as _;
use ashlab::lab::deck::LAB as _;
use ashlab::lab::deck::editing::EXAMPLES as _;
use ashlab::lab::deck::shelf::{Shelf as _, VERSION as _};
use ashlab::lab::download::{csv as _, json as _, svg as _};
use ashlab::lab::lesson::{Attempt as _, Goal as _, Lesson as _, Task as _, Wording as _};
use ashlab::lab::panel::{Control as _, Group as _, Panel as _};
use ashlab::lab::session::{Computed as _, Extra as _, Session as _};
use ashlab::lab::settings::{Settings as _, is_view as _};
use ashlab::lab::view::{
    Context as _, Figure as _, Layout as _, Note as _, Outcome as _, Row as _, Table as _, Tone as _, View as _,
    or_blank as _, to_row as _,
};
use ashlab::lab::{LABS as _, Lab as _, LabPlan as _, Request as _, SPEC_FILE as _, Step as _};
use ashlab::model::action::{Action as _, Script as _};
use ashlab::model::axis::{Axis as _, AxisKnobs as _, STEP as _, check_cells as _, check_count as _};
use ashlab::model::battle::{Battle as _, Ending as _, Outcome as _, take_attack as _};
use ashlab::model::card::{
    CARDS as _, Card as _, CardId as _, FIELDS as _, ID as _, Label as _, NO_CARD as _, SWEPT_FIELDS as _,
    read_cards as _, split_path as _,
};
use ashlab::model::error::{
    Error as _, Expected as _, Notice as _, Problem as _, Refusal as _, Result as _, excerpt as _,
};
use ashlab::model::game::{DECK as _, DISCARD_HAND as _, Dial as _, GROWTH as _, Game as _, PATTERN as _};
use ashlab::model::json::{parse as _, write as _};
use ashlab::model::knob::{ANY_INTEGER as _, Knob as _, NUMBER as _, PERMILLE as _, Shape as _, read_span as _};
use ashlab::model::limits::{
    ACTIONS as _, BATTLE_TURNS as _, CELLS as _, DECK as _, DELAY as _, FILE_BYTES as _, HISTORY as _, LOOP_TERM as _,
    LOOP_TURNS as _, NAME as _, NESTING as _, NUMBER as _, OVERRIDES as _, SAFE_INTEGER as _, SEARCH_NODES as _,
    SEEDS as _, TALLIED_CELLS as _, TURN_PLAYS as _, WORK as _,
};
use ashlab::model::params::{KNOBS as _, NAMES as _, Param as _, Params as _};
use ashlab::model::piles::{ListPiles as _, PackedPiles as _, Piles as _};
use ashlab::model::player::{
    Blind as _, Hand as _, NAMES as _, PLAYER as _, Packed as _, Player as _, Watcher as _, can_loop as _,
};
use ashlab::model::read::{Place as _, Step as _, follow as _, steps as _};
use ashlab::model::recurrence::{
    Band as _, DELAY as _, LongRun as _, Loop as _, STATE as _, Series as _, TERM as _, TURNS as _, UNIT_GAIN as _,
    permille as _,
};
use ashlab::model::rng::Rng as _;
use ashlab::model::seeds::{FRESH as _, FRESH_FROM as _, Seed as _, Seeds as _};
use ashlab::model::spec::{KNOBS as _, SCRIPT as _, SEED as _, Spec as _, with_default_deck as _};
use ashlab::model::uncertainty::{Estimate as _, Interval as _, Sign as _, shared_seeds as _, wilson as _};
use ashlab::model::{Error as _, Notice as _, Problem as _, Result as _};
use ashlab::sweep::points::{
    Contrast as _, OBSERVABLES as _, Observable as _, Observation as _, Observed as _, PLAYER_HP as _, PointSweep as _,
    TURN as _, WIN as _,
};
use ashlab::sweep::{
    Bin as _, Endings as _, GridSweep as _, Job as _, Observation as _, Plan as _, Plane as _, PointSweep as _,
    ProfileSweep as _, Side as _, Sweep as _, Tally as _, VersusSweep as _,
};
use ashlab::text::errors::{message as _, notice as _};
use ashlab::text::names::{card as _, card_id as _, dial as _, name as _, observable as _};
use ashlab::text::noise::{decimal as _, estimate as _, judged as _, range as _, rate as _, signed as _};
use ashlab::text::{Lang as _, Text as _, or_dash as _};
