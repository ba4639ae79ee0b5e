//! What is studied, as a lab shows it: its words, its controls and its single runs.
//!
//! Labs ask a [`Subject`], and never which kind of system they have. A new kind adds a file here and an arm to [`of`].

mod battle;
pub(crate) mod campaign;
mod external;
mod formula;

use crate::panel::Panel;
use crate::view::{Context, View};
use crate::visit::Visits;
use ashlab_analysis::examples::Example;
use ashlab_charts::markup::{Node, el};
use ashlab_engine::player::Player;
use ashlab_engine::sweep::{Endings, GridSweep};
use ashlab_engine::system::{Dial, Observable, System};
use ashlab_schema::Notice;
use ashlab_schema::kind::Kind;
use ashlab_schema::knob::Knob;
use ashlab_text::{Lang, Text, names};

pub fn of(system: &System) -> &dyn Subject {
    match system {
        System::Battle(fight) => fight,
        System::Campaign(campaign) => campaign,
        System::Formula(formula) => formula,
        System::External(external) => external,
    }
}

/// The sentences that differ from one kind of system to another.
pub struct Wording {
    /// The title of the group that holds its dials.
    pub(crate) rules: Text,
    /// Counts of the runs that died, ran out of actions, and reached the turn limit.
    pub(crate) loss_counts: [Text; 3],
    /// The parts of a map where most runs end in those three ways.
    pub(crate) ending_zones: [Text; 3],
    /// How a plane's losses divide.
    pub(crate) loss_split: Text,
    /// How the runs at one setting end.
    pub(crate) endings: Text,
    /// Says what selecting a cell shows.
    pub(crate) select_hint: Text,
    pub(crate) no_win: Text,
    pub(crate) no_loss: Text,
    /// Lists the dials that no rule reads.
    pub(crate) unread_dials: Text,
    pub exact: ExactWording,
}

/// What it says of a result over every outcome.
pub struct ExactWording {
    /// The name of such a result, in a legend.
    pub(crate) name: Text,
    pub note: Text,
    /// The heading of a comparison with a pinned result.
    pub compared: Text,
    pub(crate) cell_rate: Text,
    pub(crate) loss_split: Text,
    /// What must be said of calling such a result the truth.
    pub caveat: Option<Text>,
}

/// One run of a selected cell.
pub struct Run<'a> {
    pub(crate) example: &'a Example,
    pub(crate) title: String,
    /// The view knob that holds how far the reader has stepped through it.
    pub(crate) step: &'a Knob,
    /// Whether the cell pools several players.
    pub(crate) has_rivals: bool,
}

/// The defaults suit a system that has dials and observables, and nothing of the book's battle.
pub trait Subject: Kind {
    fn wording(&self) -> &'static Wording;

    fn dial_label(&self, _lang: Lang, dial: Dial) -> String {
        self.name(dial)
    }

    fn observable_label(&self, lang: Lang, observable: Observable) -> String {
        names::observable(lang, self.observable_name(observable)).to_owned()
    }

    /// An observable with a figure of it, as a sentence has them.
    fn amount(&self, lang: Lang, observable: Observable, figure: &str) -> String {
        match observable {
            Observable::Win => names::amount(lang, self.observable_name(observable), figure),
            _ => format!("{} {figure}", self.observable_label(lang, observable)),
        }
    }

    /// Whether it is what the book's chapters study, so that their figures and errata apply to it.
    fn is_from_book(&self) -> bool {
        false
    }

    /// Its player, if a map can compare that with others.
    fn replaceable_player(&self) -> Option<&Player> {
        None
    }

    /// What to call the choice of exact odds in place of seeds, if it offers that.
    fn exact_choice(&self) -> Option<Text> {
        None
    }

    /// Adds the folded groups of its own settings, less the dials that the config sets.
    fn rule_controls(&self, panel: &mut Panel, overridden: &[Dial]) {
        panel.fold(self.wording().rules);
        panel.remaining_dials(overridden);
        panel.groups.pop_if(|group| group.controls.is_empty());
    }

    /// The system before any dial was turned. Default axes are chosen on it, so that they stay put during a drag.
    fn as_written(&self) -> Option<System> {
        None
    }

    /// Whether there is anything to say of how these runs were lost.
    fn tells_losses_apart(&self, _endings: Endings) -> bool {
        true
    }

    /// What a selected cell opens as, if not as a win and a loss. `runs` has no sides.
    fn show_cell(&self, _runs: &GridSweep, _lang: Lang) -> Option<Node> {
        None
    }

    /// Fills `frame` with one run.
    fn show_run(&self, frame: Node, run: Run, _cx: &Context) -> Node {
        frame.child(el("b").text(&run.title))
    }

    /// Where a reader can see the effect of dials that nothing reads here. `rows` are all that were nudged.
    fn links_for_unread_dials(&self, _lang: Lang, _rows: &[Dial]) -> Option<Visits> {
        None
    }

    /// Adds what any view of it must say.
    fn add_notes(&self, _view: &mut View, _cx: &Context) {}

    /// What a reader should know of any result of it.
    fn notices(&self) -> Vec<Notice> {
        Vec::new()
    }
}
