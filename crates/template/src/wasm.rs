//! The exports that `www/embed/block.js` and the labs' wasm call. They are not public API.
//!
//! A mistake is thrown as its message, in the language whose tag is given.

use crate::{OnMissing, TableRows, Variables};
use ashlab_text::Lang;
use wasm_bindgen::prelude::*;

fn on_missing(may_lack_figures: bool) -> OnMissing {
    if may_lack_figures { OnMissing::GiveNone } else { OnMissing::Fail }
}

#[wasm_bindgen(js_name = Variables)]
pub struct JsVariables(Variables);

#[wasm_bindgen(js_class = Variables)]
impl JsVariables {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> JsVariables {
        JsVariables(Variables::new(json))
    }

    pub fn render(&self, template: &str, file: &str, printed: &str, lang: &str) -> Result<String, String> {
        self.0.render(template, printed).map_err(|mistake| mistake.in_file(Lang::of(lang), file))
    }

    pub fn evaluate(&self, expression: &str, may_lack_figures: bool, lang: &str) -> Result<String, String> {
        self.0.evaluate(expression, on_missing(may_lack_figures)).map_err(|mistake| mistake.message(Lang::of(lang)))
    }

    pub fn test(&self, expression: &str, may_lack_figures: bool, lang: &str) -> Result<bool, String> {
        self.0.test(expression, on_missing(may_lack_figures)).map_err(|mistake| mistake.message(Lang::of(lang)))
    }
}

/// A template's output as `{ head, body }`, in JSON.
#[wasm_bindgen(js_name = tableRows)]
pub fn table_rows(output: &str, printed_head: Vec<String>) -> String {
    crate::variables::to_json(&TableRows::read(output, &printed_head)).unwrap_or_default()
}
