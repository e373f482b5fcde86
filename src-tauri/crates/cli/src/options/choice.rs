//! Options with a fixed list of values.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses one of the named values, in any letter case if the option allows it.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|(name, _)| name)).map(|given| {
        values.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).expect("a listed name").1
    })
}
