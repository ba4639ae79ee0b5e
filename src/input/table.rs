//! A table of cards, from a CSV file or pasted from a spreadsheet.

use super::{keys, typed};
use crate::schema::card::{FIELDS, ID};
use crate::schema::error::excerpt;
use crate::schema::knob::{Knob, Shape};
use crate::schema::{Notice, Problem, Result, limits};
use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::{Map, Value};

pub const COPIES: Knob = Knob::int("copies", (0, limits::DECK as i64)).slider(0, 10);
/// Where a card's copies lie in the deck, from 1. The order decides each seed's shuffle, so a download records it.
pub const POSITIONS: Knob = Knob::ints("positions", (1, limits::DECK as i64), (0, limits::DECK));

/// In the order of a download, each with the other headings that it goes by.
pub static COLUMNS: [(&Knob, &str); 11] = [
    (&ID, "key cardid 编号 标识 代号"),
    (&FIELDS[7], "card cardname title 名称 名稱 名字 卡名 牌名 卡牌 卡牌名 卡牌名称"),
    (&COPIES, "count quantity qty 张数 張數 数量 份数"),
    (&FIELDS[0], "energycost manacost mana 费用 費用 消耗 能耗 费 能量消耗"),
    (&FIELDS[1], "dmg attack 伤害 傷害 攻击 攻击力"),
    (&FIELDS[2], "armor armour defense defence 格挡 格擋 护甲 防御 护盾"),
    (&FIELDS[3], "抽牌 抽卡 过牌"),
    (&FIELDS[4], "energygain 能量 回能 回费 获得能量"),
    (&FIELDS[5], "vuln 易伤"),
    (&FIELDS[6], "用后移除 移除 移出 一次性 消耗牌"),
    (&POSITIONS, "位置"),
];

const TOTALS: &str = "total,totals,grand total,sum,合计,总计,小计,汇总";

/// A line added after a table. It comes out as a record of its own, unless a quote is still open.
const END: &str = "#";

/// A record, and the line that it starts on.
type Record = (usize, Vec<String>);

fn records(text: &str, delimiter: u8) -> Vec<Record> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut input, mut output, mut used) = (text.as_bytes(), vec![0; text.len() + 1], 0);
    let (mut all, mut cells, mut line) = (Vec::new(), Vec::new(), 1);
    loop {
        if cells.is_empty() && used == 0 {
            line = reader.line() as usize
                + input.iter().take_while(|byte| b"\r\n".contains(byte)).filter(|&&byte| byte == b'\n').count();
        }
        let (result, read, written) = reader.read_field(input, &mut output[used..]);
        (input, used) = (&input[read..], used + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                cells.push(
                    std::str::from_utf8(&output[..std::mem::take(&mut used)]).unwrap_or_default().trim().to_owned(),
                );
                if record_end {
                    all.push((line, std::mem::take(&mut cells)));
                }
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return all,
        }
    }
}

/// Letter case, spaces, a unit in brackets and a final 值 make no difference.
fn column(heading: &str) -> Option<&'static Knob> {
    let words = heading.chars().map(typed::narrow).take_while(|character| !matches!(character, '(' | '['));
    let plain: String = words.filter(|character| !matches!(character, ' ' | '_' | '-' | '*' | ':')).collect();
    let plain = plain.strip_suffix('值').unwrap_or(&plain);
    let mut columns = COLUMNS.iter().filter(|_| !plain.is_empty());
    columns
        .find(|(knob, others)| others.split(' ').chain([knob.path]).any(|name| name.eq_ignore_ascii_case(plain)))
        .map(|(knob, _)| *knob)
}

/// 消耗 is a cost in some games. Beside another column that could be the cost, it is what others call exhaust.
fn columns(header: &[String]) -> Vec<Option<&'static Knob>> {
    let could_be_cost = |heading: &&String| *heading == "能量" || column(heading) == Some(&FIELDS[0]);
    let has_two_costs = header.iter().filter(could_be_cost).count() > 1;
    header
        .iter()
        .map(|heading| if has_two_costs && heading == "消耗" { Some(&FIELDS[6]) } else { column(heading) })
        .collect()
}

fn is_header(cells: &[String]) -> bool {
    let known: Vec<&Knob> = cells.iter().filter_map(|cell| column(cell)).collect();
    known.iter().any(|knob| knob.shape == Shape::Text) && known.iter().any(|knob| knob.shape != Shape::Text)
}

