//! The template wasm and a block's content, which `www/embed/block.js` gives a part before it starts.

use ashlab_session::{Computed, parts};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type Prepared;
    #[wasm_bindgen(method, getter = _evaluator)]
    fn evaluator(this: &Prepared) -> Option<Evaluator>;
    #[wasm_bindgen(method, getter = _content)]
    fn content(this: &Prepared) -> Option<BlockContent>;

    /// Each method throws a mistake as its message.
    pub type Evaluator;
    #[wasm_bindgen(method, catch)]
    pub fn evaluate(
        this: &Evaluator,
        variables: &JsValue,
        expression: &str,
        may_lack_figures: bool,
        lang: &str,
    ) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn test(
        this: &Evaluator,
        variables: &JsValue,
        expression: &str,
        may_lack_figures: bool,
        lang: &str,
    ) -> Result<bool, JsValue>;
    /// `None` if the template could not be fetched.
    #[wasm_bindgen(method, catch)]
    pub fn render(this: &Evaluator, variables: &JsValue, printed: &str, lang: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn template(this: &Evaluator) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn file(this: &Evaluator) -> String;

    pub type BlockContent;
    #[wasm_bindgen(method)]
    pub fn printed(this: &BlockContent) -> String;
    #[wasm_bindgen(method)]
    pub fn show(this: &BlockContent, output: &str, marks_changes: bool);
    #[wasm_bindgen(method, js_name = showKnobs)]
    pub fn show_knobs(this: &BlockContent, numbers: &str);
    #[wasm_bindgen(method)]
    pub fn restore(this: &BlockContent);
}

pub(crate) fn evaluator(part: &Element) -> Option<Evaluator> {
    part.unchecked_ref::<Prepared>().evaluator()
}

pub(crate) fn block_content(part: &Element) -> Option<BlockContent> {
    part.unchecked_ref::<Prepared>().content()
}

/// What was last written for the template wasm.
#[derive(Default)]
struct Written {
    result: Weak<Computed>,
    left_out: Vec<String>,
    json: JsValue,
}

/// The variables that `source` can read, as a JavaScript string. It is written once for all the parts that share it.
pub(crate) fn variables(result: &Rc<Computed>, source: &str) -> JsValue {
    thread_local! {
        static LAST: RefCell<Written> = RefCell::default();
    }
    let left_out = parts::unused_lists(result, source);
    LAST.with_borrow_mut(|last| {
        if last.result.as_ptr() != Rc::as_ptr(result) || last.left_out != left_out {
            let json = parts::variables(result, &left_out).into();
            *last = Written { result: Rc::downgrade(result), left_out, json };
        }
        last.json.clone()
    })
}
