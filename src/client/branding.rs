//! What a site's owner puts on the table: a title, a logo and the bots' names. `boot.js` applies the colours.

use crate::{
    protocol::socket::MAX_NAME_CHARS,
    settings::{Branding, SettingError, clean_name},
};

/// The parameters that follow the game to another tab. A logo may be too long for an address.
pub const CARRIED: [&str; 4] = ["felt", "accent", "title", "bot-names"];
const MAX_TITLE_CHARS: usize = 40;
const MAX_LOGO_BYTES: usize = 100_000;

/// Does nothing if the parameter is not one of these.
pub fn set(branding: &mut Branding, name: &str, value: &str) -> Result<(), SettingError> {
    match name {
        "title" => {
            let is_cut = value.chars().count() > MAX_TITLE_CHARS;
            branding.names.title = Some(clean_name(value, MAX_TITLE_CHARS) + if is_cut { "…" } else { "" });
        }
        "bot-names" => {
            branding.names.bots =
                value.split([',', '，', '、']).map(|name| clean_name(name, MAX_NAME_CHARS)).collect()
        }
        "felt" => branding.has_felt = true,
        "logo" if is_local_image(value) => branding.logo = Some(value.into()),
        "logo" => {
            return Err(SettingError::Expected(
                "a path on the game's site, or a data:image/ URL under 100 KB",
            ));
        }
        _ => {}
    }
    Ok(())
}

/// Whether loading it asks nothing of another site.
fn is_local_image(address: &str) -> bool {
    // Browsers read a backslash as a slash, and skip tabs and line breaks.
    let is_path = !address.starts_with("//") && !address.contains(|c| matches!(c, ':' | '\\' | ..' '));
    address.len() <= MAX_LOGO_BYTES && (is_path || address.starts_with("data:image/"))
}
