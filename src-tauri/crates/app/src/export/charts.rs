//! Charts and graphs.

use std::io::Write;

use twiner_engine::entities::EntityId;
use twiner_formats::write::{Chart, Edge, Node, Series, write_gexf};
use twiner_text::EntityType;

use super::request::exported_entities;
use crate::{
    browse::timelines::{self, Timelines},
    error::{QueryError, Result},
    view::View,
};

/// How many lines a chart has if no entities are named.
pub const CHARTED_ENTITIES: usize = 5;
/// More would be narrower than a pixel.
const MOST_STEPS: usize = 1_000;
/// An hour's label without its offset.
const LABEL_CHARS: usize = "2014-08-15T13:00".len();

pub fn write_chart(view: &View, mut file: impl Write) -> Result<()> {
    let ids = exported_entities(view, CHARTED_ENTITIES)?;
    let chart = chart(view, &ids)?.ok_or(QueryError::NothingDated)?;
    if ids.is_empty() {
        return Err(QueryError::NothingRanked.into());
    }
    Ok(write!(file, "{chart}")?)
}

/// A chart of `ids`, or of all posts if there are none. `None` if no post of the period has a time.
/// It is in the query's unit, unless that would give a single point or too many.
pub fn chart(view: &View, ids: &[EntityId]) -> Result<Option<Chart>> {
    let period = view.query.period;
    let unit = view.counter.fitting_unit(&view.calendar, period, MOST_STEPS);
    let mut timelines = timelines::in_unit(view, unit, period, ids)?;
    if timelines.labels.len() == 1 {
        timelines = timelines::fitted(view, period, ids)?;
    }
    Ok((!timelines.labels.is_empty()).then(|| drawn(view, timelines)))
}

fn drawn(view: &View, timelines: Timelines) -> Chart {
    let (totals, gaps): (Vec<_>, Vec<_>) = timelines.totals.into_iter().unzip();
    let mut series = timelines.series;
    let subject = match series.as_slice() {
        [(name, _)] => format!(" that name {name}"),
        _ => String::new(),
    };
    if series.is_empty() {
        series.push((String::new(), totals));
    }
    Chart {
        title: format!("Posts{subject} per {} ({})", timelines.unit.name(), view.zone_name()),
        periods: timelines.labels.iter().map(|label| axis_label(label)).zip(gaps).collect(),
        series: series.into_iter().map(|(name, counts)| Series { name, counts }).collect(),
    }
}

fn axis_label(label: &str) -> String {
    let is_long_silence = label.contains('/');
    if is_long_silence { "…".into() } else { format!("{label:.LABEL_CHARS$}").replace('T', " ") }
}

pub fn write_graph(view: &View, file: impl Write) -> Result<()> {
    let period = view.query.period;
    let ids = exported_entities(view, view.query.top as usize)?;
    let counts = view.counter.count(period);
    let mut nodes = Vec::new();
    for &id in &ids {
        nodes.push(Node {
            name: view.entities.name(id).into(),
            entity_type: view.entities.entity_type(id).map_or("", EntityType::code),
            posts: counts.of(id),
        });
    }
    let weights = view.counter.graph(period, &ids);
    let pairs = weights.triplet_iter().filter(|(a, b, _)| a < b);
    let edges: Vec<_> = pairs.map(|(a, b, &weight)| Edge { ends: (a, b), weight }).collect();
    let description = format!(
        "{}, {}. Weights are Jaccard indexes of shared posts.",
        view.record.name,
        view.label(period)
    );
    Ok(write_gexf(file, &description, &nodes, &edges)?)
}
