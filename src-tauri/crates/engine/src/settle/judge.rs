//! Judges a form once, on all its uses: first whether it is a name, then which uses count.

use std::sync::{Arc, LazyLock};

use safetensors::SafeTensors;
use twiner_knowledge::Pack;
use twiner_text::{Evidence, Support};

use super::{
    input::up,
    inputs::{Inputs, Witness},
    network::Network,
};

static FILE: &[u8] = include_bytes!("../../../../../assets/judge.safetensors");

/// With fewer contexts, the collection knows no more than the tagger did.
const FEWEST_CONTEXTS: u32 = 3;
/// A form is a name from these log-odds on.
const NAME_LOG_ODDS: f32 = 0.0;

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

    /// Whether a form with `all` this evidence has enough to overrule the tagger.
    pub fn can_judge(all: &Evidence) -> bool {
        // What the user's labels reject, the tagger has learnt to pass over, and that stands.
        all.contexts >= FEWEST_CONTEXTS && all.labelled_other <= all.labelled_name
    }

    /// A verdict for each spelling of one form, in a collection of `posts` posts.
    pub fn verdicts(&self, spellings: &[Witness], posts: usize) -> Vec<Verdict> {
        let all: Evidence = spellings.iter().map(|spelling| spelling.evidence).sum();
        if !Self::can_judge(&all) {
            return vec![Verdict::AS_TAGGED; spellings.len()];
        }
        let is_labelled = all.labelled_name > 0;
        let inputs = Inputs::new(spellings, posts, &self.pack);
        if inputs.is_never_name && !is_labelled {
            return vec![Verdict::NEVER; spellings.len()];
        }
        let odds = self.of_forms.output(&self.of_forms.start(&inputs.of_form));
        let is_name = is_labelled || odds >= NAME_LOG_ODDS;
        let of_form = self.of_uses.add(self.of_uses.start(&inputs.of_form), &[up(is_name)]);

        let mut of_manners = Vec::with_capacity(inputs.manners.len());
        for manner in &inputs.manners {
            let sums = self.of_uses.add(of_form.clone(), &manner.inputs);
            let trusts_tagger = is_labelled || manner.is_plainly_name;
            let mut verdict = if trusts_tagger { Verdict::AS_TAGGED } else { Verdict::NEVER };
            for support in Support::ALL {
                if self.of_uses.output_with(&sums, manner.slot(support)) >= 0.0 {
                    verdict.0 |= 1 << support as u8;
                }
            }
            of_manners.push(verdict);
        }
        inputs.manner_of_spellings.iter().map(|&manner| of_manners[manner]).collect()
    }
}
