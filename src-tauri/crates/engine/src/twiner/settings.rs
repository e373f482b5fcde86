//! The settings of the `twiner` method.

use serde::{Deserialize, Serialize};

use crate::walk::DEFAULT_GAMMA;

/// The highest value of [`Settings::segment_length`].
pub const LONGEST_SEGMENT: usize = 10;

/// The paper leaves K open. Without one, `paper` keeps one segment in this many.
pub const SEGMENTS_PER_ENTITY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Stickiness {
    Scp,
    Pmi,
}

/// The ways to rank segments in the paper's section 5.3.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    Mfs,
    Wiki,
    Rw,
    Rww,
    #[serde(rename = "rww+wiki")]
    RwwWiki,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "TwinerSettings")]
pub struct Settings {
    /// The method exactly as published.
    pub paper: bool,
    pub stickiness: Stickiness,
    /// Equation 10.
    pub wikipedia_factor: bool,
    /// Equations 11 and 12.
    pub length_normalisation: bool,
    /// The paper's u: the most words in a segment.
    pub segment_length: u8,
    pub gamma: f64,
    pub scheme: Scheme,
    /// How many segments of a batch to keep as entities, at most.
    pub top_k: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            paper: false,
            stickiness: Stickiness::Scp,
            wikipedia_factor: true,
            length_normalisation: true,
            segment_length: 5,
            gamma: DEFAULT_GAMMA,
            scheme: Scheme::RwwWiki,
            top_k: None,
        }
    }
}

impl Scheme {
    pub const ALL: [Self; 5] = [Self::Mfs, Self::Wiki, Self::Rw, Self::Rww, Self::RwwWiki];

    pub fn name(self) -> &'static str {
        ["MFS", "Wiki", "RW", "RWW", "RWW+Wiki"][self as usize]
    }
}

impl Settings {
    /// As in the paper's table 4: `SCP+Norm+Wiki`.
    pub(crate) fn stickiness_name(&self) -> String {
        let measure = if self.stickiness == Stickiness::Scp { "SCP" } else { "PMI" };
        let norm = if self.length_normalisation { "+Norm" } else { "" };
        format!("{measure}{norm}{}", if self.wikipedia_factor { "+Wiki" } else { "" })
    }

    pub(crate) fn describe(&self, has_anchor_probabilities: bool) -> String {
        let (name, q) = match (self.paper, has_anchor_probabilities) {
            (true, true) => ("TwiNER as published", "the true Q(s)"),
            (true, false) => {
                ("TwiNER as published", "Qcap for Q(s), as the pack has no anchor probabilities")
            }
            (false, _) => ("TwiNER with capitals", "Qcap for Q(s)"),
        };
        let stickiness = self.stickiness_name();
        let scheme = self.scheme.name();
        let k = match self.top_k {
            Some(k) => format!("K = {k}"),
            None if self.paper => format!("K = 1 in {} segments", SEGMENTS_PER_ENTITY),
            None => "no K".into(),
        };
        format!(
            "{name}: {stickiness}, u = {}, {scheme}, gamma = {}, {k}; uses {q}",
            self.segment_length, self.gamma
        )
    }

    /// Says which value is out of range, if any.
    pub fn check(&self) -> Result<(), String> {
        if !(0.0..1.0).contains(&self.gamma) {
            return Err("Gamma must be at least 0 and below 1.".into());
        }
        if !(1..=LONGEST_SEGMENT).contains(&usize::from(self.segment_length)) {
            return Err(format!("The segment length must be from 1 to {LONGEST_SEGMENT} words."));
        }
        if self.top_k == Some(0) {
            return Err("K must be at least 1.".into());
        }
        Ok(())
    }
}
