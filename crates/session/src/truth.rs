//! An exact result beside its sample: how far the preset's seeds were from the true odds.

use super::{Computed, Session};
use ashlab_input::overrides::Inputs;
use ashlab_labs::subject::{self, ExactWording};
use ashlab_schema::seeds::{self, FRESH, SEED_POOL, SEEDS};
use ashlab_text::exact as text;
use ashlab_text::{Lang, say};

impl Computed {
    pub fn is_exact(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| subject.seeds.is_all())
    }
}

impl Session {
    pub(super) fn exact_wording(&self) -> &'static ExactWording {
        &subject::of(self.settings.system()).wording().exact
    }

    /// The settings of an exact result, on the config's own seeds or else those that it started with.
    pub(super) fn sample_inputs(&self) -> Option<Inputs> {
        let exact = &self.current.as_ref().filter(|current| current.is_exact())?.inputs;
        let mut inputs = Inputs::new(exact.spec(), exact.config().without_view());
        inputs.set(&FRESH, 0);
        for knob in [&SEEDS, &SEED_POOL] {
            if inputs.value(knob) == seeds::ALL {
                inputs.set(knob, self.settings.start().value(knob));
            }
        }
        (!inputs.asks_all_shuffles()).then_some(inputs)
    }

    /// A heading, then a line for each conclusion that the seeds got wrong. Empty unless the result is exact.
    pub fn truth_lines(&self, lang: Lang) -> Vec<String> {
        let sample = self.sample.as_ref().filter(|(inputs, _)| self.sample_inputs().as_ref() == Some(inputs));
        let Some((truth, sample)) = self.current.as_ref().zip(sample.and_then(|(_, sample)| sample.as_ref())) else {
            return Vec::new();
        };
        let cx = self.context(lang);
        let seeds = sample.subject.as_ref().map_or(0, |subject| subject.seeds.count());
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
        let true_findings = truth.outcome.findings(&cx);
        let mut wrong = Vec::new();
        let mut total = 0;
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
        [
            vec![lang.paragraph(&heading)],
            wrong,
            Vec::from_iter(self.exact_wording().caveat.map(|caveat| say!(lang, caveat))),
        ]
        .concat()
    }
}
