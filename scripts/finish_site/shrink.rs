//! Makes the wasm and its glue smaller once gzipped, without changing what they do.

use crate::{Result, order};
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use wasm_encoder::{Encode, Module, NameMap, NameSection, RawSection, Section, SectionId};
use wasmparser::{DataKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

/// Parts of the names of the standard library's functions that report a panic and never return.
const PANICS: [&str; 14] = [
    "::panicking::panic",
    "::panicking::assert_failed",
    "::slice_error_fail",
    "::slice_index_fail",
    "::len_mismatch_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::panic_already_",
    "::panic_access_error",
    "::panic_poisoned",
    "::raw_vec::capacity_overflow",
    "::raw_vec::handle_error",
    "::handle_alloc_error",
    ">::remove::assert_failed",
];

/// Parts of the names of the functions that quote text, with all of Unicode's escapes, for a panic's message.
const QUOTERS: [&str; 2] = ["<str as core", "<char as core"];

/// Where the parts of a module lie in its bytes.
#[derive(Default)]
struct Layout {
    imports: Vec<String>,
    bodies: Vec<Range<usize>>,
    names: HashMap<usize, String>,
    /// Each data segment, and its address in memory.
    data: Vec<(Range<usize>, usize)>,
}

fn layout(wasm: &[u8]) -> Result<Layout> {
    let mut layout = Layout::default();
    let place = |part: &[u8]| {
        let start = part.as_ptr() as usize - wasm.as_ptr() as usize;
        start..start + part.len()
    };
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    layout.imports.extend(matches!(import.ty, TypeRef::Func(_)).then(|| import.name.to_owned()));
                }
            }
            Payload::CodeSectionEntry(body) => layout.bodies.push(place(body.as_bytes())),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    if let DataKind::Active { offset_expr, .. } = segment.kind
                        && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
                    {
                        layout.data.push((place(segment.data), value as usize));
                    }
                }
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { continue };
                for subsection in subsections {
                    let Name::Function(names) = subsection? else { continue };
                    for naming in names {
                        let naming = naming?;
                        layout.names.insert(naming.index as usize, naming.name.to_owned());
                    }
                }
            }
            _ => {}
        }
    }
    Ok(layout)
}

/// A panic in wasm has nowhere to print, and ends in a trap. Trapping at once lets its formatting code go.
fn trap_at_once(wasm: &mut [u8], layout: &Layout) {
    const UNREACHABLE: u8 = 0x00;
    // No locals, then `i32.const 0` and `return`.
    const RETURN_OK: [u8; 4] = [0, 0x41, 0, 0x0F];
    for (index, body) in layout.bodies.iter().enumerate() {
        let Some(name) = layout.names.get(&(layout.imports.len() + index)) else { continue };
        let quotes = name.contains("::fmt::Debug>::fmt") && QUOTERS.iter().any(|part| name.starts_with(part));
        if quotes || PANICS.iter().any(|part| name.contains(part)) {
            // The first zero declares no locals, and the last byte stays the body's `end`.
            wasm[body.start..body.end - 1].fill(UNREACHABLE);
        }
        if quotes {
            wasm[body.start..][..RETURN_OK.len()].copy_from_slice(&RETURN_OK);
        }
    }
}

/// Nothing reads a panic's source location now. Each is four words: a path's address and length, a line, a column.
fn blank_locations(wasm: &mut [u8], layout: &Layout) {
    let in_file = |address: usize, length: usize| {
        let (segment, base) =
            layout.data.iter().find(|(segment, base)| (*base..base + segment.len()).contains(&address))?;
        let start = segment.start + address - base;
        (start + length <= segment.end).then_some(start..start + length)
    };
    let mut blanks = Vec::new();
    for (segment, base) in &layout.data {
        for at in (segment.start + (4 - base % 4) % 4..segment.end.saturating_sub(16)).step_by(4) {
            let word = |index: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| wasm[at + 4 * index + byte])) as usize;
            let path =
                in_file(word(0), word(1)).filter(|path| path.len() < 300 && wasm[path.clone()].ends_with(b".rs"));
            if let Some(path) = path.filter(|_| (1..100_000).contains(&word(2)) && (1..1000).contains(&word(3))) {
                blanks.extend([path, at..at + 16]);
            }
        }
    }
    blanks.into_iter().for_each(|range| wasm[range].fill(0));
}

/// Each import has a long name that ends in a hash, here and in the glue. A serial number does as well.
fn number_imports(wasm: &[u8], glue: &mut String, layout: &Layout) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let Some((id, range)) = payload?.as_section() else { continue };
        let mut data = wasm[range.start as usize..range.end as usize].to_vec();
        for (serial, name) in layout.imports.iter().enumerate().filter(|_| id == u8::from(SectionId::Import)) {
            if name.rsplit_once('_').is_some_and(|(_, hash)| hash.len() == 16) {
                let (renamed, mut old, mut new) = (format!("${serial}"), Vec::new(), Vec::new());
                name.encode(&mut old);
                renamed.encode(&mut new);
                let at = data.windows(old.len()).position(|bytes| bytes == old).ok_or("an import was not found")?;
                data.splice(at..at + old.len(), new);
                *glue = glue.replace(name, &renamed);
            }
        }
        module.section(&RawSection { id, data: &data });
    }
    Ok(module.finish())
}

fn wasm_opt(path: &Path, wasm: &[u8], flags: &str) -> Result<Vec<u8>> {
    fs::write(path, wasm)?;
    if !Command::new("wasm-opt").arg(path).args(flags.split(' ')).arg("-o").arg(path).status()?.success() {
        return Err("wasm-opt failed".into());
    }
    Ok(fs::read(path)?)
}

/// Gives the smaller wasm, and renames its imports in `glue`. `path` is overwritten on the way.
pub fn wasm(path: &Path, glue: &mut String) -> Result<Vec<u8>> {
    let mut wasm = fs::read(path)?;
    let parts = layout(&wasm)?;
    trap_at_once(&mut wasm, &parts);
    blank_locations(&mut wasm, &parts);
    wasm = number_imports(&wasm, glue, &parts)?;
    // Inlining and merging make the file smaller, but its repeats fewer and so its gzip larger.
    let flags = "--strip-debug --strip-producers -ocimfs 20 --skip-pass=merge-similar-functions --low-memory-unused";
    // A trip through the binary format lets a second run find more. `--rereloop` finds more still, but slows battles.
    for passes in ["-Oz -Oz", "-Oz"] {
        wasm = wasm_opt(path, &wasm, &format!("{flags} {passes}"))?;
    }

    // wasm-opt can sort functions by name, so each is named by its place in the order.
    let (parts, mut names, mut section) = (layout(&wasm)?, NameMap::new(), NameSection::new());
    let bodies: Vec<&[u8]> = parts.bodies.iter().map(|body| &wasm[body.clone()]).collect();
    for (index, rank) in order::ranks(&bodies).into_iter().enumerate() {
        names.append((parts.imports.len() + index) as u32, &format!("f{rank:05}"));
    }
    section.functions(&names);
    section.append_to(&mut wasm);
    wasm_opt(path, &wasm, "--reorder-functions-by-name --strip-debug")
}

/// A script less its indentation, and less the lines that are only a comment.
pub fn script(source: &str) -> String {
    let is_comment = |line: &str| {
        let alone = line.find("*/").is_none_or(|end| end + 2 == line.len());
        line.starts_with("//")
            || (line.starts_with("/*") || line.starts_with("* ") || line == "*" || line == "*/") && alone
    };
    source
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .flat_map(|line| [line, "\n"])
        .collect()
}
