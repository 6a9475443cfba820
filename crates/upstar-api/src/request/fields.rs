//! The fields of a request.

use serde_json::Value as Json;
use upstar_value::{Notation, Player};

use crate::{Error, Result, Style};

#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub(super) &'a Json);

impl<'a> Fields<'a> {
    /// A field that may be missing or null.
    fn read<T>(
        self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Json) -> Option<T>,
    ) -> Result<Option<T>> {
        let field = self.0.get(key).filter(|field| !field.is_null());
        field
            .map(|field| read(field).ok_or_else(|| Error::input(format!("{key} must be {wanted}"))))
            .transpose()
    }

    pub(super) fn maybe_text(self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, "text", Json::as_str)
    }

    pub(super) fn text(self, key: &str) -> Result<&'a str> {
        self.maybe_text(key)?
            .ok_or_else(|| Error::input(format!("the request has no {key}")))
    }

    pub(super) fn texts(self, key: &str) -> Result<Vec<String>> {
        let texts = self.read(key, "a list of texts", |list| {
            list.as_array()?
                .iter()
                .map(|text| text.as_str().map(String::from))
                .collect()
        });
        Ok(texts?.unwrap_or_default())
    }

    pub(super) fn whole(self, key: &str) -> Result<Option<u64>> {
        self.read(key, "a whole number from 0 up", Json::as_u64)
    }

    /// A whole number that counts things in memory.
    pub(super) fn count(self, key: &str) -> Result<Option<usize>> {
        Ok(self
            .whole(key)?
            .map(|count| count.try_into().unwrap_or(usize::MAX)))
    }

    pub(super) fn flag(self, key: &str) -> Result<bool> {
        Ok(self
            .read(key, "true or false", Json::as_bool)?
            .unwrap_or(false))
    }

    /// One of some named choices.
    pub(super) fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names = choices
            .iter()
            .map(|choice| choice.0)
            .collect::<Vec<_>>()
            .join(" or ");
        self.read(key, &names, |name| {
            choices
                .iter()
                .find(|choice| {
                    name.as_str()
                        .is_some_and(|name| name.trim().eq_ignore_ascii_case(choice.0))
                })
                .map(|choice| choice.1)
        })
    }

    pub(super) fn player(self, key: &str) -> Result<Option<Player>> {
        self.choice(
            key,
            &[
                ("left", Player::Left),
                ("right", Player::Right),
                ("black", Player::Left),
                ("white", Player::Right),
            ],
        )
    }

    pub(super) fn list(self, key: &str) -> Result<Vec<Fields<'a>>> {
        Ok(self
            .read(key, "a list", Json::as_array)?
            .into_iter()
            .flatten()
            .map(Fields)
            .collect())
    }

    pub(super) fn style(self) -> Result<Style> {
        let names = [
            ("ascii", Notation::Ascii),
            ("unicode", Notation::Unicode),
            ("latex", Notation::Latex),
            ("compact", Notation::Compact),
        ];
        Ok(Style {
            notation: self.choice("notation", &names)?.unwrap_or_default(),
            shorten_at: None,
        })
    }
}
