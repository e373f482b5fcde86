//! The report: a span's charts and rankings, and how they were made. It holds no posts or authors.

use std::io::Write;

use twiner_engine::{
    entities::Kind,
    ranking::{Languages, Period},
};
use twiner_formats::write::{Block, Cell, write_report};
use twiner_text::EntityType;

use super::{CHARTED_ENTITIES, Export, chart, chart_timelines, chosen};
use crate::{
    EntityRow, Order, Ranking, Result, Selection,
    browse::{Lens, Ranker},
    counted,
};

const RISING_PER_PERIOD: u32 = 5;
const SHOWN_SPELLINGS: usize = 4;

pub fn write(lens: &Lens, period: Period, export: &Export, file: impl Write) -> Result<()> {
    let by_posts = Selection { top: export.selection.top, ..Selection::default() };
    let ranking = Ranker::new(lens, period).ranking(&by_posts)?;
    let covered = lens
        .occupied(&lens.calendar, period)
        .map_or_else(|| "no dates".into(), |covered| lens.label(covered).replace('/', " to "));
    let mut blocks = vec![Block::Paragraph(format!(
        "{}; {covered} ({}).",
        counted(ranking.coverage.posts, "post"),
        lens.zone_name()
    ))];
    for ids in [Vec::new(), chosen(lens, period, export, CHARTED_ENTITIES)?] {
        let timelines = chart_timelines(lens, period, &ids)?;
        blocks.extend((!timelines.labels.is_empty()).then(|| Block::Chart(chart(lens, timelines))));
    }
    let methods = methods(lens, &ranking)?;
    let row = |row: EntityRow| {
        let spellings = Cell::List(
            row.aliases
                .into_iter()
                .filter(|alias| *alias != row.name)
                .take(SHOWN_SPELLINGS)
                .collect(),
        );
        vec![
            row.rank.into(),
            row.name.into(),
            row.entity_type.map(EntityType::code).into(),
            spellings,
            row.posts.into(),
            row.authors.into(),
        ]
    };
    blocks.extend([
        Block::Heading("Most named".into()),
        Block::Table(
            vec!["#", "Entity", "Type", "Also spelled", "Posts", "Authors"],
            ranking.rows.into_iter().map(row).collect(),
        ),
        Block::Heading("Rising".into()),
        rising(lens, period)?,
        Block::Heading("Methods".into()),
        Block::Table(Vec::new(), methods),
    ]);
    Ok(write_report(file, &lens.record.name, &blocks)?)
}

fn rising(lens: &Lens, period: Period) -> Result<Block> {
    let selection =
        Selection { order: Order::Rise, top: RISING_PER_PERIOD, ..Selection::default() };
    let (mut rows, mut has_baseline) = (Vec::new(), false);
    for period in lens.counter.periods(&lens.calendar, period) {
        let ranking = Ranker::new(lens, period).ranking(&selection)?;
        has_baseline |= ranking.has_baseline;
        rows.extend(
            ranking
                .rows
                .into_iter()
                .map(|row| vec![ranking.label.as_str().into(), row.name.into(), row.reason.into()]),
        );
    }
    Ok(match (rows.is_empty(), has_baseline) {
        (false, _) => Block::Table(vec!["Period", "Entity", "Why"], rows),
        (true, true) => Block::Paragraph("Nothing unusual.".into()),
        (true, false) => Block::Paragraph("There are no earlier posts to compare with.".into()),
    })
}

fn methods(lens: &Lens, ranking: &Ranking) -> Result<Vec<Vec<Cell>>> {
    let (library, view, filter) = (lens.library, lens.view, &lens.view.filter);
    let languages = match &filter.languages {
        Languages::Own => format!(
            "“{}” or doubtful; {} in other languages left out",
            library.language(view.collection, &view.method)?,
            counted(ranking.coverage.other_languages, "post")
        ),
        Languages::All => "All".into(),
        Languages::Other(code) => format!("Only “{code}”"),
    };
    let counted_things = match filter.kind {
        Kind::Names if filter.types.is_empty() => "Names of every type".into(),
        Kind::Names => format!(
            "Names: {}",
            filter.types.iter().map(|kind| kind.code()).collect::<Vec<_>>().join(", ")
        ),
        Kind::Accounts => "Mentioned accounts".into(),
        Kind::Cashtags => "Cashtags".into(),
    };
    let mut rows = vec![
        ("Software", format!("TwiNER {}", env!("CARGO_PKG_VERSION"))),
        ("Method", library.describe(Some(view.collection), &view.method)?),
        ("Model", library.analysis_key(&lens.record, &view.method)?.model_version),
        ("Zone", format!("{}; posts were tagged in batches of one day in {}", lens.zone_name(), lens.record.timezone)),
        ("Counted", format!("{counted_things}. A post counts once for an entity, however many of its spellings it holds.")),
        ("Retweets", if filter.without_retweets { "Left out" } else { "Counted" }.into()),
        ("Languages", languages),
        ("Rising", "An entity’s share of the posts against the periods before, by a log-likelihood ratio; each account counts once.".into()),
    ];
    rows.extend(ranking.lookups.map(|lookups| ("Look-ups", format!("{lookups}."))));
    let unanalysed = library.unanalysed_posts(view.collection, &view.method)?;
    rows.extend((unanalysed > 0).then(|| {
        (
            "Incomplete",
            format!("The days of {} were not yet analysed.", counted(unanalysed, "post")),
        )
    }));
    for file in
        library.receipts(view.collection)?.into_iter().rev().flat_map(|receipt| receipt.files)
    {
        rows.push((
            "File",
            format!(
                "{} ({}), SHA-256 {}",
                file.description.name,
                counted(file.tally.posts, "post"),
                file.sha256
            ),
        ));
    }
    let corrections = library.corrections(view.collection)?;
    rows.extend(corrections.is_empty().then(|| ("Corrections", "None".into())));
    rows.extend(corrections.into_iter().map(|correction| ("Correction", correction.description)));
    Ok(rows.into_iter().map(|(name, value)| vec![name.into(), value.into()]).collect())
}
