//! Elements that wait to start. They start a few at a time, those on screen first, so that a long page stays responsive.

use super::{Client, Priority, enqueue_now};
use crate::browser::{once, window};
use js_sys::{Date, Function};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// A task starts no more elements after this long.
const BATCH_MS: f64 = 25.0;
/// Elements off screen wait this long, for those on screen to get their files and be painted.
const HEAD_START_MS: f64 = 150.0;
/// A hidden tab paints no frames, so the wait for one ends after this long.
const FRAME_WAIT_MS: f64 = 100.0;

#[derive(Default)]
struct Starts {
    waiting: RefCell<Vec<(Element, Function)>>,
    after_first_screen: RefCell<Vec<Function>>,
    head_start_from: Cell<Option<f64>>,
    /// Set from a batch on screen until the frame that shows it.
    awaits_frame_from: Cell<Option<f64>>,
}

thread_local! {
    static STARTS: Rc<Starts> = Rc::default();
}

/// What the loader calls. This export is not public API, and its callbacks must not throw.
#[wasm_bindgen(js_name = _Scheduler)]
pub struct LoaderClient;

#[wasm_bindgen(js_class = _Scheduler)]
impl LoaderClient {
    /// Calls `start` when it is the element's turn. It replaces an earlier request for the same element.
    pub fn start(element: Element, start: Function) {
        STARTS.with(|starts| {
            let mut waiting = starts.waiting.borrow_mut();
            match waiting.iter_mut().find(|(known, _)| *known == element) {
                Some(request) => request.1 = start,
                None => waiting.push((element, start)),
            }
        });
        resume();
    }

    /// Calls `action` once the elements on screen have had their head start.
    #[wasm_bindgen(js_name = afterFirstScreen)]
    pub fn after_first_screen(action: Function) {
        STARTS.with(|starts| starts.after_first_screen.borrow_mut().push(action));
        resume();
    }
}

fn resume() {
    let starts = STARTS.with(Rc::clone);
    starts.head_start_from.set(starts.head_start_from.get().or_else(|| Some(Date::now())));
    starts.awaits_frame_from.set(None);
    enqueue_now(starts);
}

/// False if the clock was set back.
fn is_within(since: Option<f64>, duration_ms: f64) -> bool {
    since.is_some_and(|since| (0.0..duration_ms).contains(&(Date::now() - since)))
}

/// In square pixels.
fn area_on_screen(element: &Element, screen_height: f64) -> f64 {
    // What is folded away can still have a box, and asking for it would lay it out.
    if matches!(element.closest("details:not([open])"), Ok(Some(_))) {
        return 0.0;
    }
    let rect = element.get_bounding_client_rect();
    rect.width() * (rect.bottom().min(screen_height) - rect.top().max(0.0)).max(0.0)
}

impl Starts {
    /// Largest first: a chart is a hole in the page until it starts, while a number in a sentence can already be read.
    fn on_screen(&self) -> Vec<Element> {
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::INFINITY);
        let waiting = self.waiting.borrow();
        let areas = waiting.iter().map(|(element, _)| (area_on_screen(element, height), element));
        let mut areas: Vec<_> = areas.filter(|(area, _)| *area > 0.0).collect();
        areas.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        areas.into_iter().map(|(_, element)| element.clone()).collect()
    }

    fn start_batch(&self, elements: &[Element], began: f64) {
        for element in elements {
            let request = self.waiting.borrow_mut().extract_if(.., |(known, _)| known == element).next();
            if let Some((_, start)) = request {
                let _ = start.call0(&JsValue::NULL);
            }
            if !is_within(Some(began), BATCH_MS) {
                break;
            }
        }
    }

    fn awaits_frame(&self) -> bool {
        is_within(self.awaits_frame_from.get(), FRAME_WAIT_MS)
    }
}

impl Client for Starts {
    fn priority(&self, _had_last_input: bool, _quiet_ms: f64) -> Priority {
        if self.awaits_frame() || self.on_screen().is_empty() {
            Priority::StartOutOfSight
        } else {
            Priority::StartInSight
        }
    }

    fn has_task(&self) -> bool {
        !self.waiting.borrow().is_empty() || !self.after_first_screen.borrow().is_empty()
    }

    fn is_ready(&self) -> bool {
        !self.awaits_frame() && (!is_within(self.head_start_from.get(), HEAD_START_MS) || !self.on_screen().is_empty())
    }

    fn run_task(self: Rc<Self>) {
        let began = Date::now();
        let on_screen = self.on_screen();
        if on_screen.is_empty() {
            let all: Vec<Element> = self.waiting.borrow().iter().map(|(element, _)| element.clone()).collect();
            for action in self.after_first_screen.take() {
                let _ = action.call0(&JsValue::NULL);
            }
            return self.start_batch(&all, began);
        }
        self.start_batch(&on_screen, began);
        self.head_start_from.set(Some(Date::now()));
        // A timer alone would come before the frame that shows what has just started.
        self.awaits_frame_from.set(Some(Date::now()));
        let _ = window().request_animation_frame(&once(|_| resume()));
    }
}
