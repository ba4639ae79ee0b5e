//! One battle.

use super::{ExactWording, Run, Subject, Wording};
use crate::panel::Panel;
use crate::shared::board::Board;
use crate::view::{Context, View};
use crate::visit::Visits;
use ashlab_charts::markup::{Node, el};
use ashlab_engine::player::{self, Player};
use ashlab_engine::system::{Dial, Fight, Simulation};
use ashlab_schema::Notice;
use ashlab_text::battle as text;
use ashlab_text::{Lang, Text, coupling, exact, names, say};

static WORDING: Wording = Wording {
    rules: text::RULES,
    loss_counts: [text::DIED_COUNT, text::SCRIPT_OVER_COUNT, text::TIMED_OUT_COUNT],
    ending_zones: [text::MOSTLY_DIED, text::MOSTLY_SCRIPT_OVER, text::MOSTLY_TIMED_OUT],
    loss_split: text::LOSS_SPLIT,
    endings: coupling::ENDINGS,
    select_hint: text::SELECT_HINT,
    no_win: text::NO_WIN,
    no_loss: text::NO_LOSS,
    unread_dials: coupling::UNREAD_ROWS,
    exact: ExactWording {
        name: exact::ALL_SHUFFLES,
        note: exact::NOTE,
        compared: exact::COMPARED,
        cell_rate: exact::CELL_RATE,
        loss_split: exact::LOSS_SPLIT,
        caveat: Some(exact::TRUTH_IS_OURS),
    },
};

impl Subject for Fight {
    fn wording(&self) -> &'static Wording {
        &WORDING
    }

    fn dial_label(&self, lang: Lang, dial: Dial) -> String {
        match dial {
            Dial::Param(param) => names::name(lang, param.name()).to_owned(),
            Dial::EnemyGrowth => say!(lang, text::GROWTH),
            Dial::Card(id, number) => {
                let card = names::card(lang, &self.game, id);
                say!(lang, text::CARD_KNOB, card, field = names::name(lang, number.name()))
            }
            _ => self.name(dial),
        }
    }

    fn is_from_book(&self) -> bool {
        true
    }

    fn replaceable_player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn exact_choice(&self) -> Option<Text> {
        Some(if self.player.has_exact_odds() { exact::ALL_SHUFFLES } else { exact::ALL_ESTIMATED })
    }

    fn rule_controls(&self, panel: &mut Panel, overridden: &[Dial]) {
        panel.battle_rules(overridden);
    }

    fn show_run(&self, frame: Node, run: Run, cx: &Context) -> Node {
        let Some(replay) = &run.example.replay else { return frame.child(el("b").text(&run.title)) };
        let title = match replay.actions.first().filter(|_| run.has_rivals) {
            Some(action) => say!(cx.lang, text::WITH_STRATEGY, battle = run.title, action),
            None => run.title,
        };
        let board = Board { lang: cx.lang, replay, path: run.step.path };
        let parts = [el("b").text(&title), el("p").text(&board.ending(false)), board.stepping(cx.index(run.step))];
        frame.set("role", "group").set("aria-label", &title).children(parts)
    }

    fn links_for_unread_dials(&self, lang: Lang, rows: &[Dial]) -> Option<Visits> {
        let rows: Vec<String> = rows.iter().map(|&dial| self.name(dial)).collect();
        Some(super::campaign::links_from_coupling(lang, self, &rows))
    }

    fn add_notes(&self, view: &mut View, cx: &Context) {
        view.incomplete_note(cx, &self.game);
    }

    fn notices(&self) -> Vec<Notice> {
        Vec::from_iter(player::can_loop(&self.game).then_some(Notice::TURN_CAPPED))
    }
}
