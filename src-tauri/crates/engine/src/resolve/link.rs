//! The ways in which one name can look like another.

use super::name::NameId;

/// How the first name of a [`Link`] looks like the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resemblance {
    /// The same but for titles, endings and small words: Acme Inc, Acme.
    SameCore,
    /// One surname, and first names that may be one: Bob Lee, Robert J. Lee.
    SamePerson,
    /// Both lead to one article or known entity.
    SameEntry,
    /// HBCUs, HBCU.
    Plural,
    /// Spelt differently, and spoken alike: Connor, Conor.
    SoundAlike,
    /// One letter is added, dropped or changed.
    Typo,
    /// Senate, US Senate; Irene, Hurricane Irene.
    WithoutPrefix,
    /// Waco, Waco TX.
    WithoutRegion,
    /// A standard short form: TX, Texas; Greens, Green Party.
    ShortForm,
    Surname,
    FirstName,
    /// The first words of a name that is no person's: Leeds, Leeds United.
    FirstWords,
    /// Its last words: Celtics, Boston Celtics.
    LastWords,
    Initials,
    /// The start of a word, or a nickname: Fred, Frederica.
    Clipped,
}

/// Two names that look alike. Whether they are one entity is weighed later.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The shorter name, or else the rarer one.
    pub from: NameId,
    pub to: NameId,
    pub resemblance: Resemblance,
}
