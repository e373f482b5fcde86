//! The mentions that the rankings count, for an evaluation by whole days.

use twiner_engine::{Method, entities::Entities, index::Kind};
use twiner_text::{EntityType, Label, PostRow, Standing};

use crate::{analysis, collection::Collection, error::Result, loading, progress::Progress};

/// Analyses what is new, and gives `visit` the names of each post that `is_wanted`. They are
/// settled over the whole collection, but not corrected: the labels are to judge the method alone.
pub(super) fn each_counted_post(
    collection: &Collection,
    method: &Method,
    progress: &Progress,
    is_wanted: impl Fn(PostRow) -> bool,
    mut visit: impl FnMut(PostRow, Vec<Label<EntityType>>),
) -> Result<()> {
    analysis::analyze(collection, method, progress)?;
    let entities = Entities::new(loading::groups(collection, method)?, &[], &Default::default());
    let index = entities.index();
    let posts = index.batches.iter().flat_map(|batch| batch.all_posts());
    for post in posts.filter(|post| is_wanted(post.facts().row)) {
        let mut names = Vec::new();
        for (mention, entity) in entities.mentions_of(post, Kind::Names) {
            let is_name = Kind::of(index.vocabulary.text(mention.spelling)) == Kind::Names;
            if is_name && mention.standing != Standing::PastLimit {
                let entity_type = if method.is_as_published() {
                    mention.entity_type
                } else {
                    entities.entity_type(entity)
                };
                names.push(Label::new(mention.span, entity_type));
            }
        }
        visit(post.facts().row, names);
    }
    Ok(())
}
