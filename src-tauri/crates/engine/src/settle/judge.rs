//! Judges a form once, on all its uses: first whether it is a name, then which uses count.

use std::sync::{Arc, LazyLock};

use safetensors::SafeTensors;
use twiner_knowledge::Pack;
use twiner_text::{Evidence, Support};

use super::{
    input::up,
    inputs::Inputs,
    network::{Network, Sums},
    witness::{Setting, Witness},
};
use crate::odds::probability;

static FILE: &[u8] = include_bytes!("../../../../../assets/judge.safetensors");

/// With fewer contexts, the collection knows no more than the tagger did.
const FEWEST_CONTEXTS: u32 = 3;
/// The judge learnt from tweets that the tagger knows, where it misses few names. Elsewhere it misses
/// more, so the share that it does take counts for this much more.
const TAGGED_LOG_ODDS: f32 = 2.0;
/// Where the tagger was sure of plain words in fewer contexts, they stand. They may be another
/// sense of a common word, and are too few to misrank anything.
const TAGGED_TO_OVERRULE: u32 = 5;

/// Which uses of a spelling are names: a bit for each [`Support`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(u8);

impl Verdict {
    /// The tagged uses count, and no others.
    pub const AS_TAGGED: Self = Self(1 << Support::Sure as u8 | 1 << Support::Doubtful as u8);

    const NEVER: Self = Self(0);

    /// Whether a use with this support is a mention, unless a longer one overlaps it.
    pub fn counts(self, support: Support) -> bool {
        self.0 & 1 << support as u8 != 0
    }
}

/// Two small networks that `training/judge.py` fits, and the pack that they read.
pub struct Judge {
    pack: Arc<Pack>,
    /// Whether a form is a name in this collection.
    of_forms: Network,
    /// Given that answer, whether a use is one. A name may be a common word in lower case, and a
    /// common word may be a name where the tagger is sure.
    of_uses: Network,
}

impl Judge {
    /// The built-in weights with the built-in pack, which they were trained with.
    pub fn built_in() -> &'static Self {
        static JUDGE: LazyLock<Judge> = LazyLock::new(|| {
            let file = SafeTensors::deserialize(FILE).expect("the judge's weights are whole");
            Judge {
                pack: Pack::built_in().clone(),
                of_forms: Network::read(&file, "forms"),
                of_uses: Network::read(&file, "uses"),
            }
        });
        &JUDGE
    }

    /// Whether a form with `all` this evidence has enough to be judged.
    pub fn can_judge(all: &Evidence) -> bool {
        // What the user's labels reject, the tagger has learnt to pass over, and that stands.
        all.contexts >= FEWEST_CONTEXTS && all.labelled_other <= all.labelled_name
    }

    /// The probability that an untagged use of the spelling at `place` is a name.
    pub fn likelihood(&self, spellings: &[Witness], place: usize, setting: Setting) -> f32 {
        let inputs = Inputs::new(spellings, setting, &self.pack);
        if inputs.is_never_name {
            return 0.0;
        }
        let manner = &inputs.manners[inputs.manner_of_spellings[place]];
        let sums = self.of_uses.add(self.use_sums(&inputs, true), &manner.inputs);
        let if_name = self.of_uses.output_with(&sums, manner.slot(Support::PassedMidSentence));
        probability(self.name_log_odds(&inputs)) * probability(if_name)
    }

    fn name_log_odds(&self, inputs: &Inputs) -> f32 {
        let fitted = self.of_forms.output(&self.of_forms.start(&inputs.of_form));
        fitted + TAGGED_LOG_ODDS * inputs.tagged_share
    }

    /// What all uses of a form share, once it is known whether the form is a name.
    fn use_sums(&self, inputs: &Inputs, is_name: bool) -> Sums {
        self.of_uses.add(self.of_uses.start(&inputs.of_form), &[up(is_name)])
    }

    /// A verdict for each spelling of one form.
    pub fn verdicts(&self, spellings: &[Witness], setting: Setting) -> Vec<Verdict> {
        let all: Evidence = spellings.iter().map(|spelling| spelling.evidence).sum();
        if !Self::can_judge(&all) {
            return vec![Verdict::AS_TAGGED; spellings.len()];
        }
        let is_labelled = all.labelled_name > 0;
        let inputs = Inputs::new(spellings, setting, &self.pack);
        if inputs.is_never_name && !is_labelled {
            return vec![Verdict::NEVER; spellings.len()];
        }
        let of_form = self.use_sums(&inputs, is_labelled || self.name_log_odds(&inputs) >= 0.0);

        let mut of_manners = Vec::with_capacity(inputs.manners.len());
        for manner in &inputs.manners {
            let sums = self.of_uses.add(of_form.clone(), &manner.inputs);
            let is_seldom_tagged = all.tagged < TAGGED_TO_OVERRULE && !manner.is_hashtag;
            let mut verdict = Verdict::NEVER;
            for support in Support::ALL {
                let counts = match support {
                    Support::Sure if is_seldom_tagged => true,
                    _ if support.is_tagged() && (is_labelled || manner.is_plainly_name) => true,
                    _ if !support.is_tagged() && manner.is_plainly_word => false,
                    _ => self.of_uses.output_with(&sums, manner.slot(support)) >= 0.0,
                };
                verdict.0 |= u8::from(counts) << support as u8;
            }
            of_manners.push(verdict);
        }
        inputs.manner_of_spellings.iter().map(|&manner| of_manners[manner]).collect()
    }
}
