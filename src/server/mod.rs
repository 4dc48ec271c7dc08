//! The server: the site, and online tables.

mod site;
