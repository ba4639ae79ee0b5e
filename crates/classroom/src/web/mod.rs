//! The classroom in a browser. What it does is decided in [`crate`]; this shows it and carries out its effects.

mod address;
mod events;
mod offline;
mod screens;
mod stage;
mod work;

use crate::action::{Action, Effect, Message};
use crate::library::{Library, Staging};
use crate::walk::Purpose;
use crate::{Classroom, Screen};
use address::Address;
use ashlab_charts::markup::{Node, el};
use ashlab_text::{class, shell, writing};
use ashlab_web::browser::{Browser, Loader, document, fetched_bytes, use_loader, window};
use ashlab_web::look::Look;
use ashlab_web::watch::{LookWatch, weakly};
use ashlab_web::{dom, share, styles};
use gloo_events::EventListener;
use js_sys::{Array, Promise};
use stage::{Role, Stage};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, HtmlElement, ShadowRoot};
use work::Work;

const CSS: &str = concat!(
    include_str!("../../styles/room.css"),
    include_str!("../../styles/step.css"),
    include_str!("../../styles/writing.css"),
    include_str!("../../styles/grades.css"),
);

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
    let (sheets, sheet) = (Array::from(&root.adopted_style_sheets()), CssStyleSheet::new()?);
    sheet.replace_sync(css)?;
    sheets.push(&sheet);
    root.set_adopted_style_sheets(&sheets);
    Ok(())
}

struct Room {
    host: HtmlElement,
    root: ShadowRoot,
    top: Element,
    services: Services,
    /// It is never borrowed while the DOM changes.
    model: RefCell<Classroom>,
    /// What the DOM shows. Patching it can fire events, which find this borrowed and are dropped.
    tree: RefCell<Node>,
    look: RefCell<Look>,
    stage: RefCell<Option<Stage>>,
    address: Address,
    work: Work,
    watches: OnceCell<(LookWatch, Vec<EventListener>)>,
}

/// What the loader holds of an `<ash-class>`. This export is not public API.
#[wasm_bindgen(js_name = _Classroom)]
pub struct ClassroomHandle(Rc<Room>);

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
        let top = dom::create(&el("div"), false)?;
        root.replace_children_with_node_1(&top);
        let library = Library::new(fetched.iter().map(|file| fetched_bytes(&file)));
        let room = Rc::new(Room {
            model: RefCell::new(Classroom::new(library, offline::own_lessons(), Box::new(Browser))),
            look: RefCell::new(Look::of(&host, &host)),
            tree: RefCell::new(el("div")),
            stage: RefCell::default(),
            address: Address::default(),
            work: Work::default(),
            watches: OnceCell::new(),
            host,
            root,
            top,
            services,
        });
        let watches = (LookWatch::new(weakly(&room, |room| room.follow_page()))?, events::listen(&room));
        room.watches.get_or_init(|| watches);
        room.follow_address();
        room.host.set_attribute("state", "ready")?;
        Ok(ClassroomHandle(room))
    }

    pub fn refresh(&self) {
        self.0.follow_page();
    }

    pub fn stop(self) -> String {
        String::new()
    }
}

impl Room {
    fn follow_page(&self) {
        let look = Look::of(&self.host, &self.host);
        if self.look.replace(look.clone()) != look {
            self.draw();
        }
    }

    fn follow_address(self: &Rc<Self>) {
        let effects = self.model.borrow_mut().follow(&self.address.read());
        self.carry_out(effects);
        self.take_focus();
    }

    fn update(&self, action: Action) -> Vec<Effect> {
        self.model.borrow_mut().update(action, self.look.borrow().lang)
    }

    fn send(self: &Rc<Self>, action: Action) {
        // The page that is being left keeps its last state, for Back.
        self.address.flush();
        self.carry_out(self.update(action));
    }

    fn carry_out(self: &Rc<Self>, effects: Vec<Effect>) {
        let has_arrived = effects.iter().any(|effect| matches!(effect, Effect::Arrived));
        if has_arrived {
            self.address.push(&self.model.borrow().route().fragment());
        }
        // A lab is drawn to the size of its place, so the page comes first.
        self.refresh();
        for effect in effects {
            match effect {
                Effect::Stage(staging) => self.restage(staging),
                Effect::Arrived => self.take_focus(),
                Effect::Save(file) => share::save(file, || {}),
                Effect::SaveOffline { name, parcel } => {
                    let room = self.clone();
                    offline::save(&self.services, name, parcel, move || {
                        room.say(Message::Trouble(writing::NO_OFFLINE))
                    });
                }
                Effect::Copy(text) => self.copy(text),
                Effect::CopyLink(fragment) => self.copy(address::url_of(&fragment)),
            }
        }
    }

    /// Call when the model has changed.
    fn refresh(self: &Rc<Self>) {
        self.draw();
        self.address.amend(self.model.borrow().route().fragment());
        self.wake();
    }

    fn say(self: &Rc<Self>, message: Message) {
        self.send(Action::Say(message));
    }

    fn copy(self: &Rc<Self>, text: String) {
        let room = self.clone();
        share::copy(&text.clone(), move |is_copied| {
            room.say(if is_copied { Message::Note(shell::COPIED) } else { Message::ToCopy(text) });
            room.find(".message-bar textarea").inspect(events::select_all);
        });
    }

    fn restage(self: &Rc<Self>, staging: Option<Staging>) {
        drop(self.stage.take());
        let Some(staging) = staging else { return };
        let (lab, role) = {
            let model = self.model.borrow();
            let role = match &model.screen {
                Screen::Walk(walk) if walk.purpose == Purpose::Present => Role::Projected,
                Screen::Walk(_) => Role::Step,
                _ => Role::Editing,
            };
            (model.library().open(&staging), role)
        };
        match lab {
            Ok(lab) => drop(self.stage.replace(Stage::show(self, lab, staging, role).ok())),
            Err(error) => self.say(Message::Refusal(error, None)),
        }
    }

    fn draw(&self) {
        let (tree, title) = {
            let (model, look) = (self.model.borrow(), self.look.borrow());
            let title =
                format!("{} · ashlab", screens::title(&model, look.lang).unwrap_or(class::CLASSROOM.get(look.lang)));
            (screens::room(&model, &look, &self.host.get_attribute("labs").unwrap_or_default()), title)
        };
        let Ok(mut shown) = self.tree.try_borrow_mut() else { return };
        let _ = dom::update(&self.top, &shown, &tree, false);
        *shown = tree;
        if document().title() != title {
            document().set_title(&title);
        }
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).ok().flatten()
    }

    /// A new page starts at its top. Focus goes to its name box or its heading, unless it is on a button that moves between steps.
    fn take_focus(&self) {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let name_box = self.find("input[name='name']");
        if name_box.is_some() || self.find(".pager :focus").is_none() {
            name_box.or_else(|| self.find("h1")).inspect(|first| drop(first.unchecked_ref::<HtmlElement>().focus()));
        }
    }
}
