//! The report: a period's charts and rankings, and how they were made. It holds no posts or authors.

use std::io::Write;

use twiner_engine::{
    Monitor,
    index::Kind,
    ranking::{Languages, Order, Ranker},
};
use twiner_formats::write::{Block, Cell, write_report};
use twiner_text::EntityType;

use super::{
    charts::{CHARTED_ENTITIES, chart},
    request::exported_entities,
};
use crate::{
    analysis,
    browse::ranking::{EntityRow, Ranking, ranked_periods, ranking, rows},
    corrections,
    error::Result,
    import,
    progress::Progress,
    view::View,
    wording::counted,
};

const RISING_PER_PERIOD: usize = 5;
const SHOWN_SPELLINGS: usize = 4;

/// A line of the methods note.
type Note = (&'static str, String);

pub fn write(view: &View, file: impl Write, progress: &Progress) -> Result<()> {
    let period = view.query.period;
    let ranking = ranking(view, &Ranker::new(&view.counter, period))?;
    let covered = match view.counter.occupied(&view.calendar, period) {
        Some(covered) => view.label(covered).replace('/', " to "),
        None => "no dates".into(),
    };
    let posts = counted(ranking.coverage.posts, "post");
    let mut blocks = vec![Block::Paragraph(format!("{posts}; {covered} ({}).", view.zone_name()))];

    blocks.extend(chart(view, &[])?.map(Block::Chart));
    let charted = exported_entities(view, CHARTED_ENTITIES)?;
    if !charted.is_empty() {
        blocks.extend(chart(view, &charted)?.map(Block::Chart));
    }
    let notes = methods(view, &ranking)?.into_iter();
    let notes = notes.map(|(name, value)| vec![name.into(), value.into()]).collect();
    blocks.extend([
        Block::Heading(heading(view.query.order).into()),
        ranking_table(ranking),
        Block::Heading(format!("Rising, by {}", view.query.unit.name())),
        rising(view, progress)?,
        Block::Heading("Methods".into()),
        Block::Table(Vec::new(), notes),
    ]);
    Ok(write_report(file, &view.record.name, &blocks)?)
}

fn heading(order: Order) -> &'static str {
    match order {
        Order::Posts => "Most named",
        Order::Rise => "Rising most",
        Order::Central => "Most central",
        Order::Score => "Best scored",
    }
}

fn ranking_table(ranking: Ranking) -> Block {
    if ranking.rows.is_empty() {
        return Block::Paragraph("No entities.".into());
    }
    Block::Table(
        vec!["#", "Entity", "Type", "Also spelled", "Posts", "Authors"],
        ranking.rows.into_iter().map(ranking_cells).collect(),
    )
}

fn ranking_cells(row: EntityRow) -> Vec<Cell> {
    let others = row.aliases.into_iter().filter(|alias| *alias != row.name);
    let spellings = Cell::List(others.take(SHOWN_SPELLINGS).collect());
    vec![
        row.rank.into(),
        row.name.into(),
        row.entity_type.map(EntityType::code).into(),
        spellings,
        row.posts.into(),
        row.authors.into(),
    ]
}

fn rising(view: &View, progress: &Progress) -> Result<Block> {
    let mut table = Vec::new();
    let mut has_baseline = false;
    for period in ranked_periods(view, false) {
        progress.check()?;
        let ranker = Ranker::new(&view.counter, period);
        has_baseline |= ranker.baseline.is_some();
        let ranked = ranker.rank(Order::Rise, RISING_PER_PERIOD, view.listed(), &[]);
        for row in rows(view, &ranker, ranked, Order::Rise) {
            table.push(vec![view.label(period).into(), row.name.into(), row.reason.into()]);
        }
    }
    Ok(match (table.is_empty(), has_baseline) {
        (false, _) => Block::Table(vec!["Period", "Entity", "Why"], table),
        (true, true) => Block::Paragraph("Nothing unusual.".into()),
        (true, false) => Block::Paragraph("There are no earlier posts to compare with.".into()),
    })
}

fn methods(view: &View, ranking: &Ranking) -> Result<Vec<Note>> {
    let batches = format!("posts were tagged in batches of one day in {}", view.record.timezone);
    let mut notes = vec![
        ("Software", format!("TwiNER {}", env!("CARGO_PKG_VERSION"))),
        ("Method", view.recogniser.description()),
        ("Model", view.recogniser.version()),
        ("Zone", format!("{}; {batches}", view.zone_name())),
    ];
    notes.extend(filters(view, ranking));
    notes.push((
        "Rising",
        "An entity’s share of the posts against the periods before, by a log-likelihood ratio; copies of a post, and the posts of a very busy account, count for less.".into(),
    ));
    notes.extend(ranking.lookups.map(|lookups| ("Look-ups", format!("{lookups}."))));
    let unanalysed = analysis::unanalysed_posts(view.collection, &view.query.method)?;
    if unanalysed > 0 {
        let posts = counted(unanalysed, "post");
        notes.push(("Incomplete", format!("The days of {posts} were not yet analysed.")));
    }
    for file in
        import::receipts(view.collection)?.into_iter().rev().flat_map(|receipt| receipt.files)
    {
        let posts = counted(file.tally.posts, "post");
        notes.push((
            "File",
            format!("{} ({posts}), SHA-256 {}", file.description.name, file.sha256),
        ));
    }
    let corrections = corrections::list(view.collection)?;
    if corrections.is_empty() {
        notes.push(("Corrections", "None".into()));
    }
    notes.extend(corrections.into_iter().map(|correction| ("Correction", correction.description)));
    Ok(notes)
}

/// Everything in the query that leaves out a post or an entity.
fn filters(view: &View, ranking: &Ranking) -> Vec<Note> {
    let query = view.query;
    let filter = &view.counter.filter;
    let types: Vec<_> = filter.types.iter().map(|kind| kind.code()).collect();
    let things = match filter.kind {
        Kind::Names if types.is_empty() => "Names of every type".into(),
        Kind::Names => format!("Names: {}", types.join(", ")),
        Kind::Accounts => "Mentioned accounts".into(),
        Kind::Cashtags => "Cashtags".into(),
    };
    let languages = match &filter.languages {
        Languages::Own => format!(
            "“{}” or doubtful; {} in other languages left out",
            view.recogniser.abilities().languages.join("”, “"),
            counted(ranking.coverage.other_languages, "post")
        ),
        Languages::All => "All".into(),
        Languages::Other(code) => format!("Only “{code}”"),
    };
    let once = "A post counts once for an entity, however many of its spellings it holds.";
    let mut notes = vec![
        ("Counted", format!("{things}. {once}")),
        ("Retweets", if filter.without_retweets { "Left out" } else { "Counted" }.into()),
        ("Languages", languages),
    ];
    if !query.search.trim().is_empty() {
        notes.push((
            "Posts",
            format!("Only those that a search for “{}” finds", query.search.trim()),
        ));
    }
    if let Some((import, _)) = query.import {
        notes.push(("Posts", format!("Only some of those of import {import}")));
    }
    if !query.matching.trim().is_empty() {
        notes.push((
            "Listed",
            format!("Only entities with “{}” in a spelling", query.matching.trim()),
        ));
    }
    if query.only_watched {
        notes.push(("Listed", "Only entities on the watchlist".into()));
    }
    notes
}
