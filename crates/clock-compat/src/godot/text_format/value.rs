//! Reads the value of a field that migration needs.

use super::cursor::{Cursor, MOST_DEPTH, too_deep};
use crate::error::Error;
use crate::input::numbers::whole;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Dictionary(Vec<(Value, Value)>),
    /// The id of an `[ext_resource]`.
    External(String),
    /// The id of a `[sub_resource]`.
    Internal(String),
    /// A colour, a vector, or anything else that has no bearing on time.
    Other,
}

impl Value {
    pub(crate) fn parse(text: &str, line: usize) -> Result<Self, Error> {
        let mut cursor = Cursor::new(text, line);
        let value = read(&mut cursor, 0)?;
        cursor.skip_space();
        if cursor.peek().is_some() {
            Err(cursor.unexpected("the end of the line"))
        } else {
            Ok(value)
        }
    }

    pub(crate) fn as_flag(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            _ => None,
        }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub(crate) fn as_whole(&self) -> Option<i64> {
        whole(self.as_number()?)
    }

    /// Its text. Ids were numbers before Godot 4.
    pub(crate) fn into_id(self) -> Option<String> {
        match self {
            Self::Text(id) => Some(id),
            Self::Number(id) => Some(id.to_string()),
            _ => None,
        }
    }
}

fn read(cursor: &mut Cursor<'_>, depth: usize) -> Result<Value, Error> {
    if depth > MOST_DEPTH {
        return Err(too_deep().on_line(cursor.line));
    }
    let item = |cursor: &mut Cursor<'_>| read(cursor, depth + 1);
    if cursor.eat(b'[') {
        return sequence(cursor, b']', item).map(Value::List);
    }
    if cursor.eat(b'{') {
        let entry = |cursor: &mut Cursor<'_>| {
            let key = item(cursor)?;
            cursor.expect(b':')?;
            Ok((key, item(cursor)?))
        };
        return sequence(cursor, b'}', entry).map(Value::Dictionary);
    }
    // A StringName or a NodePath is text with a mark before it.
    if cursor.rest().starts_with("&\"") || cursor.rest().starts_with("^\"") {
        cursor.bump();
    }
    if cursor.peek() == Some(b'"') {
        return cursor.string().map(Value::Text);
    }

    let word = cursor.take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(&byte));
    if word.is_empty() {
        return Err(cursor.unexpected("a value"));
    }
    // The element types of `Array[int]([1])` say nothing that the elements do not.
    if cursor.eat(b'[') {
        sequence(cursor, b']', item)?;
    }
    if !cursor.eat(b'(') {
        return Ok(match word {
            "null" | "nil" => Value::Null,
            "true" | "false" => Value::Flag(word == "true"),
            _ => word.parse().map_or(Value::Other, Value::Number),
        });
    }
    let argument = sequence(cursor, b')', item)?
        .into_iter()
        .next()
        .unwrap_or(Value::Other);
    Ok(match word {
        "Array" | "Dictionary" => argument,
        "ExtResource" => argument.into_id().map_or(Value::Other, Value::External),
        "SubResource" => argument.into_id().map_or(Value::Other, Value::Internal),
        _ => Value::Other,
    })
}

fn sequence<T>(
    cursor: &mut Cursor<'_>,
    closer: u8,
    item: impl Fn(&mut Cursor<'_>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut items: Vec<T> = Vec::new();
    while !cursor.eat(closer) {
        items.push(item(cursor)?);
        if !cursor.eat(b',') {
            cursor.expect(closer)?;
            break;
        }
    }
    Ok(items)
}
