//! Walking a save in JSON.

use serde_json::Value;

/// The pointer of each value in `json`, its own included.
pub fn pointers(json: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match json {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, child)| (key.clone(), child))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, child)| (index.to_string(), child))
            .collect(),
        _ => Vec::new(),
    };
    let below = children.iter().flat_map(|(key, child)| {
        pointers(child)
            .into_iter()
            .map(move |p| format!("/{key}{p}"))
    });
    below.chain([String::new()]).collect()
}
