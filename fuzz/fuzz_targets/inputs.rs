//! Every parser written here, on the same bytes: as a spec, a table, a config, lessons, a shelf and a link.
#![no_main]

use ashlab_input::link::{Link, parse_pairs, write_pairs};
use ashlab_input::overrides::Inputs;
use ashlab_input::{file, typed};
use ashlab_labs::{LABS, Lab, presets};
use ashlab_schema::game::DECK;
use ashlab_session::lesson::Lesson;
use ashlab_session::settings::Settings;
use ashlab_session::store::{self, Reading};
use ashlab_text::{Lang, errors};
use ashlab_workshop::saved::SavedList;
use ashlab_workshop::{deck, formula};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let link = Link::parse(&text, &Lab::ids());
    let index = LABS.iter().position(|lab| Some(lab.id) == link.lab.as_deref()).unwrap_or(bytes.len() % LABS.len());
    let lab = LABS[index];
    let preset = presets::inputs(lab);
    let fresh = || Settings::new(lab, preset.clone()).unwrap();

    let (mut imported, mut linked) = (fresh(), fresh());
    let import_error = match lab.id {
        "formula" => formula::import(&mut imported, bytes).err(),
        _ => deck::import(&mut imported, bytes).err(),
    };
    let mut refusals = linked.apply(&link.changes_for(lab.id, true));
    refusals
        .extend([file::load_spec(bytes).err(), import_error, lab.plan(linked.inputs()).err()].into_iter().flatten());
    if let Ok(config) = lab.read_config(bytes, &mut Vec::new()) {
        refusals.extend(Lesson::read_all(config.as_json(), &fresh()).err());
        refusals.extend(lab.plan(&Inputs::new(preset.spec(), config)).err());
    }
    refusals.iter().for_each(|error| assert!(!errors::message(Lang::ZhCn, error, None).is_empty()));
    if let Ok(Reading::Whole(shelf) | Reading::Damaged(shelf)) = store::read::<SavedList>(&text) {
        assert!(matches!(store::read::<SavedList>(&store::write(&shelf)), Ok(Reading::Whole(_))));
    }
    typed::read(&DECK, "", &text)
        .iter()
        .for_each(|deck| assert_eq!(typed::read(&DECK, "", &deck.to_string()).as_ref(), Ok(deck)));

    // Whatever was imported must survive a link.
    let mut reopened = fresh();
    assert_eq!(reopened.apply(&parse_pairs(&write_pairs(&imported.differences()))), []);
    assert_eq!(reopened.game(), imported.game());
});
