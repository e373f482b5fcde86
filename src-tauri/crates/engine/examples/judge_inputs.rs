//! Gives `training/judge.py` the candidates of collections, and the inputs that the judge sees.
//!
//! Reads one collection a line from standard input: a JSON list of batches, each a list of texts.
//! Writes one JSON object a line. Offsets count code points.

use std::{
    error::Error,
    io::{self, Write},
};

use serde::Serialize;
use twiner_engine::{
    Unwatched,
    hybrid::Tagger,
    settle::{Candidates, Input, Inputs, Judge, Lean},
};
use twiner_knowledge::Pack;
use twiner_text::{CharCursor, Support};

#[derive(Default, Serialize)]
struct Output<'a> {
    form_leans: Vec<Lean>,
    manner_leans: Vec<Lean>,
    /// The forms with enough contexts to be judged.
    forms: Vec<Form<'a>>,
    /// For each post, each candidate's start, end, spelling and support.
    posts: Vec<Vec<[u32; 4]>>,
}

#[derive(Serialize)]
struct Form<'a> {
    inputs: Vec<f32>,
    manners: Vec<Manner<'a>>,
}

#[derive(Serialize)]
struct Manner<'a> {
    inputs: Vec<f32>,
    /// For each support.
    slots: Vec<usize>,
    /// Each with its number.
    spellings: Vec<(usize, &'a str)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let batches: Vec<Vec<String>> = serde_json::from_str(&line?)?;
        let mut candidates = Candidates::default();
        for batch in &batches {
            let texts: Vec<_> = batch.iter().map(String::as_str).collect();
            candidates.append(Tagger::built_in().candidates(&texts, &Unwatched)?);
        }
        serde_json::to_writer(&mut output, &describe(&candidates, &batches.concat()))?;
        writeln!(output)?;
        output.flush()?;
    }
    Ok(())
}

fn describe<'a>(candidates: &'a Candidates, texts: &[String]) -> Output<'a> {
    let mut output = Output::default();
    let setting = candidates.setting();
    for numbers in candidates.forms() {
        let witnesses = candidates.witnesses(&numbers);
        if !Judge::can_judge(&witnesses.iter().map(|witness| witness.evidence).sum()) {
            continue;
        }
        let inputs = Inputs::new(&witnesses, setting, Pack::built_in());
        let mut manners = Vec::new();
        for manner in &inputs.manners {
            let slots = Support::ALL.map(|support| manner.slot(support)).to_vec();
            manners.push(Manner { inputs: values(&manner.inputs), slots, spellings: Vec::new() });
        }
        for (place, &manner) in inputs.manner_of_spellings.iter().enumerate() {
            manners[manner].spellings.push((numbers[place], witnesses[place].typed));
        }
        output.form_leans = leans(&inputs.of_form);
        output.manner_leans = leans(&inputs.manners[0].inputs);
        output.forms.push(Form { inputs: values(&inputs.of_form), manners });
    }
    for (text, of_post) in texts.iter().zip(&candidates.of_posts) {
        let mut cursor = CharCursor::new(text);
        let mut uses = Vec::new();
        for candidate in of_post {
            let span = cursor.convert(candidate.mention.span);
            uses.push([span.start, span.end, candidate.spelling, candidate.support as u32]);
        }
        output.posts.push(uses);
    }
    output
}

fn values(inputs: &[Input]) -> Vec<f32> {
    inputs.iter().map(|input| input.value).collect()
}

fn leans(inputs: &[Input]) -> Vec<Lean> {
    inputs.iter().map(|input| input.lean).collect()
}
