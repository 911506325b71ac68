//! Reading JSON objects into typed structs, with errors that name the field.
//!
//! One object often feeds several structs: a job's own params and those that all jobs take.
//! Serde's `flatten` would lose an error's path and could not refuse unknown names, so [`Fields`]
//! splits the object once and lets each struct take its own.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::de::value::MapDeserializer;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::words;

/// No object that we read has this many members, so the rest need not be kept.
const MOST_MEMBERS: usize = 256;

/// A value that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// Its path, such as `puzzle.grid`.
    pub field: String,
    pub cause: String,
}

impl Invalid {
    pub fn new(field: impl Display, cause: impl Display) -> Self {
        Self { field: field.to_string(), cause: cause.to_string() }
    }

    /// The same fault, seen from the object that holds its object under `parent`.
    pub fn within(self, parent: impl Display) -> Self {
        let joint = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        Self { field: format!("{parent}{joint}{}", self.field), ..self }
    }

    /// Refuses `value` unless it is in `range`.
    pub fn unless_within<T: PartialOrd + Display>(
        field: &str,
        value: T,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<T, Self> {
        if range.contains(&value) {
            return Ok(value);
        }
        let value = words::shortened(&value.to_string(), 24);
        Err(Self::new(
            field,
            format_args!("must be from {} to {}, not {value}", range.start(), range.end()),
        ))
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.field {
            "" => f.write_str(&self.cause),
            field => write!(f, "{field}: {}", self.cause),
        }
    }
}

impl std::error::Error for Invalid {}

/// Reads a whole value.
pub fn read<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, Invalid> {
    // Tracking the path costs allocations, so it is done only once there is an error.
    T::deserialize(json).or_else(|_| serde_path_to_error::deserialize(json).map_err(explain))
}

/// Keeps a `null` that `Option` alone would take for an absent member.
pub fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    json: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(json).map(Some)
}

/// Serde's complaint in a user's terms.
fn explain(error: serde_path_to_error::Error<serde_json::Error>) -> Invalid {
    let path = Some(error.path().to_string()).filter(|path| path != ".").unwrap_or_default();
    let message = error.into_inner().to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    for (prefix, cause) in
        [("missing field `", "is required"), ("duplicate field `", "is given twice")]
    {
        if let Some(name) = message.strip_prefix(prefix) {
            let fault = Invalid::new(name.trim_end_matches('`'), cause);
            return if path.is_empty() { fault } else { fault.within(path) };
        }
    }
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number from 0",
        "i64" => "a whole number",
        "f64" => "a number",
        "a sequence" => "a list",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    let found = words::shortened(found, 100).replace("unknown variant", "unknown value");
    let cause = if expected.is_empty() { found } else { format!("{found}; expected {expected}") };
    Invalid::new(words::shortened(&path, 100), cause)
}

#[derive(serde::Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of one object, and the names that structs have asked for so far.
#[derive(Default)]
pub struct Fields<'a> {
    members: Vec<(Name<'a>, &'a RawValue)>,
    accepted: Vec<&'static [&'static str]>,
}

impl<'a> Fields<'a> {
    pub fn of(object: &'a RawValue) -> Result<Self, Invalid> {
        read(object)
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.members.iter().find(|(key, _)| key.0 == name).map(|&(_, value)| value)
    }

    /// Reads the members that `T` has fields for.
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Invalid> {
        T::deserialize(&mut *self)
            .or_else(|_| serde_path_to_error::deserialize(self).map_err(explain))
    }

    /// Refuses any member that no struct has asked for. Check this before the results of
    /// [`Self::take`]: a misspelt name is the better explanation of a missing one.
    pub fn refuse_unknown(&self) -> Result<(), Invalid> {
        let accepted = || self.accepted.iter().flat_map(|names| names.iter().copied());
        let mut names = self.members.iter().map(|(name, _)| &*name.0);
        let Some(unknown) = names.find(|&name| accepted().all(|known| known != name)) else {
            return Ok(());
        };
        let mut accepted: Vec<_> = accepted().collect();
        accepted.sort_unstable();
        accepted.dedup();
        let guess = words::suggestion(unknown, accepted.iter().copied());
        let cause = match words::list(accepted, "and") {
            none if none.is_empty() => "unknown name; none is accepted here".to_owned(),
            names => format!("unknown name{guess}; the accepted ones are {names}"),
        };
        Err(Invalid::new(words::shortened(unknown, 60), cause))
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        struct Members;

        impl<'de> Visitor<'de> for Members {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
                let mut fields = Fields::default();
                while let Some(member) = map.next_entry()? {
                    if fields.members.len() < MOST_MEMBERS {
                        fields.members.push(member);
                    }
                }
                Ok(fields)
            }
        }

        json.deserialize_map(Members)
    }
}

impl<'de> Deserializer<'de> for &mut Fields<'de> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.accepted.push(names);
        let known = |(key, value): &(Name, &'de RawValue)| {
            Some((*names.iter().find(|&&name| name == key.0)?, *value))
        };
        visitor.visit_map(MapDeserializer::new(self.members.iter().filter_map(known)))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only a struct can take fields"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The items of a list, unread. It refuses more than `most` without keeping them.
pub fn items(list: &RawValue, most: usize) -> Result<Vec<&RawValue>, Invalid> {
    struct Items(usize);

    impl<'de> Visitor<'de> for Items {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                if items.len() == self.0 {
                    return Err(de::Error::custom("too long"));
                }
                items.push(item);
            }
            Ok(items)
        }
    }

    list.deserialize_seq(Items(most)).map_err(|_| match list.get().starts_with('[') {
        true => Invalid::new("", format_args!("has more than the limit of {most} items")),
        false => Invalid::new("", "must be a list"),
    })
}

/// The text of a JSON string, borrowed if it has no escapes.
pub fn string(json: &RawValue) -> Option<Cow<'_, str>> {
    json.get().starts_with('"').then(|| Name::deserialize(json).ok().map(|name| name.0))?
}

/// Writes one of our own values at the end of `json`.
#[inline]
pub fn append(json: &mut Vec<u8>, value: &impl serde::Serialize) {
    serde_json::to_writer(json, value).expect("our maps have only string keys");
}
