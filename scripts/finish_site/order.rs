//! An order of functions that gzips well. Gzip sees only the last 32 kB, so like should follow like.

use std::collections::{HashMap, VecDeque};

/// wasm-opt puts the most called first. They stay there, where their indexes are alike and so cheap.
const MOST_CALLED: usize = 90;
/// Functions are alike by the runs of this many bytes that they share.
const RUN: usize = 6;
/// A run that this many functions have is always in sight, and tells none of them apart.
const EVERYWHERE: usize = 100;
const IN_SIGHT: usize = 28_000;

/// Each function's place. The next is always the one that has the greatest share of itself in recent bytes.
pub fn ranks(bodies: &[&[u8]]) -> Vec<usize> {
    let (mut ids, mut owners) = (HashMap::new(), Vec::<Vec<usize>>::new());
    let mut runs = vec![Vec::new(); bodies.len()];
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let id = *ids.entry(run).or_insert(owners.len());
            owners.resize(owners.len().max(id + 1), Vec::new());
            if owners[id].last() != Some(&function) {
                owners[id].push(function);
                runs[function].push(id);
            }
        }
    }
    runs.iter_mut().for_each(|runs| runs.retain(|&run| (2..EVERYWHERE).contains(&owners[run].len())));
    let weight = |run: usize| 1.0 / (owners[run].len() as f64).sqrt();
    let totals: Vec<f64> = runs.iter().map(|runs| 1.0 + runs.iter().map(|&run| weight(run)).sum::<f64>()).collect();

    let (mut scores, mut seen) = (vec![0.0_f64; bodies.len()], vec![0; owners.len()]);
    let mut see = |scores: &mut [f64], function: usize, change: i32| {
        for &run in &runs[function] {
            seen[run] += change;
            if seen[run] == change.max(0) {
                owners[run].iter().for_each(|&owner| scores[owner] += f64::from(change) * weight(run) / totals[owner]);
            }
        }
    };
    let (mut ranks, mut recent, mut size): (Vec<usize>, _, _) = ((0..bodies.len()).collect(), VecDeque::new(), 0);
    let mut waiting: Vec<usize> = (MOST_CALLED..bodies.len()).collect();
    while let Some(best) =
        (0..waiting.len()).max_by(|&one, &other| scores[waiting[one]].total_cmp(&scores[waiting[other]]))
    {
        let function = waiting[best];
        ranks[function] = bodies.len() - waiting.len();
        waiting.swap_remove(best);
        see(&mut scores, function, 1);
        recent.push_back(function);
        size += bodies[function].len();
        while let Some(&oldest) = recent.front().filter(|_| size > IN_SIGHT) {
            see(&mut scores, oldest, -1);
            size -= bodies[oldest].len();
            recent.pop_front();
        }
    }
    ranks
}
