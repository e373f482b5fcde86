//! Keeps what users wrote from being read as markup.

/// Text for XML or HTML, in an element or an attribute. XML cannot hold control characters at all.
pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&text.replace(is_forbidden, " ")).into_owned()
}

fn is_forbidden(c: char) -> bool {
    (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}')
}
