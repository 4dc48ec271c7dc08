use serde_json::json;

use super::Evening;
use crate::server::club::calendar::{file, next_week};

/// 19:00 in New York on Tuesday 9 March 2027. The clocks there go forward on the 14th.
const TUESDAY: i64 = 1_804_636_800_000;
const HOUR: i64 = 3_600_000;
const WEEK: i64 = 168 * HOUR;

fn evening(weekly: bool) -> Evening {
    Evening::new(0, json!({"starts_at": TUESDAY, "weekly": weekly, "zone": "America/New_York"}))
}

#[test]
fn a_weekly_evening_keeps_its_time_when_the_clocks_change() {
    let settings = evening(true).event.settings;
    assert_eq!(next_week(&settings, TUESDAY - WEEK), Some(TUESDAY + WEEK - HOUR));
    assert_eq!(next_week(&settings, TUESDAY + 3 * WEEK), Some(TUESDAY + 4 * WEEK - HOUR));
    assert_eq!(next_week(&evening(false).event.settings, TUESDAY), None);
}

#[test]
fn a_calendar_file_has_the_time_the_repeat_and_the_name_as_text() {
    let once = file(&evening(false).event, "Тузы; дамы, и\\", Some("https://example.org/?club=1")).unwrap();
    for line in [
        "DTSTART:20270310T000000Z",
        "DURATION:PT80M",
        r"SUMMARY:Тузы\; дамы\, и\\",
        "URL:https://example.org/?club=1",
    ] {
        assert!(once.contains(&format!("\r\n{line}\r\n")), "{line} is not in {once}");
    }
    let weekly = file(&evening(true).event, "Aces", None).unwrap();
    for lines in [
        "DTSTART;TZID=America/New_York:20270309T190000\r\nRRULE:FREQ=WEEKLY",
        "BEGIN:DAYLIGHT\r\nDTSTART:20270314T020000\r\nTZOFFSETFROM:-0500\r\nTZOFFSETTO:-0400",
    ] {
        assert!(weekly.contains(lines), "{lines} is not in {weekly}");
    }
    assert_eq!(file(&Evening::new(0, json!({})).event, "Aces", None), None);
}
