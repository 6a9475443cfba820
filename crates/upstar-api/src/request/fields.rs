//! Reading the fields of a request from JSON.
//!
//! This is a serde `Deserializer` with the manners of a command line. Null is the same as a missing
//! field, a choice may be in any case, and an error names the field and what it must be.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::Value as Json;
use upstar_value::Player;

use crate::Error;

/// Reads a struct from an object.
pub(crate) fn read<'a, T: Deserialize<'a>>(object: &'a Json) -> Result<T, Error> {
    Ok(T::deserialize(Field(object))?)
}

/// Reads an enum from an object whose `command` names the variant, and whose other keys are that
/// variant's fields. With serde's own `tag`, an error could not tell which field is at fault.
pub(super) fn read_command<'a, T: Deserialize<'a>>(object: &'a Json) -> Result<T, Error> {
    let command = match &object["command"] {
        Json::String(command) => command.as_str(),
        Json::Null => return Err(Fault::missing_field("command").into()),
        _ => return Err(Fault::expected("text").in_field("command").into()),
    };
    let variant = MapDeserializer::new(std::iter::once((command, Field(object))));
    Ok(T::deserialize(MapAccessDeserializer::new(variant))?)
}

/// The error for a field that is not what it must be.
pub(super) fn must_be<E: de::Error>(wanted: &str) -> E {
    E::invalid_value(Unexpected::Other("something else"), &wanted)
}

/// For `deserialize_with`.
pub(super) fn texts<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<String>, D::Error> {
    Vec::deserialize(field).map_err(|_| must_be("a list of texts"))
}

/// For `deserialize_with`: a player by either name, into a `Player` or an `Option` of one.
pub(super) fn player<'de, D: Deserializer<'de>, T: From<Player>>(field: D) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Name {
        Left,
        Right,
        Black,
        White,
    }
    Ok(match Name::deserialize(field)? {
        Name::Left | Name::Black => Player::Left.into(),
        Name::Right | Name::White => Player::Right.into(),
    })
}

/// The seed of a request that gives none.
pub(super) fn default_seed() -> u64 {
    1
}

/// A whole number that counts things in memory. With 32 bits, a huge one is as good as endless.
pub(crate) fn count(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

#[derive(Debug)]
enum Fault {
    /// What a value must be. The object around it knows its name.
    Expected(String),
    /// A whole message.
    Worded(String),
}

impl Fault {
    fn expected(wanted: impl ToString) -> Fault {
        Fault::Expected(wanted.to_string())
    }

    fn in_field(self, name: &str) -> Fault {
        match self {
            Fault::Expected(wanted) => Fault::Worded(format!("{name} must be {wanted}")),
            worded @ Fault::Worded(_) => worded,
        }
    }

    fn in_list(self) -> Fault {
        match self {
            Fault::Expected(wanted) => Fault::Expected(format!("a list, with {wanted} for each")),
            worded @ Fault::Worded(_) => worded,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Expected(wanted) => write!(f, "the request must be {wanted}"),
            Fault::Worded(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Fault {
        Fault::Worded(message.to_string())
    }

    fn invalid_type(_: Unexpected, wanted: &dyn de::Expected) -> Fault {
        Fault::expected(wanted)
    }

    fn invalid_value(_: Unexpected, wanted: &dyn de::Expected) -> Fault {
        Fault::expected(wanted)
    }

    /// Choices are settled in [`Field`], so only a command can be unknown.
    fn unknown_variant(command: &str, _: &'static [&'static str]) -> Fault {
        Fault::Worded(format!("there is no command {command:.40}"))
    }

    fn missing_field(name: &'static str) -> Fault {
        Fault::Worded(format!("the request has no {name}"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::input(fault.to_string())
    }
}

/// One value of a request.
#[derive(Clone, Copy)]
struct Field<'a>(&'a Json);

impl<'de> IntoDeserializer<'de, Fault> for Field<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Field<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.0.deserialize_any(visitor).map_err(Fault::custom)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_bool() {
            Some(truth) => visitor.visit_bool(truth),
            None => Err(Fault::expected("true or false")),
        }
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_u64() {
            Some(number) => visitor.visit_u64(number),
            None => Err(Fault::expected("a whole number from 0 up")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_str() {
            Some(text) => visitor.visit_borrowed_str(text),
            None => Err(Fault::expected("text")),
        }
    }

    /// Null never gets this far, since [`Fields`] passes over it.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.0.as_array().ok_or_else(|| Fault::expected("a list"))?;
        let items = SeqDeserializer::new(items.iter().map(Field));
        items.deserialize_any(visitor).map_err(Fault::in_list)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0.as_object() {
            Some(object) => visitor.visit_map(Fields {
                entries: object.iter(),
                current: None,
            }),
            None => Err(Fault::expected("an object")),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let given = self.0.as_str().unwrap_or_default().trim();
        let is_given = |choice: &&&str| choice.eq_ignore_ascii_case(given);
        match choices.iter().find(is_given) {
            Some(choice) => visitor.visit_enum((*choice).into_deserializer()),
            None => Err(Fault::expected(choices.join(" or "))),
        }
    }

    /// A command without fields passes over any that it is given.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 f64 char str bytes byte_buf
        unit_struct newtype_struct tuple tuple_struct map identifier
    }
}

/// The fields of an object that are not null.
struct Fields<'a> {
    entries: serde_json::map::Iter<'a>,
    /// The field whose name has just been given out.
    current: Option<(&'a String, &'a Json)>,
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        self.current = self.entries.find(|(_, value)| !value.is_null());
        let Some((name, _)) = self.current else {
            return Ok(None);
        };
        seed.deserialize(name.as_str().into_deserializer())
            .map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (name, value) = self.current.take().expect("serde asks for a name first");
        seed.deserialize(Field(value))
            .map_err(|fault| fault.in_field(name))
    }
}
