//! The reset button that floats over the page. Scopes share its corner, and it keeps clear of every control.

use crate::browser::{document, window};
use crate::surface::Surface;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::JsCast;
use web_sys::{DomRect, Element, HtmlElement};

/// Whatever a press may be meant for. A lab counts whole, since it has a reset of its own.
const CONTROLS: &str = "a[href], button, input, label, select, summary, textarea, [contenteditable], [role='button'], ash-chart, ash-knob, ash-lab, ash-try";
/// In pixels: the room that the button leaves around it, and the spacing of the points that are tested under it.
const CLEARANCE: f64 = 4.0;
const SPACING: f64 = 16.0;
/// It then takes no press, and shows only to the keyboard.
const WITHDRAWN: &str = "data-withdrawn";

thread_local! {
    static SLOTS: RefCell<Vec<Weak<CornerSlot>>> = RefCell::default();
    static IS_DUE: Cell<bool> = const { Cell::new(false) };
}

/// One scope's place in the corner, for as long as it is held.
pub(crate) struct CornerSlot {
    surface: Rc<Surface>,
    /// How much of the scope is on screen. The one with the most has the corner.
    sight: Cell<f64>,
}

impl CornerSlot {
    pub(crate) fn new(surface: &Rc<Surface>) -> Rc<CornerSlot> {
        let slot = Rc::new(CornerSlot { surface: surface.clone(), sight: Cell::default() });
        SLOTS.with_borrow_mut(|slots| {
            slots.retain(|slot| slot.strong_count() > 0);
            slots.push(Rc::downgrade(&slot));
        });
        slot
    }

    /// `sight` is 0 for a scope with no button.
    pub(crate) fn renew(&self, sight: f64) {
        if self.sight.replace(sight) != sight || sight > 0.0 {
            arrange_soon();
        }
    }

    fn button(&self) -> Option<HtmlElement> {
        self.surface.find(".back").map(JsCast::unchecked_into)
    }
}

/// Once for all the scopes, after they have drawn their parts.
fn arrange_soon() {
    if !IS_DUE.replace(true) {
        wasm_bindgen_futures::spawn_local(async {
            IS_DUE.set(false);
            arrange();
        });
    }
}

fn arrange() {
    let slots: Vec<Rc<CornerSlot>> = SLOTS.with_borrow(|slots| slots.iter().filter_map(Weak::upgrade).collect());
    // Hit testing then sees the page under them.
    for button in slots.iter().filter_map(|slot| slot.button()) {
        let _ = button.set_attribute(WITHDRAWN, "");
    }
    let foremost = slots.iter().max_by(|one, other| one.sight.get().total_cmp(&other.sight.get()));
    foremost.and_then(|slot| place(&slot.button()?));
}

/// Shows the button at the first clear place from its own upward. With none in half a screen, it stays withdrawn.
fn place(button: &HtmlElement) -> Option<()> {
    button.style().remove_property("transform").ok()?;
    let home = button.get_bounding_client_rect();
    let highest = (window().inner_height().ok()?.as_f64()? / 2.0).min(home.top());
    let mut lifts = (0..).map(|step| f64::from(step) * home.height()).take_while(|&lift| lift <= highest);
    let lift = lifts.find(|&lift| is_clear(&home, lift))?;
    button.style().set_property("transform", &format!("translateY({}px)", -lift)).ok()?;
    button.remove_attribute(WITHDRAWN).ok()
}

fn is_clear(home: &DomRect, lift: f64) -> bool {
    let is_control = |x: f64, y: f64| {
        let top = document().element_from_point(x as f32, y as f32);
        let inner = |host: &Element| host.shadow_root()?.element_from_point(x as f32, y as f32).filter(|it| it != host);
        let mut layers = std::iter::successors(top, inner);
        layers.any(|element| element.closest(CONTROLS).is_ok_and(|control| control.is_some()))
    };
    !points(home.top() - lift, home.height()).any(|y| points(home.left(), home.width()).any(|x| is_control(x, y)))
}

/// Evenly spaced along one side of the button and its clearance, both ends included.
fn points(start: f64, length: f64) -> impl Iterator<Item = f64> {
    let length = length + 2.0 * CLEARANCE;
    let gaps = (length / SPACING).ceil() as u32;
    (0..=gaps).map(move |index| start - CLEARANCE + length * f64::from(index) / f64::from(gaps))
}
