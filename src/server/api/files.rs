//! Answers that are files to save.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

fn attachment(media_type: &str, name: &str, text: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, text).into_response()
}

pub fn csv(text: String) -> Response {
    attachment("text/csv", "standings.csv", text)
}

pub fn calendar(text: String) -> Response {
    attachment("text/calendar", "pinochle.ics", text)
}
