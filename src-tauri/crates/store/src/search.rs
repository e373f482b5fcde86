//! Finds posts by what they say. Whatever is typed is a search, never a query language.

use twiner_text::{PostRow, fold, is_emoji, is_unspaced};

use crate::{error::Result, posts::CollectionFile, sql::all};

impl CollectionFile {
    /// The rows of the posts whose text or author holds every word, and every "quoted phrase".
    /// A word that ends in `*` may go on.
    pub fn search(&self, typed: &str) -> Result<Vec<PostRow>> {
        let parts = typed.split(['"', '“', '”']).enumerate();
        let terms = parts.flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part.trim()] } else { part.split_whitespace().collect() }
        });
        self.search_terms(terms.filter(|term| !term.is_empty()))
    }

    /// The rows of the posts that hold these words in a row.
    pub fn search_phrase(&self, phrase: &str) -> Result<Vec<PostRow>> {
        self.search_terms([phrase].into_iter())
    }

    fn search_terms<'a>(&self, terms: impl Iterator<Item = &'a str>) -> Result<Vec<PostRow>> {
        let (mut indexed, mut scanned) = (Vec::new(), Vec::new());
        for term in terms {
            // The index holds neither emoji and signs, nor the words of scripts without spaces.
            if term.contains(char::is_alphanumeric) && !term.contains(is_unspaced) {
                let phrase = term.replace(|c: char| c == '"' || c.is_control(), " ");
                indexed.push(format!("\"{phrase}\"{}", if term.ends_with('*') { "*" } else { "" }));
                scanned.extend(term.matches(is_emoji));
                // Nor does it tell #Paris from Paris, or C++ from C.
                let signed = term.trim_end_matches(['*', ',', '.', '!', '?', ':']);
                scanned.extend(signed.contains(['#', '@', '$', '+', '&', '_']).then_some(signed));
            } else {
                scanned.push(term.trim_end_matches('\u{fe0f}'));
            }
        }
        let emoji = scanned.iter().find_map(|term| term.matches(is_emoji).next());
        let (query, scanned) = (indexed.join(" "), fold(&scanned.join("\n")));
        let needs_folding = !query.is_empty() || scanned.contains(char::is_alphabetic);
        let holds_all = |row: &rusqlite::Row| {
            let (text, author) = (row.get_ref(1)?.as_str()?, row.get_ref(2)?.as_str_or_null()?);
            let holds = |term: &str| {
                text.contains(term)
                    || (needs_folding
                        && fold(&format!("{text} @{} ", author.unwrap_or_default())).contains(term))
            };
            scanned.split('\n').all(holds).then(|| row.get(0)).transpose()
        };
        let rows = match (query.is_empty(), scanned.is_empty()) {
            (true, _) if emoji.is_some() => {
                let sql = "SELECT row, text, author FROM posts INDEXED BY posts_with_emoji WHERE emoji IS NOT NULL AND instr(emoji, ?)";
                all(&self.0, sql, [emoji], holds_all)?
            }
            (true, _) => all(&self.0, "SELECT row, text, author FROM posts", [], holds_all)?,
            (false, true) => {
                all(&self.0, "SELECT rowid FROM search(?)", [query], |row| row.get(0))?
            }
            (false, false) => {
                all(&self.0, "SELECT rowid, text, author FROM search(?)", [query], holds_all)?
            }
        };
        Ok(rows.into_iter().flatten().map(PostRow).collect())
    }
}
