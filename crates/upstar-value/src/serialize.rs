//! How players and outcomes are written in JSON.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{ByPlayer, Outcome, Player};

/// `"left"` or `"right"`.
impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The letters of the outcome class, such as `"N"`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// `{"left": …, "right": …}`.
impl<T: Serialize> Serialize for ByPlayer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("ByPlayer", 2)?;
        object.serialize_field("left", &self[Player::Left])?;
        object.serialize_field("right", &self[Player::Right])?;
        object.end()
    }
}
