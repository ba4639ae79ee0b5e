//! All shuffles beside the seeds: how far the preset's own were from the truth, and what to do where none can be had.

use super::{Computed, Session};
use crate::input::link::Pairs;
use crate::input::overrides::Inputs;
use crate::schema::Problem;
use crate::schema::player::PLAYER;
use crate::schema::seeds::{self, FRESH, SEED_POOL, SEEDS};
use crate::text::exact as text;
use crate::text::{Lang, Text, say};
use ashlab_engine::player::Player;

impl Computed {
    pub fn is_exact(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| subject.seeds.is_all())
    }
}

impl Session {
    /// The settings of an exact result, on the config's own seeds or else those that it started with.
    pub(super) fn sample_docs(&self) -> Option<Inputs> {
        let mut docs = self.current.as_ref().filter(|current| current.is_exact())?.docs.clone();
        docs.put(FRESH.path, 0.into());
        docs.config.as_object_mut()?.remove("view");
        for path in [SEEDS.path, SEED_POOL.path] {
            if *docs.get(path) == seeds::ALL {
                docs.put(path, self.settings.start().get(path).clone());
            }
        }
        (!seeds::asks_all(&docs.config)).then_some(docs)
    }

    /// A heading, then a line for each conclusion that the seeds got wrong. Empty unless the result is exact.
    pub fn truth_lines(&self, lang: Lang) -> Vec<String> {
        let sample = self.sample.as_ref().filter(|(docs, _)| self.sample_docs().as_ref() == Some(docs));
        let Some((truth, sample)) = self.current.as_ref().zip(sample.and_then(|(_, sample)| sample.as_ref())) else {
            return Vec::new();
        };
        let (cx, seeds) = (self.context(lang), sample.subject.as_ref().map_or(0, |subject| subject.seeds.count()));
        let rates: Vec<_> = sample.outcome.win_rates().into_iter().zip(truth.outcome.win_rates()).collect();
        let worst = rates.iter().max_by_key(|(sampled, truth)| sampled.abs_diff(*truth));
        let mut heading = Vec::from_iter(worst.map(|&(sampled, truth)| match sampled.abs_diff(truth) {
            0 => say!(lang, text::SAMPLE_RIGHT, seeds),
            gap => say!(
                lang,
                if rates.len() > 1 { text::SAMPLES_OFF } else { text::SAMPLE_OFF },
                seeds,
                gap,
                sampled,
                truth
            ),
        }));
        let (true_findings, mut wrong, mut total) = (truth.outcome.findings(&cx), Vec::new(), 0);
        for found in sample.outcome.findings(&cx).into_iter().filter(|finding| !finding.spare) {
            let Some(truth) = true_findings.iter().find(|truth| truth.claim == found.claim) else { continue };
            total += 1;
            if truth.value != found.value {
                wrong.push(say!(
                    lang,
                    text::SAMPLE_WRONG,
                    claim = found.label,
                    sampled = found.value,
                    truth = truth.value
                ));
            }
        }
        heading.push(say!(lang, text::SAMPLE_HELD, held = total - wrong.len(), total, seeds));
        [vec![lang.paragraph(&heading)], wrong, vec![say!(lang, text::TRUTH_IS_OURS)]].concat()
    }

    /// Where the settings cannot be solved: each way out, and the knobs that it sets.
    pub fn remedies(&self) -> Vec<(Text, Pairs)> {
        // A choice that is refused before it runs stays a draft, and is not among the settings.
        let settings = &self.settings;
        let drafted = |path: &str| settings.draft(path).map(|draft| draft.text.as_str());
        let refusal = settings.last_edited().and_then(|path| settings.draft(path)?.error.as_ref());
        let Some((error, fight)) = refusal.or(self.conflict.as_ref()).zip(settings.system().fight()) else {
            return Vec::new();
        };
        let player = drafted(PLAYER.path).unwrap_or(fight.player.name());
        let is_exact = drafted(FRESH.path) == Some(seeds::ALL) || seeds::asks_all(&settings.docs().config);
        let choose = |seeds: &str, player: &str| {
            let seeds = is_exact.then(|| (FRESH.path.to_owned(), seeds.to_owned()));
            seeds.into_iter().chain([(PLAYER.path.to_owned(), player.to_owned())]).collect()
        };
        let sampling = (text::USE_SEEDS, choose("1000", player));
        let is_unsolved = matches!(
            error.problem,
            Problem::TooLargeToSolve { .. }
                | Problem::TooLargeForOptimal { .. }
                | Problem::TooSlowToSolve
                | Problem::DeckCanLoop
        );
        match error.problem {
            Problem::InexactPlayer => vec![sampling, (text::USE_OPTIMAL, choose(seeds::ALL, Player::Optimal.name()))],
            Problem::InexactSystem => vec![sampling],
            _ if is_unsolved && player == Player::Optimal.name() => {
                vec![(text::USE_PLANNER, choose("1000", Player::Planner.name()))]
            }
            _ if is_unsolved && is_exact => vec![sampling],
            _ => Vec::new(),
        }
    }
}
