//! Runs the network over many posts, on all cores, reading each distinct word only once.
//!
//! Work is cut into pieces by the posts alone, so the number of threads never changes a result.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::Pack;
use twiner_text::TokenKind;

use super::{
    features::{Form, title_places},
    network::{Input, Network, Projection},
    tags::Scores,
};
use crate::{
    Cancelled, Monitor,
    words::{Word, read_words},
};

/// How much text is read at a time. Its new words take up to 2 kB each.
const BLOCK_BYTES: usize = 400_000;
/// Past this many, the known words are forgotten.
const MOST_FORMS: usize = 32_000;
const FORMS_PER_TASK: usize = 96;
const PASSAGES_PER_TASK: usize = 48;
/// The network learnt from short texts, so it reads a long one in passages.
const LONGEST_PASSAGE: usize = 96;

/// Gives each post's words and their scores to `finish`, and collects what it makes of them.
pub fn read<T: Send>(
    texts: &[&str],
    network: &Network,
    pack: &Pack,
    monitor: &dyn Monitor,
    finish: impl Fn(&[Word], &mut [Scores]) -> T + Sync,
) -> Result<Vec<T>, Cancelled> {
    let mut rows = HashMap::<Form, u32>::default();
    let mut projections = Vec::<Projection>::new();
    let mut rest = texts;
    let mut results = Vec::with_capacity(texts.len());
    while !rest.is_empty() {
        let mut bytes = 0;
        let fitting = rest
            .iter()
            .take_while(|text| {
                bytes += text.len() + 1;
                bytes < BLOCK_BYTES
            })
            .count();
        let block = rest.split_off(..fitting.max(1)).unwrap_or_default();
        if rows.len() > MOST_FORMS {
            rows.clear();
        }
        let mut posts: Vec<_> = block.par_iter().map(|text| look_up(text, &rows, pack)).collect();

        let known = rows.len();
        let mut new_forms = Vec::new();
        for ((words, inputs), text) in posts.iter_mut().zip(block) {
            for (word, input) in words.iter().zip(inputs).filter(|(_, input)| input.form == NEW) {
                input.form = *rows.entry(Form::of(word, text)).or_insert_with_key(|form| {
                    new_forms.push(*form);
                    (known + new_forms.len() - 1) as u32
                });
            }
        }
        projections.par_extend(rayon::iter::repeat_n(
            [0.0; _],
            rows.len().saturating_sub(projections.len()),
        ));
        let tasks = new_forms
            .par_chunks(FORMS_PER_TASK)
            .zip(projections[known..].par_chunks_mut(FORMS_PER_TASK));
        tasks.for_each(|(forms, projections)| network.project(forms, pack, projections));

        let scores = score(&posts, network, &projections);
        results.par_extend(
            posts
                .into_par_iter()
                .zip(scores)
                .map(|((words, _), mut scores)| finish(&words, &mut scores)),
        );
        monitor.advance(block.len() as u64)?;
    }
    Ok(results)
}

const NEW: u32 = u32::MAX;

fn look_up(text: &str, rows: &HashMap<Form, u32>, pack: &Pack) -> (Vec<Word>, Vec<Input>) {
    let words = read_words(text);
    let input = |(word, place)| Input {
        form: rows.get(&Form::of(word, text)).copied().unwrap_or(NEW),
        place,
    };
    let inputs = words.iter().zip(title_places(&words, pack)).map(input).collect();
    (words, inputs)
}

fn score(
    posts: &[(Vec<Word>, Vec<Input>)],
    network: &Network,
    projections: &[Projection],
) -> Vec<Vec<Scores>> {
    let mut passages = Vec::with_capacity(posts.len());
    for (post, (words, inputs)) in posts.iter().enumerate() {
        let mut start = 0;
        while start < words.len() {
            let end = start + passage_length(&words[start..]);
            passages.push((post, &inputs[start..end]));
            start = end;
        }
    }
    let mut by_length: Vec<_> = (0..passages.len()).collect();
    by_length.sort_by_key(|&passage| Reverse(passages[passage].1.len()));
    let tasks = by_length.par_chunks(PASSAGES_PER_TASK).with_max_len(1);
    let scored = tasks.map(|task| {
        network.score(
            &task.iter().map(|&passage| passages[passage].1).collect::<Vec<_>>(),
            projections,
            |_, _, _| {},
        )
    });
    let mut in_order = vec![Vec::new(); passages.len()];
    by_length
        .iter()
        .zip(scored.collect::<Vec<_>>().into_iter().flatten())
        .for_each(|(&passage, scores)| in_order[passage] = scores);

    let mut of_posts = vec![Vec::new(); posts.len()];
    for ((post, _), scores) in passages.into_iter().zip(in_order) {
        if of_posts[post].is_empty() {
            of_posts[post] = scores
        } else {
            of_posts[post].extend(scores)
        }
    }
    of_posts
}

/// Up to the last end of a sentence that fits, or failing that the last sign of any kind.
fn passage_length(words: &[Word]) -> usize {
    let Some(fitting) = words.get(..=LONGEST_PASSAGE) else { return words.len() };
    let ends = [".", "!", "?"].map(twiner_knowledge::Key::word);
    let last = |test: &dyn Fn(&Word) -> bool| {
        fitting.iter().rposition(test).filter(|&at| at > LONGEST_PASSAGE / 4)
    };
    last(&|word| ends.contains(&word.key))
        .or_else(|| last(&|word| word.kind != TokenKind::Word))
        .unwrap_or(LONGEST_PASSAGE)
        + 1
}
