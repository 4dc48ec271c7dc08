//! Reading values from text as people type it.

use std::borrow::Cow;

/// Text that is not the card, suit, action or other value that was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{found}\" is not {expected}")]
pub struct ParseError {
    found: String,
    expected: Cow<'static, str>,
}

impl ParseError {
    pub(crate) fn new(found: &str, expected: impl Into<Cow<'static, str>>) -> Self {
        Self { found: excerpt(found), expected: expected.into() }
    }
}

/// The start of `text` without control characters, safe to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let mut start: String =
        text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(MAX_CHARS).is_some() {
        start.push('…');
    }
    start
}

/// The index of `text` in `names`, ignoring letter case and surrounding spaces.
pub(crate) fn find_name(names: &[&str], text: &str) -> Result<usize, ParseError> {
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    index.ok_or_else(|| ParseError::new(text, format!("one of: {}", names.join(" "))))
}

/// Declares an enum whose text and JSON form is the variant's name in kebab case.
macro_rules! text_enum {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($variants:tt)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        #[strum(serialize_all = "kebab-case")]
        $(#[$meta])*
        $visibility enum $name { $($variants)* }

        #[allow(dead_code, reason = "not every enum needs all three")]
        impl $name {
            /// Every value.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
            /// Every value's name, in the order of `ALL`.
            pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

            /// The value as it is written in text and JSON.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        // strum's `EnumString` neither trims the text nor lists the names in its error.
        impl std::str::FromStr for $name {
            type Err = $crate::rules::ParseError;

            fn from_str(text: &str) -> std::result::Result<Self, $crate::rules::ParseError> {
                $crate::rules::find_name(Self::NAMES, text).map(|index| Self::ALL[index])
            }
        }
    };
}
pub(crate) use text_enum;
