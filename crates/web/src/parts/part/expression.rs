//! Runs a part's template or expression in the template wasm.

use super::Part;
use crate::parts::scene::Scene;
use crate::parts::templated::{self, Evaluator};
use ashlab_session::parts::{self, Condition};
use wasm_bindgen::JsValue;

/// A value, or the sentence about the author's mistake. `None` while part of the report that it needs is on its way.
pub(crate) type Evaluated<T> = Result<Option<T>, String>;

/// `call` gets the variables that `source` reads, and whether a figure may be missing through no mistake of the author's.
pub(crate) fn run<T>(
    part: &Part,
    scene: &Scene,
    source: &str,
    call: impl FnOnce(&Evaluator, &JsValue, bool) -> Result<T, JsValue>,
) -> Evaluated<T> {
    let session = &scene.lab.session;
    let Some((evaluator, result)) = templated::evaluator(&part.host).zip(session.current()) else { return Ok(None) };
    let is_incomplete = session.awaits_follow_up();
    match call(&evaluator, &templated::variables(result, source), !is_incomplete && parts::is_off_start(session)) {
        Ok(value) => Ok(Some(value)),
        Err(_) if is_incomplete => Ok(None),
        Err(thrown) => Err(thrown.as_string().unwrap_or_else(|| format!("{thrown:?}"))),
    }
}

/// The value of an expression, as JSON.
pub(crate) fn evaluate(part: &Part, scene: &Scene, expression: &str) -> Evaluated<String> {
    let lang = part.lang().tag();
    run(part, scene, expression, |evaluator, variables, may_lack| {
        evaluator.evaluate(variables, expression, may_lack, lang)
    })
}

/// Whether its `test` holds, or else the condition on its `path`.
pub(crate) fn holds(part: &Part, scene: &Scene) -> Evaluated<bool> {
    let Some(test) = part.attribute("test") else {
        let holds = Condition::read(|name| part.attribute(name)).and_then(|test| test.holds(&scene.lab.session));
        return holds.map(Some).map_err(|mistake| mistake.message(part.lang()));
    };
    let lang = part.lang().tag();
    let holds =
        run(part, scene, &test, |evaluator, variables, may_lack| evaluator.test(variables, &test, may_lack, lang))?;
    Ok(holds.map(|holds| holds != part.host.has_attribute("not")))
}
