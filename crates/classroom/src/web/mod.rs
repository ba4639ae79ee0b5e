//! The classroom in a browser. What it does is decided in [`crate`]; this shows it and carries out its effects.

mod embedded_lab;
mod handlers;
mod offline;
mod screens;
mod work;

use crate::action::{Action, Effect, Message};
use crate::library::{LabSetup, Library};
use crate::walkthrough::Purpose;
use crate::{Classroom, Screen};
use ashlab_session::page::Write;
use ashlab_text::{class, shell, writing};
use ashlab_web::browser::{Browser, Loader, document, fetched_bytes, fragment, use_loader, window};
use ashlab_web::events::{Owner, Root};
use ashlab_web::history::{self, Address, Fragment};
use ashlab_web::look::Look;
use ashlab_web::watch::{LookWatch, weakly};
use ashlab_web::{share, styles};
use embedded_lab::{EmbeddedLab, Role};
use gloo_events::EventListener;
use js_sys::{Array, Promise};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, HtmlElement, ShadowRoot};
use work::Work;

const CSS: &str = concat!(
    include_str!("../../styles/classroom.css"),
    include_str!("../../styles/step.css"),
    include_str!("../../styles/writing.css"),
    include_str!("../../styles/grades.css"),
);

/// The classroom does not see a gesture end, so a few changes to its lab may reach the address at once.
const HISTORY_BURST: u8 = 12;

#[wasm_bindgen]
extern "C" {
    /// Implemented in `www/embed/classroom.js`.
    pub type Services;
    /// The bytes of one of the site's files, however large, or the status of a failure.
    #[wasm_bindgen(method)]
    fn download(this: &Services, name: &str) -> Promise;
    /// Gives a lab's shadow root what the loader gives an `<ash-lab>`'s.
    #[wasm_bindgen(method)]
    fn equip(this: &Services, root: &ShadowRoot);
}

/// The labs' sheet, and then `css`.
fn add_styles(root: &ShadowRoot, css: &str) -> Result<(), JsValue> {
    styles::adopt(root);
    let sheets = Array::from(&root.adopted_style_sheets());
    let sheet = CssStyleSheet::new()?;
    sheet.replace_sync(css)?;
    sheets.push(&sheet);
    root.set_adopted_style_sheets(&sheets);
    Ok(())
}

struct ClassroomElement {
    host: HtmlElement,
    root: Root,
    services: Services,
    /// It is never borrowed while the DOM changes.
    model: RefCell<Classroom>,
    look: RefCell<Look>,
    embedded_lab: RefCell<Option<EmbeddedLab>>,
    /// The fragment last given to the history.
    fragment: RefCell<Option<String>>,
    work: Work,
    watches: OnceCell<(LookWatch, Vec<EventListener>)>,
}

/// What the loader holds of an `<ash-class>`. This export is not public API.
#[wasm_bindgen(js_name = _Classroom)]
pub struct ClassroomHandle(Rc<ClassroomElement>);

#[wasm_bindgen(js_class = _Classroom)]
impl ClassroomHandle {
    /// The site's files to fetch before it can start.
    pub fn files(loader: Loader) -> Vec<String> {
        use_loader(loader);
        Library::file_names().into_iter().map(|name| format!("config/{name}")).collect()
    }

    #[wasm_bindgen(constructor)]
    pub fn start(host: HtmlElement, fetched: &Array, services: Services) -> Result<ClassroomHandle, JsValue> {
        let root = host.shadow_root().ok_or("the element has no shadow root")?;
        add_styles(&root, CSS)?;
        history::allow_burst(HISTORY_BURST);
        let library = Library::new(fetched.iter().map(|file| fetched_bytes(&file)));
        let element = Rc::new(ClassroomElement {
            model: RefCell::new(Classroom::new(library, offline::own_lessons(), Box::new(Browser))),
            look: RefCell::new(Look::of(&host, &host)),
            embedded_lab: RefCell::default(),
            fragment: RefCell::default(),
            work: Work::default(),
            watches: OnceCell::new(),
            host,
            root: Root::new(root, "div")?,
            services,
        });
        let watches = (LookWatch::new(weakly(&element, |element| element.follow_page()))?, handlers::listen(&element));
        element.watches.get_or_init(|| watches);
        element.follow_address();
        element.host.set_attribute("state", "ready")?;
        Ok(ClassroomHandle(element))
    }

    pub fn refresh(&self) {
        self.0.follow_page();
    }

