//! What the page's address says, beside the settings.

use super::stored::Settings;
use crate::rules::Seed;

/// Query parameters, in the order given.
pub type Query = Vec<(String, String)>;

#[derive(Debug, Clone, Default)]
pub struct Address {
    /// Names this table's saves.
    pub id: String,
    pub seed: Option<Seed>,
    /// The online server's address, ending in a slash.
    pub server: String,
    /// The code of the online table to join.
    pub invitation: Option<String>,
    pub embedded: bool,
}

impl Address {
    /// Reads the parameters into an address and `settings`, and names each bad one in `warnings`.
    /// `folder` is the page's own, where a server is looked for by default.
    pub fn read(query: &Query, folder: &str, settings: &mut Settings, warnings: &mut Vec<String>) -> Address {
        let mut address = Address { server: folder.into(), ..Address::default() };
        // The scale multiplies the turn's time, wherever that stands.
        let is_scale = |(name, _): &&(String, String)| name == "time-limit-scale";
        for (name, value) in
            query.iter().filter(|entry| !is_scale(entry)).chain(query.iter().filter(is_scale))
        {
            if !value.trim().is_empty()
                && let Err(why) = address.set(name, value.trim(), settings)
            {
                warnings.push(format!("pinochle: {name}=\"{value}\" is ignored: {why}"));
            }
        }
        address
    }

    fn set(&mut self, name: &str, value: &str, settings: &mut Settings) -> Result<(), String> {
        match name {
            "id" => self.id = value.into(),
            "table" => self.invitation = Some(value.into()),
            "seed" => {
                let number = value.parse().or_else(|_| value.parse().map(i64::cast_unsigned));
                self.seed = Some(Seed::from_number(number.map_err(|_| "it must be a whole number")?));
            }
            "server" => {
                let (scheme, rest) = value.split_once("://").unwrap_or_default();
                let scheme = match scheme.to_ascii_lowercase().as_str() {
                    _ if rest.is_empty() || rest.contains(['?', '#', ' ']) => None,
                    "http" | "ws" => Some("http"),
                    "https" | "wss" => Some("https"),
                    _ => None,
                };
                let scheme = scheme.ok_or("it must be an address such as https://example.org/")?;
                self.server = format!("{scheme}://{}/", rest.trim_end_matches('/'));
            }
            _ => settings.set(name, value)?,
        }
        Ok(())
    }
}