/// A card that happens to be called Total has its positions in a download, and a row of sums has none.
fn is_total(header: &[String], cells: &[String]) -> bool {
    let mut filled = header.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
    let says_total =
        |cell: &String| TOTALS.split(',').any(|word| word.eq_ignore_ascii_case(cell.trim_end_matches([':', '：'])));
    cells.iter().any(says_total) && filled.all(|(heading, _)| column(heading) != Some(&POSITIONS))
}

/// Undoes the apostrophe that keeps a spreadsheet from running text as a formula.
fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '\t', '\r', '\''])).unwrap_or(text)
}

fn read_row(header: &[String], knobs: &[Option<&Knob>], (line, cells): &Record) -> Result<Map<String, Value>> {
    if let Some(extra) = cells.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
        return Err(Problem::ExtraCells { value: excerpt(extra) }.at(&format!("{line}:")));
    }
    let mut row = Map::new();
    for (index, (heading, knob)) in header.iter().zip(knobs).enumerate() {
        let Some(knob) = knob else { continue };
        let value = match (unguard(cells.get(index).map_or("", String::as_str)), knob.shape) {
            ("", Shape::Text) => continue,
            // A blank effect is no effect. A blank cost or number of copies is more likely a row that is no card.
            ("", _) if knob.default.is_some() => "0",
            (text, _) => text,
        };
        row.insert(knob.path.to_owned(), typed::parse(knob, &format!("{line}:{heading}"), value)?);
    }
    Ok(row)
}

/// Each row with its line, as an object of the columns that the table has. A refusal's path is `line:heading`.
pub fn read(text: &str, notices: &mut Vec<Notice>) -> Result<Vec<(usize, Map<String, Value>)>> {
    // The reader counts only line feeds.
    let bare_returns = !text.contains(['\n']);
    let mut text: String = text.chars().map(|one| if bare_returns && one == '\r' { '\n' } else { one }).collect();
    text = text + "\n" + END;
    let found = b"\t,;".iter().find_map(|&delimiter| {
        let mut records = records(&text, delimiter);
        records.drain(..records.iter().position(|(_, cells)| is_header(cells))?);
        Some(records)
    });
    let mut found = found.ok_or_else(|| Problem::NoHeader.at(""))?;
    if let Some((line, _)) = found.pop().filter(|(_, cells)| cells[..] != [END]) {
        return Err(Problem::OpenQuote.at(&format!("{line}:")));
    }
    let mut table: Vec<Record> = Vec::new();
    for (line, cells) in found {
        if table.first().is_some_and(|(_, header)| is_total(header, &cells)) {
            notices.extend((notices.len() < keys::MOST_LISTED).then_some(Notice::TotalSkipped { line }));
        } else if cells.iter().any(|cell| !cell.is_empty()) {
            table.push((line, cells));
        }
    }
    let (line, header) = &table[0];
    let names: Vec<&str> =
        COLUMNS.iter().flat_map(|(knob, others)| [knob.path].into_iter().chain(others.split(' '))).collect();
    let (knobs, mut seen) = (columns(header), Vec::new());
    for (index, (heading, knob)) in header.iter().zip(&knobs).enumerate() {
        match knob {
            Some(knob) if seen.contains(&knob.path) => {
                return Err(Problem::Duplicate { value: knob.path.to_owned() }.at(&format!("{line}:{heading}")));
            }
            Some(knob) => seen.push(knob.path),
            None if notices.len() >= keys::MOST_LISTED => {}
            None if heading.is_empty()
                && table.iter().all(|(_, cells)| cells.get(index).is_none_or(String::is_empty)) => {}
            None => {
                let path = if heading.is_empty() { format!("#{}", index + 1) } else { excerpt(heading) };
                notices.push(Notice::UnknownKey { path, nearest: keys::nearest(heading, &names).to_owned() });
            }
        }
    }
    let filled = || table[1..].iter().filter(|(_, cells)| cells != header);
    if !(1..=limits::DECK).contains(&filled().count()) {
        return Err(Problem::WrongLength { length: filled().count(), min: 1, max: limits::DECK }.at("cards"));
    }
    filled().map(|record| Ok((record.0, read_row(header, &knobs, record)?))).collect()
}