    pub fn stop(self) -> String {
        String::new()
    }
}

impl Owner for ClassroomElement {
    fn root(&self) -> &Root {
        &self.root
    }
}

impl ClassroomElement {
    fn follow_page(&self) {
        let look = Look::of(&self.host, &self.host);
        if self.look.replace(look.clone()) != look {
            self.draw();
        }
    }

    fn follow_address(self: &Rc<Self>) {
        history::follow();
        self.fragment.take();
        let effects = self.model.borrow_mut().follow(fragment().trim_start_matches('#'));
        self.carry_out(effects);
        self.take_focus();
    }

    fn update(&self, action: Action) -> Vec<Effect> {
        self.model.borrow_mut().update(action, self.look.borrow().lang)
    }

    fn send(self: &Rc<Self>, action: Action) {
        self.carry_out(self.update(action));
    }

    fn carry_out(self: &Rc<Self>, effects: Vec<Effect>) {
        let has_arrived = effects.iter().any(|effect| matches!(effect, Effect::Arrived));
        self.write_address(if has_arrived { Write::Push } else { Write::Replace });
        // A lab is drawn to the size of its place, so the page comes first.
        self.refresh();
        for effect in effects {
            match effect {
                Effect::ShowLab(setup) => self.replace_lab(setup),
                Effect::Arrived => self.take_focus(),
                Effect::Save(file) => share::save(file, || {}),
                Effect::SaveOffline { name, packed } => {
                    let element = self.clone();
                    offline::save(&self.services, name, packed, move || {
                        element.say(Message::Failure(writing::NO_OFFLINE))
                    });
                }
                Effect::Copy(text) => self.copy(text),
                Effect::CopyLink(fragment) => self.copy(history::url_of(&fragment)),
            }
        }
    }

    /// Call when the model has changed.
    fn refresh(self: &Rc<Self>) {
        self.draw();
        self.write_address(Write::Amend);
        self.wake();
    }

    fn write_address(&self, write: Write) {
        // An address that the reader has just changed is about to be followed.
        if write != Write::Push && !history::is_followed() {
            return;
        }
        let fragment = self.model.borrow().route().fragment();
        if self.fragment.replace(Some(fragment.clone())).as_ref() != Some(&fragment) {
            history::write(write, Address { fragment: Fragment::Verbatim(fragment), state: JsValue::NULL });
        }
    }

    fn say(self: &Rc<Self>, message: Message) {
        self.send(Action::Say(message));
    }

    fn copy(self: &Rc<Self>, text: String) {
        let element = self.clone();
        share::copy(&text.clone(), move |is_copied| {
            element.say(if is_copied { Message::Note(shell::COPIED) } else { Message::ToCopy(text) });
            element.root.find(".message-bar textarea").inspect(handlers::select_all);
        });
    }

    fn replace_lab(self: &Rc<Self>, setup: Option<LabSetup>) {
        drop(self.embedded_lab.take());
        let Some(setup) = setup else { return };
        let (lab, role) = {
            let model = self.model.borrow();
            let role = match &model.screen {
                Screen::Walkthrough(walkthrough) if walkthrough.purpose == Purpose::Present => Role::Projected,
                Screen::Walkthrough(_) => Role::Step,
                _ => Role::Editing,
            };
            (model.library().open(&setup), role)
        };
        match lab {
            Ok(lab) => drop(self.embedded_lab.replace(EmbeddedLab::show(self, lab, setup, role).ok())),
            Err(error) => self.say(Message::Refusal(error, None)),
        }
    }

    fn draw(&self) {
        let (tree, title) = {
            let model = self.model.borrow();
            let look = self.look.borrow();
            let title =
                format!("{} · ashlab", screens::title(&model, look.lang).unwrap_or(class::CLASSROOM.get(look.lang)));
            (screens::classroom(&model, &look, &self.host.get_attribute("labs").unwrap_or_default()), title)
        };
        self.root.show(tree, || ());
        if document().title() != title {
            document().set_title(&title);
        }
    }

    /// A new page starts at its top. Focus goes to its name box or its heading, unless it is on a button that moves between steps.
    fn take_focus(&self) {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let name_box = self.root.find("input[name='name']");
        if name_box.is_some() || self.root.find(".pager :focus").is_none() {
            name_box
                .or_else(|| self.root.find("h1"))
                .inspect(|first| drop(first.unchecked_ref::<HtmlElement>().focus()));
        }
    }
}
