//! Tells a view when its room, or the page around it, changes.

use super::browser::{document, window};
use super::look::PREFERS_DARK;
use gloo_events::EventListener;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, MutationObserver, MutationObserverInit, ResizeObserver};

/// A callback that does not keep its owner alive.
pub fn weakly<T: 'static>(owner: &Rc<T>, action: impl Fn(&Rc<T>) + 'static) -> impl Fn() + 'static {
    let weak = Rc::downgrade(owner);
    move || weak.upgrade().iter().for_each(&action)
}

/// Watches an element's size, until it is dropped.
pub(crate) struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub(crate) fn new(element: &Element, resized: impl Fn() + 'static) -> Result<SizeWatch, JsValue> {
        let callback = Closure::<dyn Fn()>::new(resized);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref())?;
        observer.observe(element);
        Ok(SizeWatch { observer, _callback: callback })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Watches an element enter and leave the screen, until it is dropped.
pub(crate) struct SightWatch {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn()>,
}

impl SightWatch {
    pub(crate) fn new(element: &Element, changed: impl Fn() + 'static) -> Result<SightWatch, JsValue> {
        let callback = Closure::<dyn Fn()>::new(changed);
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref())?;
        observer.observe(element);
        Ok(SightWatch { observer, _callback: callback })
    }
}

impl Drop for SightWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Watches for anything that may change the page's language or theme, until it is dropped.
pub struct LookWatch {
    observer: MutationObserver,
    _callback: Closure<dyn Fn()>,
    _listeners: Vec<EventListener>,
}

impl LookWatch {
    pub fn new(restyled: impl Fn() + 'static) -> Result<LookWatch, JsValue> {
        let restyled = Rc::new(restyled);
        let listen = |target: &web_sys::EventTarget, name| {
            let restyled = restyled.clone();
            EventListener::new(target, name, move |_| restyled())
        };
        let mut listeners = vec![listen(&document(), "transitionend")];
        listeners.extend(window().match_media(PREFERS_DARK)?.map(|query| listen(&query, "change")));

        // Sites switch language and theme by an attribute or a class on one of these two.
        let callback = Closure::<dyn Fn()>::new(move || restyled());
        let observer = MutationObserver::new(callback.as_ref().unchecked_ref())?;
        let options = MutationObserverInit::new();
        options.set_attributes(true);
        for element in document().document_element().into_iter().chain(document().body().map(Element::from)) {
            observer.observe_with_options(&element, &options)?;
        }
        Ok(LookWatch { observer, _callback: callback, _listeners: listeners })
    }
}

impl Drop for LookWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
