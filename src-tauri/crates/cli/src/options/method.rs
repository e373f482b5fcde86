//! The method and its settings.

use std::{path::PathBuf, sync::Arc};

use clap::{Args, ValueEnum};
use twiner_app::{
    Collection, Failure, LookupSettings, Method, Pack, Scheme, SourceKind, Stickiness,
    TwinerSettings, analysis, knowledge::read_pack, recognisers,
};

use super::choice::one_of;
use crate::{output::note, progress::cancellable, result::Result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// The trained tagger, which gives types
    Hybrid,
    /// The unsupervised method of Li et al. 2012
    Twiner,
    /// The look-up method of Bandyopadhyay et al. 2014; see `twiner sentences`
    Lookup,
}

pub const SOURCES: &[(&str, SourceKind)] = &[
    ("offline", SourceKind::Offline),
    ("mediawiki", SourceKind::Mediawiki),
    ("searxng", SourceKind::Searxng),
];

const STICKINESS: &[(&str, Stickiness)] = &[("scp", Stickiness::Scp), ("pmi", Stickiness::Pmi)];
const SCHEMES: &[(&str, Scheme)] = &[
    ("mfs", Scheme::Mfs),
    ("wiki", Scheme::Wiki),
    ("rw", Scheme::Rw),
    ("rww", Scheme::Rww),
    ("rww+wiki", Scheme::RwwWiki),
];

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct MethodOptions {
    /// How to find entities [default: hybrid, or the method that the options below belong to]
    #[arg(long, ignore_case = true)]
    method: Option<Name>,
    /// Run twiner or lookup exactly as published
    #[arg(long)]
    paper: bool,
    /// Where lookup finds sentences [default: offline]
    #[arg(long, ignore_case = true, value_parser = one_of(SOURCES))]
    source: Option<SourceKind>,
    #[command(flatten)]
    twiner: TwinerOptions,
}

#[derive(Args, Default, PartialEq)]
struct TwinerOptions {
    /// Keep at most this many segments of a batch as entities [default: no limit; with --paper, 1 in 8]
    #[arg(long, short = 'k', visible_alias = "k", value_name = "K")]
    top_k: Option<u32>,
    /// The chance that the random walk follows an edge [default: 0.85]
    #[arg(long)]
    gamma: Option<f64>,
    /// The most words in a segment, up to 10 [default: 5]
    #[arg(long, value_name = "WORDS")]
    segment_length: Option<u8>,
    /// The measure that holds a segment together [default: scp]
    #[arg(long, ignore_case = true, value_parser = one_of(STICKINESS))]
    stickiness: Option<Stickiness>,
    /// How segments are scored [default: rww+wiki, equation 17]
    #[arg(long, ignore_case = true, value_parser = one_of(SCHEMES))]
    scheme: Option<Scheme>,
    /// Segment without the Wikipedia factor of equation 10
    #[arg(long)]
    no_wikipedia_factor: bool,
    /// Segment without the length normalisation of equation 12
    #[arg(long)]
    no_length_normalisation: bool,
    /// A pack from `twiner knowledge build`, in place of the collection's
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
}

impl MethodOptions {
    /// The method that the options choose.
    pub fn method(&self) -> Result<Method> {
        let options = &self.twiner;
        let usual = TwinerSettings::default();
        let is_twiners = *options != TwinerOptions::default();
        let method = match (self.method, self.source) {
            (None | Some(Name::Hybrid), None) if !is_twiners && !self.paper => Method::Hybrid,
            (Some(Name::Hybrid), _) => {
                return Err(Failure::invalid(
                    "The hybrid method has no settings. Those options need --method twiner or lookup.",
                ));
            }
            (Some(Name::Lookup), _) | (None, Some(_)) if !is_twiners => {
                Method::Lookup(LookupSettings {
                    paper: self.paper,
                    source: self.source.unwrap_or_default(),
                })
            }
            (Some(Name::Lookup), _) | (_, Some(_)) => {
                return Err(Failure::invalid(
                    "The lookup method takes only --paper and --source, and only it takes --source.",
                ));
            }
            _ => Method::Twiner(TwinerSettings {
                paper: self.paper,
                stickiness: options.stickiness.unwrap_or(usual.stickiness),
                wikipedia_factor: !options.no_wikipedia_factor,
                length_normalisation: !options.no_length_normalisation,
                segment_length: options.segment_length.unwrap_or(usual.segment_length),
                gamma: options.gamma.unwrap_or(usual.gamma),
                scheme: options.scheme.unwrap_or(usual.scheme),
                top_k: options.top_k,
            }),
        };
        method.check().map_err(Failure::invalid)?;
        Ok(method)
    }

    /// The method, and the pack that `--pack` names.
    pub fn resolve(&self) -> Result<(Method, Option<Arc<Pack>>)> {
        let method = self.method()?;
        let Some(file) = &self.twiner.pack else { return Ok((method, None)) };
        Ok((method, Some(Arc::new(read_pack(file)?))))
    }

    /// Under `--paper`, also says what the method rests on, such as which Q(s).
    pub fn applied(&self, collection: Collection) -> Result<(Collection, Method)> {
        let (method, pack) = self.resolve()?;
        let collection = collection.with_pack(pack);
        if method.is_as_published() {
            note(recognisers::of_collection(&collection, &method)?.description());
        }
        Ok((collection, method))
    }

    /// Analyses whatever is not analysed yet.
    pub fn analysed(&self, collection: Collection) -> Result<(Collection, Method)> {
        let (collection, method) = self.applied(collection)?;
        analyze(&collection, &method)?;
        Ok((collection, method))
    }
}

/// Analyses whatever is not analysed yet, and says how many days that was.
pub fn analyze(collection: &Collection, method: &Method) -> Result<u32> {
    Ok(cancellable(|progress| analysis::analyze(collection, method, progress))?)
}
