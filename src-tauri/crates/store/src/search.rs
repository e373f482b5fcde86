//! Finds posts by what they say. Whatever is typed is a search, never a query language.

use twiner_text::is_unspaced;

use crate::{CollectionFile, Result, connection::all};

impl CollectionFile {
    /// The rows of the posts whose text or author holds every word, and every "quoted phrase".
    /// A word that ends in `*` may go on.
    pub fn search(&self, typed: &str) -> Result<Vec<u32>> {
        let parts = typed.split(['"', '“', '”']).enumerate();
        let terms = parts.flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part.trim()] } else { part.split_whitespace().collect() }
        });
        self.search_terms(terms.filter(|term| !term.is_empty()))
    }

    /// The rows of the posts that hold these words in a row.
    pub fn search_phrase(&self, phrase: &str) -> Result<Vec<u32>> {
        self.search_terms([phrase].into_iter())
    }

    fn search_terms<'a>(&self, terms: impl Iterator<Item = &'a str>) -> Result<Vec<u32>> {
        let (mut indexed, mut scanned) = (Vec::new(), Vec::new());
        for term in terms {
            // The index holds neither emoji and signs, nor the words of scripts without spaces.
            if term.contains(char::is_alphanumeric) && !term.contains(is_unspaced) {
                let phrase = term.replace(|c: char| c == '"' || c.is_control(), " ");
                indexed.push(format!("\"{phrase}\"{}", if term.ends_with('*') { "*" } else { "" }));
                scanned.extend(term.matches(twiner_text::is_emoji));
            } else {
                scanned.push(term.trim_end_matches('\u{fe0f}'));
            }
        }
        let (query, scanned) = (indexed.join(" "), scanned.join("\n"));
        let holds_all = |row: &rusqlite::Row| {
            let text = row.get_ref(1)?.as_str()?;
            scanned.split('\n').all(|term| text.contains(term)).then(|| row.get(0)).transpose()
        };
        let rows = match (query.is_empty(), scanned.is_empty()) {
            (true, _) => all(&self.0, "SELECT row, text FROM posts", [], holds_all)?,
            (false, true) => {
                all(&self.0, "SELECT rowid FROM search(?)", [query], |row| row.get(0))?
            }
            (false, false) => {
                all(&self.0, "SELECT rowid, text FROM search(?)", [query], holds_all)?
            }
        };
        Ok(rows.into_iter().flatten().collect())
    }
}
