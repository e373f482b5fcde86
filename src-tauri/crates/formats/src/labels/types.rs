//! Other people's type names, in terms of the four types.

use twiner_text::EntityType;

const NAMES: [(Option<EntityType>, &str); 4] = [
    (Some(EntityType::Per), "per pers person people persona musicartist character"),
    (
        Some(EntityType::Loc),
        "loc location place geoloc geo gpe fac facility city country state cnty cont ctry dist hpoi isl nbhd npoi",
    ),
    (Some(EntityType::Org), "org organization organisation company corporation group sportsteam"),
    (
        None,
        "date time tim num number money percent quantity ordinal cardinal norp nationality language",
    ),
];

/// `None` for what is no name, such as a date. A type that is not known is MISC.
pub fn usual_mapping(type_name: &str) -> Option<EntityType> {
    let plain = type_name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let known = NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == plain));
    known.map_or(Some(EntityType::Misc), |(mapping, _)| *mapping)
}
