use std::sync::Arc;

use twiner_engine::{
    entities::Entities,
    index::{Index, IndexBuilder, Kind},
};

use crate::posts::{Posts, groups, ranking};

const NAMES: [&str; 8] = [
    "[PER Ann Quill]",
    "[PER Quill]",
    "[PER Tom Quill]",
    "[PER ann quill]",
    "[PER #AnnQuill]",
    "[ORG Harbour Safety Board]",
    "[ORG HSB]",
    "thanks @annquill",
];

fn random_posts(chance: &mut fastrand::Rng) -> Posts {
    let mut posts = Posts::default();
    for day in 0..5 {
        for _ in 0..3 {
            posts = posts.add(day, chance.usize(1..9), None, NAMES[chance.usize(..NAMES.len())]);
        }
    }
    posts
}

fn names(index: Index) -> String {
    ranking(&Arc::new(Entities::new(groups(index), &[], &Default::default())), Kind::Names)
}

#[test]
fn an_index_that_grew_day_by_day_ranks_as_a_new_one_does() {
    for seed in 0..40 {
        let mut chance = fastrand::Rng::with_seed(seed);
        let replaced = random_posts(&mut chance);
        let posts = random_posts(&mut chance);
        let mut tables = posts.tables();
        chance.shuffle(&mut tables);

        let mut builder = IndexBuilder::default();
        for table in replaced.tables() {
            builder.add(table);
        }
        let mut index = builder.finish();
        for table in tables {
            let day = table.posts[0].time / 86_400;
            let mut builder =
                IndexBuilder::continuing(&index, |batch| batch.first_time() / 86_400 != day);
            builder.add(table);
            index = builder.finish();
        }
        assert_eq!(names(index), ranking(&posts.replaying(&[]), Kind::Names), "seed {seed}");
    }
}
