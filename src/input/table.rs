//! A table of cards, from a CSV file or pasted from a spreadsheet.

use super::{keys, typed};
use crate::gather::Gather;
use crate::model::card::{FIELDS, ID};
use crate::model::error::excerpt;
use crate::model::knob::{Knob, Shape};
use crate::model::{Notice, Problem, Result, limits};
use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::{Map, Value};

pub const COPIES: Knob = Knob::int("copies", (0, limits::DECK as i64)).slider(0, 10);
/// Where a card's copies lie in the deck, from 1. The order decides each seed's shuffle, so a download records it.
pub const POSITIONS: Knob = Knob::ints("positions", (1, limits::DECK as i64), (0, limits::DECK));

/// In the order of a download, each with the other headings that it goes by.
pub static COLUMNS: [(&Knob, &str); 11] = [
    (&ID, "key cardid 编号 标识 代号"),
    (&FIELDS[7], "card cardname title 名称 名字 卡名 牌名 卡牌 卡牌名 卡牌名称"),
    (&COPIES, "count quantity qty 张数 数量 份数"),
    (&FIELDS[0], "energycost 费用 消耗 能耗 费 能量消耗"),
    (&FIELDS[1], "dmg attack 伤害 攻击 攻击力"),
    (&FIELDS[2], "armor armour defense defence 格挡 护甲 防御 护盾"),
    (&FIELDS[3], "抽牌 抽卡 过牌"),
    (&FIELDS[4], "energygain 能量 回能 回费 获得能量"),
    (&FIELDS[5], "vuln 易伤"),
    (&FIELDS[6], "移除 移出 一次性 消耗牌"),
    (&POSITIONS, "位置"),
];

const TOTALS: &str = "total,totals,grand total,sum,合计,总计,小计,汇总";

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

/// Letter case, spaces and a unit in brackets make no difference.
fn column(heading: &str) -> Option<&'static Knob> {
    let words = heading.chars().map(typed::narrow).take_while(|&character| !"([".contains(character));
    let plain: String = words.filter(|&character| !character.is_whitespace() && !"_-*:".contains(character)).collect();
    let mut columns = COLUMNS.iter().filter(|_| !plain.is_empty());
    columns
        .find(|(knob, others)| others.split(' ').chain([knob.path]).any(|name| name.eq_ignore_ascii_case(&plain)))
        .map(|(knob, _)| *knob)
}

fn is_header(cells: &[String]) -> bool {
    let known: Vec<&Knob> = cells.iter().filter_map(|cell| column(cell)).gather();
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

fn read_row(header: &[String], (line, cells): &Record) -> Result<Map<String, Value>> {
    if let Some(extra) = cells.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
        return Err(Problem::ExtraCells { value: excerpt(extra) }.at(&format!("{line}:")));
    }
    let mut row = Map::new();
    for (index, heading) in header.iter().enumerate() {
        let Some(knob) = column(heading) else { continue };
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
    let table = b"\t,;".iter().find_map(|&delimiter| {
        let mut records = records(text, delimiter);
        records.drain(..records.iter().position(|(_, cells)| is_header(cells))?);
        Some(records)
    });
    let mut table = table.ok_or_else(|| Problem::NoHeader.at(""))?;
    table.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    if let [(_, header), .., (line, last)] = &table[..]
        && is_total(header, last)
    {
        notices.push(Notice::TotalSkipped { line: *line });
        table.pop();
    }
    let (line, header) = &table[0];
    let (mut seen, names): (_, Vec<&str>) = (Vec::new(), COLUMNS.iter().map(|(knob, _)| knob.path).gather());
    for (index, heading) in header.iter().enumerate() {
        match column(heading) {
            Some(knob) if seen.contains(&knob.path) => {
                return Err(Problem::Duplicate { value: knob.path.to_owned() }.at(&format!("{line}:{heading}")));
            }
            Some(knob) => seen.push(knob.path),
            None if notices.len() >= names.len() => {}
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
    filled().map(|record| Ok((record.0, read_row(header, record)?))).gather()
}
