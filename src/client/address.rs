//! What the page's address says.

use super::branding;
use crate::{
    rules::Seed,
    settings::{LONGEST_TURN, Setting, SettingError, Settings, thousandths},
};

#[derive(Debug, Clone, Default)]
pub struct Address {
    /// The address without its query and fragment.
    pub page: String,
    query: Vec<(String, String)>,
    pub fragment: String,
    /// Names this table's saves.
    pub id: String,
    pub seed: Option<Seed>,
    /// The online server's address, ending in a slash. By default it is the page's folder.
    pub server: String,
    /// The code of the online table to join.
    pub invitation: Option<String>,
}

impl Address {
    /// Also applies the parameters to `settings`, and gives a warning for each bad one.
    pub fn parse(text: &str, settings: &mut Settings) -> (Address, Vec<String>) {
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (page, query) = rest.split_once('?').unwrap_or((rest, ""));
        // The snippet puts a logo in the fragment, since servers refuse a long query.
        let (logo, fragment) = if fragment.starts_with("logo=") { (fragment, "") } else { ("", fragment) };
        let query: Vec<(String, String)> =
            form_urlencoded::parse(format!("{query}&{logo}").as_bytes()).into_owned().collect();
        let mut address = Address {
            page: page.into(),
            query: query.clone(),
            fragment: fragment.into(),
            server: page.trim_end_matches(|c| c != '/').into(),
            ..Address::default()
        };
        // The scale multiplies the turn's time, so it goes last.
        let (scale, others): (Vec<_>, Vec<_>) =
            query.iter().partition(|(name, _)| name == "time-limit-scale");
        let mut warnings = Vec::new();
        for (name, value) in
            [others, scale].concat().into_iter().filter(|(_, value)| !value.trim().is_empty())
        {
            if let Err(why) = address.set(name, value.trim(), settings) {
                let value: String = value.chars().take(200).collect();
                warnings.push(format!("pinochle: {name}=\"{value}\" is ignored: {why}"));
            }
        }
        (address, warnings)
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn without_fragment(&self) -> String {
        format!(
            "{}?{}",
            self.page,
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.query).finish()
        )
    }

    /// The site's own look, to add to a query.
    pub fn branding_query(&self) -> String {
        let pairs = self.query.iter().filter(|(name, _)| branding::CARRIED.contains(&name.as_str()));
        form_urlencoded::Serializer::for_suffix(String::from("&"), 1).extend_pairs(pairs).finish()
    }

    /// All that the address says of the clock.
    pub fn clock_parameters(&self) -> String {
        ["turn-seconds", "time-limit-scale", "on-timeout"]
            .map(|name| self.parameter(name).unwrap_or_default())
            .join(",")
    }

    fn set(&mut self, name: &str, value: &str, settings: &mut Settings) -> Result<(), SettingError> {
        match name {
            "id" => self.id = value.into(),
            "table" => self.invitation = Some(value.into()),
            "seed" => {
                let number = value.parse().or_else(|_| value.parse().map(i64::cast_unsigned));
                self.seed =
                    Some(Seed::from_number(number.or(Err(SettingError::Expected("a whole number")))?));
            }
            "server" => {
                self.server =
                    server(value).ok_or(SettingError::Expected("an address such as https://example.org/"))?
            }
            "time-limit-scale" => {
                let scale = thousandths(value).ok_or(SettingError::Expected("a number, 0 or more"))?;
                settings.turn_time =
                    settings.turn_time.saturating_mul(scale).div_ceil(1000).min(LONGEST_TURN);
            }
            _ => match Setting::parse(name, value)? {
                Some(setting) => settings.set(setting),
                None => branding::set(&mut settings.branding, name, value)?,
            },
        }
        Ok(())
    }
}

fn server(address: &str) -> Option<String> {
    let (scheme, rest) =
        address.split_once("://").filter(|(_, rest)| !rest.is_empty() && !rest.contains(['?', '#', ' ']))?;
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return None,
    };
    Some(format!("{scheme}://{}/", rest.trim_end_matches('/')))
}
