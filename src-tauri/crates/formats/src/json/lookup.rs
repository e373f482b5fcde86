//! Values by their path.

use serde_json::Value;

use crate::draft::unescaped;

/// Reading JSON in which every key is optional.
pub trait Lookup {
    /// The value at a path such as `user.name`, unless it is null.
    fn at(&self, path: &str) -> Option<&Value>;

    fn has(&self, path: &str) -> bool {
        self.at(path).is_some()
    }

    /// The first of `paths` that holds a text or a number.
    fn text(&self, paths: &[&str]) -> Option<String> {
        paths.iter().find_map(|path| match self.at(path)? {
            Value::String(text) if !text.is_empty() => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        })
    }

    fn is(&self, path: &str, expected: &str) -> bool {
        self.at(path).is_some_and(|value| value == expected)
    }

    /// The items of a list, or a lone value as a list of one.
    fn list(&self, path: &str) -> &[Value] {
        match self.at(path) {
            Some(Value::Array(items)) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }
}

impl Lookup for Value {
    fn at(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(self, |value, key| value.get(key)).filter(|value| !value.is_null())
    }
}

/// The first of `paths` as a text that Twitter escaped.
pub fn escaped_text(record: &Value, paths: &[&str]) -> String {
    unescaped(&record.text(paths).unwrap_or_default())
}
