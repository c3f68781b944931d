//! Finds where the text of a value refers to a resource. It does not parse the value, so it works
//! on one of any size or kind.

use std::ops::Range;

use super::cursor::Cursor;
use super::value::Value;

/// One `ExtResource("id")` or `SubResource("id")`.
pub(in crate::godot) struct Mention {
    pub(in crate::godot) range: Range<usize>,
    /// The tag of the section that it refers to.
    pub(in crate::godot) tag: &'static str,
    pub(in crate::godot) id: String,
    /// Whether it is a script that gives the element type, as in `Array[ExtResource("1")]([])`.
    pub(in crate::godot) is_type: bool,
}

pub(in crate::godot) fn mentions(value: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    if !value.contains("Resource") {
        return found;
    }
    let mut cursor = Cursor::new(value, 1);
    let mut is_type = false;
    loop {
        cursor.skip_space();
        let start = cursor.offset;
        match cursor.take_while(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()) {
            "Array" | "Dictionary" => is_type = cursor.eat(b'['),
            "ExtResource" | "SubResource" => found.extend(read(value, start, &mut cursor, is_type)),
            "" => match cursor.peek() {
                // The file was parsed, so each string has its end.
                Some(b'"') => drop(cursor.skip_string()),
                Some(byte) => {
                    is_type &= byte != b']';
                    cursor.bump();
                }
                None => return found,
            },
            _ => {}
        }
    }
}

fn read(value: &str, start: usize, cursor: &mut Cursor<'_>, is_type: bool) -> Option<Mention> {
    cursor.expect(b'(').ok()?;
    cursor.skip_space();
    if cursor.peek() == Some(b'"') {
        cursor.skip_string().ok()?;
    }
    cursor.take_while(|byte| byte.is_ascii_digit());
    cursor.expect(b')').ok()?;
    let range = start..cursor.offset;
    let (tag, id) = match Value::parse(&value[range.clone()], 1).ok()? {
        Value::External(id) => ("ext_resource", id),
        Value::Internal(id) => ("sub_resource", id),
        _ => return None,
    };
    Some(Mention {
        range,
        tag,
        id,
        is_type,
    })
}
