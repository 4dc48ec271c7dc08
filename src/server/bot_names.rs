/// Every name that a page gives a bot, in every language. The build script lists them from `www/locales`.
pub const BOT_NAMES: &[&str] = include!(concat!(env!("OUT_DIR"), "/bot_names.rs"));
