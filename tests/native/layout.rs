//! The two rules of `docs/architecture.md` on who may import whom.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

fn read_modules(folder: &Path, parent: &Module, sources: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if stem == "mod" || stem == "lib" { parent.clone() } else { [&parent[..], &[stem]].concat() };
        if path.is_dir() {
            read_modules(&path, &module, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(module, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// The paths of a `use` tree, such as `a::{b, c::d}`.
fn paths(tree: &str) -> Vec<Module> {
    let (mut open, mut path, mut all) = (Vec::new(), Module::new(), Vec::new());
    for part in tree.split_inclusive(['{', '}', ',']) {
        let names = part.trim_end_matches(['{', '}', ',']).split(" as ").next().unwrap().split("::");
        path.extend(names.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned));
        if part.ends_with('{') {
            open.push(path.clone());
            continue;
        }
        all.push(path);
        if part.ends_with('}') {
            open.pop();
        }
        path = open.last().cloned().unwrap_or_default();
    }
    all
}

/// Each file, with the files that it imports from.
fn imports(crate_root: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut sources = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(crate_root), &Module::new(), &mut sources);
    let resolve = |from: &Module, path: Module| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        let mut whole = match ups {
            0 => path.strip_prefix(&["crate".to_owned()])?.to_vec(),
            _ => [&from[..from.len().checked_sub(ups)?], &path[ups..]].concat(),
        };
        while !sources.contains_key(&whole) {
            whole.pop();
        }
        Some(whole)
    };
    let of = |(module, source): (&Module, &String)| {
        let trees = source.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
        (module.clone(), trees.flat_map(paths).filter_map(|path| resolve(module, path)).collect())
    };
    sources.iter().map(of).collect()
}

const CRATES: [&str; 2] = ["src", "crates/engine/src"];

#[test]
fn a_folder_uses_only_those_declared_above_it() {
    for root in CRATES {
        let declared = crate::support::read(&format!("{root}/lib.rs"));
        let rank = |module: &Module| declared.find(&format!("mod {};", module.first()?));
        let upward = imports(root).into_iter().flat_map(|(from, used)| {
            let below = used.into_iter().filter(|to| rank(&from).is_some() && rank(to) > rank(&from));
            below.map(|to| format!("{} uses {}", from.join("::"), to.join("::"))).collect::<Vec<_>>()
        });
        assert_eq!(upward.collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn no_two_files_import_each_other_but_a_parent_and_its_child() {
    for imports in CRATES.map(imports) {
        assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 50, "the imports were not found");
        let pairs = imports.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)));
        let mutual = pairs
            .filter(|&(from, to)| from < to && !to.starts_with(from))
            .filter(|&(from, to)| imports.get(to).is_some_and(|back| back.contains(from)))
            .map(|(from, to)| format!("{} and {}", from.join("::"), to.join("::")));
        assert_eq!(mutual.collect::<Vec<_>>(), [""; 0]);
    }
}
